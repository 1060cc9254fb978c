package client_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
)

func TestAnalysis(t *testing.T) {
	const n, matrixBytes = 64, 64 * 64 * 4
	c := open(t, 1)
	compiled := compile(t, c, over(`func.func @main(%x: $T, %y: $T) -> $T {
	  %unused = stablehlo.cosine %x : $T
	  %p = stablehlo.dot %x, %y : ($T, $T) -> $T
	  %q = stablehlo.dot %p, %y : ($T, $T) -> $T
	  %r = stablehlo.tanh %q : $T
	  return %r : $T
	}`, f32(n, n)))
	loaded := ok(c.Load(t.Context(), ok(compiled.Serialize())(t)))(t)
	for name, exe := range map[string]*client.Executable{"compiled": compiled, "loaded": loaded} {
		t.Run(name, func(t *testing.T) {
			cost := ok(exe.Cost())(t)
			require.EqualValues(t, 2*2*n*n*n, cost.Flops)
			require.EqualValues(t, n*n, cost.Transcendentals)
			require.GreaterOrEqual(t, cost.BytesAccessed, 8.0*matrixBytes)

			code, format, err := exe.OptimizedProgram()
			require.NoError(t, err)
			require.Equal(t, "hlo_with_config", format)
			require.Contains(t, string(code), "tanh")
			require.NotContains(t, string(code), "cosine")

			use := ok(exe.MemoryStats())(t).Device
			require.EqualValues(t, 2*matrixBytes, use.Arguments)
			require.EqualValues(t, matrixBytes, use.Results)
			require.Zero(t, use.Aliased)
			require.GreaterOrEqual(t, use.Temporaries, int64(matrixBytes))
			require.Equal(t, 3*matrixBytes+use.Temporaries+use.Code, use.Total())
		})
	}
}

func TestAnalysisCountsDonation(t *testing.T) {
	exe := compile(t, open(t, 1), over(`func.func @main(%x: $T {tf.aliasing_output = 0 : i32}) -> $T {
	  %r = stablehlo.add %x, %x : $T
	  return %r : $T
	}`, f32(256)))
	use := ok(exe.MemoryStats())(t).Device
	require.EqualValues(t, 1024, use.Aliased)
	require.Equal(t, 1024+use.Code, use.Total())
}
