#loc = loc(unknown)
#loc1 = loc("a")
#loc2 = loc("b")
#loc5 = loc("while")
#loc11 = loc("shard_map")
#loc12 = loc("psum_invariant")
#loc16 = loc("while:"(#loc5))
#loc18 = loc("shard_map:"(#loc11))
#loc19 = loc("psum_invariant:"(#loc12))
"builtin.module"() <{sym_name = "jit_loop"}> ({
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> {stablehlo.mesh = {axes = [{name = "x", size = 2 : i64}, {name = "y", size = 2 : i64}]}} : () -> () loc(#loc)
  "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}], function_type = (tensor<8x4xf32>, tensor<8x4xf32>) -> (tensor<8x4xf32>, tensor<8x4xf32>), res_attrs = [{jax.result_info = "result[0]", sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, {jax.result_info = "result[1]"}], sym_name = "main", sym_visibility = "public"}> ({
  ^bb0(%arg5: tensor<8x4xf32> loc("a"), %arg6: tensor<8x4xf32> loc("b")):
    %6 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32> loc(#loc3)
    %7:3 = "stablehlo.while"(%arg6, %6, %arg5) ({
    ^bb0(%arg10: tensor<8x4xf32> loc("while:"(#loc5)), %arg11: tensor<i32> loc("while:"(#loc5)), %arg12: tensor<8x4xf32> loc("while:"(#loc5))):
      %11 = "stablehlo.constant"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc(#loc4)
      %12 = "stablehlo.compare"(%arg11, %11) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1> loc(#loc6)
      "stablehlo.return"(%12) : (tensor<i1>) -> () loc(#loc4)
    }, {
    ^bb0(%arg7: tensor<8x4xf32> loc("while:"(#loc5)), %arg8: tensor<i32> loc("while:"(#loc5)), %arg9: tensor<8x4xf32> loc("while:"(#loc5))):
      %8 = "func.call"(%arg7, %arg9) <{callee = @closed_call}> : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32> loc(#loc7)
      %9 = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc(#loc4)
      %10 = "stablehlo.add"(%arg8, %9) : (tensor<i32>, tensor<i32>) -> tensor<i32> loc(#loc8)
      "stablehlo.return"(%arg7, %10, %8) : (tensor<8x4xf32>, tensor<i32>, tensor<8x4xf32>) -> () loc(#loc4)
    }) : (tensor<8x4xf32>, tensor<i32>, tensor<8x4xf32>) -> (tensor<8x4xf32>, tensor<i32>, tensor<8x4xf32>) loc(#loc4)
    "func.return"(%7#2, %arg5) : (tensor<8x4xf32>, tensor<8x4xf32>) -> () loc(#loc9)
  }) : () -> () loc(#loc)
  "func.func"() <{function_type = (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32>, res_attrs = [{}], sym_name = "closed_call", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<8x4xf32> loc(unknown), %arg1: tensor<8x4xf32> loc(unknown)):
    %0 = "sdy.manual_computation"(%arg1) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {"y"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {"y"}]>]>}> ({
    ^bb0(%arg2: tensor<4x2xf32> loc("shard_map:"(#loc11))):
      %3 = "stablehlo.all_reduce"(%arg2) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%arg3: tensor<f32> loc("psum_invariant:"(#loc12)), %arg4: tensor<f32> loc("psum_invariant:"(#loc12))):
        %5 = "stablehlo.add"(%arg3, %arg4) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc(#loc13)
        "stablehlo.return"(%5) : (tensor<f32>) -> () loc(#loc12)
      }) : (tensor<4x2xf32>) -> tensor<4x2xf32> loc(#loc12)
      %4 = "stablehlo.add"(%arg2, %3) : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x2xf32> loc(#loc13)
      "sdy.return"(%4) : (tensor<4x2xf32>) -> () loc(#loc18)
    }) : (tensor<8x4xf32>) -> tensor<8x4xf32> loc(#loc11)
    %1 = "stablehlo.subtract"(%0, %arg0) : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32> loc(#loc14)
    %2 = "sdy.sharding_constraint"(%1) <{sharding = #sdy.sharding<@mesh, [{"y"}, {"x"}]>}> : (tensor<8x4xf32>) -> tensor<8x4xf32> loc(#loc15)
    "func.return"(%2) : (tensor<8x4xf32>) -> () loc(#loc)
  }) : () -> () loc(#loc17)
}) {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} : () -> () loc(#loc)
#loc3 = loc("jit(loop)/scan")
#loc4 = loc("jit(loop)/while")
#loc6 = loc("jit(loop)/while/cond/lt")
#loc7 = loc("jit(loop)/while/body/closed_call")
#loc8 = loc("jit(loop)/while/body/add")
#loc9 = loc("jit(loop)")
#loc10 = loc("while/body/closed_call")
#loc13 = loc("add")
#loc14 = loc("sub")
#loc15 = loc("sharding_constraint")
#loc17 = loc("closed_call:"(#loc10))
