// The sum takes in the devices that hold copies.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<6x8x13xf32> {mhlo.sharding = "{devices=[1,2,1,2]0,3,1,2 last_tile_dim_replicate}"},
    %w: tensor<3x8x9xf32> {mhlo.sharding = "{devices=[1,4,1]3,1,0,2}"}
) -> (
    tensor<2x3x9xf32> {mhlo.sharding = "{devices=[1,2,1,2]<=[4] last_tile_dim_replicate}"}
) {
  %y = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[2, 2]]}
    {feature_group_count = 1 : i64, batch_group_count = 3 : i64} : (tensor<6x8x13xf32>, tensor<3x8x9xf32>) -> tensor<2x3x9xf32>
  return %y : tensor<2x3x9xf32>
}
}
