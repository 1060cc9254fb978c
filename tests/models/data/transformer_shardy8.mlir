module @jit_step attributes {mhlo.num_partitions = 8 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=2, "model"=4]> {stablehlo.mesh = {axes = [{name = "data", size = 2 : i64}, {name = "model", size = 4 : i64}]}}
  func.func public @main(%arg0: tensor<32x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>, tf.aliasing_output = 0 : i32}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>, tf.aliasing_output = 1 : i32}, %arg2: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>, tf.aliasing_output = 2 : i32}, %arg3: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>, tf.aliasing_output = 3 : i32}, %arg4: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>, tf.aliasing_output = 4 : i32}, %arg5: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}]>, tf.aliasing_output = 5 : i32}, %arg6: tensor<16x64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>, tf.aliasing_output = 6 : i32}, %arg7: tensor<64x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>, tf.aliasing_output = 7 : i32}, %arg8: tensor<8x8xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>}, %arg9: tensor<8x8xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>}) -> (tensor<32x16xf32> {jax.result_info = "result[0]", sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>}, tensor<16x16xf32> {jax.result_info = "result[1]", sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, tensor<16x16xf32> {jax.result_info = "result[2]", sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, tensor<16x16xf32> {jax.result_info = "result[3]", sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, tensor<16x16xf32> {jax.result_info = "result[4]", sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>}, tensor<16xf32> {jax.result_info = "result[5]", sdy.sharding = #sdy.sharding<@mesh, [{}]>}, tensor<16x64xf32> {jax.result_info = "result[6]", sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, tensor<64x16xf32> {jax.result_info = "result[7]", sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>}, tensor<f32> {jax.result_info = "result[8]", sdy.sharding = #sdy.sharding<@mesh, []>}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
    %1 = stablehlo.compare LT, %arg8, %0, SIGNED : (tensor<8x8xi32>, tensor<8x8xi32>) -> tensor<8x8xi1>
    %c_0 = stablehlo.constant dense<32> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
    %3 = stablehlo.add %arg8, %2 : tensor<8x8xi32>
    %4 = stablehlo.select %1, %3, %arg8 : tensor<8x8xi1>, tensor<8x8xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<8x8xi32>) -> tensor<8x8x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 16>}> : (tensor<32x16xf32>, tensor<8x8x1xi32>) -> tensor<8x8x16xf32>
    %7 = sdy.sharding_constraint %6 <@mesh, [{"data"}, {}, {}]> : tensor<8x8x16xf32>
    %8 = stablehlo.multiply %7, %7 : tensor<8x8x16xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%8 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_1 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %12 = stablehlo.divide %10, %11 : tensor<8x8x1xf32>
    %cst_2 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %14 = stablehlo.add %12, %13 : tensor<8x8x1xf32>
    %15 = stablehlo.rsqrt %14 : tensor<8x8x1xf32>
    %16 = stablehlo.divide %15, %14 : tensor<8x8x1xf32>
    %cst_3 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %17 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %18 = stablehlo.multiply %17, %16 : tensor<8x8x1xf32>
    %19 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %20 = stablehlo.multiply %7, %19 : tensor<8x8x16xf32>
    %21 = stablehlo.dot_general %20, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %22 = stablehlo.reshape %21 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %23 = sdy.sharding_constraint %22 <@mesh, [{"data"}, {}, {"model"}, {}]> : tensor<8x8x4x4xf32>
    %24 = stablehlo.multiply %7, %7 : tensor<8x8x16xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %25 = stablehlo.reduce(%24 init: %cst_4) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %26 = stablehlo.broadcast_in_dim %25, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_5 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %28 = stablehlo.divide %26, %27 : tensor<8x8x1xf32>
    %cst_6 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %29 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %30 = stablehlo.add %28, %29 : tensor<8x8x1xf32>
    %31 = stablehlo.rsqrt %30 : tensor<8x8x1xf32>
    %32 = stablehlo.divide %31, %30 : tensor<8x8x1xf32>
    %cst_7 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %33 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %34 = stablehlo.multiply %33, %32 : tensor<8x8x1xf32>
    %35 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %36 = stablehlo.multiply %7, %35 : tensor<8x8x16xf32>
    %37 = stablehlo.dot_general %36, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %38 = stablehlo.reshape %37 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %39 = sdy.sharding_constraint %38 <@mesh, [{"data"}, {}, {"model"}, {}]> : tensor<8x8x4x4xf32>
    %40 = stablehlo.multiply %7, %7 : tensor<8x8x16xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %41 = stablehlo.reduce(%40 init: %cst_8) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %42 = stablehlo.broadcast_in_dim %41, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_9 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %43 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %44 = stablehlo.divide %42, %43 : tensor<8x8x1xf32>
    %cst_10 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %45 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %46 = stablehlo.add %44, %45 : tensor<8x8x1xf32>
    %47 = stablehlo.rsqrt %46 : tensor<8x8x1xf32>
    %48 = stablehlo.divide %47, %46 : tensor<8x8x1xf32>
    %cst_11 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %49 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %50 = stablehlo.multiply %49, %48 : tensor<8x8x1xf32>
    %51 = stablehlo.broadcast_in_dim %47, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %52 = stablehlo.multiply %7, %51 : tensor<8x8x16xf32>
    %53 = stablehlo.dot_general %52, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %54 = stablehlo.reshape %53 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %55 = sdy.sharding_constraint %54 <@mesh, [{"data"}, {}, {"model"}, {}]> : tensor<8x8x4x4xf32>
    %56 = stablehlo.dot_general %23, %39, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x8x4x4xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x8xf32>
    %cst_12 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<8x4x8x8xf32>
    %58 = stablehlo.divide %56, %57 : tensor<8x4x8x8xf32>
    %59 = stablehlo.iota dim = 0 : tensor<8x8xi32>
    %c_13 = stablehlo.constant dense<0> : tensor<i32>
    %60 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<i32>) -> tensor<8x8xi32>
    %61 = stablehlo.add %59, %60 : tensor<8x8xi32>
    %62 = stablehlo.iota dim = 1 : tensor<8x8xi32>
    %63 = stablehlo.compare GE, %61, %62, SIGNED : (tensor<8x8xi32>, tensor<8x8xi32>) -> tensor<8x8xi1>
    %cst_14 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %64:3 = call @_where(%63, %58, %cst_14) : (tensor<8x8xi1>, tensor<8x4x8x8xf32>, tensor<f32>) -> (tensor<8x4x8x8xf32>, tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>)
    %cst_15 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %65 = stablehlo.reduce(%64#0 init: %cst_15) applies stablehlo.maximum across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %66 = stablehlo.reshape %65 : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %67 = stablehlo.broadcast_in_dim %66, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %68 = stablehlo.compare EQ, %64#0, %67, FLOAT : (tensor<8x4x8x8xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x8x8xi1>
    %69 = stablehlo.convert %68 : (tensor<8x4x8x8xi1>) -> tensor<8x4x8x8xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %70 = stablehlo.reduce(%69 init: %cst_16) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %cst_17 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %71 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %72 = stablehlo.maximum %71, %65 : tensor<8x4x8xf32>
    %73 = stablehlo.compare EQ, %65, %72, FLOAT : (tensor<8x4x8xf32>, tensor<8x4x8xf32>) -> tensor<8x4x8xi1>
    %cst_18 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %74 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %76 = stablehlo.select %73, %74, %75 : tensor<8x4x8xi1>, tensor<8x4x8xf32>
    %cst_20 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %77 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %78 = stablehlo.compare EQ, %77, %72, FLOAT : (tensor<8x4x8xf32>, tensor<8x4x8xf32>) -> tensor<8x4x8xi1>
    %cst_21 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %79 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %cst_22 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %80 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<8x4x8xf32>
    %81 = stablehlo.select %78, %79, %80 : tensor<8x4x8xi1>, tensor<8x4x8xf32>
    %82 = stablehlo.divide %76, %81 : tensor<8x4x8xf32>
    %83 = stablehlo.broadcast_in_dim %72, dims = [0, 1, 2] : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %85 = stablehlo.subtract %64#0, %84 : tensor<8x4x8x8xf32>
    %86 = stablehlo.exponential %85 : tensor<8x4x8x8xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %87 = stablehlo.reduce(%86 init: %cst_23) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %88 = stablehlo.broadcast_in_dim %87, dims = [0, 1, 2] : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %90 = stablehlo.divide %86, %89 : tensor<8x4x8x8xf32>
    %91 = stablehlo.multiply %88, %88 : tensor<8x4x8x1xf32>
    %cst_24 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %92 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<8x4x8x1xf32>
    %93 = stablehlo.divide %92, %91 : tensor<8x4x8x1xf32>
    %94 = stablehlo.dot_general %55, %90, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x8x4x4xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x4x8xf32>
    %95 = stablehlo.transpose %94, dims = [0, 3, 1, 2] : (tensor<8x4x4x8xf32>) -> tensor<8x8x4x4xf32>
    %96 = stablehlo.reshape %95 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %97 = stablehlo.dot_general %96, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %98 = stablehlo.add %7, %97 : tensor<8x8x16xf32>
    %99 = stablehlo.multiply %98, %98 : tensor<8x8x16xf32>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %100 = stablehlo.reduce(%99 init: %cst_25) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %101 = stablehlo.broadcast_in_dim %100, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_26 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %102 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %103 = stablehlo.divide %101, %102 : tensor<8x8x1xf32>
    %cst_27 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %104 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %105 = stablehlo.add %103, %104 : tensor<8x8x1xf32>
    %106 = stablehlo.rsqrt %105 : tensor<8x8x1xf32>
    %107 = stablehlo.divide %106, %105 : tensor<8x8x1xf32>
    %cst_28 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %108 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %109 = stablehlo.multiply %108, %107 : tensor<8x8x1xf32>
    %110 = stablehlo.broadcast_in_dim %106, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %111 = stablehlo.multiply %98, %110 : tensor<8x8x16xf32>
    %112 = stablehlo.broadcast_in_dim %arg5, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %113 = stablehlo.broadcast_in_dim %112, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<8x8x16xf32>
    %114 = stablehlo.multiply %111, %113 : tensor<8x8x16xf32>
    %115 = stablehlo.dot_general %114, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x64xf32>) -> tensor<8x8x64xf32>
    %116 = stablehlo.multiply %115, %115 : tensor<8x8x64xf32>
    %117 = stablehlo.multiply %116, %115 : tensor<8x8x64xf32>
    %118 = stablehlo.multiply %115, %115 : tensor<8x8x64xf32>
    %cst_29 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %119 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %120 = stablehlo.multiply %119, %118 : tensor<8x8x64xf32>
    %cst_30 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %121 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %122 = stablehlo.multiply %121, %117 : tensor<8x8x64xf32>
    %123 = stablehlo.add %115, %122 : tensor<8x8x64xf32>
    %cst_31 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %124 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %125 = stablehlo.multiply %124, %123 : tensor<8x8x64xf32>
    %126 = stablehlo.tanh %125 : tensor<8x8x64xf32>
    %cst_32 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %127 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %128 = stablehlo.subtract %127, %126 : tensor<8x8x64xf32>
    %cst_33 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %129 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %130 = stablehlo.add %129, %126 : tensor<8x8x64xf32>
    %cst_34 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %131 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %132 = stablehlo.multiply %131, %130 : tensor<8x8x64xf32>
    %133 = stablehlo.multiply %115, %132 : tensor<8x8x64xf32>
    %134 = sdy.sharding_constraint %133 <@mesh, [{"data"}, {}, {"model"}]> : tensor<8x8x64xf32>
    %135 = stablehlo.dot_general %134, %arg7, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x64xf32>, tensor<64x16xf32>) -> tensor<8x8x16xf32>
    %136 = stablehlo.add %98, %135 : tensor<8x8x16xf32>
    %137 = stablehlo.multiply %136, %136 : tensor<8x8x16xf32>
    %cst_35 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %138 = stablehlo.reduce(%137 init: %cst_35) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %139 = stablehlo.broadcast_in_dim %138, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %cst_36 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %140 = stablehlo.broadcast_in_dim %cst_36, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %141 = stablehlo.divide %139, %140 : tensor<8x8x1xf32>
    %cst_37 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %142 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %143 = stablehlo.add %141, %142 : tensor<8x8x1xf32>
    %144 = stablehlo.rsqrt %143 : tensor<8x8x1xf32>
    %145 = stablehlo.divide %144, %143 : tensor<8x8x1xf32>
    %cst_38 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %146 = stablehlo.broadcast_in_dim %cst_38, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %147 = stablehlo.multiply %146, %145 : tensor<8x8x1xf32>
    %148 = stablehlo.broadcast_in_dim %144, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %149 = stablehlo.multiply %136, %148 : tensor<8x8x16xf32>
    %150 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<32x16xf32>) -> tensor<16x32xf32>
    %151 = stablehlo.dot_general %149, %150, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x32xf32>) -> tensor<8x8x32xf32>
    %152:3 = call @log_softmax(%151) : (tensor<8x8x32xf32>) -> (tensor<8x8x32xf32>, tensor<8x8x32xf32>, tensor<8x8x1xf32>)
    %153 = call @_one_hot(%arg9) : (tensor<8x8xi32>) -> tensor<8x8x32xf32>
    %154 = stablehlo.multiply %152#0, %153 : tensor<8x8x32xf32>
    %cst_39 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %155 = stablehlo.reduce(%154 init: %cst_39) applies stablehlo.add across dimensions = [2] : (tensor<8x8x32xf32>, tensor<f32>) -> tensor<8x8xf32>
    %cst_40 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %156 = stablehlo.reduce(%155 init: %cst_40) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<f32>
    %cst_41 = stablehlo.constant dense<6.400000e+01> : tensor<f32>
    %157 = stablehlo.divide %156, %cst_41 : tensor<f32>
    %158 = stablehlo.negate %157 : tensor<f32>
    %cst_42 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %159 = stablehlo.negate %cst_42 : tensor<f32>
    %cst_43 = stablehlo.constant dense<6.400000e+01> : tensor<f32>
    %160 = stablehlo.divide %159, %cst_43 : tensor<f32>
    %161 = stablehlo.broadcast_in_dim %160, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
    %162 = stablehlo.broadcast_in_dim %161, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x32xf32>
    %163 = stablehlo.multiply %162, %153 : tensor<8x8x32xf32>
    %164 = call @log_softmax_0(%152#1, %152#2, %163) : (tensor<8x8x32xf32>, tensor<8x8x1xf32>, tensor<8x8x32xf32>) -> tensor<8x8x32xf32>
    %165 = stablehlo.dot_general %164, %149, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x32xf32>, tensor<8x8x16xf32>) -> tensor<32x16xf32>
    %166 = stablehlo.transpose %165, dims = [1, 0] : (tensor<32x16xf32>) -> tensor<16x32xf32>
    %167 = stablehlo.dot_general %164, %150, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x32xf32>, tensor<16x32xf32>) -> tensor<8x8x16xf32>
    %168 = stablehlo.transpose %166, dims = [1, 0] : (tensor<16x32xf32>) -> tensor<32x16xf32>
    %169 = stablehlo.multiply %136, %167 : tensor<8x8x16xf32>
    %cst_44 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %170 = stablehlo.reduce(%169 init: %cst_44) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %171 = stablehlo.reshape %170 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %172 = stablehlo.broadcast_in_dim %144, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %173 = stablehlo.multiply %167, %172 : tensor<8x8x16xf32>
    %174 = stablehlo.multiply %171, %147 : tensor<8x8x1xf32>
    %cst_45 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %175 = stablehlo.broadcast_in_dim %cst_45, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %176 = stablehlo.divide %174, %175 : tensor<8x8x1xf32>
    %cst_46 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %177 = stablehlo.reduce(%176 init: %cst_46) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %178 = stablehlo.broadcast_in_dim %177, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %179 = stablehlo.multiply %136, %178 : tensor<8x8x16xf32>
    %180 = stablehlo.add %173, %179 : tensor<8x8x16xf32>
    %181 = stablehlo.multiply %178, %136 : tensor<8x8x16xf32>
    %182 = stablehlo.add %180, %181 : tensor<8x8x16xf32>
    %183 = stablehlo.dot_general %182, %134, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x64xf32>) -> tensor<16x64xf32>
    %184 = stablehlo.transpose %183, dims = [1, 0] : (tensor<16x64xf32>) -> tensor<64x16xf32>
    %185 = stablehlo.dot_general %182, %arg7, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<64x16xf32>) -> tensor<8x8x64xf32>
    %186 = sdy.sharding_constraint %185 <@mesh, [{"data"}, {}, {"model"}]> : tensor<8x8x64xf32>
    %187 = stablehlo.multiply %115, %186 : tensor<8x8x64xf32>
    %188 = stablehlo.multiply %186, %132 : tensor<8x8x64xf32>
    %cst_47 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %189 = stablehlo.broadcast_in_dim %cst_47, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %190 = stablehlo.multiply %189, %187 : tensor<8x8x64xf32>
    %191 = stablehlo.multiply %190, %128 : tensor<8x8x64xf32>
    %192 = stablehlo.multiply %191, %126 : tensor<8x8x64xf32>
    %193 = stablehlo.add %191, %192 : tensor<8x8x64xf32>
    %cst_48 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %194 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %195 = stablehlo.multiply %194, %193 : tensor<8x8x64xf32>
    %196 = stablehlo.add %188, %195 : tensor<8x8x64xf32>
    %cst_49 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %197 = stablehlo.broadcast_in_dim %cst_49, dims = [] : (tensor<f32>) -> tensor<8x8x64xf32>
    %198 = stablehlo.multiply %197, %195 : tensor<8x8x64xf32>
    %199 = stablehlo.multiply %198, %120 : tensor<8x8x64xf32>
    %200 = stablehlo.add %196, %199 : tensor<8x8x64xf32>
    %201 = stablehlo.dot_general %200, %114, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x64xf32>, tensor<8x8x16xf32>) -> tensor<64x16xf32>
    %202 = stablehlo.transpose %201, dims = [1, 0] : (tensor<64x16xf32>) -> tensor<16x64xf32>
    %203 = stablehlo.dot_general %200, %arg6, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x64xf32>, tensor<16x64xf32>) -> tensor<8x8x16xf32>
    %204 = stablehlo.multiply %111, %203 : tensor<8x8x16xf32>
    %cst_50 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %205 = stablehlo.reduce(%204 init: %cst_50) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<16xf32>
    %206 = stablehlo.reshape %205 : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %207 = stablehlo.broadcast_in_dim %112, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<8x8x16xf32>
    %208 = stablehlo.multiply %203, %207 : tensor<8x8x16xf32>
    %cst_51 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %209 = stablehlo.reduce(%206 init: %cst_51) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x16xf32>, tensor<f32>) -> tensor<16xf32>
    %210 = stablehlo.multiply %98, %208 : tensor<8x8x16xf32>
    %cst_52 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %211 = stablehlo.reduce(%210 init: %cst_52) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %212 = stablehlo.reshape %211 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %213 = stablehlo.broadcast_in_dim %106, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %214 = stablehlo.multiply %208, %213 : tensor<8x8x16xf32>
    %215 = stablehlo.add %182, %214 : tensor<8x8x16xf32>
    %216 = stablehlo.multiply %212, %109 : tensor<8x8x1xf32>
    %cst_53 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %217 = stablehlo.broadcast_in_dim %cst_53, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %218 = stablehlo.divide %216, %217 : tensor<8x8x1xf32>
    %cst_54 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %219 = stablehlo.reduce(%218 init: %cst_54) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %220 = stablehlo.broadcast_in_dim %219, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %221 = stablehlo.multiply %98, %220 : tensor<8x8x16xf32>
    %222 = stablehlo.add %215, %221 : tensor<8x8x16xf32>
    %223 = stablehlo.multiply %220, %98 : tensor<8x8x16xf32>
    %224 = stablehlo.add %222, %223 : tensor<8x8x16xf32>
    %225 = stablehlo.dot_general %224, %96, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %226 = stablehlo.transpose %225, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %227 = stablehlo.dot_general %224, %arg4, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %228 = stablehlo.reshape %227 : (tensor<8x8x16xf32>) -> tensor<8x8x4x4xf32>
    %229 = stablehlo.transpose %228, dims = [0, 2, 3, 1] : (tensor<8x8x4x4xf32>) -> tensor<8x4x4x8xf32>
    %230 = stablehlo.dot_general %229, %55, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<8x4x4x8xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x8xf32>
    %231 = stablehlo.dot_general %229, %90, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x4x4x8xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x4x8xf32>
    %232 = stablehlo.transpose %231, dims = [0, 3, 1, 2] : (tensor<8x4x4x8xf32>) -> tensor<8x8x4x4xf32>
    %233 = stablehlo.broadcast_in_dim %93, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %234 = stablehlo.multiply %230, %233 : tensor<8x4x8x8xf32>
    %235 = stablehlo.multiply %234, %86 : tensor<8x4x8x8xf32>
    %cst_55 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %236 = stablehlo.reduce(%235 init: %cst_55) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x8xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %237 = stablehlo.reshape %236 : (tensor<8x4x8xf32>) -> tensor<8x4x8x1xf32>
    %238 = stablehlo.negate %237 : tensor<8x4x8x1xf32>
    %239 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2, 3] : (tensor<8x4x8x1xf32>) -> tensor<8x4x8x8xf32>
    %240 = stablehlo.divide %230, %239 : tensor<8x4x8x8xf32>
    %cst_56 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %241 = stablehlo.reduce(%238 init: %cst_56) applies stablehlo.add across dimensions = [3] : (tensor<8x4x8x1xf32>, tensor<f32>) -> tensor<8x4x8xf32>
    %242 = stablehlo.broadcast_in_dim %241, dims = [0, 1, 2] : (tensor<8x4x8xf32>) -> tensor<8x4x8x8xf32>
    %243 = stablehlo.add %240, %242 : tensor<8x4x8x8xf32>
    %244 = stablehlo.multiply %243, %86 : tensor<8x4x8x8xf32>
    %245 = call @_where_1(%64#1, %64#2, %244) : (tensor<8x4x8x8xi1>, tensor<8x4x8x8xf32>, tensor<8x4x8x8xf32>) -> tensor<8x4x8x8xf32>
    %cst_57 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %246 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<8x4x8x8xf32>
    %247 = stablehlo.divide %245, %246 : tensor<8x4x8x8xf32>
    %248 = stablehlo.dot_general %247, %23, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x8x8xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x4xf32>
    %249 = stablehlo.transpose %248, dims = [0, 2, 1, 3] : (tensor<8x4x8x4xf32>) -> tensor<8x8x4x4xf32>
    %250 = stablehlo.dot_general %247, %39, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x4x8x8xf32>, tensor<8x8x4x4xf32>) -> tensor<8x4x8x4xf32>
    %251 = stablehlo.transpose %250, dims = [0, 2, 1, 3] : (tensor<8x4x8x4xf32>) -> tensor<8x8x4x4xf32>
    %252 = sdy.sharding_constraint %232 <@mesh, [{"data"}, {}, {"model"}, {}]> : tensor<8x8x4x4xf32>
    %253 = stablehlo.reshape %252 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %254 = stablehlo.dot_general %253, %52, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %255 = stablehlo.transpose %254, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %256 = stablehlo.dot_general %253, %arg3, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %257 = stablehlo.multiply %7, %256 : tensor<8x8x16xf32>
    %cst_58 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %258 = stablehlo.reduce(%257 init: %cst_58) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %259 = stablehlo.reshape %258 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %260 = stablehlo.broadcast_in_dim %47, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %261 = stablehlo.multiply %256, %260 : tensor<8x8x16xf32>
    %262 = stablehlo.add %224, %261 : tensor<8x8x16xf32>
    %263 = stablehlo.multiply %259, %50 : tensor<8x8x1xf32>
    %cst_59 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %264 = stablehlo.broadcast_in_dim %cst_59, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %265 = stablehlo.divide %263, %264 : tensor<8x8x1xf32>
    %cst_60 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %266 = stablehlo.reduce(%265 init: %cst_60) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %267 = stablehlo.broadcast_in_dim %266, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %268 = stablehlo.multiply %7, %267 : tensor<8x8x16xf32>
    %269 = stablehlo.add %262, %268 : tensor<8x8x16xf32>
    %270 = stablehlo.multiply %267, %7 : tensor<8x8x16xf32>
    %271 = stablehlo.add %269, %270 : tensor<8x8x16xf32>
    %272 = sdy.sharding_constraint %249 <@mesh, [{"data"}, {}, {"model"}, {}]> : tensor<8x8x4x4xf32>
    %273 = stablehlo.reshape %272 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %274 = stablehlo.dot_general %273, %36, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %275 = stablehlo.transpose %274, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %276 = stablehlo.dot_general %273, %arg2, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %277 = stablehlo.multiply %7, %276 : tensor<8x8x16xf32>
    %cst_61 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %278 = stablehlo.reduce(%277 init: %cst_61) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %279 = stablehlo.reshape %278 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %280 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %281 = stablehlo.multiply %276, %280 : tensor<8x8x16xf32>
    %282 = stablehlo.add %271, %281 : tensor<8x8x16xf32>
    %283 = stablehlo.multiply %279, %34 : tensor<8x8x1xf32>
    %cst_62 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %284 = stablehlo.broadcast_in_dim %cst_62, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %285 = stablehlo.divide %283, %284 : tensor<8x8x1xf32>
    %cst_63 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %286 = stablehlo.reduce(%285 init: %cst_63) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %287 = stablehlo.broadcast_in_dim %286, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %288 = stablehlo.multiply %7, %287 : tensor<8x8x16xf32>
    %289 = stablehlo.add %282, %288 : tensor<8x8x16xf32>
    %290 = stablehlo.multiply %287, %7 : tensor<8x8x16xf32>
    %291 = stablehlo.add %289, %290 : tensor<8x8x16xf32>
    %292 = sdy.sharding_constraint %251 <@mesh, [{"data"}, {}, {"model"}, {}]> : tensor<8x8x4x4xf32>
    %293 = stablehlo.reshape %292 : (tensor<8x8x4x4xf32>) -> tensor<8x8x16xf32>
    %294 = stablehlo.dot_general %293, %20, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<8x8x16xf32>) -> tensor<16x16xf32>
    %295 = stablehlo.transpose %294, dims = [1, 0] : (tensor<16x16xf32>) -> tensor<16x16xf32>
    %296 = stablehlo.dot_general %293, %arg1, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x8x16xf32>, tensor<16x16xf32>) -> tensor<8x8x16xf32>
    %297 = stablehlo.multiply %7, %296 : tensor<8x8x16xf32>
    %cst_64 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %298 = stablehlo.reduce(%297 init: %cst_64) applies stablehlo.add across dimensions = [2] : (tensor<8x8x16xf32>, tensor<f32>) -> tensor<8x8xf32>
    %299 = stablehlo.reshape %298 : (tensor<8x8xf32>) -> tensor<8x8x1xf32>
    %300 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2] : (tensor<8x8x1xf32>) -> tensor<8x8x16xf32>
    %301 = stablehlo.multiply %296, %300 : tensor<8x8x16xf32>
    %302 = stablehlo.add %291, %301 : tensor<8x8x16xf32>
    %303 = stablehlo.multiply %299, %18 : tensor<8x8x1xf32>
    %cst_65 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %304 = stablehlo.broadcast_in_dim %cst_65, dims = [] : (tensor<f32>) -> tensor<8x8x1xf32>
    %305 = stablehlo.divide %303, %304 : tensor<8x8x1xf32>
    %cst_66 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %306 = stablehlo.reduce(%305 init: %cst_66) applies stablehlo.add across dimensions = [2] : (tensor<8x8x1xf32>, tensor<f32>) -> tensor<8x8xf32>
    %307 = stablehlo.broadcast_in_dim %306, dims = [0, 1] : (tensor<8x8xf32>) -> tensor<8x8x16xf32>
    %308 = stablehlo.multiply %7, %307 : tensor<8x8x16xf32>
    %309 = stablehlo.add %302, %308 : tensor<8x8x16xf32>
    %310 = stablehlo.multiply %307, %7 : tensor<8x8x16xf32>
    %311 = stablehlo.add %309, %310 : tensor<8x8x16xf32>
    %312 = sdy.sharding_constraint %311 <@mesh, [{"data"}, {}, {}]> : tensor<8x8x16xf32>
    %cst_67 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %313 = stablehlo.broadcast_in_dim %cst_67, dims = [] : (tensor<f32>) -> tensor<32x16xf32>
    %314 = "stablehlo.scatter"(%313, %5, %312) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %340 = stablehlo.add %arg10, %arg11 : tensor<f32>
      stablehlo.return %340 : tensor<f32>
    }) : (tensor<32x16xf32>, tensor<8x8x1xi32>, tensor<8x8x16xf32>) -> tensor<32x16xf32>
    %315 = stablehlo.add %168, %314 : tensor<32x16xf32>
    %cst_68 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %316 = stablehlo.broadcast_in_dim %cst_68, dims = [] : (tensor<f32>) -> tensor<32x16xf32>
    %317 = stablehlo.multiply %316, %315 : tensor<32x16xf32>
    %318 = stablehlo.subtract %arg0, %317 : tensor<32x16xf32>
    %cst_69 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %319 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %320 = stablehlo.multiply %319, %295 : tensor<16x16xf32>
    %321 = stablehlo.subtract %arg1, %320 : tensor<16x16xf32>
    %cst_70 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %322 = stablehlo.broadcast_in_dim %cst_70, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %323 = stablehlo.multiply %322, %275 : tensor<16x16xf32>
    %324 = stablehlo.subtract %arg2, %323 : tensor<16x16xf32>
    %cst_71 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %325 = stablehlo.broadcast_in_dim %cst_71, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %326 = stablehlo.multiply %325, %255 : tensor<16x16xf32>
    %327 = stablehlo.subtract %arg3, %326 : tensor<16x16xf32>
    %cst_72 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %328 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<16x16xf32>
    %329 = stablehlo.multiply %328, %226 : tensor<16x16xf32>
    %330 = stablehlo.subtract %arg4, %329 : tensor<16x16xf32>
    %cst_73 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %331 = stablehlo.broadcast_in_dim %cst_73, dims = [] : (tensor<f32>) -> tensor<16xf32>
    %332 = stablehlo.multiply %331, %209 : tensor<16xf32>
    %333 = stablehlo.subtract %arg5, %332 : tensor<16xf32>
    %cst_74 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %334 = stablehlo.broadcast_in_dim %cst_74, dims = [] : (tensor<f32>) -> tensor<16x64xf32>
    %335 = stablehlo.multiply %334, %202 : tensor<16x64xf32>
    %336 = stablehlo.subtract %arg6, %335 : tensor<16x64xf32>
    %cst_75 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %337 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<64x16xf32>
    %338 = stablehlo.multiply %337, %184 : tensor<64x16xf32>
    %339 = stablehlo.subtract %arg7, %338 : tensor<64x16xf32>
    return %318, %321, %324, %327, %330, %333, %336, %339, %158 : tensor<32x16xf32>, tensor<16x16xf32>, tensor<16x16xf32>, tensor<16x16xf32>, tensor<16x16xf32>, tensor<16xf32>, tensor<16x64xf32>, tensor<64x16xf32>, tensor<f32>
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
