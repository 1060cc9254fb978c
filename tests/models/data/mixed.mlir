module @jit_mixed attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x3xi1>, %arg1: tensor<2x3xi8>, %arg2: tensor<2x3xi64>, %arg3: tensor<2x3xui8>, %arg4: tensor<2x3xui32>, %arg5: tensor<2x3xf16>, %arg6: tensor<2x3xbf16>, %arg7: tensor<2x3xf64>, %arg8: tensor<2x3xcomplex<f32>>, %arg9: tensor<2x3xcomplex<f64>>) -> (tensor<2x3xi1> {jax.result_info = "result[0]"}, tensor<2x3xi8> {jax.result_info = "result[1]"}, tensor<2x3xi64> {jax.result_info = "result[2]"}, tensor<2x3xui8> {jax.result_info = "result[3]"}, tensor<ui32> {jax.result_info = "result[4]"}, tensor<2x3xf16> {jax.result_info = "result[5]"}, tensor<3x2xbf16> {jax.result_info = "result[6]"}, tensor<2x3xf64> {jax.result_info = "result[7]"}, tensor<2x3xcomplex<f32>> {jax.result_info = "result[8]"}, tensor<2x3xcomplex<f64>> {jax.result_info = "result[9]"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f16>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f16>) -> tensor<2x3xf16>
    %1 = stablehlo.compare GT, %arg5, %0, FLOAT : (tensor<2x3xf16>, tensor<2x3xf16>) -> tensor<2x3xi1>
    %2 = stablehlo.xor %arg0, %1 : tensor<2x3xi1>
    %3 = stablehlo.negate %arg1 : tensor<2x3xi8>
    %4 = call @_where(%arg0, %arg1, %3) : (tensor<2x3xi1>, tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<2x3xi8>
    %c = stablehlo.constant dense<40> : tensor<i64>
    %5 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i64>) -> tensor<2x3xi64>
    %6 = stablehlo.shift_left %arg2, %5 : tensor<2x3xi64>
    %c_0 = stablehlo.constant dense<200> : tensor<ui8>
    %7 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui8>) -> tensor<2x3xui8>
    %8 = stablehlo.add %arg3, %7 : tensor<2x3xui8>
    %c_1 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %9 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<2x3xui32>
    %10 = stablehlo.multiply %arg4, %9 : tensor<2x3xui32>
    %c_2 = stablehlo.constant dense<0> : tensor<ui32>
    %11 = stablehlo.reduce(%10 init: %c_2) applies stablehlo.maximum across dimensions = [0, 1] : (tensor<2x3xui32>, tensor<ui32>) -> tensor<ui32>
    %cst_3 = stablehlo.constant dense<3.000000e+00> : tensor<f16>
    %12 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f16>) -> tensor<2x3xf16>
    %13 = stablehlo.multiply %arg5, %12 : tensor<2x3xf16>
    %14 = stablehlo.transpose %arg6, dims = [1, 0] : (tensor<2x3xbf16>) -> tensor<3x2xbf16>
    %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %15 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<bf16>) -> tensor<3x2xbf16>
    %16 = stablehlo.add %14, %15 : tensor<3x2xbf16>
    %17 = stablehlo.exponential %arg7 : tensor<2x3xf64>
    %18 = stablehlo.reverse %arg8, dims = [0] : tensor<2x3xcomplex<f32>>
    %19 = stablehlo.real %18 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %20 = stablehlo.imag %18 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %21 = stablehlo.negate %20 : tensor<2x3xf32>
    %22 = stablehlo.complex %19, %21 : tensor<2x3xcomplex<f32>>
    %23 = stablehlo.multiply %arg8, %22 : tensor<2x3xcomplex<f32>>
    %cst_5 = stablehlo.constant dense<(2.000000e+00,1.000000e+00)> : tensor<complex<f64>>
    %24 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<complex<f64>>) -> tensor<2x3xcomplex<f64>>
    %25 = stablehlo.divide %arg9, %24 : tensor<2x3xcomplex<f64>>
    return %2, %4, %6, %8, %11, %13, %16, %17, %23, %25 : tensor<2x3xi1>, tensor<2x3xi8>, tensor<2x3xi64>, tensor<2x3xui8>, tensor<ui32>, tensor<2x3xf16>, tensor<3x2xbf16>, tensor<2x3xf64>, tensor<2x3xcomplex<f32>>, tensor<2x3xcomplex<f64>>
  }
  func.func private @_where(%arg0: tensor<2x3xi1>, %arg1: tensor<2x3xi8>, %arg2: tensor<2x3xi8>) -> tensor<2x3xi8> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<2x3xi1>, tensor<2x3xi8>
    return %0 : tensor<2x3xi8>
  }
}
