// A start is not clamped, so no device takes the update.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<4xi32> {mhlo.sharding = "{devices=[2]0,1}"},
    %u: tensor<1xi32> {mhlo.sharding = "{replicated}"},
    %i: tensor<i32> {mhlo.sharding = "{replicated}"}
) -> (
    tensor<4xi32> {mhlo.sharding = "{devices=[2]0,1}"}
) {
  %y = stablehlo.dynamic_update_slice %x, %u, %i : (tensor<4xi32>, tensor<1xi32>, tensor<i32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}
}
