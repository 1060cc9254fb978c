// The last device reads from one element too early.
module attributes {mhlo.num_partitions = 5 : i32} {
func.func @main(
    %x: tensor<18xi32> {mhlo.sharding = "{replicated}"}
) -> (
    tensor<31xi32> {mhlo.sharding = "{devices=[5]<=[5]}"}
) {
  %fill = stablehlo.constant dense<-9> : tensor<i32>
  %y = stablehlo.pad %x, %fill, low = [1], high = [-5], interior = [1] : (tensor<18xi32>, tensor<i32>) -> tensor<31xi32>
  return %y : tensor<31xi32>
}
}
