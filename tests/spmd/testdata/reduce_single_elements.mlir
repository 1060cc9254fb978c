// With one element on each device, the initial value is left out.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<2xi32> {mhlo.sharding = "{devices=[2]0,1}"}
) -> (
    tensor<i32> {mhlo.sharding = "{replicated}"}
) {
  %start = stablehlo.constant dense<99> : tensor<i32>
  %y = stablehlo.reduce(%x init: %start) applies stablehlo.maximum across dimensions = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
}
