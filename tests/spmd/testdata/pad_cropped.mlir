// The padding of the last tile takes the place of the padding asked for.
module attributes {mhlo.num_partitions = 8 : i32} {
func.func @main(
    %x: tensor<7xi32> {mhlo.sharding = "{devices=[8]<=[8]}"}
) -> (
    tensor<4xi32> {mhlo.sharding = "{devices=[8]<=[8]}"}
) {
  %fill = stablehlo.constant dense<-9> : tensor<i32>
  %y = stablehlo.pad %x, %fill, low = [-6], high = [3], interior = [0] : (tensor<7xi32>, tensor<i32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}
}
