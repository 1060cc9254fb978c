// The edges are padded with an infinity, which is selected in place of an element that equals it.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %source: tensor<8xf32> {mhlo.sharding = "{devices=[2]0,1}"}
) -> (
    tensor<8xf32> {mhlo.sharding = "{devices=[2]0,1}"}
) {
  %x = stablehlo.constant dense<0xFF800000> : tensor<8xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %y = "stablehlo.select_and_scatter"(%x, %source, %zero) ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %c = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %c : tensor<i1>
  }, {
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %c = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %c : tensor<f32>
  }) {window_dimensions = array<i64: 3>, padding = dense<1> : tensor<1x2xi64>} : (tensor<8xf32>, tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
}
