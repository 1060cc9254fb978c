// It becomes an all-reduce, which has no xor.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<4xi32> {mhlo.sharding = "{devices=[2]0,1}"}
) -> (
    tensor<i32> {mhlo.sharding = "{replicated}"}
) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %y = stablehlo.reduce(%x init: %zero) applies stablehlo.xor across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
}
