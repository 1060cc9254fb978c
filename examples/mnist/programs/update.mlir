module @jit_update {
  func.func public @main(%arg0: tensor<5x5x1x10xf32>, %arg1: tensor<10xf32>, %arg2: tensor<5x5x10x20xf32>, %arg3: tensor<20xf32>, %arg4: tensor<320x50xf32>, %arg5: tensor<50xf32>, %arg6: tensor<50x10xf32>, %arg7: tensor<10xf32>, %arg8: tensor<5x5x1x10xf32>, %arg9: tensor<10xf32>, %arg10: tensor<5x5x10x20xf32>, %arg11: tensor<20xf32>, %arg12: tensor<320x50xf32>, %arg13: tensor<50xf32>, %arg14: tensor<50x10xf32>, %arg15: tensor<10xf32>, %arg16: tensor<5x5x1x10xf32>, %arg17: tensor<10xf32>, %arg18: tensor<5x5x10x20xf32>, %arg19: tensor<20xf32>, %arg20: tensor<320x50xf32>, %arg21: tensor<50xf32>, %arg22: tensor<50x10xf32>, %arg23: tensor<10xf32>, %arg24: tensor<f32>) -> (tensor<5x5x1x10xf32> {jax.result_info = "result[0]"}, tensor<10xf32> {jax.result_info = "result[1]"}, tensor<5x5x10x20xf32> {jax.result_info = "result[2]"}, tensor<20xf32> {jax.result_info = "result[3]"}, tensor<320x50xf32> {jax.result_info = "result[4]"}, tensor<50xf32> {jax.result_info = "result[5]"}, tensor<50x10xf32> {jax.result_info = "result[6]"}, tensor<10xf32> {jax.result_info = "result[7]"}, tensor<5x5x1x10xf32> {jax.result_info = "result[8]"}, tensor<10xf32> {jax.result_info = "result[9]"}, tensor<5x5x10x20xf32> {jax.result_info = "result[10]"}, tensor<20xf32> {jax.result_info = "result[11]"}, tensor<320x50xf32> {jax.result_info = "result[12]"}, tensor<50xf32> {jax.result_info = "result[13]"}, tensor<50x10xf32> {jax.result_info = "result[14]"}, tensor<10xf32> {jax.result_info = "result[15]"}) {
    %cst = stablehlo.constant dense<0.899999976> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<5x5x1x10xf32>
    %1 = stablehlo.multiply %0, %arg8 : tensor<5x5x1x10xf32>
    %2 = stablehlo.add %1, %arg16 : tensor<5x5x1x10xf32>
    %cst_0 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %4 = stablehlo.multiply %3, %arg9 : tensor<10xf32>
    %5 = stablehlo.add %4, %arg17 : tensor<10xf32>
    %cst_1 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<5x5x10x20xf32>
    %7 = stablehlo.multiply %6, %arg10 : tensor<5x5x10x20xf32>
    %8 = stablehlo.add %7, %arg18 : tensor<5x5x10x20xf32>
    %cst_2 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<20xf32>
    %10 = stablehlo.multiply %9, %arg11 : tensor<20xf32>
    %11 = stablehlo.add %10, %arg19 : tensor<20xf32>
    %cst_3 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<320x50xf32>
    %13 = stablehlo.multiply %12, %arg12 : tensor<320x50xf32>
    %14 = stablehlo.add %13, %arg20 : tensor<320x50xf32>
    %cst_4 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<50xf32>
    %16 = stablehlo.multiply %15, %arg13 : tensor<50xf32>
    %17 = stablehlo.add %16, %arg21 : tensor<50xf32>
    %cst_5 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %18 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<50x10xf32>
    %19 = stablehlo.multiply %18, %arg14 : tensor<50x10xf32>
    %20 = stablehlo.add %19, %arg22 : tensor<50x10xf32>
    %cst_6 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %22 = stablehlo.multiply %21, %arg15 : tensor<10xf32>
    %23 = stablehlo.add %22, %arg23 : tensor<10xf32>
    %24 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<5x5x1x10xf32>
    %25 = stablehlo.multiply %24, %2 : tensor<5x5x1x10xf32>
    %26 = stablehlo.subtract %arg0, %25 : tensor<5x5x1x10xf32>
    %27 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %28 = stablehlo.multiply %27, %5 : tensor<10xf32>
    %29 = stablehlo.subtract %arg1, %28 : tensor<10xf32>
    %30 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<5x5x10x20xf32>
    %31 = stablehlo.multiply %30, %8 : tensor<5x5x10x20xf32>
    %32 = stablehlo.subtract %arg2, %31 : tensor<5x5x10x20xf32>
    %33 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<20xf32>
    %34 = stablehlo.multiply %33, %11 : tensor<20xf32>
    %35 = stablehlo.subtract %arg3, %34 : tensor<20xf32>
    %36 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<320x50xf32>
    %37 = stablehlo.multiply %36, %14 : tensor<320x50xf32>
    %38 = stablehlo.subtract %arg4, %37 : tensor<320x50xf32>
    %39 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<50xf32>
    %40 = stablehlo.multiply %39, %17 : tensor<50xf32>
    %41 = stablehlo.subtract %arg5, %40 : tensor<50xf32>
    %42 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<50x10xf32>
    %43 = stablehlo.multiply %42, %20 : tensor<50x10xf32>
    %44 = stablehlo.subtract %arg6, %43 : tensor<50x10xf32>
    %45 = stablehlo.broadcast_in_dim %arg24, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %46 = stablehlo.multiply %45, %23 : tensor<10xf32>
    %47 = stablehlo.subtract %arg7, %46 : tensor<10xf32>
    return %26, %29, %32, %35, %38, %41, %44, %47, %2, %5, %8, %11, %14, %17, %20, %23 : tensor<5x5x1x10xf32>, tensor<10xf32>, tensor<5x5x10x20xf32>, tensor<20xf32>, tensor<320x50xf32>, tensor<50xf32>, tensor<50x10xf32>, tensor<10xf32>, tensor<5x5x1x10xf32>, tensor<10xf32>, tensor<5x5x10x20xf32>, tensor<20xf32>, tensor<320x50xf32>, tensor<50xf32>, tensor<50x10xf32>, tensor<10xf32>
  }
}
