// Index vectors that are split fail to compile.
module attributes {mhlo.num_partitions = 8 : i32} {
func.func @main(
    %x: tensor<13x1xi32> {mhlo.sharding = "{devices=[2,4]<=[2,2,2]T(1,0,2)}"},
    %i: tensor<4x2xi32> {mhlo.sharding = "{devices=[2,4]<=[4,2]T(1,0)}"}
) -> (
    tensor<4x3xi32> {mhlo.sharding = "{devices=[2,4]<=[2,2,2]T(2,1,0)}"}
) {
  %y = "stablehlo.gather"(%x, %i) {slice_sizes = array<i64: 3, 1>,
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], start_index_map = [0, 1], index_vector_dim = 1>
  } : (tensor<13x1xi32>, tensor<4x2xi32>) -> tensor<4x3xi32>
  return %y : tensor<4x3xi32>
}
}
