// A part of the result is resharded as if it were the whole, which fails to compile.
module attributes {mhlo.num_partitions = 6 : i32} {
func.func @main(
    %x: tensor<2x2xi32> {mhlo.sharding = "{devices=[2,1,3]<=[6] last_tile_dim_replicate}"},
    %i: tensor<7x1x1xi32> {mhlo.sharding = "{devices=[3,1,1,2]<=[2,3]T(1,0) last_tile_dim_replicate}"}
) -> (
    tensor<7x2x1xi32> {mhlo.sharding = "{devices=[1,2,3]<=[6]}"}
) {
  %y = "stablehlo.gather"(%x, %i) {slice_sizes = array<i64: 2, 1>,
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 2>
  } : (tensor<2x2xi32>, tensor<7x1x1xi32>) -> tensor<7x2x1xi32>
  return %y : tensor<7x2x1xi32>
}
}
