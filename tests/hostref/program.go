package hostref

import "fmt"

// Reducer returns a program such as a user might bring. It combines an s32 vector
// over all replicas, with a StableHLO operation such as "add".
func Reducer(combine string, length int) []byte {
	return fmt.Appendf(nil, `module @%[1]s {
  func.func @main(%%x: tensor<%[2]dxi32>) -> tensor<%[2]dxi32> {
    %%0 = "stablehlo.all_reduce"(%%x) ({
      ^bb0(%%a: tensor<i32>, %%b: tensor<i32>):
        %%c = stablehlo.%[1]s %%a, %%b : tensor<i32>
        stablehlo.return %%c : tensor<i32>
    }) {replica_groups = dense<> : tensor<0x0xi64>} : (tensor<%[2]dxi32>) -> tensor<%[2]dxi32>
    return %%0 : tensor<%[2]dxi32>
  }
}`, combine, length)
}
