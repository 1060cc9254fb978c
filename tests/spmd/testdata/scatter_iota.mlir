// The operand's values survive in only one tile.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<4x4xi32> {mhlo.sharding = "{devices=[1,4]<=[4]}"},
    %i: tensor<4x4x1xi32> {mhlo.sharding = "{devices=[2,2,1]<=[4]}"},
    %u: tensor<4x4xi32> {mhlo.sharding = "{devices=[2,2]<=[4]}"}
) -> (
    tensor<4x4xi32> {mhlo.sharding = "{devices=[1,4]<=[4]}"}
) {
  %rows = stablehlo.iota dim = 0 : tensor<4x4x1xi32>
  %both = stablehlo.concatenate %rows, %i, dim = 2 : (tensor<4x4x1xi32>, tensor<4x4x1xi32>) -> tensor<4x4x2xi32>
  %y = "stablehlo.scatter"(%x, %both, %u) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>
  } : (tensor<4x4xi32>, tensor<4x4x2xi32>, tensor<4x4xi32>) -> tensor<4x4xi32>
  return %y : tensor<4x4xi32>
}
}
