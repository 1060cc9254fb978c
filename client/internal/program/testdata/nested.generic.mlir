#loc1 = loc("a")
#loc2 = loc("b")
#loc5 = loc("shard_map")
#loc6 = loc("psum_invariant")
#loc9 = loc("shard_map:"(#loc5))
#loc10 = loc("psum_invariant:"(#loc6))
"builtin.module"() <{sym_name = "jit_nested"}> ({
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> {stablehlo.mesh = {axes = [{name = "x", size = 2 : i64}, {name = "y", size = 2 : i64}]}} : () -> () loc(#loc)
  "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}], function_type = (tensor<8x4xf32>, tensor<8x4xf32>) -> (tensor<8x2xf32>, tensor<8x4xf32>), res_attrs = [{jax.result_info = "result[0]", sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, {jax.result_info = "result[1]"}], sym_name = "main", sym_visibility = "public"}> ({
  ^bb0(%arg0: tensor<8x4xf32> loc("a"), %arg1: tensor<8x4xf32> loc("b")):
    %0 = "stablehlo.multiply"(%arg0, %arg1) : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32> loc(#loc3)
    %1 = "sdy.manual_computation"(%0) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x", ?}, {?}]>]>, manual_axes = #sdy<manual_axes{"x"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"x", ?}, {?}]>]>}> ({
    ^bb0(%arg2: tensor<4x4xf32> loc("shard_map:"(#loc5))):
      %2 = "sdy.manual_computation"(%arg2) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{?}, {"y", ?}]>]>, manual_axes = #sdy<manual_axes{"y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{?}, {?}]>]>}> ({
      ^bb0(%arg3: tensor<4x2xf32> loc("shard_map:"(#loc5))):
        %8 = "stablehlo.all_reduce"(%arg3) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
        ^bb0(%arg4: tensor<f32> loc("psum_invariant:"(#loc6)), %arg5: tensor<f32> loc("psum_invariant:"(#loc6))):
          %9 = "stablehlo.add"(%arg4, %arg5) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc(#loc7)
          "stablehlo.return"(%9) : (tensor<f32>) -> () loc(#loc6)
        }) : (tensor<4x2xf32>) -> tensor<4x2xf32> loc(#loc6)
        "sdy.return"(%8) : (tensor<4x2xf32>) -> () loc(#loc9)
      }) : (tensor<4x4xf32>) -> tensor<4x2xf32> loc(#loc5)
      %3 = "stablehlo.constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc(#loc9)
      %4 = "stablehlo.broadcast_in_dim"(%3) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<4x2xf32> loc(#loc7)
      %5 = "sdy.sharding_constraint"(%4) <{sharding = #sdy.sharding<@mesh, [{?}, {?}]>}> : (tensor<4x2xf32>) -> tensor<4x2xf32> loc(#loc7)
      %6 = "stablehlo.add"(%2, %5) : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x2xf32> loc(#loc7)
      %7 = "sdy.sharding_constraint"(%6) <{sharding = #sdy.sharding<@mesh, [{?}, {?}]>}> : (tensor<4x2xf32>) -> tensor<4x2xf32> loc(#loc7)
      "sdy.return"(%7) : (tensor<4x2xf32>) -> () loc(#loc9)
    }) : (tensor<8x4xf32>) -> tensor<8x2xf32> loc(#loc4)
    "func.return"(%1, %arg1) : (tensor<8x2xf32>, tensor<8x4xf32>) -> () loc(#loc8)
  }) : () -> () loc(#loc)
}) {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} : () -> () loc(#loc)
#loc = loc(unknown)
#loc3 = loc("jit(nested)/mul")
#loc4 = loc("jit(nested)/shard_map")
#loc7 = loc("add")
#loc8 = loc("jit(nested)")
