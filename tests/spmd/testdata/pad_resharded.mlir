// A check fails, since the result's tiles are counted by the size of the operand's.
module attributes {mhlo.num_partitions = 8 : i32} {
func.func @main(
    %x: tensor<8x6xi32> {mhlo.sharding = "{devices=[8,1]<=[8]}"}
) -> (
    tensor<3x6xi32> {mhlo.sharding = "{devices=[4,2]<=[8]}"}
) {
  %fill = stablehlo.constant dense<-9> : tensor<i32>
  %y = stablehlo.pad %x, %fill, low = [-6, 0], high = [1, 0], interior = [0, 0] : (tensor<8x6xi32>, tensor<i32>) -> tensor<3x6xi32>
  return %y : tensor<3x6xi32>
}
}
