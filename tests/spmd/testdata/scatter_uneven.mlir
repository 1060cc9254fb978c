// Padding counts as updates at index 0.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{replicated}"},
    %i: tensor<5x1xi32> {mhlo.sharding = "{devices=[2,1,2]<=[4] last_tile_dim_replicate}"},
    %u: tensor<5xi32> {mhlo.sharding = "{devices=[2,2]<=[4] last_tile_dim_replicate}"}
) -> (
    tensor<8xi32> {mhlo.sharding = "{replicated}"}
) {
  %y = "stablehlo.scatter"(%x, %i, %u) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.minimum %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<8xi32>, tensor<5x1xi32>, tensor<5xi32>) -> tensor<8xi32>
  return %y : tensor<8xi32>
}
}
