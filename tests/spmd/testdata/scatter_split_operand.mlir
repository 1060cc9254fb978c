// Devices that hold different tiles combine them.
module attributes {mhlo.num_partitions = 8 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{devices=[4,2]<=[2,2,2]T(0,2,1) last_tile_dim_replicate}"},
    %i: tensor<8x8x1xi32> {mhlo.sharding = "{devices=[2,1,1,4]2,3,4,5,6,7,0,1 last_tile_dim_replicate}"},
    %u: tensor<8x8x6xi32> {mhlo.sharding = "{devices=[2,1,2,2]2,3,4,5,6,7,0,1 last_tile_dim_replicate}"}
) -> (
    tensor<8xi32> {mhlo.sharding = "{devices=[4,2]<=[2,2,2]T(0,2,1) last_tile_dim_replicate}"}
) {
  %y = "stablehlo.scatter"(%x, %i, %u) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>
  } : (tensor<8xi32>, tensor<8x8x1xi32>, tensor<8x8x6xi32>) -> tensor<8xi32>
  return %y : tensor<8xi32>
}
}
