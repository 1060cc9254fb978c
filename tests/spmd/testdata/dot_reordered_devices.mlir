// Devices that hold different columns add up their sums.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{devices=[2,2]1,3,0,2 last_tile_dim_replicate}"},
    %w: tensor<8x8xi32> {mhlo.sharding = "{devices=[2,2]1,3,2,0}"}
) -> (
    tensor<8xi32> {mhlo.sharding = "{devices=[2,2]1,2,0,3 last_tile_dim_replicate}"}
) {
  %y = stablehlo.dot_general %x, %w, contracting_dims = [0] x [0] : (tensor<8xi32>, tensor<8x8xi32>) -> tensor<8xi32>
  return %y : tensor<8xi32>
}
}
