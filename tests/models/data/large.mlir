module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<1024x256xf32> {tf.aliasing_output = 0 : i32}, %arg1: tensor<256x256xf32> {tf.aliasing_output = 1 : i32}, %arg2: tensor<256x256xf32> {tf.aliasing_output = 2 : i32}, %arg3: tensor<256x256xf32> {tf.aliasing_output = 3 : i32}, %arg4: tensor<256x256xf32> {tf.aliasing_output = 4 : i32}, %arg5: tensor<256xf32> {tf.aliasing_output = 5 : i32}, %arg6: tensor<256x1024xf32> {tf.aliasing_output = 6 : i32}, %arg7: tensor<1024x256xf32> {tf.aliasing_output = 7 : i32}, %arg8: tensor<256x256xf32> {tf.aliasing_output = 8 : i32}, %arg9: tensor<256x256xf32> {tf.aliasing_output = 9 : i32}, %arg10: tensor<256x256xf32> {tf.aliasing_output = 10 : i32}, %arg11: tensor<256x256xf32> {tf.aliasing_output = 11 : i32}, %arg12: tensor<256xf32> {tf.aliasing_output = 12 : i32}, %arg13: tensor<256x1024xf32> {tf.aliasing_output = 13 : i32}, %arg14: tensor<1024x256xf32> {tf.aliasing_output = 14 : i32}, %arg15: tensor<256x256xf32> {tf.aliasing_output = 15 : i32}, %arg16: tensor<256x256xf32> {tf.aliasing_output = 16 : i32}, %arg17: tensor<256x256xf32> {tf.aliasing_output = 17 : i32}, %arg18: tensor<256x256xf32> {tf.aliasing_output = 18 : i32}, %arg19: tensor<256xf32> {tf.aliasing_output = 19 : i32}, %arg20: tensor<256x1024xf32> {tf.aliasing_output = 20 : i32}, %arg21: tensor<1024x256xf32> {tf.aliasing_output = 21 : i32}, %arg22: tensor<256x256xf32> {tf.aliasing_output = 22 : i32}, %arg23: tensor<256x256xf32> {tf.aliasing_output = 23 : i32}, %arg24: tensor<256x256xf32> {tf.aliasing_output = 24 : i32}, %arg25: tensor<256x256xf32> {tf.aliasing_output = 25 : i32}, %arg26: tensor<256xf32> {tf.aliasing_output = 26 : i32}, %arg27: tensor<256x1024xf32> {tf.aliasing_output = 27 : i32}, %arg28: tensor<1024x256xf32> {tf.aliasing_output = 28 : i32}, %arg29: tensor<8x64xi32>, %arg30: tensor<8x64xi32>) -> (tensor<1024x256xf32> {jax.result_info = "result[0]"}, tensor<256x256xf32> {jax.result_info = "result[1]"}, tensor<256x256xf32> {jax.result_info = "result[2]"}, tensor<256x256xf32> {jax.result_info = "result[3]"}, tensor<256x256xf32> {jax.result_info = "result[4]"}, tensor<256xf32> {jax.result_info = "result[5]"}, tensor<256x1024xf32> {jax.result_info = "result[6]"}, tensor<1024x256xf32> {jax.result_info = "result[7]"}, tensor<256x256xf32> {jax.result_info = "result[8]"}, tensor<256x256xf32> {jax.result_info = "result[9]"}, tensor<256x256xf32> {jax.result_info = "result[10]"}, tensor<256x256xf32> {jax.result_info = "result[11]"}, tensor<256xf32> {jax.result_info = "result[12]"}, tensor<256x1024xf32> {jax.result_info = "result[13]"}, tensor<1024x256xf32> {jax.result_info = "result[14]"}, tensor<256x256xf32> {jax.result_info = "result[15]"}, tensor<256x256xf32> {jax.result_info = "result[16]"}, tensor<256x256xf32> {jax.result_info = "result[17]"}, tensor<256x256xf32> {jax.result_info = "result[18]"}, tensor<256xf32> {jax.result_info = "result[19]"}, tensor<256x1024xf32> {jax.result_info = "result[20]"}, tensor<1024x256xf32> {jax.result_info = "result[21]"}, tensor<256x256xf32> {jax.result_info = "result[22]"}, tensor<256x256xf32> {jax.result_info = "result[23]"}, tensor<256x256xf32> {jax.result_info = "result[24]"}, tensor<256x256xf32> {jax.result_info = "result[25]"}, tensor<256xf32> {jax.result_info = "result[26]"}, tensor<256x1024xf32> {jax.result_info = "result[27]"}, tensor<1024x256xf32> {jax.result_info = "result[28]"}, tensor<f32> {jax.result_info = "result[29]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8x64xi32>
    %1 = stablehlo.compare LT, %arg29, %0, SIGNED : (tensor<8x64xi32>, tensor<8x64xi32>) -> tensor<8x64xi1>
    %c_0 = stablehlo.constant dense<1024> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<8x64xi32>
    %3 = stablehlo.add %arg29, %2 : tensor<8x64xi32>
    %4 = stablehlo.select %1, %3, %arg29 : tensor<8x64xi1>, tensor<8x64xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<8x64xi32>) -> tensor<8x64x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 256>}> : (tensor<1024x256xf32>, tensor<8x64x1xi32>) -> tensor<8x64x256xf32>
    %7 = stablehlo.multiply %6, %6 : tensor<8x64x256xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.reduce(%7 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_1 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %11 = stablehlo.divide %9, %10 : tensor<8x64x1xf32>
    %cst_2 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %13 = stablehlo.add %11, %12 : tensor<8x64x1xf32>
    %14 = stablehlo.rsqrt %13 : tensor<8x64x1xf32>
    %15 = stablehlo.divide %14, %13 : tensor<8x64x1xf32>
    %cst_3 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %16 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %17 = stablehlo.multiply %16, %15 : tensor<8x64x1xf32>
    %18 = stablehlo.broadcast_in_dim %14, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %19 = stablehlo.multiply %6, %18 : tensor<8x64x256xf32>
    %20 = stablehlo.dot_general %19, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %21 = stablehlo.reshape %20 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %22 = stablehlo.multiply %6, %6 : tensor<8x64x256xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %23 = stablehlo.reduce(%22 init: %cst_4) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %24 = stablehlo.broadcast_in_dim %23, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_5 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %26 = stablehlo.divide %24, %25 : tensor<8x64x1xf32>
    %cst_6 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %28 = stablehlo.add %26, %27 : tensor<8x64x1xf32>
    %29 = stablehlo.rsqrt %28 : tensor<8x64x1xf32>
    %30 = stablehlo.divide %29, %28 : tensor<8x64x1xf32>
    %cst_7 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %31 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %32 = stablehlo.multiply %31, %30 : tensor<8x64x1xf32>
    %33 = stablehlo.broadcast_in_dim %29, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %34 = stablehlo.multiply %6, %33 : tensor<8x64x256xf32>
    %35 = stablehlo.dot_general %34, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %36 = stablehlo.reshape %35 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %37 = stablehlo.multiply %6, %6 : tensor<8x64x256xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %38 = stablehlo.reduce(%37 init: %cst_8) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_9 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %40 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %41 = stablehlo.divide %39, %40 : tensor<8x64x1xf32>
    %cst_10 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %43 = stablehlo.add %41, %42 : tensor<8x64x1xf32>
    %44 = stablehlo.rsqrt %43 : tensor<8x64x1xf32>
    %45 = stablehlo.divide %44, %43 : tensor<8x64x1xf32>
    %cst_11 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %47 = stablehlo.multiply %46, %45 : tensor<8x64x1xf32>
    %48 = stablehlo.broadcast_in_dim %44, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %49 = stablehlo.multiply %6, %48 : tensor<8x64x256xf32>
    %50 = stablehlo.dot_general %49, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %51 = stablehlo.reshape %50 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %52 = stablehlo.dot_general %21, %36, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_12 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %53 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %54 = stablehlo.divide %52, %53 : tensor<8x4x64x64xf32>
    %55 = stablehlo.iota dim = 0 : tensor<64x64xi32>
    %c_13 = stablehlo.constant dense<0> : tensor<i32>
    %56 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<i32>) -> tensor<64x64xi32>
    %57 = stablehlo.add %55, %56 : tensor<64x64xi32>
    %58 = stablehlo.iota dim = 1 : tensor<64x64xi32>
    %59 = stablehlo.compare GE, %57, %58, SIGNED : (tensor<64x64xi32>, tensor<64x64xi32>) -> tensor<64x64xi1>
    %cst_14 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %60:3 = call @_where(%59, %54, %cst_14) : (tensor<64x64xi1>, tensor<8x4x64x64xf32>, tensor<f32>) -> (tensor<8x4x64x64xf32>, tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>)
    %cst_15 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %61 = stablehlo.reduce(%60#0 init: %cst_15) applies stablehlo.maximum across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %62 = stablehlo.reshape %61 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %64 = stablehlo.compare EQ, %60#0, %63, FLOAT : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xi1>
    %65 = stablehlo.convert %64 : (tensor<8x4x64x64xi1>) -> tensor<8x4x64x64xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %66 = stablehlo.reduce(%65 init: %cst_16) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %cst_17 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %67 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %68 = stablehlo.maximum %67, %61 : tensor<8x4x64xf32>
    %69 = stablehlo.compare EQ, %61, %68, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_18 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %70 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %71 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %72 = stablehlo.select %69, %70, %71 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %cst_20 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %74 = stablehlo.compare EQ, %73, %68, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_21 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_22 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %76 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %77 = stablehlo.select %74, %75, %76 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %78 = stablehlo.divide %72, %77 : tensor<8x4x64xf32>
    %79 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %80 = stablehlo.broadcast_in_dim %79, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %81 = stablehlo.subtract %60#0, %80 : tensor<8x4x64x64xf32>
    %82 = stablehlo.exponential %81 : tensor<8x4x64x64xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %83 = stablehlo.reduce(%82 init: %cst_23) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %85 = stablehlo.broadcast_in_dim %84, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %86 = stablehlo.divide %82, %85 : tensor<8x4x64x64xf32>
    %87 = stablehlo.multiply %84, %84 : tensor<8x4x64x1xf32>
    %cst_24 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %88 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<8x4x64x1xf32>
    %89 = stablehlo.divide %88, %87 : tensor<8x4x64x1xf32>
    %90 = stablehlo.dot_general %51, %86, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %91 = stablehlo.transpose %90, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %92 = stablehlo.reshape %91 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %93 = stablehlo.dot_general %92, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %94 = stablehlo.add %6, %93 : tensor<8x64x256xf32>
    %95 = stablehlo.multiply %94, %94 : tensor<8x64x256xf32>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %96 = stablehlo.reduce(%95 init: %cst_25) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %97 = stablehlo.broadcast_in_dim %96, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_26 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %98 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %99 = stablehlo.divide %97, %98 : tensor<8x64x1xf32>
    %cst_27 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %100 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %101 = stablehlo.add %99, %100 : tensor<8x64x1xf32>
    %102 = stablehlo.rsqrt %101 : tensor<8x64x1xf32>
    %103 = stablehlo.divide %102, %101 : tensor<8x64x1xf32>
    %cst_28 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %104 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %105 = stablehlo.multiply %104, %103 : tensor<8x64x1xf32>
    %106 = stablehlo.broadcast_in_dim %102, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %107 = stablehlo.multiply %94, %106 : tensor<8x64x256xf32>
    %108 = stablehlo.broadcast_in_dim %arg5, dims = [2] : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %109 = stablehlo.broadcast_in_dim %108, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %110 = stablehlo.multiply %107, %109 : tensor<8x64x256xf32>
    %111 = stablehlo.dot_general %110, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x1024xf32>) -> tensor<8x64x1024xf32>
    %112 = stablehlo.multiply %111, %111 : tensor<8x64x1024xf32>
    %113 = stablehlo.multiply %112, %111 : tensor<8x64x1024xf32>
    %114 = stablehlo.multiply %111, %111 : tensor<8x64x1024xf32>
    %cst_29 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %115 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %116 = stablehlo.multiply %115, %114 : tensor<8x64x1024xf32>
    %cst_30 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %117 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %118 = stablehlo.multiply %117, %113 : tensor<8x64x1024xf32>
    %119 = stablehlo.add %111, %118 : tensor<8x64x1024xf32>
    %cst_31 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %120 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %121 = stablehlo.multiply %120, %119 : tensor<8x64x1024xf32>
    %122 = stablehlo.tanh %121 : tensor<8x64x1024xf32>
    %cst_32 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %123 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %124 = stablehlo.subtract %123, %122 : tensor<8x64x1024xf32>
    %cst_33 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %125 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %126 = stablehlo.add %125, %122 : tensor<8x64x1024xf32>
    %cst_34 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %127 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %128 = stablehlo.multiply %127, %126 : tensor<8x64x1024xf32>
    %129 = stablehlo.multiply %111, %128 : tensor<8x64x1024xf32>
    %130 = stablehlo.dot_general %129, %arg7, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<1024x256xf32>) -> tensor<8x64x256xf32>
    %131 = stablehlo.add %94, %130 : tensor<8x64x256xf32>
    %132 = stablehlo.multiply %131, %131 : tensor<8x64x256xf32>
    %cst_35 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %133 = stablehlo.reduce(%132 init: %cst_35) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %134 = stablehlo.broadcast_in_dim %133, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_36 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %135 = stablehlo.broadcast_in_dim %cst_36, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %136 = stablehlo.divide %134, %135 : tensor<8x64x1xf32>
    %cst_37 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %137 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %138 = stablehlo.add %136, %137 : tensor<8x64x1xf32>
    %139 = stablehlo.rsqrt %138 : tensor<8x64x1xf32>
    %140 = stablehlo.divide %139, %138 : tensor<8x64x1xf32>
    %cst_38 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %141 = stablehlo.broadcast_in_dim %cst_38, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %142 = stablehlo.multiply %141, %140 : tensor<8x64x1xf32>
    %143 = stablehlo.broadcast_in_dim %139, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %144 = stablehlo.multiply %131, %143 : tensor<8x64x256xf32>
    %145 = stablehlo.dot_general %144, %arg8, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %146 = stablehlo.reshape %145 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %147 = stablehlo.multiply %131, %131 : tensor<8x64x256xf32>
    %cst_39 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %148 = stablehlo.reduce(%147 init: %cst_39) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %149 = stablehlo.broadcast_in_dim %148, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_40 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %150 = stablehlo.broadcast_in_dim %cst_40, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %151 = stablehlo.divide %149, %150 : tensor<8x64x1xf32>
    %cst_41 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %152 = stablehlo.broadcast_in_dim %cst_41, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %153 = stablehlo.add %151, %152 : tensor<8x64x1xf32>
    %154 = stablehlo.rsqrt %153 : tensor<8x64x1xf32>
    %155 = stablehlo.divide %154, %153 : tensor<8x64x1xf32>
    %cst_42 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %156 = stablehlo.broadcast_in_dim %cst_42, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %157 = stablehlo.multiply %156, %155 : tensor<8x64x1xf32>
    %158 = stablehlo.broadcast_in_dim %154, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %159 = stablehlo.multiply %131, %158 : tensor<8x64x256xf32>
    %160 = stablehlo.dot_general %159, %arg9, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %161 = stablehlo.reshape %160 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %162 = stablehlo.multiply %131, %131 : tensor<8x64x256xf32>
    %cst_43 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %163 = stablehlo.reduce(%162 init: %cst_43) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %164 = stablehlo.broadcast_in_dim %163, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_44 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %165 = stablehlo.broadcast_in_dim %cst_44, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %166 = stablehlo.divide %164, %165 : tensor<8x64x1xf32>
    %cst_45 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %167 = stablehlo.broadcast_in_dim %cst_45, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %168 = stablehlo.add %166, %167 : tensor<8x64x1xf32>
    %169 = stablehlo.rsqrt %168 : tensor<8x64x1xf32>
    %170 = stablehlo.divide %169, %168 : tensor<8x64x1xf32>
    %cst_46 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %171 = stablehlo.broadcast_in_dim %cst_46, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %172 = stablehlo.multiply %171, %170 : tensor<8x64x1xf32>
    %173 = stablehlo.broadcast_in_dim %169, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %174 = stablehlo.multiply %131, %173 : tensor<8x64x256xf32>
    %175 = stablehlo.dot_general %174, %arg10, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %176 = stablehlo.reshape %175 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %177 = stablehlo.dot_general %146, %161, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_47 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %178 = stablehlo.broadcast_in_dim %cst_47, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %179 = stablehlo.divide %177, %178 : tensor<8x4x64x64xf32>
    %180 = stablehlo.iota dim = 0 : tensor<64x64xi32>
    %c_48 = stablehlo.constant dense<0> : tensor<i32>
    %181 = stablehlo.broadcast_in_dim %c_48, dims = [] : (tensor<i32>) -> tensor<64x64xi32>
    %182 = stablehlo.add %180, %181 : tensor<64x64xi32>
    %183 = stablehlo.iota dim = 1 : tensor<64x64xi32>
    %184 = stablehlo.compare GE, %182, %183, SIGNED : (tensor<64x64xi32>, tensor<64x64xi32>) -> tensor<64x64xi1>
    %cst_49 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %185:3 = call @_where(%184, %179, %cst_49) : (tensor<64x64xi1>, tensor<8x4x64x64xf32>, tensor<f32>) -> (tensor<8x4x64x64xf32>, tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>)
    %cst_50 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %186 = stablehlo.reduce(%185#0 init: %cst_50) applies stablehlo.maximum across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %187 = stablehlo.reshape %186 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %188 = stablehlo.broadcast_in_dim %187, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %189 = stablehlo.compare EQ, %185#0, %188, FLOAT : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xi1>
    %190 = stablehlo.convert %189 : (tensor<8x4x64x64xi1>) -> tensor<8x4x64x64xf32>
    %cst_51 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %191 = stablehlo.reduce(%190 init: %cst_51) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %cst_52 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %192 = stablehlo.broadcast_in_dim %cst_52, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %193 = stablehlo.maximum %192, %186 : tensor<8x4x64xf32>
    %194 = stablehlo.compare EQ, %186, %193, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_53 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %195 = stablehlo.broadcast_in_dim %cst_53, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_54 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %196 = stablehlo.broadcast_in_dim %cst_54, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %197 = stablehlo.select %194, %195, %196 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %cst_55 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %198 = stablehlo.broadcast_in_dim %cst_55, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %199 = stablehlo.compare EQ, %198, %193, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_56 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %200 = stablehlo.broadcast_in_dim %cst_56, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_57 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %201 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %202 = stablehlo.select %199, %200, %201 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %203 = stablehlo.divide %197, %202 : tensor<8x4x64xf32>
    %204 = stablehlo.broadcast_in_dim %193, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %205 = stablehlo.broadcast_in_dim %204, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %206 = stablehlo.subtract %185#0, %205 : tensor<8x4x64x64xf32>
    %207 = stablehlo.exponential %206 : tensor<8x4x64x64xf32>
    %cst_58 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %208 = stablehlo.reduce(%207 init: %cst_58) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %209 = stablehlo.broadcast_in_dim %208, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %210 = stablehlo.broadcast_in_dim %209, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %211 = stablehlo.divide %207, %210 : tensor<8x4x64x64xf32>
    %212 = stablehlo.multiply %209, %209 : tensor<8x4x64x1xf32>
    %cst_59 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %213 = stablehlo.broadcast_in_dim %cst_59, dims = [] : (tensor<f32>) -> tensor<8x4x64x1xf32>
    %214 = stablehlo.divide %213, %212 : tensor<8x4x64x1xf32>
    %215 = stablehlo.dot_general %176, %211, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %216 = stablehlo.transpose %215, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %217 = stablehlo.reshape %216 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %218 = stablehlo.dot_general %217, %arg11, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %219 = stablehlo.add %131, %218 : tensor<8x64x256xf32>
    %220 = stablehlo.multiply %219, %219 : tensor<8x64x256xf32>
    %cst_60 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %221 = stablehlo.reduce(%220 init: %cst_60) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %222 = stablehlo.broadcast_in_dim %221, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_61 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %223 = stablehlo.broadcast_in_dim %cst_61, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %224 = stablehlo.divide %222, %223 : tensor<8x64x1xf32>
    %cst_62 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %225 = stablehlo.broadcast_in_dim %cst_62, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %226 = stablehlo.add %224, %225 : tensor<8x64x1xf32>
    %227 = stablehlo.rsqrt %226 : tensor<8x64x1xf32>
    %228 = stablehlo.divide %227, %226 : tensor<8x64x1xf32>
    %cst_63 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %229 = stablehlo.broadcast_in_dim %cst_63, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %230 = stablehlo.multiply %229, %228 : tensor<8x64x1xf32>
    %231 = stablehlo.broadcast_in_dim %227, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %232 = stablehlo.multiply %219, %231 : tensor<8x64x256xf32>
    %233 = stablehlo.broadcast_in_dim %arg12, dims = [2] : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %234 = stablehlo.broadcast_in_dim %233, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %235 = stablehlo.multiply %232, %234 : tensor<8x64x256xf32>
    %236 = stablehlo.dot_general %235, %arg13, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x1024xf32>) -> tensor<8x64x1024xf32>
    %237 = stablehlo.multiply %236, %236 : tensor<8x64x1024xf32>
    %238 = stablehlo.multiply %237, %236 : tensor<8x64x1024xf32>
    %239 = stablehlo.multiply %236, %236 : tensor<8x64x1024xf32>
    %cst_64 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %240 = stablehlo.broadcast_in_dim %cst_64, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %241 = stablehlo.multiply %240, %239 : tensor<8x64x1024xf32>
    %cst_65 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %242 = stablehlo.broadcast_in_dim %cst_65, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %243 = stablehlo.multiply %242, %238 : tensor<8x64x1024xf32>
    %244 = stablehlo.add %236, %243 : tensor<8x64x1024xf32>
    %cst_66 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %245 = stablehlo.broadcast_in_dim %cst_66, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %246 = stablehlo.multiply %245, %244 : tensor<8x64x1024xf32>
    %247 = stablehlo.tanh %246 : tensor<8x64x1024xf32>
    %cst_67 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %248 = stablehlo.broadcast_in_dim %cst_67, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %249 = stablehlo.subtract %248, %247 : tensor<8x64x1024xf32>
    %cst_68 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %250 = stablehlo.broadcast_in_dim %cst_68, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %251 = stablehlo.add %250, %247 : tensor<8x64x1024xf32>
    %cst_69 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %252 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %253 = stablehlo.multiply %252, %251 : tensor<8x64x1024xf32>
    %254 = stablehlo.multiply %236, %253 : tensor<8x64x1024xf32>
    %255 = stablehlo.dot_general %254, %arg14, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<1024x256xf32>) -> tensor<8x64x256xf32>
    %256 = stablehlo.add %219, %255 : tensor<8x64x256xf32>
    %257 = stablehlo.multiply %256, %256 : tensor<8x64x256xf32>
    %cst_70 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %258 = stablehlo.reduce(%257 init: %cst_70) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %259 = stablehlo.broadcast_in_dim %258, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_71 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %260 = stablehlo.broadcast_in_dim %cst_71, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %261 = stablehlo.divide %259, %260 : tensor<8x64x1xf32>
    %cst_72 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %262 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %263 = stablehlo.add %261, %262 : tensor<8x64x1xf32>
    %264 = stablehlo.rsqrt %263 : tensor<8x64x1xf32>
    %265 = stablehlo.divide %264, %263 : tensor<8x64x1xf32>
    %cst_73 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %266 = stablehlo.broadcast_in_dim %cst_73, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %267 = stablehlo.multiply %266, %265 : tensor<8x64x1xf32>
    %268 = stablehlo.broadcast_in_dim %264, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %269 = stablehlo.multiply %256, %268 : tensor<8x64x256xf32>
    %270 = stablehlo.dot_general %269, %arg15, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %271 = stablehlo.reshape %270 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %272 = stablehlo.multiply %256, %256 : tensor<8x64x256xf32>
    %cst_74 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %273 = stablehlo.reduce(%272 init: %cst_74) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %274 = stablehlo.broadcast_in_dim %273, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_75 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %275 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %276 = stablehlo.divide %274, %275 : tensor<8x64x1xf32>
    %cst_76 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %277 = stablehlo.broadcast_in_dim %cst_76, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %278 = stablehlo.add %276, %277 : tensor<8x64x1xf32>
    %279 = stablehlo.rsqrt %278 : tensor<8x64x1xf32>
    %280 = stablehlo.divide %279, %278 : tensor<8x64x1xf32>
    %cst_77 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %281 = stablehlo.broadcast_in_dim %cst_77, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %282 = stablehlo.multiply %281, %280 : tensor<8x64x1xf32>
    %283 = stablehlo.broadcast_in_dim %279, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %284 = stablehlo.multiply %256, %283 : tensor<8x64x256xf32>
    %285 = stablehlo.dot_general %284, %arg16, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %286 = stablehlo.reshape %285 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %287 = stablehlo.multiply %256, %256 : tensor<8x64x256xf32>
    %cst_78 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %288 = stablehlo.reduce(%287 init: %cst_78) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %289 = stablehlo.broadcast_in_dim %288, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_79 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %290 = stablehlo.broadcast_in_dim %cst_79, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %291 = stablehlo.divide %289, %290 : tensor<8x64x1xf32>
    %cst_80 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %292 = stablehlo.broadcast_in_dim %cst_80, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %293 = stablehlo.add %291, %292 : tensor<8x64x1xf32>
    %294 = stablehlo.rsqrt %293 : tensor<8x64x1xf32>
    %295 = stablehlo.divide %294, %293 : tensor<8x64x1xf32>
    %cst_81 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %296 = stablehlo.broadcast_in_dim %cst_81, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %297 = stablehlo.multiply %296, %295 : tensor<8x64x1xf32>
    %298 = stablehlo.broadcast_in_dim %294, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %299 = stablehlo.multiply %256, %298 : tensor<8x64x256xf32>
    %300 = stablehlo.dot_general %299, %arg17, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %301 = stablehlo.reshape %300 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %302 = stablehlo.dot_general %271, %286, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_82 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %303 = stablehlo.broadcast_in_dim %cst_82, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %304 = stablehlo.divide %302, %303 : tensor<8x4x64x64xf32>
    %305 = stablehlo.iota dim = 0 : tensor<64x64xi32>
    %c_83 = stablehlo.constant dense<0> : tensor<i32>
    %306 = stablehlo.broadcast_in_dim %c_83, dims = [] : (tensor<i32>) -> tensor<64x64xi32>
    %307 = stablehlo.add %305, %306 : tensor<64x64xi32>
    %308 = stablehlo.iota dim = 1 : tensor<64x64xi32>
    %309 = stablehlo.compare GE, %307, %308, SIGNED : (tensor<64x64xi32>, tensor<64x64xi32>) -> tensor<64x64xi1>
    %cst_84 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %310:3 = call @_where(%309, %304, %cst_84) : (tensor<64x64xi1>, tensor<8x4x64x64xf32>, tensor<f32>) -> (tensor<8x4x64x64xf32>, tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>)
    %cst_85 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %311 = stablehlo.reduce(%310#0 init: %cst_85) applies stablehlo.maximum across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %312 = stablehlo.reshape %311 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %313 = stablehlo.broadcast_in_dim %312, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %314 = stablehlo.compare EQ, %310#0, %313, FLOAT : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xi1>
    %315 = stablehlo.convert %314 : (tensor<8x4x64x64xi1>) -> tensor<8x4x64x64xf32>
    %cst_86 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %316 = stablehlo.reduce(%315 init: %cst_86) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %cst_87 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %317 = stablehlo.broadcast_in_dim %cst_87, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %318 = stablehlo.maximum %317, %311 : tensor<8x4x64xf32>
    %319 = stablehlo.compare EQ, %311, %318, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %320 = stablehlo.broadcast_in_dim %cst_88, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_89 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %321 = stablehlo.broadcast_in_dim %cst_89, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %322 = stablehlo.select %319, %320, %321 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %cst_90 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %323 = stablehlo.broadcast_in_dim %cst_90, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %324 = stablehlo.compare EQ, %323, %318, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_91 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %325 = stablehlo.broadcast_in_dim %cst_91, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_92 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %326 = stablehlo.broadcast_in_dim %cst_92, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %327 = stablehlo.select %324, %325, %326 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %328 = stablehlo.divide %322, %327 : tensor<8x4x64xf32>
    %329 = stablehlo.broadcast_in_dim %318, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %330 = stablehlo.broadcast_in_dim %329, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %331 = stablehlo.subtract %310#0, %330 : tensor<8x4x64x64xf32>
    %332 = stablehlo.exponential %331 : tensor<8x4x64x64xf32>
    %cst_93 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %333 = stablehlo.reduce(%332 init: %cst_93) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %334 = stablehlo.broadcast_in_dim %333, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %335 = stablehlo.broadcast_in_dim %334, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %336 = stablehlo.divide %332, %335 : tensor<8x4x64x64xf32>
    %337 = stablehlo.multiply %334, %334 : tensor<8x4x64x1xf32>
    %cst_94 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %338 = stablehlo.broadcast_in_dim %cst_94, dims = [] : (tensor<f32>) -> tensor<8x4x64x1xf32>
    %339 = stablehlo.divide %338, %337 : tensor<8x4x64x1xf32>
    %340 = stablehlo.dot_general %301, %336, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %341 = stablehlo.transpose %340, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %342 = stablehlo.reshape %341 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %343 = stablehlo.dot_general %342, %arg18, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %344 = stablehlo.add %256, %343 : tensor<8x64x256xf32>
    %345 = stablehlo.multiply %344, %344 : tensor<8x64x256xf32>
    %cst_95 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %346 = stablehlo.reduce(%345 init: %cst_95) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %347 = stablehlo.broadcast_in_dim %346, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_96 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %348 = stablehlo.broadcast_in_dim %cst_96, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %349 = stablehlo.divide %347, %348 : tensor<8x64x1xf32>
    %cst_97 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %350 = stablehlo.broadcast_in_dim %cst_97, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %351 = stablehlo.add %349, %350 : tensor<8x64x1xf32>
    %352 = stablehlo.rsqrt %351 : tensor<8x64x1xf32>
    %353 = stablehlo.divide %352, %351 : tensor<8x64x1xf32>
    %cst_98 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %354 = stablehlo.broadcast_in_dim %cst_98, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %355 = stablehlo.multiply %354, %353 : tensor<8x64x1xf32>
    %356 = stablehlo.broadcast_in_dim %352, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %357 = stablehlo.multiply %344, %356 : tensor<8x64x256xf32>
    %358 = stablehlo.broadcast_in_dim %arg19, dims = [2] : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %359 = stablehlo.broadcast_in_dim %358, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %360 = stablehlo.multiply %357, %359 : tensor<8x64x256xf32>
    %361 = stablehlo.dot_general %360, %arg20, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x1024xf32>) -> tensor<8x64x1024xf32>
    %362 = stablehlo.multiply %361, %361 : tensor<8x64x1024xf32>
    %363 = stablehlo.multiply %362, %361 : tensor<8x64x1024xf32>
    %364 = stablehlo.multiply %361, %361 : tensor<8x64x1024xf32>
    %cst_99 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %365 = stablehlo.broadcast_in_dim %cst_99, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %366 = stablehlo.multiply %365, %364 : tensor<8x64x1024xf32>
    %cst_100 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %367 = stablehlo.broadcast_in_dim %cst_100, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %368 = stablehlo.multiply %367, %363 : tensor<8x64x1024xf32>
    %369 = stablehlo.add %361, %368 : tensor<8x64x1024xf32>
    %cst_101 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %370 = stablehlo.broadcast_in_dim %cst_101, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %371 = stablehlo.multiply %370, %369 : tensor<8x64x1024xf32>
    %372 = stablehlo.tanh %371 : tensor<8x64x1024xf32>
    %cst_102 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %373 = stablehlo.broadcast_in_dim %cst_102, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %374 = stablehlo.subtract %373, %372 : tensor<8x64x1024xf32>
    %cst_103 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %375 = stablehlo.broadcast_in_dim %cst_103, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %376 = stablehlo.add %375, %372 : tensor<8x64x1024xf32>
    %cst_104 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %377 = stablehlo.broadcast_in_dim %cst_104, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %378 = stablehlo.multiply %377, %376 : tensor<8x64x1024xf32>
    %379 = stablehlo.multiply %361, %378 : tensor<8x64x1024xf32>
    %380 = stablehlo.dot_general %379, %arg21, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<1024x256xf32>) -> tensor<8x64x256xf32>
    %381 = stablehlo.add %344, %380 : tensor<8x64x256xf32>
    %382 = stablehlo.multiply %381, %381 : tensor<8x64x256xf32>
    %cst_105 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %383 = stablehlo.reduce(%382 init: %cst_105) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %384 = stablehlo.broadcast_in_dim %383, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_106 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %385 = stablehlo.broadcast_in_dim %cst_106, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %386 = stablehlo.divide %384, %385 : tensor<8x64x1xf32>
    %cst_107 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %387 = stablehlo.broadcast_in_dim %cst_107, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %388 = stablehlo.add %386, %387 : tensor<8x64x1xf32>
    %389 = stablehlo.rsqrt %388 : tensor<8x64x1xf32>
    %390 = stablehlo.divide %389, %388 : tensor<8x64x1xf32>
    %cst_108 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %391 = stablehlo.broadcast_in_dim %cst_108, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %392 = stablehlo.multiply %391, %390 : tensor<8x64x1xf32>
    %393 = stablehlo.broadcast_in_dim %389, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %394 = stablehlo.multiply %381, %393 : tensor<8x64x256xf32>
    %395 = stablehlo.dot_general %394, %arg22, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %396 = stablehlo.reshape %395 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %397 = stablehlo.multiply %381, %381 : tensor<8x64x256xf32>
    %cst_109 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %398 = stablehlo.reduce(%397 init: %cst_109) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %399 = stablehlo.broadcast_in_dim %398, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_110 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %400 = stablehlo.broadcast_in_dim %cst_110, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %401 = stablehlo.divide %399, %400 : tensor<8x64x1xf32>
    %cst_111 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %402 = stablehlo.broadcast_in_dim %cst_111, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %403 = stablehlo.add %401, %402 : tensor<8x64x1xf32>
    %404 = stablehlo.rsqrt %403 : tensor<8x64x1xf32>
    %405 = stablehlo.divide %404, %403 : tensor<8x64x1xf32>
    %cst_112 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %406 = stablehlo.broadcast_in_dim %cst_112, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %407 = stablehlo.multiply %406, %405 : tensor<8x64x1xf32>
    %408 = stablehlo.broadcast_in_dim %404, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %409 = stablehlo.multiply %381, %408 : tensor<8x64x256xf32>
    %410 = stablehlo.dot_general %409, %arg23, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %411 = stablehlo.reshape %410 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %412 = stablehlo.multiply %381, %381 : tensor<8x64x256xf32>
    %cst_113 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %413 = stablehlo.reduce(%412 init: %cst_113) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %414 = stablehlo.broadcast_in_dim %413, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_114 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %415 = stablehlo.broadcast_in_dim %cst_114, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %416 = stablehlo.divide %414, %415 : tensor<8x64x1xf32>
    %cst_115 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %417 = stablehlo.broadcast_in_dim %cst_115, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %418 = stablehlo.add %416, %417 : tensor<8x64x1xf32>
    %419 = stablehlo.rsqrt %418 : tensor<8x64x1xf32>
    %420 = stablehlo.divide %419, %418 : tensor<8x64x1xf32>
    %cst_116 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %421 = stablehlo.broadcast_in_dim %cst_116, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %422 = stablehlo.multiply %421, %420 : tensor<8x64x1xf32>
    %423 = stablehlo.broadcast_in_dim %419, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %424 = stablehlo.multiply %381, %423 : tensor<8x64x256xf32>
    %425 = stablehlo.dot_general %424, %arg24, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %426 = stablehlo.reshape %425 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %427 = stablehlo.dot_general %396, %411, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_117 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %428 = stablehlo.broadcast_in_dim %cst_117, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %429 = stablehlo.divide %427, %428 : tensor<8x4x64x64xf32>
    %430 = stablehlo.iota dim = 0 : tensor<64x64xi32>
    %c_118 = stablehlo.constant dense<0> : tensor<i32>
    %431 = stablehlo.broadcast_in_dim %c_118, dims = [] : (tensor<i32>) -> tensor<64x64xi32>
    %432 = stablehlo.add %430, %431 : tensor<64x64xi32>
    %433 = stablehlo.iota dim = 1 : tensor<64x64xi32>
    %434 = stablehlo.compare GE, %432, %433, SIGNED : (tensor<64x64xi32>, tensor<64x64xi32>) -> tensor<64x64xi1>
    %cst_119 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %435:3 = call @_where(%434, %429, %cst_119) : (tensor<64x64xi1>, tensor<8x4x64x64xf32>, tensor<f32>) -> (tensor<8x4x64x64xf32>, tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>)
    %cst_120 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %436 = stablehlo.reduce(%435#0 init: %cst_120) applies stablehlo.maximum across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %437 = stablehlo.reshape %436 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %438 = stablehlo.broadcast_in_dim %437, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %439 = stablehlo.compare EQ, %435#0, %438, FLOAT : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xi1>
    %440 = stablehlo.convert %439 : (tensor<8x4x64x64xi1>) -> tensor<8x4x64x64xf32>
    %cst_121 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %441 = stablehlo.reduce(%440 init: %cst_121) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %cst_122 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %442 = stablehlo.broadcast_in_dim %cst_122, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %443 = stablehlo.maximum %442, %436 : tensor<8x4x64xf32>
    %444 = stablehlo.compare EQ, %436, %443, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_123 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %445 = stablehlo.broadcast_in_dim %cst_123, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_124 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %446 = stablehlo.broadcast_in_dim %cst_124, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %447 = stablehlo.select %444, %445, %446 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %cst_125 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %448 = stablehlo.broadcast_in_dim %cst_125, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %449 = stablehlo.compare EQ, %448, %443, FLOAT : (tensor<8x4x64xf32>, tensor<8x4x64xf32>) -> tensor<8x4x64xi1>
    %cst_126 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %450 = stablehlo.broadcast_in_dim %cst_126, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %cst_127 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %451 = stablehlo.broadcast_in_dim %cst_127, dims = [] : (tensor<f32>) -> tensor<8x4x64xf32>
    %452 = stablehlo.select %449, %450, %451 : tensor<8x4x64xi1>, tensor<8x4x64xf32>
    %453 = stablehlo.divide %447, %452 : tensor<8x4x64xf32>
    %454 = stablehlo.broadcast_in_dim %443, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %455 = stablehlo.broadcast_in_dim %454, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %456 = stablehlo.subtract %435#0, %455 : tensor<8x4x64x64xf32>
    %457 = stablehlo.exponential %456 : tensor<8x4x64x64xf32>
    %cst_128 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %458 = stablehlo.reduce(%457 init: %cst_128) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %459 = stablehlo.broadcast_in_dim %458, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %460 = stablehlo.broadcast_in_dim %459, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %461 = stablehlo.divide %457, %460 : tensor<8x4x64x64xf32>
    %462 = stablehlo.multiply %459, %459 : tensor<8x4x64x1xf32>
    %cst_129 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %463 = stablehlo.broadcast_in_dim %cst_129, dims = [] : (tensor<f32>) -> tensor<8x4x64x1xf32>
    %464 = stablehlo.divide %463, %462 : tensor<8x4x64x1xf32>
    %465 = stablehlo.dot_general %426, %461, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x64x4x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %466 = stablehlo.transpose %465, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %467 = stablehlo.reshape %466 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %468 = stablehlo.dot_general %467, %arg25, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %469 = stablehlo.add %381, %468 : tensor<8x64x256xf32>
    %470 = stablehlo.multiply %469, %469 : tensor<8x64x256xf32>
    %cst_130 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %471 = stablehlo.reduce(%470 init: %cst_130) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %472 = stablehlo.broadcast_in_dim %471, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_131 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %473 = stablehlo.broadcast_in_dim %cst_131, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %474 = stablehlo.divide %472, %473 : tensor<8x64x1xf32>
    %cst_132 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %475 = stablehlo.broadcast_in_dim %cst_132, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %476 = stablehlo.add %474, %475 : tensor<8x64x1xf32>
    %477 = stablehlo.rsqrt %476 : tensor<8x64x1xf32>
    %478 = stablehlo.divide %477, %476 : tensor<8x64x1xf32>
    %cst_133 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %479 = stablehlo.broadcast_in_dim %cst_133, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %480 = stablehlo.multiply %479, %478 : tensor<8x64x1xf32>
    %481 = stablehlo.broadcast_in_dim %477, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %482 = stablehlo.multiply %469, %481 : tensor<8x64x256xf32>
    %483 = stablehlo.broadcast_in_dim %arg26, dims = [2] : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %484 = stablehlo.broadcast_in_dim %483, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %485 = stablehlo.multiply %482, %484 : tensor<8x64x256xf32>
    %486 = stablehlo.dot_general %485, %arg27, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x1024xf32>) -> tensor<8x64x1024xf32>
    %487 = stablehlo.multiply %486, %486 : tensor<8x64x1024xf32>
    %488 = stablehlo.multiply %487, %486 : tensor<8x64x1024xf32>
    %489 = stablehlo.multiply %486, %486 : tensor<8x64x1024xf32>
    %cst_134 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %490 = stablehlo.broadcast_in_dim %cst_134, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %491 = stablehlo.multiply %490, %489 : tensor<8x64x1024xf32>
    %cst_135 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %492 = stablehlo.broadcast_in_dim %cst_135, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %493 = stablehlo.multiply %492, %488 : tensor<8x64x1024xf32>
    %494 = stablehlo.add %486, %493 : tensor<8x64x1024xf32>
    %cst_136 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %495 = stablehlo.broadcast_in_dim %cst_136, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %496 = stablehlo.multiply %495, %494 : tensor<8x64x1024xf32>
    %497 = stablehlo.tanh %496 : tensor<8x64x1024xf32>
    %cst_137 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %498 = stablehlo.broadcast_in_dim %cst_137, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %499 = stablehlo.subtract %498, %497 : tensor<8x64x1024xf32>
    %cst_138 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %500 = stablehlo.broadcast_in_dim %cst_138, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %501 = stablehlo.add %500, %497 : tensor<8x64x1024xf32>
    %cst_139 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %502 = stablehlo.broadcast_in_dim %cst_139, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %503 = stablehlo.multiply %502, %501 : tensor<8x64x1024xf32>
    %504 = stablehlo.multiply %486, %503 : tensor<8x64x1024xf32>
    %505 = stablehlo.dot_general %504, %arg28, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<1024x256xf32>) -> tensor<8x64x256xf32>
    %506 = stablehlo.add %469, %505 : tensor<8x64x256xf32>
    %507 = stablehlo.multiply %506, %506 : tensor<8x64x256xf32>
    %cst_140 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %508 = stablehlo.reduce(%507 init: %cst_140) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %509 = stablehlo.broadcast_in_dim %508, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %cst_141 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %510 = stablehlo.broadcast_in_dim %cst_141, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %511 = stablehlo.divide %509, %510 : tensor<8x64x1xf32>
    %cst_142 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %512 = stablehlo.broadcast_in_dim %cst_142, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %513 = stablehlo.add %511, %512 : tensor<8x64x1xf32>
    %514 = stablehlo.rsqrt %513 : tensor<8x64x1xf32>
    %515 = stablehlo.divide %514, %513 : tensor<8x64x1xf32>
    %cst_143 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %516 = stablehlo.broadcast_in_dim %cst_143, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %517 = stablehlo.multiply %516, %515 : tensor<8x64x1xf32>
    %518 = stablehlo.broadcast_in_dim %514, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %519 = stablehlo.multiply %506, %518 : tensor<8x64x256xf32>
    %520 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %521 = stablehlo.dot_general %519, %520, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x1024xf32>) -> tensor<8x64x1024xf32>
    %522:3 = call @log_softmax(%521) : (tensor<8x64x1024xf32>) -> (tensor<8x64x1024xf32>, tensor<8x64x1024xf32>, tensor<8x64x1xf32>)
    %523 = call @_one_hot(%arg30) : (tensor<8x64xi32>) -> tensor<8x64x1024xf32>
    %524 = stablehlo.multiply %522#0, %523 : tensor<8x64x1024xf32>
    %cst_144 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %525 = stablehlo.reduce(%524 init: %cst_144) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1024xf32>, tensor<f32>) -> tensor<8x64xf32>
    %cst_145 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %526 = stablehlo.reduce(%525 init: %cst_145) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x64xf32>, tensor<f32>) -> tensor<f32>
    %cst_146 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %527 = stablehlo.divide %526, %cst_146 : tensor<f32>
    %528 = stablehlo.negate %527 : tensor<f32>
    %cst_147 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %529 = stablehlo.negate %cst_147 : tensor<f32>
    %cst_148 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %530 = stablehlo.divide %529, %cst_148 : tensor<f32>
    %531 = stablehlo.broadcast_in_dim %530, dims = [] : (tensor<f32>) -> tensor<8x64xf32>
    %532 = stablehlo.broadcast_in_dim %531, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1024xf32>
    %533 = stablehlo.multiply %532, %523 : tensor<8x64x1024xf32>
    %534 = call @log_softmax_0(%522#1, %522#2, %533) : (tensor<8x64x1024xf32>, tensor<8x64x1xf32>, tensor<8x64x1024xf32>) -> tensor<8x64x1024xf32>
    %535 = stablehlo.dot_general %534, %519, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<8x64x256xf32>) -> tensor<1024x256xf32>
    %536 = stablehlo.transpose %535, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %537 = stablehlo.dot_general %534, %520, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<256x1024xf32>) -> tensor<8x64x256xf32>
    %538 = stablehlo.transpose %536, dims = [1, 0] : (tensor<256x1024xf32>) -> tensor<1024x256xf32>
    %539 = stablehlo.multiply %506, %537 : tensor<8x64x256xf32>
    %cst_149 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %540 = stablehlo.reduce(%539 init: %cst_149) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %541 = stablehlo.reshape %540 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %542 = stablehlo.broadcast_in_dim %514, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %543 = stablehlo.multiply %537, %542 : tensor<8x64x256xf32>
    %544 = stablehlo.multiply %541, %517 : tensor<8x64x1xf32>
    %cst_150 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %545 = stablehlo.broadcast_in_dim %cst_150, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %546 = stablehlo.divide %544, %545 : tensor<8x64x1xf32>
    %cst_151 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %547 = stablehlo.reduce(%546 init: %cst_151) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %548 = stablehlo.broadcast_in_dim %547, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %549 = stablehlo.multiply %506, %548 : tensor<8x64x256xf32>
    %550 = stablehlo.add %543, %549 : tensor<8x64x256xf32>
    %551 = stablehlo.multiply %548, %506 : tensor<8x64x256xf32>
    %552 = stablehlo.add %550, %551 : tensor<8x64x256xf32>
    %553 = stablehlo.dot_general %552, %504, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x1024xf32>) -> tensor<256x1024xf32>
    %554 = stablehlo.transpose %553, dims = [1, 0] : (tensor<256x1024xf32>) -> tensor<1024x256xf32>
    %555 = stablehlo.dot_general %552, %arg28, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<1024x256xf32>) -> tensor<8x64x1024xf32>
    %556 = stablehlo.multiply %486, %555 : tensor<8x64x1024xf32>
    %557 = stablehlo.multiply %555, %503 : tensor<8x64x1024xf32>
    %cst_152 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %558 = stablehlo.broadcast_in_dim %cst_152, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %559 = stablehlo.multiply %558, %556 : tensor<8x64x1024xf32>
    %560 = stablehlo.multiply %559, %499 : tensor<8x64x1024xf32>
    %561 = stablehlo.multiply %560, %497 : tensor<8x64x1024xf32>
    %562 = stablehlo.add %560, %561 : tensor<8x64x1024xf32>
    %cst_153 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %563 = stablehlo.broadcast_in_dim %cst_153, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %564 = stablehlo.multiply %563, %562 : tensor<8x64x1024xf32>
    %565 = stablehlo.add %557, %564 : tensor<8x64x1024xf32>
    %cst_154 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %566 = stablehlo.broadcast_in_dim %cst_154, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %567 = stablehlo.multiply %566, %564 : tensor<8x64x1024xf32>
    %568 = stablehlo.multiply %567, %491 : tensor<8x64x1024xf32>
    %569 = stablehlo.add %565, %568 : tensor<8x64x1024xf32>
    %570 = stablehlo.dot_general %569, %485, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<8x64x256xf32>) -> tensor<1024x256xf32>
    %571 = stablehlo.transpose %570, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %572 = stablehlo.dot_general %569, %arg27, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<256x1024xf32>) -> tensor<8x64x256xf32>
    %573 = stablehlo.multiply %482, %572 : tensor<8x64x256xf32>
    %cst_155 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %574 = stablehlo.reduce(%573 init: %cst_155) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<256xf32>
    %575 = stablehlo.reshape %574 : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %576 = stablehlo.broadcast_in_dim %483, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %577 = stablehlo.multiply %572, %576 : tensor<8x64x256xf32>
    %cst_156 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %578 = stablehlo.reduce(%575 init: %cst_156) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x256xf32>, tensor<f32>) -> tensor<256xf32>
    %579 = stablehlo.multiply %469, %577 : tensor<8x64x256xf32>
    %cst_157 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %580 = stablehlo.reduce(%579 init: %cst_157) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %581 = stablehlo.reshape %580 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %582 = stablehlo.broadcast_in_dim %477, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %583 = stablehlo.multiply %577, %582 : tensor<8x64x256xf32>
    %584 = stablehlo.add %552, %583 : tensor<8x64x256xf32>
    %585 = stablehlo.multiply %581, %480 : tensor<8x64x1xf32>
    %cst_158 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %586 = stablehlo.broadcast_in_dim %cst_158, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %587 = stablehlo.divide %585, %586 : tensor<8x64x1xf32>
    %cst_159 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %588 = stablehlo.reduce(%587 init: %cst_159) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %589 = stablehlo.broadcast_in_dim %588, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %590 = stablehlo.multiply %469, %589 : tensor<8x64x256xf32>
    %591 = stablehlo.add %584, %590 : tensor<8x64x256xf32>
    %592 = stablehlo.multiply %589, %469 : tensor<8x64x256xf32>
    %593 = stablehlo.add %591, %592 : tensor<8x64x256xf32>
    %594 = stablehlo.dot_general %593, %467, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %595 = stablehlo.transpose %594, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %596 = stablehlo.dot_general %593, %arg25, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %597 = stablehlo.reshape %596 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %598 = stablehlo.transpose %597, dims = [0, 2, 3, 1] : (tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %599 = stablehlo.dot_general %598, %426, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %600 = stablehlo.dot_general %598, %461, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %601 = stablehlo.transpose %600, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %602 = stablehlo.broadcast_in_dim %464, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %603 = stablehlo.multiply %599, %602 : tensor<8x4x64x64xf32>
    %604 = stablehlo.multiply %603, %457 : tensor<8x4x64x64xf32>
    %cst_160 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %605 = stablehlo.reduce(%604 init: %cst_160) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %606 = stablehlo.reshape %605 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %607 = stablehlo.negate %606 : tensor<8x4x64x1xf32>
    %608 = stablehlo.broadcast_in_dim %459, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %609 = stablehlo.divide %599, %608 : tensor<8x4x64x64xf32>
    %cst_161 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %610 = stablehlo.reduce(%607 init: %cst_161) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x1xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %611 = stablehlo.broadcast_in_dim %610, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x64xf32>
    %612 = stablehlo.add %609, %611 : tensor<8x4x64x64xf32>
    %613 = stablehlo.multiply %612, %457 : tensor<8x4x64x64xf32>
    %614 = call @_where_1(%435#1, %435#2, %613) : (tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_162 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %615 = stablehlo.broadcast_in_dim %cst_162, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %616 = stablehlo.divide %614, %615 : tensor<8x4x64x64xf32>
    %617 = stablehlo.dot_general %616, %396, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %618 = stablehlo.transpose %617, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %619 = stablehlo.dot_general %616, %411, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %620 = stablehlo.transpose %619, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %621 = stablehlo.reshape %601 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %622 = stablehlo.dot_general %621, %424, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %623 = stablehlo.transpose %622, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %624 = stablehlo.dot_general %621, %arg24, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %625 = stablehlo.multiply %381, %624 : tensor<8x64x256xf32>
    %cst_163 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %626 = stablehlo.reduce(%625 init: %cst_163) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %627 = stablehlo.reshape %626 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %628 = stablehlo.broadcast_in_dim %419, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %629 = stablehlo.multiply %624, %628 : tensor<8x64x256xf32>
    %630 = stablehlo.add %593, %629 : tensor<8x64x256xf32>
    %631 = stablehlo.multiply %627, %422 : tensor<8x64x1xf32>
    %cst_164 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %632 = stablehlo.broadcast_in_dim %cst_164, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %633 = stablehlo.divide %631, %632 : tensor<8x64x1xf32>
    %cst_165 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %634 = stablehlo.reduce(%633 init: %cst_165) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %635 = stablehlo.broadcast_in_dim %634, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %636 = stablehlo.multiply %381, %635 : tensor<8x64x256xf32>
    %637 = stablehlo.add %630, %636 : tensor<8x64x256xf32>
    %638 = stablehlo.multiply %635, %381 : tensor<8x64x256xf32>
    %639 = stablehlo.add %637, %638 : tensor<8x64x256xf32>
    %640 = stablehlo.reshape %618 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %641 = stablehlo.dot_general %640, %409, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %642 = stablehlo.transpose %641, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %643 = stablehlo.dot_general %640, %arg23, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %644 = stablehlo.multiply %381, %643 : tensor<8x64x256xf32>
    %cst_166 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %645 = stablehlo.reduce(%644 init: %cst_166) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %646 = stablehlo.reshape %645 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %647 = stablehlo.broadcast_in_dim %404, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %648 = stablehlo.multiply %643, %647 : tensor<8x64x256xf32>
    %649 = stablehlo.add %639, %648 : tensor<8x64x256xf32>
    %650 = stablehlo.multiply %646, %407 : tensor<8x64x1xf32>
    %cst_167 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %651 = stablehlo.broadcast_in_dim %cst_167, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %652 = stablehlo.divide %650, %651 : tensor<8x64x1xf32>
    %cst_168 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %653 = stablehlo.reduce(%652 init: %cst_168) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %654 = stablehlo.broadcast_in_dim %653, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %655 = stablehlo.multiply %381, %654 : tensor<8x64x256xf32>
    %656 = stablehlo.add %649, %655 : tensor<8x64x256xf32>
    %657 = stablehlo.multiply %654, %381 : tensor<8x64x256xf32>
    %658 = stablehlo.add %656, %657 : tensor<8x64x256xf32>
    %659 = stablehlo.reshape %620 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %660 = stablehlo.dot_general %659, %394, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %661 = stablehlo.transpose %660, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %662 = stablehlo.dot_general %659, %arg22, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %663 = stablehlo.multiply %381, %662 : tensor<8x64x256xf32>
    %cst_169 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %664 = stablehlo.reduce(%663 init: %cst_169) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %665 = stablehlo.reshape %664 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %666 = stablehlo.broadcast_in_dim %389, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %667 = stablehlo.multiply %662, %666 : tensor<8x64x256xf32>
    %668 = stablehlo.add %658, %667 : tensor<8x64x256xf32>
    %669 = stablehlo.multiply %665, %392 : tensor<8x64x1xf32>
    %cst_170 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %670 = stablehlo.broadcast_in_dim %cst_170, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %671 = stablehlo.divide %669, %670 : tensor<8x64x1xf32>
    %cst_171 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %672 = stablehlo.reduce(%671 init: %cst_171) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %673 = stablehlo.broadcast_in_dim %672, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %674 = stablehlo.multiply %381, %673 : tensor<8x64x256xf32>
    %675 = stablehlo.add %668, %674 : tensor<8x64x256xf32>
    %676 = stablehlo.multiply %673, %381 : tensor<8x64x256xf32>
    %677 = stablehlo.add %675, %676 : tensor<8x64x256xf32>
    %678 = stablehlo.dot_general %677, %379, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x1024xf32>) -> tensor<256x1024xf32>
    %679 = stablehlo.transpose %678, dims = [1, 0] : (tensor<256x1024xf32>) -> tensor<1024x256xf32>
    %680 = stablehlo.dot_general %677, %arg21, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<1024x256xf32>) -> tensor<8x64x1024xf32>
    %681 = stablehlo.multiply %361, %680 : tensor<8x64x1024xf32>
    %682 = stablehlo.multiply %680, %378 : tensor<8x64x1024xf32>
    %cst_172 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %683 = stablehlo.broadcast_in_dim %cst_172, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %684 = stablehlo.multiply %683, %681 : tensor<8x64x1024xf32>
    %685 = stablehlo.multiply %684, %374 : tensor<8x64x1024xf32>
    %686 = stablehlo.multiply %685, %372 : tensor<8x64x1024xf32>
    %687 = stablehlo.add %685, %686 : tensor<8x64x1024xf32>
    %cst_173 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %688 = stablehlo.broadcast_in_dim %cst_173, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %689 = stablehlo.multiply %688, %687 : tensor<8x64x1024xf32>
    %690 = stablehlo.add %682, %689 : tensor<8x64x1024xf32>
    %cst_174 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %691 = stablehlo.broadcast_in_dim %cst_174, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %692 = stablehlo.multiply %691, %689 : tensor<8x64x1024xf32>
    %693 = stablehlo.multiply %692, %366 : tensor<8x64x1024xf32>
    %694 = stablehlo.add %690, %693 : tensor<8x64x1024xf32>
    %695 = stablehlo.dot_general %694, %360, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<8x64x256xf32>) -> tensor<1024x256xf32>
    %696 = stablehlo.transpose %695, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %697 = stablehlo.dot_general %694, %arg20, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<256x1024xf32>) -> tensor<8x64x256xf32>
    %698 = stablehlo.multiply %357, %697 : tensor<8x64x256xf32>
    %cst_175 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %699 = stablehlo.reduce(%698 init: %cst_175) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<256xf32>
    %700 = stablehlo.reshape %699 : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %701 = stablehlo.broadcast_in_dim %358, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %702 = stablehlo.multiply %697, %701 : tensor<8x64x256xf32>
    %cst_176 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %703 = stablehlo.reduce(%700 init: %cst_176) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x256xf32>, tensor<f32>) -> tensor<256xf32>
    %704 = stablehlo.multiply %344, %702 : tensor<8x64x256xf32>
    %cst_177 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %705 = stablehlo.reduce(%704 init: %cst_177) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %706 = stablehlo.reshape %705 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %707 = stablehlo.broadcast_in_dim %352, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %708 = stablehlo.multiply %702, %707 : tensor<8x64x256xf32>
    %709 = stablehlo.add %677, %708 : tensor<8x64x256xf32>
    %710 = stablehlo.multiply %706, %355 : tensor<8x64x1xf32>
    %cst_178 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %711 = stablehlo.broadcast_in_dim %cst_178, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %712 = stablehlo.divide %710, %711 : tensor<8x64x1xf32>
    %cst_179 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %713 = stablehlo.reduce(%712 init: %cst_179) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %714 = stablehlo.broadcast_in_dim %713, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %715 = stablehlo.multiply %344, %714 : tensor<8x64x256xf32>
    %716 = stablehlo.add %709, %715 : tensor<8x64x256xf32>
    %717 = stablehlo.multiply %714, %344 : tensor<8x64x256xf32>
    %718 = stablehlo.add %716, %717 : tensor<8x64x256xf32>
    %719 = stablehlo.dot_general %718, %342, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %720 = stablehlo.transpose %719, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %721 = stablehlo.dot_general %718, %arg18, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %722 = stablehlo.reshape %721 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %723 = stablehlo.transpose %722, dims = [0, 2, 3, 1] : (tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %724 = stablehlo.dot_general %723, %301, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %725 = stablehlo.dot_general %723, %336, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %726 = stablehlo.transpose %725, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %727 = stablehlo.broadcast_in_dim %339, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %728 = stablehlo.multiply %724, %727 : tensor<8x4x64x64xf32>
    %729 = stablehlo.multiply %728, %332 : tensor<8x4x64x64xf32>
    %cst_180 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %730 = stablehlo.reduce(%729 init: %cst_180) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %731 = stablehlo.reshape %730 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %732 = stablehlo.negate %731 : tensor<8x4x64x1xf32>
    %733 = stablehlo.broadcast_in_dim %334, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %734 = stablehlo.divide %724, %733 : tensor<8x4x64x64xf32>
    %cst_181 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %735 = stablehlo.reduce(%732 init: %cst_181) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x1xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %736 = stablehlo.broadcast_in_dim %735, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x64xf32>
    %737 = stablehlo.add %734, %736 : tensor<8x4x64x64xf32>
    %738 = stablehlo.multiply %737, %332 : tensor<8x4x64x64xf32>
    %739 = call @_where_1(%310#1, %310#2, %738) : (tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_182 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %740 = stablehlo.broadcast_in_dim %cst_182, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %741 = stablehlo.divide %739, %740 : tensor<8x4x64x64xf32>
    %742 = stablehlo.dot_general %741, %271, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %743 = stablehlo.transpose %742, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %744 = stablehlo.dot_general %741, %286, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %745 = stablehlo.transpose %744, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %746 = stablehlo.reshape %726 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %747 = stablehlo.dot_general %746, %299, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %748 = stablehlo.transpose %747, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %749 = stablehlo.dot_general %746, %arg17, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %750 = stablehlo.multiply %256, %749 : tensor<8x64x256xf32>
    %cst_183 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %751 = stablehlo.reduce(%750 init: %cst_183) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %752 = stablehlo.reshape %751 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %753 = stablehlo.broadcast_in_dim %294, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %754 = stablehlo.multiply %749, %753 : tensor<8x64x256xf32>
    %755 = stablehlo.add %718, %754 : tensor<8x64x256xf32>
    %756 = stablehlo.multiply %752, %297 : tensor<8x64x1xf32>
    %cst_184 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %757 = stablehlo.broadcast_in_dim %cst_184, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %758 = stablehlo.divide %756, %757 : tensor<8x64x1xf32>
    %cst_185 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %759 = stablehlo.reduce(%758 init: %cst_185) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %760 = stablehlo.broadcast_in_dim %759, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %761 = stablehlo.multiply %256, %760 : tensor<8x64x256xf32>
    %762 = stablehlo.add %755, %761 : tensor<8x64x256xf32>
    %763 = stablehlo.multiply %760, %256 : tensor<8x64x256xf32>
    %764 = stablehlo.add %762, %763 : tensor<8x64x256xf32>
    %765 = stablehlo.reshape %743 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %766 = stablehlo.dot_general %765, %284, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %767 = stablehlo.transpose %766, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %768 = stablehlo.dot_general %765, %arg16, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %769 = stablehlo.multiply %256, %768 : tensor<8x64x256xf32>
    %cst_186 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %770 = stablehlo.reduce(%769 init: %cst_186) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %771 = stablehlo.reshape %770 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %772 = stablehlo.broadcast_in_dim %279, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %773 = stablehlo.multiply %768, %772 : tensor<8x64x256xf32>
    %774 = stablehlo.add %764, %773 : tensor<8x64x256xf32>
    %775 = stablehlo.multiply %771, %282 : tensor<8x64x1xf32>
    %cst_187 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %776 = stablehlo.broadcast_in_dim %cst_187, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %777 = stablehlo.divide %775, %776 : tensor<8x64x1xf32>
    %cst_188 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %778 = stablehlo.reduce(%777 init: %cst_188) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %779 = stablehlo.broadcast_in_dim %778, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %780 = stablehlo.multiply %256, %779 : tensor<8x64x256xf32>
    %781 = stablehlo.add %774, %780 : tensor<8x64x256xf32>
    %782 = stablehlo.multiply %779, %256 : tensor<8x64x256xf32>
    %783 = stablehlo.add %781, %782 : tensor<8x64x256xf32>
    %784 = stablehlo.reshape %745 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %785 = stablehlo.dot_general %784, %269, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %786 = stablehlo.transpose %785, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %787 = stablehlo.dot_general %784, %arg15, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %788 = stablehlo.multiply %256, %787 : tensor<8x64x256xf32>
    %cst_189 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %789 = stablehlo.reduce(%788 init: %cst_189) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %790 = stablehlo.reshape %789 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %791 = stablehlo.broadcast_in_dim %264, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %792 = stablehlo.multiply %787, %791 : tensor<8x64x256xf32>
    %793 = stablehlo.add %783, %792 : tensor<8x64x256xf32>
    %794 = stablehlo.multiply %790, %267 : tensor<8x64x1xf32>
    %cst_190 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %795 = stablehlo.broadcast_in_dim %cst_190, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %796 = stablehlo.divide %794, %795 : tensor<8x64x1xf32>
    %cst_191 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %797 = stablehlo.reduce(%796 init: %cst_191) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %798 = stablehlo.broadcast_in_dim %797, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %799 = stablehlo.multiply %256, %798 : tensor<8x64x256xf32>
    %800 = stablehlo.add %793, %799 : tensor<8x64x256xf32>
    %801 = stablehlo.multiply %798, %256 : tensor<8x64x256xf32>
    %802 = stablehlo.add %800, %801 : tensor<8x64x256xf32>
    %803 = stablehlo.dot_general %802, %254, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x1024xf32>) -> tensor<256x1024xf32>
    %804 = stablehlo.transpose %803, dims = [1, 0] : (tensor<256x1024xf32>) -> tensor<1024x256xf32>
    %805 = stablehlo.dot_general %802, %arg14, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<1024x256xf32>) -> tensor<8x64x1024xf32>
    %806 = stablehlo.multiply %236, %805 : tensor<8x64x1024xf32>
    %807 = stablehlo.multiply %805, %253 : tensor<8x64x1024xf32>
    %cst_192 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %808 = stablehlo.broadcast_in_dim %cst_192, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %809 = stablehlo.multiply %808, %806 : tensor<8x64x1024xf32>
    %810 = stablehlo.multiply %809, %249 : tensor<8x64x1024xf32>
    %811 = stablehlo.multiply %810, %247 : tensor<8x64x1024xf32>
    %812 = stablehlo.add %810, %811 : tensor<8x64x1024xf32>
    %cst_193 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %813 = stablehlo.broadcast_in_dim %cst_193, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %814 = stablehlo.multiply %813, %812 : tensor<8x64x1024xf32>
    %815 = stablehlo.add %807, %814 : tensor<8x64x1024xf32>
    %cst_194 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %816 = stablehlo.broadcast_in_dim %cst_194, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %817 = stablehlo.multiply %816, %814 : tensor<8x64x1024xf32>
    %818 = stablehlo.multiply %817, %241 : tensor<8x64x1024xf32>
    %819 = stablehlo.add %815, %818 : tensor<8x64x1024xf32>
    %820 = stablehlo.dot_general %819, %235, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<8x64x256xf32>) -> tensor<1024x256xf32>
    %821 = stablehlo.transpose %820, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %822 = stablehlo.dot_general %819, %arg13, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<256x1024xf32>) -> tensor<8x64x256xf32>
    %823 = stablehlo.multiply %232, %822 : tensor<8x64x256xf32>
    %cst_195 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %824 = stablehlo.reduce(%823 init: %cst_195) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<256xf32>
    %825 = stablehlo.reshape %824 : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %826 = stablehlo.broadcast_in_dim %233, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %827 = stablehlo.multiply %822, %826 : tensor<8x64x256xf32>
    %cst_196 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %828 = stablehlo.reduce(%825 init: %cst_196) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x256xf32>, tensor<f32>) -> tensor<256xf32>
    %829 = stablehlo.multiply %219, %827 : tensor<8x64x256xf32>
    %cst_197 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %830 = stablehlo.reduce(%829 init: %cst_197) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %831 = stablehlo.reshape %830 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %832 = stablehlo.broadcast_in_dim %227, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %833 = stablehlo.multiply %827, %832 : tensor<8x64x256xf32>
    %834 = stablehlo.add %802, %833 : tensor<8x64x256xf32>
    %835 = stablehlo.multiply %831, %230 : tensor<8x64x1xf32>
    %cst_198 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %836 = stablehlo.broadcast_in_dim %cst_198, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %837 = stablehlo.divide %835, %836 : tensor<8x64x1xf32>
    %cst_199 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %838 = stablehlo.reduce(%837 init: %cst_199) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %839 = stablehlo.broadcast_in_dim %838, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %840 = stablehlo.multiply %219, %839 : tensor<8x64x256xf32>
    %841 = stablehlo.add %834, %840 : tensor<8x64x256xf32>
    %842 = stablehlo.multiply %839, %219 : tensor<8x64x256xf32>
    %843 = stablehlo.add %841, %842 : tensor<8x64x256xf32>
    %844 = stablehlo.dot_general %843, %217, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %845 = stablehlo.transpose %844, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %846 = stablehlo.dot_general %843, %arg11, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %847 = stablehlo.reshape %846 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %848 = stablehlo.transpose %847, dims = [0, 2, 3, 1] : (tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %849 = stablehlo.dot_general %848, %176, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %850 = stablehlo.dot_general %848, %211, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %851 = stablehlo.transpose %850, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %852 = stablehlo.broadcast_in_dim %214, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %853 = stablehlo.multiply %849, %852 : tensor<8x4x64x64xf32>
    %854 = stablehlo.multiply %853, %207 : tensor<8x4x64x64xf32>
    %cst_200 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %855 = stablehlo.reduce(%854 init: %cst_200) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %856 = stablehlo.reshape %855 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %857 = stablehlo.negate %856 : tensor<8x4x64x1xf32>
    %858 = stablehlo.broadcast_in_dim %209, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %859 = stablehlo.divide %849, %858 : tensor<8x4x64x64xf32>
    %cst_201 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %860 = stablehlo.reduce(%857 init: %cst_201) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x1xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %861 = stablehlo.broadcast_in_dim %860, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x64xf32>
    %862 = stablehlo.add %859, %861 : tensor<8x4x64x64xf32>
    %863 = stablehlo.multiply %862, %207 : tensor<8x4x64x64xf32>
    %864 = call @_where_1(%185#1, %185#2, %863) : (tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_202 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %865 = stablehlo.broadcast_in_dim %cst_202, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %866 = stablehlo.divide %864, %865 : tensor<8x4x64x64xf32>
    %867 = stablehlo.dot_general %866, %146, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %868 = stablehlo.transpose %867, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %869 = stablehlo.dot_general %866, %161, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %870 = stablehlo.transpose %869, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %871 = stablehlo.reshape %851 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %872 = stablehlo.dot_general %871, %174, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %873 = stablehlo.transpose %872, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %874 = stablehlo.dot_general %871, %arg10, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %875 = stablehlo.multiply %131, %874 : tensor<8x64x256xf32>
    %cst_203 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %876 = stablehlo.reduce(%875 init: %cst_203) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %877 = stablehlo.reshape %876 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %878 = stablehlo.broadcast_in_dim %169, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %879 = stablehlo.multiply %874, %878 : tensor<8x64x256xf32>
    %880 = stablehlo.add %843, %879 : tensor<8x64x256xf32>
    %881 = stablehlo.multiply %877, %172 : tensor<8x64x1xf32>
    %cst_204 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %882 = stablehlo.broadcast_in_dim %cst_204, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %883 = stablehlo.divide %881, %882 : tensor<8x64x1xf32>
    %cst_205 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %884 = stablehlo.reduce(%883 init: %cst_205) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %885 = stablehlo.broadcast_in_dim %884, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %886 = stablehlo.multiply %131, %885 : tensor<8x64x256xf32>
    %887 = stablehlo.add %880, %886 : tensor<8x64x256xf32>
    %888 = stablehlo.multiply %885, %131 : tensor<8x64x256xf32>
    %889 = stablehlo.add %887, %888 : tensor<8x64x256xf32>
    %890 = stablehlo.reshape %868 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %891 = stablehlo.dot_general %890, %159, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %892 = stablehlo.transpose %891, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %893 = stablehlo.dot_general %890, %arg9, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %894 = stablehlo.multiply %131, %893 : tensor<8x64x256xf32>
    %cst_206 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %895 = stablehlo.reduce(%894 init: %cst_206) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %896 = stablehlo.reshape %895 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %897 = stablehlo.broadcast_in_dim %154, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %898 = stablehlo.multiply %893, %897 : tensor<8x64x256xf32>
    %899 = stablehlo.add %889, %898 : tensor<8x64x256xf32>
    %900 = stablehlo.multiply %896, %157 : tensor<8x64x1xf32>
    %cst_207 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %901 = stablehlo.broadcast_in_dim %cst_207, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %902 = stablehlo.divide %900, %901 : tensor<8x64x1xf32>
    %cst_208 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %903 = stablehlo.reduce(%902 init: %cst_208) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %904 = stablehlo.broadcast_in_dim %903, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %905 = stablehlo.multiply %131, %904 : tensor<8x64x256xf32>
    %906 = stablehlo.add %899, %905 : tensor<8x64x256xf32>
    %907 = stablehlo.multiply %904, %131 : tensor<8x64x256xf32>
    %908 = stablehlo.add %906, %907 : tensor<8x64x256xf32>
    %909 = stablehlo.reshape %870 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %910 = stablehlo.dot_general %909, %144, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %911 = stablehlo.transpose %910, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %912 = stablehlo.dot_general %909, %arg8, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %913 = stablehlo.multiply %131, %912 : tensor<8x64x256xf32>
    %cst_209 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %914 = stablehlo.reduce(%913 init: %cst_209) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %915 = stablehlo.reshape %914 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %916 = stablehlo.broadcast_in_dim %139, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %917 = stablehlo.multiply %912, %916 : tensor<8x64x256xf32>
    %918 = stablehlo.add %908, %917 : tensor<8x64x256xf32>
    %919 = stablehlo.multiply %915, %142 : tensor<8x64x1xf32>
    %cst_210 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %920 = stablehlo.broadcast_in_dim %cst_210, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %921 = stablehlo.divide %919, %920 : tensor<8x64x1xf32>
    %cst_211 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %922 = stablehlo.reduce(%921 init: %cst_211) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %923 = stablehlo.broadcast_in_dim %922, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %924 = stablehlo.multiply %131, %923 : tensor<8x64x256xf32>
    %925 = stablehlo.add %918, %924 : tensor<8x64x256xf32>
    %926 = stablehlo.multiply %923, %131 : tensor<8x64x256xf32>
    %927 = stablehlo.add %925, %926 : tensor<8x64x256xf32>
    %928 = stablehlo.dot_general %927, %129, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x1024xf32>) -> tensor<256x1024xf32>
    %929 = stablehlo.transpose %928, dims = [1, 0] : (tensor<256x1024xf32>) -> tensor<1024x256xf32>
    %930 = stablehlo.dot_general %927, %arg7, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<1024x256xf32>) -> tensor<8x64x1024xf32>
    %931 = stablehlo.multiply %111, %930 : tensor<8x64x1024xf32>
    %932 = stablehlo.multiply %930, %128 : tensor<8x64x1024xf32>
    %cst_212 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %933 = stablehlo.broadcast_in_dim %cst_212, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %934 = stablehlo.multiply %933, %931 : tensor<8x64x1024xf32>
    %935 = stablehlo.multiply %934, %124 : tensor<8x64x1024xf32>
    %936 = stablehlo.multiply %935, %122 : tensor<8x64x1024xf32>
    %937 = stablehlo.add %935, %936 : tensor<8x64x1024xf32>
    %cst_213 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %938 = stablehlo.broadcast_in_dim %cst_213, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %939 = stablehlo.multiply %938, %937 : tensor<8x64x1024xf32>
    %940 = stablehlo.add %932, %939 : tensor<8x64x1024xf32>
    %cst_214 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %941 = stablehlo.broadcast_in_dim %cst_214, dims = [] : (tensor<f32>) -> tensor<8x64x1024xf32>
    %942 = stablehlo.multiply %941, %939 : tensor<8x64x1024xf32>
    %943 = stablehlo.multiply %942, %116 : tensor<8x64x1024xf32>
    %944 = stablehlo.add %940, %943 : tensor<8x64x1024xf32>
    %945 = stablehlo.dot_general %944, %110, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<8x64x256xf32>) -> tensor<1024x256xf32>
    %946 = stablehlo.transpose %945, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %947 = stablehlo.dot_general %944, %arg6, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x1024xf32>, tensor<256x1024xf32>) -> tensor<8x64x256xf32>
    %948 = stablehlo.multiply %107, %947 : tensor<8x64x256xf32>
    %cst_215 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %949 = stablehlo.reduce(%948 init: %cst_215) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<256xf32>
    %950 = stablehlo.reshape %949 : (tensor<256xf32>) -> tensor<1x1x256xf32>
    %951 = stablehlo.broadcast_in_dim %108, dims = [0, 1, 2] : (tensor<1x1x256xf32>) -> tensor<8x64x256xf32>
    %952 = stablehlo.multiply %947, %951 : tensor<8x64x256xf32>
    %cst_216 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %953 = stablehlo.reduce(%950 init: %cst_216) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x256xf32>, tensor<f32>) -> tensor<256xf32>
    %954 = stablehlo.multiply %94, %952 : tensor<8x64x256xf32>
    %cst_217 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %955 = stablehlo.reduce(%954 init: %cst_217) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %956 = stablehlo.reshape %955 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %957 = stablehlo.broadcast_in_dim %102, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %958 = stablehlo.multiply %952, %957 : tensor<8x64x256xf32>
    %959 = stablehlo.add %927, %958 : tensor<8x64x256xf32>
    %960 = stablehlo.multiply %956, %105 : tensor<8x64x1xf32>
    %cst_218 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %961 = stablehlo.broadcast_in_dim %cst_218, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %962 = stablehlo.divide %960, %961 : tensor<8x64x1xf32>
    %cst_219 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %963 = stablehlo.reduce(%962 init: %cst_219) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %964 = stablehlo.broadcast_in_dim %963, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %965 = stablehlo.multiply %94, %964 : tensor<8x64x256xf32>
    %966 = stablehlo.add %959, %965 : tensor<8x64x256xf32>
    %967 = stablehlo.multiply %964, %94 : tensor<8x64x256xf32>
    %968 = stablehlo.add %966, %967 : tensor<8x64x256xf32>
    %969 = stablehlo.dot_general %968, %92, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %970 = stablehlo.transpose %969, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %971 = stablehlo.dot_general %968, %arg4, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %972 = stablehlo.reshape %971 : (tensor<8x64x256xf32>) -> tensor<8x64x4x64xf32>
    %973 = stablehlo.transpose %972, dims = [0, 2, 3, 1] : (tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %974 = stablehlo.dot_general %973, %51, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %975 = stablehlo.dot_general %973, %86, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %976 = stablehlo.transpose %975, dims = [0, 3, 1, 2] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %977 = stablehlo.broadcast_in_dim %89, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %978 = stablehlo.multiply %974, %977 : tensor<8x4x64x64xf32>
    %979 = stablehlo.multiply %978, %82 : tensor<8x4x64x64xf32>
    %cst_220 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %980 = stablehlo.reduce(%979 init: %cst_220) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x64xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %981 = stablehlo.reshape %980 : (tensor<8x4x64xf32>) -> tensor<8x4x64x1xf32>
    %982 = stablehlo.negate %981 : tensor<8x4x64x1xf32>
    %983 = stablehlo.broadcast_in_dim %84, dims = [0, 1, 2, 3] : (tensor<8x4x64x1xf32>) -> tensor<8x4x64x64xf32>
    %984 = stablehlo.divide %974, %983 : tensor<8x4x64x64xf32>
    %cst_221 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %985 = stablehlo.reduce(%982 init: %cst_221) applies stablehlo.add across dimensions = [3] : (tensor<8x4x64x1xf32>, tensor<f32>) -> tensor<8x4x64xf32>
    %986 = stablehlo.broadcast_in_dim %985, dims = [0, 1, 2] : (tensor<8x4x64xf32>) -> tensor<8x4x64x64xf32>
    %987 = stablehlo.add %984, %986 : tensor<8x4x64x64xf32>
    %988 = stablehlo.multiply %987, %82 : tensor<8x4x64x64xf32>
    %989 = call @_where_1(%60#1, %60#2, %988) : (tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>, tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32>
    %cst_222 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %990 = stablehlo.broadcast_in_dim %cst_222, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %991 = stablehlo.divide %989, %990 : tensor<8x4x64x64xf32>
    %992 = stablehlo.dot_general %991, %21, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %993 = stablehlo.transpose %992, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %994 = stablehlo.dot_general %991, %36, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x64x64xf32>, tensor<8x64x4x64xf32>) -> tensor<8x4x64x64xf32>
    %995 = stablehlo.transpose %994, dims = [0, 2, 1, 3] : (tensor<8x4x64x64xf32>) -> tensor<8x64x4x64xf32>
    %996 = stablehlo.reshape %976 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %997 = stablehlo.dot_general %996, %49, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %998 = stablehlo.transpose %997, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %999 = stablehlo.dot_general %996, %arg3, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %1000 = stablehlo.multiply %6, %999 : tensor<8x64x256xf32>
    %cst_223 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1001 = stablehlo.reduce(%1000 init: %cst_223) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %1002 = stablehlo.reshape %1001 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %1003 = stablehlo.broadcast_in_dim %44, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %1004 = stablehlo.multiply %999, %1003 : tensor<8x64x256xf32>
    %1005 = stablehlo.add %968, %1004 : tensor<8x64x256xf32>
    %1006 = stablehlo.multiply %1002, %47 : tensor<8x64x1xf32>
    %cst_224 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %1007 = stablehlo.broadcast_in_dim %cst_224, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %1008 = stablehlo.divide %1006, %1007 : tensor<8x64x1xf32>
    %cst_225 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1009 = stablehlo.reduce(%1008 init: %cst_225) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %1010 = stablehlo.broadcast_in_dim %1009, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %1011 = stablehlo.multiply %6, %1010 : tensor<8x64x256xf32>
    %1012 = stablehlo.add %1005, %1011 : tensor<8x64x256xf32>
    %1013 = stablehlo.multiply %1010, %6 : tensor<8x64x256xf32>
    %1014 = stablehlo.add %1012, %1013 : tensor<8x64x256xf32>
    %1015 = stablehlo.reshape %993 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %1016 = stablehlo.dot_general %1015, %34, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %1017 = stablehlo.transpose %1016, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %1018 = stablehlo.dot_general %1015, %arg2, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %1019 = stablehlo.multiply %6, %1018 : tensor<8x64x256xf32>
    %cst_226 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1020 = stablehlo.reduce(%1019 init: %cst_226) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %1021 = stablehlo.reshape %1020 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %1022 = stablehlo.broadcast_in_dim %29, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %1023 = stablehlo.multiply %1018, %1022 : tensor<8x64x256xf32>
    %1024 = stablehlo.add %1014, %1023 : tensor<8x64x256xf32>
    %1025 = stablehlo.multiply %1021, %32 : tensor<8x64x1xf32>
    %cst_227 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %1026 = stablehlo.broadcast_in_dim %cst_227, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %1027 = stablehlo.divide %1025, %1026 : tensor<8x64x1xf32>
    %cst_228 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1028 = stablehlo.reduce(%1027 init: %cst_228) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %1029 = stablehlo.broadcast_in_dim %1028, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %1030 = stablehlo.multiply %6, %1029 : tensor<8x64x256xf32>
    %1031 = stablehlo.add %1024, %1030 : tensor<8x64x256xf32>
    %1032 = stablehlo.multiply %1029, %6 : tensor<8x64x256xf32>
    %1033 = stablehlo.add %1031, %1032 : tensor<8x64x256xf32>
    %1034 = stablehlo.reshape %995 : (tensor<8x64x4x64xf32>) -> tensor<8x64x256xf32>
    %1035 = stablehlo.dot_general %1034, %19, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<8x64x256xf32>) -> tensor<256x256xf32>
    %1036 = stablehlo.transpose %1035, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %1037 = stablehlo.dot_general %1034, %arg1, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x64x256xf32>, tensor<256x256xf32>) -> tensor<8x64x256xf32>
    %1038 = stablehlo.multiply %6, %1037 : tensor<8x64x256xf32>
    %cst_229 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1039 = stablehlo.reduce(%1038 init: %cst_229) applies stablehlo.add across dimensions = [2] : (tensor<8x64x256xf32>, tensor<f32>) -> tensor<8x64xf32>
    %1040 = stablehlo.reshape %1039 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %1041 = stablehlo.broadcast_in_dim %14, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x256xf32>
    %1042 = stablehlo.multiply %1037, %1041 : tensor<8x64x256xf32>
    %1043 = stablehlo.add %1033, %1042 : tensor<8x64x256xf32>
    %1044 = stablehlo.multiply %1040, %17 : tensor<8x64x1xf32>
    %cst_230 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %1045 = stablehlo.broadcast_in_dim %cst_230, dims = [] : (tensor<f32>) -> tensor<8x64x1xf32>
    %1046 = stablehlo.divide %1044, %1045 : tensor<8x64x1xf32>
    %cst_231 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1047 = stablehlo.reduce(%1046 init: %cst_231) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %1048 = stablehlo.broadcast_in_dim %1047, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x256xf32>
    %1049 = stablehlo.multiply %6, %1048 : tensor<8x64x256xf32>
    %1050 = stablehlo.add %1043, %1049 : tensor<8x64x256xf32>
    %1051 = stablehlo.multiply %1048, %6 : tensor<8x64x256xf32>
    %1052 = stablehlo.add %1050, %1051 : tensor<8x64x256xf32>
    %cst_232 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1053 = stablehlo.broadcast_in_dim %cst_232, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %1054 = "stablehlo.scatter"(%1053, %5, %1052) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg31: tensor<f32>, %arg32: tensor<f32>):
      %1143 = stablehlo.add %arg31, %arg32 : tensor<f32>
      stablehlo.return %1143 : tensor<f32>
    }) : (tensor<1024x256xf32>, tensor<8x64x1xi32>, tensor<8x64x256xf32>) -> tensor<1024x256xf32>
    %1055 = stablehlo.add %538, %1054 : tensor<1024x256xf32>
    %cst_233 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1056 = stablehlo.broadcast_in_dim %cst_233, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %1057 = stablehlo.multiply %1056, %1055 : tensor<1024x256xf32>
    %1058 = stablehlo.subtract %arg0, %1057 : tensor<1024x256xf32>
    %cst_234 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1059 = stablehlo.broadcast_in_dim %cst_234, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1060 = stablehlo.multiply %1059, %1036 : tensor<256x256xf32>
    %1061 = stablehlo.subtract %arg1, %1060 : tensor<256x256xf32>
    %cst_235 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1062 = stablehlo.broadcast_in_dim %cst_235, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1063 = stablehlo.multiply %1062, %1017 : tensor<256x256xf32>
    %1064 = stablehlo.subtract %arg2, %1063 : tensor<256x256xf32>
    %cst_236 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1065 = stablehlo.broadcast_in_dim %cst_236, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1066 = stablehlo.multiply %1065, %998 : tensor<256x256xf32>
    %1067 = stablehlo.subtract %arg3, %1066 : tensor<256x256xf32>
    %cst_237 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1068 = stablehlo.broadcast_in_dim %cst_237, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1069 = stablehlo.multiply %1068, %970 : tensor<256x256xf32>
    %1070 = stablehlo.subtract %arg4, %1069 : tensor<256x256xf32>
    %cst_238 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1071 = stablehlo.broadcast_in_dim %cst_238, dims = [] : (tensor<f32>) -> tensor<256xf32>
    %1072 = stablehlo.multiply %1071, %953 : tensor<256xf32>
    %1073 = stablehlo.subtract %arg5, %1072 : tensor<256xf32>
    %cst_239 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1074 = stablehlo.broadcast_in_dim %cst_239, dims = [] : (tensor<f32>) -> tensor<256x1024xf32>
    %1075 = stablehlo.multiply %1074, %946 : tensor<256x1024xf32>
    %1076 = stablehlo.subtract %arg6, %1075 : tensor<256x1024xf32>
    %cst_240 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1077 = stablehlo.broadcast_in_dim %cst_240, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %1078 = stablehlo.multiply %1077, %929 : tensor<1024x256xf32>
    %1079 = stablehlo.subtract %arg7, %1078 : tensor<1024x256xf32>
    %cst_241 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1080 = stablehlo.broadcast_in_dim %cst_241, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1081 = stablehlo.multiply %1080, %911 : tensor<256x256xf32>
    %1082 = stablehlo.subtract %arg8, %1081 : tensor<256x256xf32>
    %cst_242 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1083 = stablehlo.broadcast_in_dim %cst_242, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1084 = stablehlo.multiply %1083, %892 : tensor<256x256xf32>
    %1085 = stablehlo.subtract %arg9, %1084 : tensor<256x256xf32>
    %cst_243 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1086 = stablehlo.broadcast_in_dim %cst_243, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1087 = stablehlo.multiply %1086, %873 : tensor<256x256xf32>
    %1088 = stablehlo.subtract %arg10, %1087 : tensor<256x256xf32>
    %cst_244 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1089 = stablehlo.broadcast_in_dim %cst_244, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1090 = stablehlo.multiply %1089, %845 : tensor<256x256xf32>
    %1091 = stablehlo.subtract %arg11, %1090 : tensor<256x256xf32>
    %cst_245 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1092 = stablehlo.broadcast_in_dim %cst_245, dims = [] : (tensor<f32>) -> tensor<256xf32>
    %1093 = stablehlo.multiply %1092, %828 : tensor<256xf32>
    %1094 = stablehlo.subtract %arg12, %1093 : tensor<256xf32>
    %cst_246 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1095 = stablehlo.broadcast_in_dim %cst_246, dims = [] : (tensor<f32>) -> tensor<256x1024xf32>
    %1096 = stablehlo.multiply %1095, %821 : tensor<256x1024xf32>
    %1097 = stablehlo.subtract %arg13, %1096 : tensor<256x1024xf32>
    %cst_247 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1098 = stablehlo.broadcast_in_dim %cst_247, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %1099 = stablehlo.multiply %1098, %804 : tensor<1024x256xf32>
    %1100 = stablehlo.subtract %arg14, %1099 : tensor<1024x256xf32>
    %cst_248 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1101 = stablehlo.broadcast_in_dim %cst_248, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1102 = stablehlo.multiply %1101, %786 : tensor<256x256xf32>
    %1103 = stablehlo.subtract %arg15, %1102 : tensor<256x256xf32>
    %cst_249 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1104 = stablehlo.broadcast_in_dim %cst_249, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1105 = stablehlo.multiply %1104, %767 : tensor<256x256xf32>
    %1106 = stablehlo.subtract %arg16, %1105 : tensor<256x256xf32>
    %cst_250 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1107 = stablehlo.broadcast_in_dim %cst_250, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1108 = stablehlo.multiply %1107, %748 : tensor<256x256xf32>
    %1109 = stablehlo.subtract %arg17, %1108 : tensor<256x256xf32>
    %cst_251 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1110 = stablehlo.broadcast_in_dim %cst_251, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1111 = stablehlo.multiply %1110, %720 : tensor<256x256xf32>
    %1112 = stablehlo.subtract %arg18, %1111 : tensor<256x256xf32>
    %cst_252 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1113 = stablehlo.broadcast_in_dim %cst_252, dims = [] : (tensor<f32>) -> tensor<256xf32>
    %1114 = stablehlo.multiply %1113, %703 : tensor<256xf32>
    %1115 = stablehlo.subtract %arg19, %1114 : tensor<256xf32>
    %cst_253 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1116 = stablehlo.broadcast_in_dim %cst_253, dims = [] : (tensor<f32>) -> tensor<256x1024xf32>
    %1117 = stablehlo.multiply %1116, %696 : tensor<256x1024xf32>
    %1118 = stablehlo.subtract %arg20, %1117 : tensor<256x1024xf32>
    %cst_254 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1119 = stablehlo.broadcast_in_dim %cst_254, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %1120 = stablehlo.multiply %1119, %679 : tensor<1024x256xf32>
    %1121 = stablehlo.subtract %arg21, %1120 : tensor<1024x256xf32>
    %cst_255 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1122 = stablehlo.broadcast_in_dim %cst_255, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1123 = stablehlo.multiply %1122, %661 : tensor<256x256xf32>
    %1124 = stablehlo.subtract %arg22, %1123 : tensor<256x256xf32>
    %cst_256 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1125 = stablehlo.broadcast_in_dim %cst_256, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1126 = stablehlo.multiply %1125, %642 : tensor<256x256xf32>
    %1127 = stablehlo.subtract %arg23, %1126 : tensor<256x256xf32>
    %cst_257 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1128 = stablehlo.broadcast_in_dim %cst_257, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1129 = stablehlo.multiply %1128, %623 : tensor<256x256xf32>
    %1130 = stablehlo.subtract %arg24, %1129 : tensor<256x256xf32>
    %cst_258 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1131 = stablehlo.broadcast_in_dim %cst_258, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %1132 = stablehlo.multiply %1131, %595 : tensor<256x256xf32>
    %1133 = stablehlo.subtract %arg25, %1132 : tensor<256x256xf32>
    %cst_259 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1134 = stablehlo.broadcast_in_dim %cst_259, dims = [] : (tensor<f32>) -> tensor<256xf32>
    %1135 = stablehlo.multiply %1134, %578 : tensor<256xf32>
    %1136 = stablehlo.subtract %arg26, %1135 : tensor<256xf32>
    %cst_260 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1137 = stablehlo.broadcast_in_dim %cst_260, dims = [] : (tensor<f32>) -> tensor<256x1024xf32>
    %1138 = stablehlo.multiply %1137, %571 : tensor<256x1024xf32>
    %1139 = stablehlo.subtract %arg27, %1138 : tensor<256x1024xf32>
    %cst_261 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %1140 = stablehlo.broadcast_in_dim %cst_261, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %1141 = stablehlo.multiply %1140, %554 : tensor<1024x256xf32>
    %1142 = stablehlo.subtract %arg28, %1141 : tensor<1024x256xf32>
    return %1058, %1061, %1064, %1067, %1070, %1073, %1076, %1079, %1082, %1085, %1088, %1091, %1094, %1097, %1100, %1103, %1106, %1109, %1112, %1115, %1118, %1121, %1124, %1127, %1130, %1133, %1136, %1139, %1142, %528 : tensor<1024x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256xf32>, tensor<256x1024xf32>, tensor<1024x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256xf32>, tensor<256x1024xf32>, tensor<1024x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256xf32>, tensor<256x1024xf32>, tensor<1024x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>, tensor<256xf32>, tensor<256x1024xf32>, tensor<1024x256xf32>, tensor<f32>
  }
  func.func private @_where(%arg0: tensor<64x64xi1>, %arg1: tensor<8x4x64x64xf32>, %arg2: tensor<f32>) -> (tensor<8x4x64x64xf32>, tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>) {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<64x64xi1>) -> tensor<8x4x64x64xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    return %3, %1, %4 : tensor<8x4x64x64xf32>, tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>
  }
  func.func private @log_softmax(%arg0: tensor<8x64x1024xf32>) -> (tensor<8x64x1024xf32>, tensor<8x64x1024xf32>, tensor<8x64x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [2] : (tensor<8x64x1024xf32>, tensor<f32>) -> tensor<8x64xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8x64xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<8x64xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x1024xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<8x64x1024xf32>
    %6 = stablehlo.exponential %5 : tensor<8x64x1024xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1024xf32>, tensor<f32>) -> tensor<8x64xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %9 = stablehlo.log %8 : tensor<8x64x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1, 2] : (tensor<8x64x1xf32>) -> tensor<8x64x1024xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<8x64x1024xf32>
    return %11, %6, %8 : tensor<8x64x1024xf32>, tensor<8x64x1024xf32>, tensor<8x64x1xf32>
  }
  func.func private @_one_hot(%arg0: tensor<8x64xi32>) -> tensor<8x64x1024xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<8x64xi32>) -> tensor<8x64x1xi32>
    %1 = stablehlo.iota dim = 2 : tensor<1x1x1024xi32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2] : (tensor<8x64x1xi32>) -> tensor<8x64x1024xi32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2] : (tensor<1x1x1024xi32>) -> tensor<8x64x1024xi32>
    %4 = stablehlo.compare EQ, %2, %3, SIGNED : (tensor<8x64x1024xi32>, tensor<8x64x1024xi32>) -> tensor<8x64x1024xi1>
    %5 = stablehlo.convert %4 : (tensor<8x64x1024xi1>) -> tensor<8x64x1024xf32>
    return %5 : tensor<8x64x1024xf32>
  }
  func.func private @log_softmax_0(%arg0: tensor<8x64x1024xf32>, %arg1: tensor<8x64x1xf32>, %arg2: tensor<8x64x1024xf32>) -> tensor<8x64x1024xf32> {
    %0 = stablehlo.negate %arg2 : tensor<8x64x1024xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1024xf32>, tensor<f32>) -> tensor<8x64xf32>
    %2 = stablehlo.reshape %1 : (tensor<8x64xf32>) -> tensor<8x64x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<8x64x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<8x64x1xf32>, tensor<f32>) -> tensor<8x64xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<8x64xf32>) -> tensor<8x64x1024xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<8x64x1024xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<8x64x1024xf32>
    return %7 : tensor<8x64x1024xf32>
  }
  func.func private @_where_1(%arg0: tensor<8x4x64x64xi1>, %arg1: tensor<8x4x64x64xf32>, %arg2: tensor<8x4x64x64xf32>) -> tensor<8x4x64x64xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x4x64x64xf32>
    %1 = stablehlo.select %arg0, %arg2, %0 : tensor<8x4x64x64xi1>, tensor<8x4x64x64xf32>
    return %1 : tensor<8x4x64x64xf32>
  }
}
