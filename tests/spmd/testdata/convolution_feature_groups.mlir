// The kernel's input features are split as if there were no groups.
module attributes {mhlo.num_partitions = 4 : i32} {
func.func @main(
    %x: tensor<11x4x2x5xf32> {mhlo.sharding = "{devices=[1,1,2,1,2]<=[4] last_tile_dim_replicate}"},
    %w: tensor<2x2x1x2xf32> {mhlo.sharding = "{devices=[1,2,1,1,2]<=[2,2]T(1,0) last_tile_dim_replicate}"}
) -> (
    tensor<11x2x1x2xf32> {mhlo.sharding = "{replicated}"}
) {
  %y = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [3, 3], pad = [[0, 0], [1, 1]]}
    {feature_group_count = 2 : i64, batch_group_count = 1 : i64} : (tensor<11x4x2x5xf32>, tensor<2x2x1x2xf32>) -> tensor<11x2x1x2xf32>
  return %y : tensor<11x2x1x2xf32>
}
}
