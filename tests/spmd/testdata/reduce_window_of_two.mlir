// The results are taken to be tiled alike.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<8xi32> {mhlo.sharding = "{devices=[2]0,1}"},
    %y: tensor<8xi32> {mhlo.sharding = "{replicated}"}
) -> (
    tensor<7xi32> {mhlo.sharding = "{devices=[2]0,1}"},
    tensor<7xi32> {mhlo.sharding = "{replicated}"}
) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %p, %q = "stablehlo.reduce_window"(%x, %y, %zero, %zero) <{window_dimensions = array<i64: 2>}> ({
    ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
      %e = stablehlo.add %a, %c : tensor<i32>
      %f = stablehlo.add %b, %d : tensor<i32>
      stablehlo.return %e, %f : tensor<i32>, tensor<i32>
  }) {mhlo.sharding = "{{devices=[2]0,1}, {replicated}}"} : (tensor<8xi32>, tensor<8xi32>, tensor<i32>, tensor<i32>) -> (tensor<7xi32>, tensor<7xi32>)
  return %p, %q : tensor<7xi32>, tensor<7xi32>
}
}
