// The distributed algorithm fails to compile in double precision, and does not reshard its operand.
module attributes {mhlo.num_partitions = 2 : i32} {
func.func @main(
    %x: tensor<2x2x8xf64> {mhlo.sharding = "{devices=[1,1,2]1,0}"}
) -> (
    tensor<2x2x8xf64> {mhlo.sharding = "{devices=[1,1,2]0,1}"}
) {
  %z = stablehlo.convert %x : (tensor<2x2x8xf64>) -> tensor<2x2x8xcomplex<f64>>
  %f = stablehlo.fft %z, type = FFT, length = [8] {mhlo.sharding = "{devices=[1,1,2]0,1}"} : (tensor<2x2x8xcomplex<f64>>) -> tensor<2x2x8xcomplex<f64>>
  %y = stablehlo.real %f : (tensor<2x2x8xcomplex<f64>>) -> tensor<2x2x8xf64>
  return %y : tensor<2x2x8xf64>
}
}
