// A check fails.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{devices=[2]0,1}"}
) -> (
    tensor<14xi32> {mhlo.sharding = "{devices=[2]<=[2]}"}
) {
  %fill = stablehlo.constant dense<-9> : tensor<i32>
  %y = stablehlo.pad %x, %fill, low = [-1], high = [0], interior = [1] : (tensor<8xi32>, tensor<i32>) -> tensor<14xi32>
  return %y : tensor<14xi32>
}
}
