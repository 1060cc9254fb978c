// Padding is taken for data.
module attributes {mhlo.num_partitions = 6 : i32} {
func.func @main(
    %x: tensor<9x1xi32> {mhlo.sharding = "{devices=[6,1]<=[6]}"}
) -> (
    tensor<3x3xi32> {mhlo.sharding = "{devices=[3,2]<=[6]}"}
) {
  %y = stablehlo.reshape %x {mhlo.sharding = "{devices=[3,2]<=[6]}"} : (tensor<9x1xi32>) -> tensor<3x3xi32>
  return %y : tensor<3x3xi32>
}
}
