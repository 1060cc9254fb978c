// It becomes an all-reduce, which has no bitwise or.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{replicated}"},
    %i: tensor<4x1xi32> {mhlo.sharding = "{devices=[2,1]0,1}"},
    %u: tensor<4xi32> {mhlo.sharding = "{devices=[2]0,1}"}
) -> (
    tensor<8xi32> {mhlo.sharding = "{replicated}"}
) {
  %y = "stablehlo.scatter"(%x, %i, %u) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.or %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<8xi32>, tensor<4x1xi32>, tensor<4xi32>) -> tensor<8xi32>
  return %y : tensor<8xi32>
}
}
