// The compiler reads past the end of a list, and crashes.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<1x1x6xi32> {mhlo.sharding = "{devices=[1,1,2]0,1}"}
) -> (
    tensor<3x2xi32> {mhlo.sharding = "{devices=[2,1]0,1}"}
) {
  %y = stablehlo.reshape %x : (tensor<1x1x6xi32>) -> tensor<3x2xi32>
  return %y : tensor<3x2xi32>
}
}
