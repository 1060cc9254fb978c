module @jit_evaluate {
  func.func public @main(%arg0: tensor<5x5x1x10xf32>, %arg1: tensor<10xf32>, %arg2: tensor<5x5x10x20xf32>, %arg3: tensor<20xf32>, %arg4: tensor<320x50xf32>, %arg5: tensor<50xf32>, %arg6: tensor<50x10xf32>, %arg7: tensor<10xf32>, %arg8: tensor<BATCHx28x28xui8>, %arg9: tensor<BATCHxui8>) -> (tensor<i32> {jax.result_info = "result"}) {
    %0 = stablehlo.convert %arg8 : (tensor<BATCHx28x28xui8>) -> tensor<BATCHx28x28xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2] : (tensor<BATCHx28x28xf32>) -> tensor<BATCHx28x28x1xf32>
    %cst = stablehlo.constant dense<2.550000e+02> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<BATCHx28x28x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<BATCHx28x28x1xf32>
    %cst_0 = stablehlo.constant dense<2.860000e-01> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<BATCHx28x28x1xf32>
    %5 = stablehlo.subtract %3, %4 : tensor<BATCHx28x28x1xf32>
    %cst_1 = stablehlo.constant dense<3.530000e-01> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<BATCHx28x28x1xf32>
    %7 = stablehlo.divide %5, %6 : tensor<BATCHx28x28x1xf32>
    %8 = stablehlo.convolution(%7, %arg0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<BATCHx28x28x1xf32>, tensor<5x5x1x10xf32>) -> tensor<BATCHx24x24x10xf32>
    %9 = stablehlo.reshape %8 : (tensor<BATCHx24x24x10xf32>) -> tensor<BATCHx12x2x12x2x10xf32>
    %cst_2 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %10 = stablehlo.reduce(%9 init: %cst_2) applies stablehlo.maximum across dimensions = [2, 4] : (tensor<BATCHx12x2x12x2x10xf32>, tensor<f32>) -> tensor<BATCHx12x12x10xf32>
    %11 = stablehlo.broadcast_in_dim %arg1, dims = [3] : (tensor<10xf32>) -> tensor<1x1x1x10xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1, 2, 3] : (tensor<1x1x1x10xf32>) -> tensor<BATCHx12x12x10xf32>
    %13 = stablehlo.add %10, %12 : tensor<BATCHx12x12x10xf32>
    %14 = call @relu(%13) : (tensor<BATCHx12x12x10xf32>) -> tensor<BATCHx12x12x10xf32>
    %15 = stablehlo.convolution(%14, %arg2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<BATCHx12x12x10xf32>, tensor<5x5x10x20xf32>) -> tensor<BATCHx8x8x20xf32>
    %16 = stablehlo.reshape %15 : (tensor<BATCHx8x8x20xf32>) -> tensor<BATCHx4x2x4x2x20xf32>
    %cst_3 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %17 = stablehlo.reduce(%16 init: %cst_3) applies stablehlo.maximum across dimensions = [2, 4] : (tensor<BATCHx4x2x4x2x20xf32>, tensor<f32>) -> tensor<BATCHx4x4x20xf32>
    %18 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<20xf32>) -> tensor<1x1x1x20xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1, 2, 3] : (tensor<1x1x1x20xf32>) -> tensor<BATCHx4x4x20xf32>
    %20 = stablehlo.add %17, %19 : tensor<BATCHx4x4x20xf32>
    %21 = call @relu_0(%20) : (tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx4x4x20xf32>
    %22 = stablehlo.reshape %21 : (tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx320xf32>
    %23 = stablehlo.dot_general %22, %arg4, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx320xf32>, tensor<320x50xf32>) -> tensor<BATCHx50xf32>
    %24 = stablehlo.broadcast_in_dim %arg5, dims = [1] : (tensor<50xf32>) -> tensor<1x50xf32>
    %25 = stablehlo.broadcast_in_dim %24, dims = [0, 1] : (tensor<1x50xf32>) -> tensor<BATCHx50xf32>
    %26 = stablehlo.add %23, %25 : tensor<BATCHx50xf32>
    %27 = call @relu_1(%26) : (tensor<BATCHx50xf32>) -> tensor<BATCHx50xf32>
    %28 = stablehlo.dot_general %27, %arg6, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx50xf32>, tensor<50x10xf32>) -> tensor<BATCHx10xf32>
    %29 = stablehlo.broadcast_in_dim %arg7, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<BATCHx10xf32>
    %31 = stablehlo.add %28, %30 : tensor<BATCHx10xf32>
    %32 = call @argmax(%31) : (tensor<BATCHx10xf32>) -> tensor<BATCHxi32>
    %33 = stablehlo.convert %arg9 : (tensor<BATCHxui8>) -> tensor<BATCHxi32>
    %34 = stablehlo.compare EQ, %32, %33, SIGNED : (tensor<BATCHxi32>, tensor<BATCHxi32>) -> tensor<BATCHxi1>
    %35 = stablehlo.convert %34 : (tensor<BATCHxi1>) -> tensor<BATCHxi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %36 = stablehlo.reduce(%35 init: %c) applies stablehlo.add across dimensions = [0] : (tensor<BATCHxi32>, tensor<i32>) -> tensor<i32>
    return %36 : tensor<i32>
  }
  func.func private @relu(%arg0: tensor<BATCHx12x12x10xf32>) -> tensor<BATCHx12x12x10xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<BATCHx12x12x10xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<BATCHx12x12x10xf32>
    return %1 : tensor<BATCHx12x12x10xf32>
  }
  func.func private @relu_0(%arg0: tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx4x4x20xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<BATCHx4x4x20xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<BATCHx4x4x20xf32>
    return %1 : tensor<BATCHx4x4x20xf32>
  }
  func.func private @relu_1(%arg0: tensor<BATCHx50xf32>) -> tensor<BATCHx50xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<BATCHx50xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<BATCHx50xf32>
    return %1 : tensor<BATCHx50xf32>
  }
  func.func private @argmax(%arg0: tensor<BATCHx10xf32>) -> tensor<BATCHxi32> {
    %0 = stablehlo.iota dim = 1 : tensor<BATCHx10xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<BATCHx10xf32>, tensor<BATCHx10xi32>, tensor<f32>, tensor<i32>) -> (tensor<BATCHxf32>, tensor<BATCHxi32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<BATCHxi32>
  }
}
