// Devices get each other's masks of the elements that they lack.
module attributes {mhlo.num_partitions = 8 : i32} {
func.func @main(
    %x: tensor<8x5xi32> {mhlo.sharding = "{devices=[1,2,4]2,3,5,7,0,1,4,6 last_tile_dim_replicate}"},
    %i: tensor<6x2xi32> {mhlo.sharding = "{devices=[2,1,4]<=[8] last_tile_dim_replicate}"}
) -> (
    tensor<6x3xi32> {mhlo.sharding = "{devices=[2,4]<=[2,2,2]T(1,0,2)}"}
) {
  %y = "stablehlo.gather"(%x, %i) {slice_sizes = array<i64: 3, 1>,
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], start_index_map = [0, 1], index_vector_dim = 1>
  } : (tensor<8x5xi32>, tensor<6x2xi32>) -> tensor<6x3xi32>
  return %y : tensor<6x3xi32>
}
}
