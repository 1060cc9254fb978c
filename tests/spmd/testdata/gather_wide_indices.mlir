// Indices that are not s32 fail to compile.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<8x2xi32> {mhlo.sharding = "{devices=[2,1]0,1}"},
    %i: tensor<4x1xi64> {mhlo.sharding = "{replicated}"}
) -> (
    tensor<4x2xi32> {mhlo.sharding = "{replicated}"}
) {
  %y = "stablehlo.gather"(%x, %i) {slice_sizes = array<i64: 1, 2>,
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>
  } : (tensor<8x2xi32>, tensor<4x1xi64>) -> tensor<4x2xi32>
  return %y : tensor<4x2xi32>
}
}
