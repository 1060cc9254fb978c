// Padding that keeps the size is skipped.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{replicated}"}
) -> (
    tensor<8xi32> {mhlo.sharding = "{devices=[2]<=[2]}"}
) {
  %fill = stablehlo.constant dense<-9> : tensor<i32>
  %y = stablehlo.pad %x, %fill, low = [1], high = [-1], interior = [0] : (tensor<8xi32>, tensor<i32>) -> tensor<8xi32>
  return %y : tensor<8xi32>
}
}
