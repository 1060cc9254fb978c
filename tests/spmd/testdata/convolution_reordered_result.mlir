// The result's rows are taken to follow the operands' order of devices.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<2x4x8xf32> {mhlo.sharding = "{devices=[1,2,1,2]<=[4] last_tile_dim_replicate}"},
    %w: tensor<4x4x1xf32> {mhlo.sharding = "{devices=[1,2,1,2]<=[4] last_tile_dim_replicate}"}
) -> (
    tensor<2x4x8xf32> {mhlo.sharding = "{devices=[1,2,2]3,2,1,0}"}
) {
  %y = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1]}
    {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<2x4x8xf32>, tensor<4x4x1xf32>) -> tensor<2x4x8xf32>
  return %y : tensor<2x4x8xf32>
}
}
