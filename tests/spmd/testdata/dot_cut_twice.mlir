// The sum is cut into the result's tiles, though each device has only some batches.
module attributes {mhlo.num_partitions = 6 : i32} {
func.func @main(
    %x: tensor<6x4xi32> {mhlo.sharding = "{devices=[3,2]<=[2,3]T(1,0)}"},
    %w: tensor<6x4xi32> {mhlo.sharding = "{devices=[3,2]<=[2,3]T(1,0)}"}
) -> (
    tensor<6xi32> {mhlo.sharding = "{devices=[2,3]<=[6] last_tile_dim_replicate}"}
) {
  %y = stablehlo.dot_general %x, %w, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<6x4xi32>, tensor<6x4xi32>) -> tensor<6xi32>
  return %y : tensor<6xi32>
}
}
