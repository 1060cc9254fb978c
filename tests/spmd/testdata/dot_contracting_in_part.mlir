// The compiler reads an empty optional, and crashes.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<2x8xi32> {mhlo.sharding = "{devices=[2,2]<=[2,2]T(1,0)}"},
    %w: tensor<8x2x4x8xi32> {mhlo.sharding = "{devices=[1,1,1,2,2]<=[2,2]T(1,0) last_tile_dim_replicate}"}
) -> (
    tensor<8x4xi32> {mhlo.sharding = "{devices=[2,2]<=[4]}"}
) {
  %y = stablehlo.dot_general %x, %w, contracting_dims = [1, 0] x [3, 1] : (tensor<2x8xi32>, tensor<8x2x4x8xi32>) -> tensor<8x4xi32>
  return %y : tensor<8x4xi32>
}
}
