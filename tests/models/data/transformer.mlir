module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<32x16xf32>, %arg1: tensor<16x16xf32>, %arg2: tensor<16x16xf32>, %arg3: tensor<16x16xf32>, %arg4: tensor<16x16xf32>, %arg5: tensor<16xf32>, %arg6: tensor<16x64xf32>, %arg7: tensor<64x16xf32>, %arg8: tensor<8x8xi32>, %arg9: tensor<8x8xi32>) -> (tensor<32x16xf32> {jax.result_info = "result[0]"}, tensor<16x16xf32> {jax.result_info = "result[1]"}, tensor<16x16xf32> {jax.result_info = "result[2]"}, tensor<16x16xf32> {jax.result_info = "result[3]"}, tensor<16x16xf32> {jax.result_info = "result[4]"}, tensor<16xf32> {jax.result_info = "result[5]"}, tensor<16x64xf32> {jax.result_info = "result[6]"}, tensor<64x16xf32> {jax.result_info = "result[7]"}, tensor<f32> {jax.result_info = "result[8]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
    %1 = stablehlo.compare LT, %arg8, %0, SIGNED : (tensor<8x8xi32>, tensor<8x8xi32>) -> tensor<8x8xi1>
    %c_0 = stablehlo.constant dense<32> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
    %3 = stablehlo.add %arg8, %2 : tensor<8x8xi32>
    %4 = stablehlo.select %1, %3, %arg8 : tensor<8x8xi1>, tensor<8x8xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<8x8xi32>) -> tensor<8x8x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 16>}> : (tensor<32x16xf32>, tensor<8x8x1xi32>) -> tensor<8x8x16xf32>
    %7 = stablehlo.multiply %6, %6 : tensor<8x8x16xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.reduce(%7 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_1 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %11 = stablehlo.divide %9, %10 : tensor<8x8x1xf32>
    %cst_2 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %13 = stablehlo.add %11, %12 : tensor<8x8x1xf32>
    %14 = stablehlo.rsqrt %13 : tensor<8x8x1xf32>
    %15 = stablehlo.divide %14, %13 : tensor<8x8x1xf32>
    %cst_3 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %16 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %17 = stablehlo.multiply %16, %15 : tensor<8x8x1xf32>
    %18 = stablehlo.broadcast_in_dim %14, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %19 = stablehlo.multiply %6, %18 : tensor<8x8x16xf32>
    %20 = stablehlo.dot_general %19, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %21 = stablehlo.reshape %20 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %22 = stablehlo.multiply %6, %6 : tensor<8x8x16xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %23 = stablehlo.reduce(%22 init: %cst_4) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %24 = stablehlo.broadcast_in_dim %23, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_5 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %26 = stablehlo.divide %24, %25 : tensor<8x8x1xf32>
    %cst_6 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %28 = stablehlo.add %26, %27 : tensor<8x8x1xf32>
    %29 = stablehlo.rsqrt %28 : tensor<8x8x1xf32>
    %30 = stablehlo.divide %29, %28 : tensor<8x8x1xf32>
    %cst_7 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %31 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %32 = stablehlo.multiply %31, %30 : tensor<8x8x1xf32>
    %33 = stablehlo.broadcast_in_dim %29, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %34 = stablehlo.multiply %6, %33 : tensor<8x8x16xf32>
    %35 = stablehlo.dot_general %34, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %36 = stablehlo.reshape %35 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %37 = stablehlo.multiply %6, %6 : tensor<8x8x16xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %38 = stablehlo.reduce(%37 init: %cst_8) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_9 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %40 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %41 = stablehlo.divide %39, %40 : tensor<8x8x1xf32>
    %cst_10 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %43 = stablehlo.add %41, %42 : tensor<8x8x1xf32>
    %44 = stablehlo.rsqrt %43 : tensor<8x8x1xf32>
    %45 = stablehlo.divide %44, %43 : tensor<8x8x1xf32>
    %cst_11 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %47 = stablehlo.multiply %46, %45 : tensor<8x8x1xf32>
    %48 = stablehlo.broadcast_in_dim %44, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %49 = stablehlo.multiply %6, %48 : tensor<8x8x16xf32>
    %50 = stablehlo.dot_general %49, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %51 = stablehlo.reshape %50 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %52 = stablehlo.dot_general %21, %36, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x8x4x4xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x8xf32>
    %cst_12 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %53 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<8x4x8x8xf32>
    %54 = stablehlo.divide %52, %53 : tensor<8x4x8x8xf32>
    %55 = stablehlo.iota dim = 0 : tensor<8x8xi32>
    %c_13 = stablehlo.constant dense<0> : tensor<i32>
    %56 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
    %57 = stablehlo.add %55, %56 : tensor<8x8xi32>
    %58 = stablehlo.iota dim = 1 : tensor<8x8xi32>
    %59 = stablehlo.compare GE, %57, %58, SIGNED : (tensor<8x8xi32>, tensor<8x8xi32>) -> tensor<8x8xi1>
    %cst_14 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %60:3 = call @_where(%59, %54, %cst_14) : (tensor<8x8xi1>, tensor<8x4x8x8xf32>, tensor<f32>) -> (tensor<8x4x8x8xf32>, tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>)
    %cst_15 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %61 = stablehlo.reduce(%60#0 init: %cst_15) applies stablehlo.maximum across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %62 = stablehlo.reshape %61 : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %64 = stablehlo.compare EQ, %60#0, %63, FLOAT : (tensor<8x4x8x8xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x8x8xi1>
    %65 = stablehlo.convert %64 : (tensor<8x4x8x8xi1>) -> tensor<8x4x8x8xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %66 = stablehlo.reduce(%65 init: %cst_16) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %cst_17 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %67 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %68 = stablehlo.maximum %67, %61 : tensor<8x4x8xf32>
    %69 = stablehlo.compare EQ, %61, %68, FLOAT : (tensor<8x4x8xf32>, tensor<8x4x8xf32>) -> tensor<8x4x8xi1>
    %cst_18 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %70 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %71 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %72 = stablehlo.select %69, %70, %71 : tensor<8x4x8xi1>, tensor<8x4x8xf32>
    %cst_20 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %74 = stablehlo.compare EQ, %73, %68, FLOAT : (tensor<8x4x8xf32>, tensor<8x4x8xf32>) -> tensor<8x4x8xi1>
    %cst_21 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %cst_22 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %76 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %77 = stablehlo.select %74, %75, %76 : tensor<8x4x8xi1>, tensor<8x4x8xf32>
    %78 = stablehlo.divide %72, %77 : tensor<8x4x8xf32>
    %79 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2] : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %80 = stablehlo.broadcast_in_dim %79, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %81 = stablehlo.subtract %60#0, %80 : tensor<8x4x8x8xf32>
    %82 = stablehlo.exponential %81 : tensor<8x4x8x8xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %83 = stablehlo.reduce(%82 init: %cst_23) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2] : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %85 = stablehlo.broadcast_in_dim %84, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %86 = stablehlo.divide %82, %85 : tensor<8x4x8x8xf32>
    %87 = stablehlo.multiply %84, %84 : tensor<8x4x8x1xf32>
    %cst_24 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %88 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<8x4x8x1xf32>
    %89 = stablehlo.divide %88, %87 : tensor<8x4x8x1xf32>
    %90 = stablehlo.dot_general %51, %86, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x8x4x4xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x4x8xf32>
    %91 = stablehlo.transpose %90, dims = [0, 3, 1, 2] : (tensor<8x4x4x8xf32>) -> tensor<8x8x4x4xf32>
    %92 = stablehlo.reshape %91 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %93 = stablehlo.dot_general %92, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %94 = stablehlo.add %6, %93 : tensor<8x8x16xf32>
    %95 = stablehlo.multiply %94, %94 : tensor<8x8x16xf32>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %96 = stablehlo.reduce(%95 init: %cst_25) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %97 = stablehlo.broadcast_in_dim %96, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_26 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %98 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %99 = stablehlo.divide %97, %98 : tensor<8x8x1xf32>
    %cst_27 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %100 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %101 = stablehlo.add %99, %100 : tensor<8x8x1xf32>
    %102 = stablehlo.rsqrt %101 : tensor<8x8x1xf32>
    %103 = stablehlo.divide %102, %101 : tensor<8x8x1xf32>
    %cst_28 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %104 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %105 = stablehlo.multiply %104, %103 : tensor<8x8x1xf32>
    %106 = stablehlo.broadcast_in_dim %102, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %107 = stablehlo.multiply %94, %106 : tensor<8x8x16xf32>
    %108 = stablehlo.broadcast_in_dim %arg5, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %109 = stablehlo.broadcast_in_dim %108, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<8x8x16xf32>
    %110 = stablehlo.multiply %107, %109 : tensor<8x8x16xf32>
    %111 = stablehlo.dot_general %110, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x64xf32>) -> tensor<8x8x64xf32>
    %112 = stablehlo.multiply %111, %111 : tensor<8x8x64xf32>
    %113 = stablehlo.multiply %112, %111 : tensor<8x8x64xf32>
    %114 = stablehlo.multiply %111, %111 : tensor<8x8x64xf32>
    %cst_29 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %115 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %116 = stablehlo.multiply %115, %114 : tensor<8x8x64xf32>
    %cst_30 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %117 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %118 = stablehlo.multiply %117, %113 : tensor<8x8x64xf32>
    %119 = stablehlo.add %111, %118 : tensor<8x8x64xf32>
    %cst_31 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %120 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %121 = stablehlo.multiply %120, %119 : tensor<8x8x64xf32>
    %122 = stablehlo.tanh %121 : tensor<8x8x64xf32>
    %cst_32 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %123 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %124 = stablehlo.subtract %123, %122 : tensor<8x8x64xf32>
    %cst_33 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %125 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %126 = stablehlo.add %125, %122 : tensor<8x8x64xf32>
    %cst_34 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %127 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %128 = stablehlo.multiply %127, %126 : tensor<8x8x64xf32>
    %129 = stablehlo.multiply %111, %128 : tensor<8x8x64xf32>
    %130 = stablehlo.dot_general %129, %arg7, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x64xf32>, tensor<64x16xf32>) -> tensor<8x8x16xf32>
    %131 = stablehlo.add %94, %130 : tensor<8x8x16xf32>
    %132 = stablehlo.multiply %131, %131 : tensor<8x8x16xf32>
    %cst_35 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %133 = stablehlo.reduce(%132 init: %cst_35) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %134 = stablehlo.broadcast_in_dim %133, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_36 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %135 = stablehlo.broadcast_in_dim %cst_36, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %136 = stablehlo.divide %134, %135 : tensor<8x8x1xf32>
    %cst_37 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %137 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %138 = stablehlo.add %136, %137 : tensor<8x8x1xf32>
    %139 = stablehlo.rsqrt %138 : tensor<8x8x1xf32>
    %140 = stablehlo.divide %139, %138 : tensor<8x8x1xf32>
    %cst_38 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %141 = stablehlo.broadcast_in_dim %cst_38, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %142 = stablehlo.multiply %141, %140 : tensor<8x8x1xf32>
    %143 = stablehlo.broadcast_in_dim %139, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %144 = stablehlo.multiply %131, %143 : tensor<8x8x16xf32>
    %145 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<32x16xf32>) -> tensor<16x32xf32>
    %146 = stablehlo.dot_general %144, %145, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x32xf32>) -> tensor<8x8x32xf32>
    %147:3 = call @log_softmax(%146) : (tensor<8x8x32xf32>) -> (tensor<8x8x32xf32>, tensor<8x8x32xf32>, tensor<8x8x1xf32>)
    %148 = call @_one_hot(%arg9) : (tensor<8x8xi32>) -> tensor<8x8x32xf32>
    %149 = stablehlo.multiply %147#0, %148 : tensor<8x8x32xf32>
    %cst_39 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %150 = stablehlo.reduce(%149 init: %cst_39) applies stablehlo.add across dimensions = [2] : (tensor<8x8x32xf32>, tensor<f32>) -> tensor<8x8xf32>
    %cst_40 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %151 = stablehlo.reduce(%150 init: %cst_40) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<f32>
    %cst_41 = stablehlo.constant dense<6.400000e+01> : tensor<f32>
    %152 = stablehlo.divide %151, %cst_41 : tensor<f32>
    %153 = stablehlo.negate %152 : tensor<f32>
    %cst_42 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %154 = stablehlo.negate %cst_42 : tensor<f32>
    %cst_43 = stablehlo.constant dense<6.400000e+01> : tensor<f32>
    %155 = stablehlo.divide %154, %cst_43 : tensor<f32>
    %156 = stablehlo.broadcast_in_dim %155, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
    %157 = stablehlo.broadcast_in_dim %156, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x32xf32>
    %158 = stablehlo.multiply %157, %148 : tensor<8x8x32xf32>
    %159 = call @log_softmax_0(%147#1, %147#2, %158) : (tensor<8x8x32xf32>, tensor<8x8x1xf32>, tensor<8x8x32xf32>) -> tensor<8x8x32xf32>
    %160 = stablehlo.dot_general %159, %144, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x32xf32>, tensor<8x8x16xf32>) -> tensor<32x16xf32>
    %161 = stablehlo.transpose %160, dims = [1, 0] : (tensor<32x16xf32>) -> tensor<16x32xf32>
    %162 = stablehlo.dot_general %159, %145, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x32xf32>, tensor<16x32xf32>) -> tensor<8x8x16xf32>
    %163 = stablehlo.transpose %161, dims = [1, 0] : (tensor<16x32xf32>) -> tensor<32x16xf32>
    %164 = stablehlo.multiply %131, %162 : tensor<8x8x16xf32>
    %cst_44 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %165 = stablehlo.reduce(%164 init: %cst_44) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %166 = stablehlo.reshape %165 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %167 = stablehlo.broadcast_in_dim %139, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %168 = stablehlo.multiply %162, %167 : tensor<8x8x16xf32>
    %169 = stablehlo.multiply %166, %142 : tensor<8x8x1xf32>
    %cst_45 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %170 = stablehlo.broadcast_in_dim %cst_45, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %171 = stablehlo.divide %169, %170 : tensor<8x8x1xf32>
    %cst_46 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %172 = stablehlo.reduce(%171 init: %cst_46) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %173 = stablehlo.broadcast_in_dim %172, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %174 = stablehlo.multiply %131, %173 : tensor<8x8x16xf32>
    %175 = stablehlo.add %168, %174 : tensor<8x8x16xf32>
    %176 = stablehlo.multiply %173, %131 : tensor<8x8x16xf32>
    %177 = stablehlo.add %175, %176 : tensor<8x8x16xf32>
    %178 = stablehlo.dot_general %177, %129, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x64xf32>) -> tensor<16x64xf32>
    %179 = stablehlo.transpose %178, dims = [1, 0] : (tensor<16x64xf32>) -> tensor<64x16xf32>
    %180 = stablehlo.dot_general %177, %arg7, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<64x16xf32>) -> tensor<8x8x64xf32>
    %181 = stablehlo.multiply %111, %180 : tensor<8x8x64xf32>
    %182 = stablehlo.multiply %180, %128 : tensor<8x8x64xf32>
    %cst_47 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %183 = stablehlo.broadcast_in_dim %cst_47, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %184 = stablehlo.multiply %183, %181 : tensor<8x8x64xf32>
    %185 = stablehlo.multiply %184, %124 : tensor<8x8x64xf32>
    %186 = stablehlo.multiply %185, %122 : tensor<8x8x64xf32>
    %187 = stablehlo.add %185, %186 : tensor<8x8x64xf32>
    %cst_48 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %188 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %189 = stablehlo.multiply %188, %187 : tensor<8x8x64xf32>
    %190 = stablehlo.add %182, %189 : tensor<8x8x64xf32>
    %cst_49 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %191 = stablehlo.broadcast_in_dim %cst_49, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %192 = stablehlo.multiply %191, %189 : tensor<8x8x64xf32>
    %193 = stablehlo.multiply %192, %116 : tensor<8x8x64xf32>
    %194 = stablehlo.add %190, %193 : tensor<8x8x64xf32>
    %195 = stablehlo.dot_general %194, %110, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x64xf32>, tensor<8x8x16xf32>) -> tensor<64x16xf32>
    %196 = stablehlo.transpose %195, dims = [1, 0] : (tensor<64x16xf32>) -> tensor<16x64xf32>
    %197 = stablehlo.dot_general %194, %arg6, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x64xf32>, tensor<16x64xf32>) -> tensor<8x8x16xf32>
    %198 = stablehlo.multiply %107, %197 : tensor<8x8x16xf32>
    %cst_50 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %199 = stablehlo.reduce(%198 init: %cst_50) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<16xf32>
    %200 = stablehlo.reshape %199 : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %201 = stablehlo.broadcast_in_dim %108, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<8x8x16xf32>
    %202 = stablehlo.multiply %197, %201 : tensor<8x8x16xf32>
    %cst_51 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %203 = stablehlo.reduce(%200 init: %cst_51) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x16xf32>, tensor<f32>) -> tensor<16xf32>
    %204 = stablehlo.multiply %94, %202 : tensor<8x8x16xf32>
    %cst_52 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %205 = stablehlo.reduce(%204 init: %cst_52) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %206 = stablehlo.reshape %205 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %207 = stablehlo.broadcast_in_dim %102, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %208 = stablehlo.multiply %202, %207 : tensor<8x8x16xf32>
    %209 = stablehlo.add %177, %208 : tensor<8x8x16xf32>
    %210 = stablehlo.multiply %206, %105 : tensor<8x8x1xf32>
    %cst_53 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %211 = stablehlo.broadcast_in_dim %cst_53, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %212 = stablehlo.divide %210, %211 : tensor<8x8x1xf32>
    %cst_54 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %213 = stablehlo.reduce(%212 init: %cst_54) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %214 = stablehlo.broadcast_in_dim %213, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %215 = stablehlo.multiply %94, %214 : tensor<8x8x16xf32>
    %216 = stablehlo.add %209, %215 : tensor<8x8x16xf32>
    %217 = stablehlo.multiply %214, %94 : tensor<8x8x16xf32>
    %218 = stablehlo.add %216, %217 : tensor<8x8x16xf32>
    %219 = stablehlo.dot_general %218, %92, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %220 = stablehlo.transpose %219, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %221 = stablehlo.dot_general %218, %arg4, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %222 = stablehlo.reshape %221 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %223 = stablehlo.transpose %222, dims = [0, 2, 3, 1] : (tensor<8x8x4x4xf32>) -> tensor<8x4x4x8xf32>
    %224 = stablehlo.dot_general %223, %51, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x4x4x8xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x8xf32>
    %225 = stablehlo.dot_general %223, %86, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x4x4x8xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x4x8xf32>
    %226 = stablehlo.transpose %225, dims = [0, 3, 1, 2] : (tensor<8x4x4x8xf32>) -> tensor<8x8x4x4xf32>
    %227 = stablehlo.broadcast_in_dim %89, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %228 = stablehlo.multiply %224, %227 : tensor<8x4x8x8xf32>
    %229 = stablehlo.multiply %228, %82 : tensor<8x4x8x8xf32>
    %cst_55 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %230 = stablehlo.reduce(%229 init: %cst_55) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %231 = stablehlo.reshape %230 : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %232 = stablehlo.negate %231 : tensor<8x4x8x1xf32>
    %233 = stablehlo.broadcast_in_dim %84, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %234 = stablehlo.divide %224, %233 : tensor<8x4x8x8xf32>
    %cst_56 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %235 = stablehlo.reduce(%232 init: %cst_56) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x1xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %236 = stablehlo.broadcast_in_dim %235, dims = [0, 1, 2] : (tensor<8x4x8xf32>) -> tensor<8x4x8x8xf32>
    %237 = stablehlo.add %234, %236 : tensor<8x4x8x8xf32>
    %238 = stablehlo.multiply %237, %82 : tensor<8x4x8x8xf32>
    %239 = call @_where_1(%60#1, %60#2, %238) : (tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x8x8xf32>
    %cst_57 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %240 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<8x4x8x8xf32>
    %241 = stablehlo.divide %239, %240 : tensor<8x4x8x8xf32>
    %242 = stablehlo.dot_general %241, %21, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x8x8xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x4xf32>
    %243 = stablehlo.transpose %242, dims = [0, 2, 1, 3] : (tensor<8x4x8x4xf32>) -> tensor<8x8x4x4xf32>
    %244 = stablehlo.dot_general %241, %36, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x8x8xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x4xf32>
    %245 = stablehlo.transpose %244, dims = [0, 2, 1, 3] : (tensor<8x4x8x4xf32>) -> tensor<8x8x4x4xf32>
    %246 = stablehlo.reshape %226 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %247 = stablehlo.dot_general %246, %49, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %248 = stablehlo.transpose %247, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %249 = stablehlo.dot_general %246, %arg3, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %250 = stablehlo.multiply %6, %249 : tensor<8x8x16xf32>
    %cst_58 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %251 = stablehlo.reduce(%250 init: %cst_58) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %252 = stablehlo.reshape %251 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %253 = stablehlo.broadcast_in_dim %44, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %254 = stablehlo.multiply %249, %253 : tensor<8x8x16xf32>
    %255 = stablehlo.add %218, %254 : tensor<8x8x16xf32>
    %256 = stablehlo.multiply %252, %47 : tensor<8x8x1xf32>
    %cst_59 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %257 = stablehlo.broadcast_in_dim %cst_59, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %258 = stablehlo.divide %256, %257 : tensor<8x8x1xf32>
    %cst_60 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %259 = stablehlo.reduce(%258 init: %cst_60) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %260 = stablehlo.broadcast_in_dim %259, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %261 = stablehlo.multiply %6, %260 : tensor<8x8x16xf32>
    %262 = stablehlo.add %255, %261 : tensor<8x8x16xf32>
    %263 = stablehlo.multiply %260, %6 : tensor<8x8x16xf32>
    %264 = stablehlo.add %262, %263 : tensor<8x8x16xf32>
    %265 = stablehlo.reshape %243 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %266 = stablehlo.dot_general %265, %34, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %267 = stablehlo.transpose %266, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %268 = stablehlo.dot_general %265, %arg2, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %269 = stablehlo.multiply %6, %268 : tensor<8x8x16xf32>
    %cst_61 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %270 = stablehlo.reduce(%269 init: %cst_61) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %271 = stablehlo.reshape %270 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %272 = stablehlo.broadcast_in_dim %29, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %273 = stablehlo.multiply %268, %272 : tensor<8x8x16xf32>
    %274 = stablehlo.add %264, %273 : tensor<8x8x16xf32>
    %275 = stablehlo.multiply %271, %32 : tensor<8x8x1xf32>
    %cst_62 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %276 = stablehlo.broadcast_in_dim %cst_62, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %277 = stablehlo.divide %275, %276 : tensor<8x8x1xf32>
    %cst_63 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %278 = stablehlo.reduce(%277 init: %cst_63) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %279 = stablehlo.broadcast_in_dim %278, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %280 = stablehlo.multiply %6, %279 : tensor<8x8x16xf32>
    %281 = stablehlo.add %274, %280 : tensor<8x8x16xf32>
    %282 = stablehlo.multiply %279, %6 : tensor<8x8x16xf32>
    %283 = stablehlo.add %281, %282 : tensor<8x8x16xf32>
    %284 = stablehlo.reshape %245 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %285 = stablehlo.dot_general %284, %19, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %286 = stablehlo.transpose %285, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %287 = stablehlo.dot_general %284, %arg1, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %288 = stablehlo.multiply %6, %287 : tensor<8x8x16xf32>
    %cst_64 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %289 = stablehlo.reduce(%288 init: %cst_64) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %290 = stablehlo.reshape %289 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %291 = stablehlo.broadcast_in_dim %14, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %292 = stablehlo.multiply %287, %291 : tensor<8x8x16xf32>
    %293 = stablehlo.add %283, %292 : tensor<8x8x16xf32>
    %294 = stablehlo.multiply %290, %17 : tensor<8x8x1xf32>
    %cst_65 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %295 = stablehlo.broadcast_in_dim %cst_65, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %296 = stablehlo.divide %294, %295 : tensor<8x8x1xf32>
    %cst_66 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %297 = stablehlo.reduce(%296 init: %cst_66) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %298 = stablehlo.broadcast_in_dim %297, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %299 = stablehlo.multiply %6, %298 : tensor<8x8x16xf32>
    %300 = stablehlo.add %293, %299 : tensor<8x8x16xf32>
    %301 = stablehlo.multiply %298, %6 : tensor<8x8x16xf32>
    %302 = stablehlo.add %300, %301 : tensor<8x8x16xf32>
    %cst_67 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %303 = stablehlo.broadcast_in_dim %cst_67, dims = [] : (tensor<f32>) -> tensor<32x16xf32>
    %304 = "stablehlo.scatter"(%303, %5, %302) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %330 = stablehlo.add %arg10, %arg11 : tensor<f32>
      stablehlo.return %330 : tensor<f32>
    }) : (tensor<32x16xf32>, tensor<8x8x1xi32>, tensor<8x8x16xf32>) -> tensor<32x16xf32>
    %305 = stablehlo.add %163, %304 : tensor<32x16xf32>
    %cst_68 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %306 = stablehlo.broadcast_in_dim %cst_68, dims = [] : (tensor<f32>) -> tensor<32x16xf32>
    %307 = stablehlo.multiply %306, %305 : tensor<32x16xf32>
    %308 = stablehlo.subtract %arg0, %307 : tensor<32x16xf32>
    %cst_69 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %309 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %310 = stablehlo.multiply %309, %286 : tensor<16x16xf32>
    %311 = stablehlo.subtract %arg1, %310 : tensor<16x16xf32>
    %cst_70 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %312 = stablehlo.broadcast_in_dim %cst_70, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %313 = stablehlo.multiply %312, %267 : tensor<16x16xf32>
    %314 = stablehlo.subtract %arg2, %313 : tensor<16x16xf32>
    %cst_71 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %315 = stablehlo.broadcast_in_dim %cst_71, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %316 = stablehlo.multiply %315, %248 : tensor<16x16xf32>
    %317 = stablehlo.subtract %arg3, %316 : tensor<16x16xf32>
    %cst_72 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %318 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %319 = stablehlo.multiply %318, %220 : tensor<16x16xf32>
    %320 = stablehlo.subtract %arg4, %319 : tensor<16x16xf32>
    %cst_73 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %321 = stablehlo.broadcast_in_dim %cst_73, dims = [] : (tensor<f32>) -> tensor<16xf32>
    %322 = stablehlo.multiply %321, %203 : tensor<16xf32>
    %323 = stablehlo.subtract %arg5, %322 : tensor<16xf32>
    %cst_74 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %324 = stablehlo.broadcast_in_dim %cst_74, dims = [] : (tensor<f32>) -> tensor<16x64xf32>
    %325 = stablehlo.multiply %324, %196 : tensor<16x64xf32>
    %326 = stablehlo.subtract %arg6, %325 : tensor<16x64xf32>
    %cst_75 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %327 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<64x16xf32>
    %328 = stablehlo.multiply %327, %179 : tensor<64x16xf32>
    %329 = stablehlo.subtract %arg7, %328 : tensor<64x16xf32>
    return %308, %311, %314, %317, %320, %323, %326, %329, %153 : tensor<32x16xf32>, tensor<16x16xf32>, tensor<16x16xf32>, tensor<16x16xf32>, tensor<16x16xf32>, tensor<16xf32>, tensor<16x64xf32>, tensor<64x16xf32>, tensor<f32>
  }
  func.func private @_where(%arg0: tensor<8x8xi1>, %arg1: tensor<8x4x8x8xf32>, %arg2: tensor<f32>) -> (tensor<8x4x8x8xf32>, tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>) {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<8x8xi1>) -> tensor<8x4x8x8xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8x4x8x8xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x4x8x8xf32>
    return %3, %1, %4 : tensor<8x4x8x8xf32>, tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>
  }
  func.func private @log_softmax(%arg0: tensor<8x8x32xf32>) -> (tensor<8x8x32xf32>, tensor<8x8x32xf32>, tensor<8x8x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [2] : (tensor<8x8x32xf32>, tensor<f32>) -> tensor<8x8xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<8x8xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x32xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<8x8x32xf32>
    %6 = stablehlo.exponential %5 : tensor<8x8x32xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [2] : (tensor<8x8x32xf32>, tensor<f32>) -> tensor<8x8xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %9 = stablehlo.log %8 : tensor<8x8x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x32xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<8x8x32xf32>
    return %11, %6, %8 : tensor<8x8x32xf32>, tensor<8x8x32xf32>, tensor<8x8x1xf32>
  }
  func.func private @_one_hot(%arg0: tensor<8x8xi32>) -> tensor<8x8x32xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<8x8xi32>) -> tensor<8x8x1xi32>
    %1 = stablehlo.iota dim = 2 : tensor<1x1x32xi32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2] : (tensor<8x8x1xi32>) -> tensor<8x8x32xi32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2] : (tensor<1x1x32xi32>) -> tensor<8x8x32xi32>
    %4 = stablehlo.compare EQ, %2, %3, SIGNED : (tensor<8x8x32xi32>, tensor<8x8x32xi32>) -> tensor<8x8x32xi1>
    %5 = stablehlo.convert %4 : (tensor<8x8x32xi1>) -> tensor<8x8x32xf32>
    return %5 : tensor<8x8x32xf32>
  }
  func.func private @log_softmax_0(%arg0: tensor<8x8x32xf32>, %arg1: tensor<8x8x1xf32>, %arg2: tensor<8x8x32xf32>) -> tensor<8x8x32xf32> {
    %0 = stablehlo.negate %arg2 : tensor<8x8x32xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<8x8x32xf32>, tensor<f32>) -> tensor<8x8xf32>
    %2 = stablehlo.reshape %1 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<8x8x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x32xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<8x8x32xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<8x8x32xf32>
    return %7 : tensor<8x8x32xf32>
  }
  func.func private @_where_1(%arg0: tensor<8x4x8x8xi1>, %arg1: tensor<8x4x8x8xf32>, %arg2: tensor<8x4x8x8xf32>) -> tensor<8x4x8x8xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x4x8x8xf32>
    %1 = stablehlo.select %arg0, %arg2, %0 : tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>
    return %1 : tensor<8x4x8x8xf32>
  }
}
