// The sum takes in the devices that hold copies.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<4x7x3xf32> {mhlo.sharding = "{devices=[1,1,2,2]<=[4] last_tile_dim_replicate}"},
    %w: tensor<1x7x2xf32> {mhlo.sharding = "{devices=[1,1,2,2]<=[4] last_tile_dim_replicate}"}
) -> (
    tensor<4x1x2xf32> {mhlo.sharding = "{replicated}"}
) {
  %y = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2], pad = [[1, 0]]}
    {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<4x7x3xf32>, tensor<1x7x2xf32>) -> tensor<4x1x2xf32>
  return %y : tensor<4x1x2xf32>
}
}
