// The FFT takes the layout of the all-gather before it, and cannot run.
module attributes {mhlo.num_partitions = 8 : i32} {
func.func @main(
    %x: tensor<2x9xf64> {mhlo.sharding = "{devices=[1,8]<=[4,2]T(1,0)}"}
) -> (
    tensor<2x9xf64> {mhlo.sharding = "{devices=[2,2,2]1,3,5,7,0,4,2,6 last_tile_dim_replicate}"}
) {
  %z = stablehlo.convert %x : (tensor<2x9xf64>) -> tensor<2x9xcomplex<f64>>
  %f = stablehlo.fft %z, type = FFT, length = [2, 9] : (tensor<2x9xcomplex<f64>>) -> tensor<2x9xcomplex<f64>>
  %r = stablehlo.real %f : (tensor<2x9xcomplex<f64>>) -> tensor<2x9xf64>
  %y = stablehlo.custom_call @Sharding(%r) {mhlo.sharding = "{devices=[1,8]<=[8]}"} : (tensor<2x9xf64>) -> tensor<2x9xf64>
  return %y : tensor<2x9xf64>
}
}
