// The second window is padded with the first one's initial value.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{devices=[2]1,0}"}
) -> (
    tensor<8xi32> {mhlo.sharding = "{devices=[2]0,1}"},
    tensor<8xi32> {mhlo.sharding = "{devices=[2]0,1}"}
) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %low = stablehlo.constant dense<-1000> : tensor<i32>
  %sum = "stablehlo.reduce_window"(%x, %zero) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.add %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
  }) {window_dimensions = array<i64: 3>, padding = dense<1> : tensor<1x2xi64>} : (tensor<8xi32>, tensor<i32>) -> tensor<8xi32>
  %most = "stablehlo.reduce_window"(%x, %low) ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
      %c = stablehlo.maximum %a, %b : tensor<i32>
      stablehlo.return %c : tensor<i32>
  }) {window_dimensions = array<i64: 3>, padding = dense<1> : tensor<1x2xi64>} : (tensor<8xi32>, tensor<i32>) -> tensor<8xi32>
  return %sum, %most : tensor<8xi32>, tensor<8xi32>
}
}
