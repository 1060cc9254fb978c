// The operand's values survive in only one tile.
module attributes {mhlo.num_partitions = 6 : i32} {
func.func @main(
    %x: tensor<6x6xi32> {mhlo.sharding = "{devices=[3,2]<=[6]}"},
    %i: tensor<6x6x1xi32> {mhlo.sharding = "{devices=[2,3,1]<=[6]}"},
    %u: tensor<6x6xi32> {mhlo.sharding = "{devices=[2,3]<=[6]}"}
) -> (
    tensor<6x6xi32> {mhlo.sharding = "{devices=[3,2]<=[6]}"}
) {
  %y = "stablehlo.scatter"(%x, %i, %u) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0],
      scatter_dims_to_operand_dims = [1], index_vector_dim = 2>
  } : (tensor<6x6xi32>, tensor<6x6x1xi32>, tensor<6x6xi32>) -> tensor<6x6xi32>
  return %y : tensor<6x6xi32>
}
}
