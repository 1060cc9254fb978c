// Eigen reads past the end of the input, on one device too.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<8x11x5xf32> {mhlo.sharding = "{devices=[2,1,1]0,1}"},
    %w: tensor<7x5x6xf32> {mhlo.sharding = "{replicated}"}
) -> (
    tensor<8x5x6xf32> {mhlo.sharding = "{devices=[2,1,1]0,1}"}
) {
  %y = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[-1, 1]]}
    {feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<8x11x5xf32>, tensor<7x5x6xf32>) -> tensor<8x5x6xf32>
  return %y : tensor<8x5x6xf32>
}
}
