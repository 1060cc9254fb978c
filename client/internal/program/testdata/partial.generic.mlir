#loc = loc(unknown)
#loc1 = loc("a")
#loc2 = loc("b")
#loc5 = loc("shard_map")
#loc6 = loc("psum_invariant")
#loc14 = loc("shard_map:"(#loc5))
#loc15 = loc("psum_invariant:"(#loc6))
"builtin.module"() <{sym_name = "jit_partial"}> ({
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> {stablehlo.mesh = {axes = [{name = "x", size = 2 : i64}, {name = "y", size = 2 : i64}]}} : () -> () loc(#loc)
  "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}], function_type = (tensor<8x4xf32>, tensor<8x4xf32>) -> (tensor<4x4xf32>, tensor<8x4xf32>), res_attrs = [{jax.result_info = "result[0]", sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, {jax.result_info = "result[1]"}], sym_name = "main", sym_visibility = "public"}> ({
  ^bb0(%arg1: tensor<8x4xf32> loc("a"), %arg2: tensor<8x4xf32> loc("b")):
    %6 = "stablehlo.add"(%arg1, %arg2) : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32> loc(#loc3)
    %7 = "sdy.manual_computation"(%6) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x", ?}, {?}]>]>, manual_axes = #sdy<manual_axes{"x"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{?}, {?}]>]>}> ({
    ^bb0(%arg3: tensor<4x4xf32> loc("shard_map:"(#loc5))):
      %9 = "stablehlo.all_reduce"(%arg3) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%arg4: tensor<f32> loc("psum_invariant:"(#loc6)), %arg5: tensor<f32> loc("psum_invariant:"(#loc6))):
        %11 = "stablehlo.add"(%arg4, %arg5) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc(#loc7)
        %12 = "sdy.sharding_constraint"(%11) <{sharding = #sdy.sharding<@mesh, []>}> : (tensor<f32>) -> tensor<f32> loc(#loc7)
        "stablehlo.return"(%12) : (tensor<f32>) -> () loc(#loc6)
      }) : (tensor<4x4xf32>) -> tensor<4x4xf32> loc(#loc6)
      %10 = "func.call"(%9) <{callee = @pinned}> : (tensor<4x4xf32>) -> tensor<4x4xf32> loc(#loc8)
      "sdy.return"(%10) : (tensor<4x4xf32>) -> () loc(#loc14)
    }) : (tensor<8x4xf32>) -> tensor<4x4xf32> loc(#loc4)
    %8 = "stablehlo.subtract"(%arg1, %arg2) : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32> loc(#loc9)
    "func.return"(%7, %8) : (tensor<4x4xf32>, tensor<8x4xf32>) -> () loc(#loc10)
  }) : () -> () loc(#loc)
  "func.func"() <{arg_attrs = [{}], function_type = (tensor<4x4xf32>) -> tensor<4x4xf32>, res_attrs = [{}], sym_name = "pinned", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<4x4xf32> loc(unknown)):
    %0 = "stablehlo.constant"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc(#loc)
    %1 = "stablehlo.broadcast_in_dim"(%0) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<4x4xf32> loc(#loc12)
    %2 = "sdy.sharding_constraint"(%1) <{sharding = #sdy.sharding<@mesh, [{?}, {?}]>}> : (tensor<4x4xf32>) -> tensor<4x4xf32> loc(#loc12)
    %3 = "stablehlo.multiply"(%arg0, %2) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32> loc(#loc12)
    %4 = "sdy.sharding_constraint"(%3) <{sharding = #sdy.sharding<@mesh, [{?}, {?}]>}> : (tensor<4x4xf32>) -> tensor<4x4xf32> loc(#loc12)
    %5 = "sdy.sharding_constraint"(%4) <{sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}> : (tensor<4x4xf32>) -> tensor<4x4xf32> loc(#loc13)
    "func.return"(%5) : (tensor<4x4xf32>) -> () loc(#loc)
  }) : () -> () loc(#loc16)
}) {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} : () -> () loc(#loc)
#loc3 = loc("jit(partial)/add")
#loc4 = loc("jit(partial)/shard_map")
#loc7 = loc("add")
#loc8 = loc("jit(pinned)")
#loc9 = loc("jit(partial)/sub")
#loc10 = loc("jit(partial)")
#loc11 = loc("jit")
#loc12 = loc("mul")
#loc13 = loc("sharding_constraint")
#loc16 = loc("jit:"(#loc11))
