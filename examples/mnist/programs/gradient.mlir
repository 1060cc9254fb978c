module @jit_gradient {
  func.func public @main(%arg0: tensor<5x5x1x10xf32>, %arg1: tensor<10xf32>, %arg2: tensor<5x5x10x20xf32>, %arg3: tensor<20xf32>, %arg4: tensor<320x50xf32>, %arg5: tensor<50xf32>, %arg6: tensor<50x10xf32>, %arg7: tensor<10xf32>, %arg8: tensor<BATCHx28x28xui8>, %arg9: tensor<BATCHxui8>) -> (tensor<5x5x1x10xf32> {jax.result_info = "result[0]"}, tensor<10xf32> {jax.result_info = "result[1]"}, tensor<5x5x10x20xf32> {jax.result_info = "result[2]"}, tensor<20xf32> {jax.result_info = "result[3]"}, tensor<320x50xf32> {jax.result_info = "result[4]"}, tensor<50xf32> {jax.result_info = "result[5]"}, tensor<50x10xf32> {jax.result_info = "result[6]"}, tensor<10xf32> {jax.result_info = "result[7]"}, tensor<f32> {jax.result_info = "result[8]"}) {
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
    %11 = stablehlo.reshape %10 : (tensor<BATCHx12x12x10xf32>) -> tensor<BATCHx12x1x12x1x10xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1, 2, 3, 4, 5] : (tensor<BATCHx12x1x12x1x10xf32>) -> tensor<BATCHx12x2x12x2x10xf32>
    %13 = stablehlo.compare EQ, %9, %12, FLOAT : (tensor<BATCHx12x2x12x2x10xf32>, tensor<BATCHx12x2x12x2x10xf32>) -> tensor<BATCHx12x2x12x2x10xi1>
    %14 = stablehlo.convert %13 : (tensor<BATCHx12x2x12x2x10xi1>) -> tensor<BATCHx12x2x12x2x10xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %15 = stablehlo.reduce(%14 init: %cst_3) applies stablehlo.add across dimensions = [2, 4] : (tensor<BATCHx12x2x12x2x10xf32>, tensor<f32>) -> tensor<BATCHx12x12x10xf32>
    %16 = stablehlo.broadcast_in_dim %arg1, dims = [3] : (tensor<10xf32>) -> tensor<1x1x1x10xf32>
    %17 = stablehlo.broadcast_in_dim %16, dims = [0, 1, 2, 3] : (tensor<1x1x1x10xf32>) -> tensor<BATCHx12x12x10xf32>
    %18 = stablehlo.add %10, %17 : tensor<BATCHx12x12x10xf32>
    %19 = call @relu(%18) : (tensor<BATCHx12x12x10xf32>) -> tensor<BATCHx12x12x10xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<BATCHx12x12x10xf32>
    %21 = stablehlo.compare GT, %18, %20, FLOAT : (tensor<BATCHx12x12x10xf32>, tensor<BATCHx12x12x10xf32>) -> tensor<BATCHx12x12x10xi1>
    %22 = stablehlo.convolution(%19, %arg2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<BATCHx12x12x10xf32>, tensor<5x5x10x20xf32>) -> tensor<BATCHx8x8x20xf32>
    %23 = stablehlo.reshape %22 : (tensor<BATCHx8x8x20xf32>) -> tensor<BATCHx4x2x4x2x20xf32>
    %cst_5 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %24 = stablehlo.reduce(%23 init: %cst_5) applies stablehlo.maximum across dimensions = [2, 4] : (tensor<BATCHx4x2x4x2x20xf32>, tensor<f32>) -> tensor<BATCHx4x4x20xf32>
    %25 = stablehlo.reshape %24 : (tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx4x1x4x1x20xf32>
    %26 = stablehlo.broadcast_in_dim %25, dims = [0, 1, 2, 3, 4, 5] : (tensor<BATCHx4x1x4x1x20xf32>) -> tensor<BATCHx4x2x4x2x20xf32>
    %27 = stablehlo.compare EQ, %23, %26, FLOAT : (tensor<BATCHx4x2x4x2x20xf32>, tensor<BATCHx4x2x4x2x20xf32>) -> tensor<BATCHx4x2x4x2x20xi1>
    %28 = stablehlo.convert %27 : (tensor<BATCHx4x2x4x2x20xi1>) -> tensor<BATCHx4x2x4x2x20xf32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %29 = stablehlo.reduce(%28 init: %cst_6) applies stablehlo.add across dimensions = [2, 4] : (tensor<BATCHx4x2x4x2x20xf32>, tensor<f32>) -> tensor<BATCHx4x4x20xf32>
    %30 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<20xf32>) -> tensor<1x1x1x20xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0, 1, 2, 3] : (tensor<1x1x1x20xf32>) -> tensor<BATCHx4x4x20xf32>
    %32 = stablehlo.add %24, %31 : tensor<BATCHx4x4x20xf32>
    %33 = call @relu_0(%32) : (tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx4x4x20xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %34 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<BATCHx4x4x20xf32>
    %35 = stablehlo.compare GT, %32, %34, FLOAT : (tensor<BATCHx4x4x20xf32>, tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx4x4x20xi1>
    %36 = stablehlo.reshape %33 : (tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx320xf32>
    %37 = stablehlo.dot_general %36, %arg4, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx320xf32>, tensor<320x50xf32>) -> tensor<BATCHx50xf32>
    %38 = stablehlo.broadcast_in_dim %arg5, dims = [1] : (tensor<50xf32>) -> tensor<1x50xf32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0, 1] : (tensor<1x50xf32>) -> tensor<BATCHx50xf32>
    %40 = stablehlo.add %37, %39 : tensor<BATCHx50xf32>
    %41 = call @relu_1(%40) : (tensor<BATCHx50xf32>) -> tensor<BATCHx50xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<BATCHx50xf32>
    %43 = stablehlo.compare GT, %40, %42, FLOAT : (tensor<BATCHx50xf32>, tensor<BATCHx50xf32>) -> tensor<BATCHx50xi1>
    %44 = stablehlo.dot_general %41, %arg6, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx50xf32>, tensor<50x10xf32>) -> tensor<BATCHx10xf32>
    %45 = stablehlo.broadcast_in_dim %arg7, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %46 = stablehlo.broadcast_in_dim %45, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<BATCHx10xf32>
    %47 = stablehlo.add %44, %46 : tensor<BATCHx10xf32>
    %48:3 = call @log_softmax(%47) : (tensor<BATCHx10xf32>) -> (tensor<BATCHx10xf32>, tensor<BATCHx10xf32>, tensor<BATCHx1xf32>)
    %49 = call @_one_hot(%arg9) : (tensor<BATCHxui8>) -> tensor<BATCHx10xf32>
    %50 = stablehlo.multiply %48#0, %49 : tensor<BATCHx10xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %51 = stablehlo.reduce(%50 init: %cst_9) applies stablehlo.add across dimensions = [0, 1] : (tensor<BATCHx10xf32>, tensor<f32>) -> tensor<f32>
    %52 = stablehlo.negate %51 : tensor<f32>
    %c = stablehlo.constant dense<10> : tensor<ui8>
    %53 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui8>) -> tensor<BATCHxui8>
    %54 = stablehlo.compare LT, %arg9, %53, UNSIGNED : (tensor<BATCHxui8>, tensor<BATCHxui8>) -> tensor<BATCHxi1>
    %55 = stablehlo.convert %54 : (tensor<BATCHxi1>) -> tensor<BATCHxi32>
    %c_10 = stablehlo.constant dense<0> : tensor<i32>
    %56 = stablehlo.reduce(%55 init: %c_10) applies stablehlo.add across dimensions = [0] : (tensor<BATCHxi32>, tensor<i32>) -> tensor<i32>
    %57 = stablehlo.convert %56 : (tensor<i32>) -> tensor<f32>
    %58 = stablehlo.divide %52, %57 : tensor<f32>
    %cst_11 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %59 = stablehlo.divide %cst_11, %57 : tensor<f32>
    %60 = stablehlo.negate %59 : tensor<f32>
    %61 = stablehlo.broadcast_in_dim %60, dims = [] : (tensor<f32>) -> tensor<BATCHx10xf32>
    %62 = stablehlo.multiply %61, %49 : tensor<BATCHx10xf32>
    %63 = call @log_softmax_2(%48#1, %48#2, %62) : (tensor<BATCHx10xf32>, tensor<BATCHx1xf32>, tensor<BATCHx10xf32>) -> tensor<BATCHx10xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %64 = stablehlo.reduce(%63 init: %cst_12) applies stablehlo.add across dimensions = [0] : (tensor<BATCHx10xf32>, tensor<f32>) -> tensor<10xf32>
    %65 = stablehlo.reshape %64 : (tensor<10xf32>) -> tensor<1x10xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %66 = stablehlo.reduce(%65 init: %cst_13) applies stablehlo.add across dimensions = [0] : (tensor<1x10xf32>, tensor<f32>) -> tensor<10xf32>
    %67 = stablehlo.dot_general %63, %41, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx10xf32>, tensor<BATCHx50xf32>) -> tensor<10x50xf32>
    %68 = stablehlo.transpose %67, dims = [1, 0] : (tensor<10x50xf32>) -> tensor<50x10xf32>
    %69 = stablehlo.dot_general %63, %arg6, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx10xf32>, tensor<50x10xf32>) -> tensor<BATCHx50xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %70 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<BATCHx50xf32>
    %71 = stablehlo.select %43, %69, %70 : tensor<BATCHx50xi1>, tensor<BATCHx50xf32>
    %cst_15 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %72 = stablehlo.reduce(%71 init: %cst_15) applies stablehlo.add across dimensions = [0] : (tensor<BATCHx50xf32>, tensor<f32>) -> tensor<50xf32>
    %73 = stablehlo.reshape %72 : (tensor<50xf32>) -> tensor<1x50xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %74 = stablehlo.reduce(%73 init: %cst_16) applies stablehlo.add across dimensions = [0] : (tensor<1x50xf32>, tensor<f32>) -> tensor<50xf32>
    %75 = stablehlo.dot_general %71, %36, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx50xf32>, tensor<BATCHx320xf32>) -> tensor<50x320xf32>
    %76 = stablehlo.transpose %75, dims = [1, 0] : (tensor<50x320xf32>) -> tensor<320x50xf32>
    %77 = stablehlo.dot_general %71, %arg4, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<BATCHx50xf32>, tensor<320x50xf32>) -> tensor<BATCHx320xf32>
    %78 = stablehlo.reshape %77 : (tensor<BATCHx320xf32>) -> tensor<BATCHx4x4x20xf32>
    %cst_17 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %79 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<BATCHx4x4x20xf32>
    %80 = stablehlo.select %35, %78, %79 : tensor<BATCHx4x4x20xi1>, tensor<BATCHx4x4x20xf32>
    %cst_18 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %81 = stablehlo.reduce(%80 init: %cst_18) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<BATCHx4x4x20xf32>, tensor<f32>) -> tensor<20xf32>
    %82 = stablehlo.reshape %81 : (tensor<20xf32>) -> tensor<1x1x1x20xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %83 = stablehlo.reduce(%82 init: %cst_19) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x20xf32>, tensor<f32>) -> tensor<20xf32>
    %84 = stablehlo.divide %80, %29 : tensor<BATCHx4x4x20xf32>
    %85 = stablehlo.broadcast_in_dim %84, dims = [0, 1, 3, 5] : (tensor<BATCHx4x4x20xf32>) -> tensor<BATCHx4x2x4x2x20xf32>
    %86 = stablehlo.multiply %85, %28 : tensor<BATCHx4x2x4x2x20xf32>
    %87 = stablehlo.reshape %86 : (tensor<BATCHx4x2x4x2x20xf32>) -> tensor<BATCHx8x8x20xf32>
    %88 = stablehlo.convolution(%19, %87) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<BATCHx12x12x10xf32>, tensor<BATCHx8x8x20xf32>) -> tensor<5x5x10x20xf32>
    %89 = stablehlo.reverse %arg2, dims = [0, 1] : tensor<5x5x10x20xf32>
    %90 = stablehlo.convolution(%87, %89) dim_numbers = [b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[4, 4], [4, 4]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<BATCHx8x8x20xf32>, tensor<5x5x10x20xf32>) -> tensor<BATCHx12x12x10xf32>
    %cst_20 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %91 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<BATCHx12x12x10xf32>
    %92 = stablehlo.select %21, %90, %91 : tensor<BATCHx12x12x10xi1>, tensor<BATCHx12x12x10xf32>
    %cst_21 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %93 = stablehlo.reduce(%92 init: %cst_21) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<BATCHx12x12x10xf32>, tensor<f32>) -> tensor<10xf32>
    %94 = stablehlo.reshape %93 : (tensor<10xf32>) -> tensor<1x1x1x10xf32>
    %cst_22 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %95 = stablehlo.reduce(%94 init: %cst_22) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x10xf32>, tensor<f32>) -> tensor<10xf32>
    %96 = stablehlo.divide %92, %15 : tensor<BATCHx12x12x10xf32>
    %97 = stablehlo.broadcast_in_dim %96, dims = [0, 1, 3, 5] : (tensor<BATCHx12x12x10xf32>) -> tensor<BATCHx12x2x12x2x10xf32>
    %98 = stablehlo.multiply %97, %14 : tensor<BATCHx12x2x12x2x10xf32>
    %99 = stablehlo.reshape %98 : (tensor<BATCHx12x2x12x2x10xf32>) -> tensor<BATCHx24x24x10xf32>
    %100 = stablehlo.convolution(%7, %99) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<BATCHx28x28x1xf32>, tensor<BATCHx24x24x10xf32>) -> tensor<5x5x1x10xf32>
    return %100, %95, %88, %83, %76, %74, %68, %66, %58 : tensor<5x5x1x10xf32>, tensor<10xf32>, tensor<5x5x10x20xf32>, tensor<20xf32>, tensor<320x50xf32>, tensor<50xf32>, tensor<50x10xf32>, tensor<10xf32>, tensor<f32>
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
  func.func private @log_softmax(%arg0: tensor<BATCHx10xf32>) -> (tensor<BATCHx10xf32>, tensor<BATCHx10xf32>, tensor<BATCHx1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<BATCHx10xf32>, tensor<f32>) -> tensor<BATCHxf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<BATCHxf32>
    %2 = stablehlo.maximum %1, %0 : tensor<BATCHxf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<BATCHxf32>) -> tensor<BATCHx1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<BATCHx1xf32>) -> tensor<BATCHx10xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<BATCHx10xf32>
    %6 = stablehlo.exponential %5 : tensor<BATCHx10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<BATCHx10xf32>, tensor<f32>) -> tensor<BATCHxf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<BATCHxf32>) -> tensor<BATCHx1xf32>
    %9 = stablehlo.log %8 : tensor<BATCHx1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<BATCHx1xf32>) -> tensor<BATCHx10xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<BATCHx10xf32>
    return %11, %6, %8 : tensor<BATCHx10xf32>, tensor<BATCHx10xf32>, tensor<BATCHx1xf32>
  }
  func.func private @_one_hot(%arg0: tensor<BATCHxui8>) -> tensor<BATCHx10xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<BATCHxui8>) -> tensor<BATCHx1xui8>
    %1 = stablehlo.iota dim = 1 : tensor<1x10xui8>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<BATCHx1xui8>) -> tensor<BATCHx10xui8>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x10xui8>) -> tensor<BATCHx10xui8>
    %4 = stablehlo.compare EQ, %2, %3, UNSIGNED : (tensor<BATCHx10xui8>, tensor<BATCHx10xui8>) -> tensor<BATCHx10xi1>
    %5 = stablehlo.convert %4 : (tensor<BATCHx10xi1>) -> tensor<BATCHx10xf32>
    return %5 : tensor<BATCHx10xf32>
  }
  func.func private @log_softmax_2(%arg0: tensor<BATCHx10xf32>, %arg1: tensor<BATCHx1xf32>, %arg2: tensor<BATCHx10xf32>) -> tensor<BATCHx10xf32> {
    %0 = stablehlo.negate %arg2 : tensor<BATCHx10xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<BATCHx10xf32>, tensor<f32>) -> tensor<BATCHxf32>
    %2 = stablehlo.reshape %1 : (tensor<BATCHxf32>) -> tensor<BATCHx1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<BATCHx1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<BATCHx1xf32>, tensor<f32>) -> tensor<BATCHxf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<BATCHxf32>) -> tensor<BATCHx10xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<BATCHx10xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<BATCHx10xf32>
    return %7 : tensor<BATCHx10xf32>
  }
}
