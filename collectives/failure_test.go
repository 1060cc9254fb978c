package collectives_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
)

// failing is the format of a program whose kernel makes an s32 vector of some length. The loop keeps it off the caller's thread.
const failing = `func.func @main() -> tensor<%[1]dxi32> {
  %%x = stablehlo.constant dense<0> : tensor<%[1]dxi32>
  %%yes = stablehlo.constant dense<true> : tensor<i1>
  %%r:2 = stablehlo.while(%%v = %%x, %%more = %%yes) : tensor<%[1]dxi32>, tensor<i1> cond {
    stablehlo.return %%more : tensor<i1>
  } do {
    %%next:2 = stablehlo.custom_call @fail(%%v) {api_version = 4 : i32, backend_config = {}} : (tensor<%[1]dxi32>) -> (tensor<%[1]dxi32>, tensor<i1>)
    stablehlo.return %%next#0, %%next#1 : tensor<%[1]dxi32>, tensor<i1>
  }
  return %%r#0 : tensor<%[1]dxi32>
}`

// The plugin runs a small collective on one thread and a large one on several, at once or when its operands are ready.
func TestAFailedOperandFailsEveryRank(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), open(t, 4, client.WithCPUAsync(true))
	g := group(t, c, 0, 1, 2)
	var gate sync.Mutex
	kernel, err := c.RegisterKernel("fail", func(*client.KernelCall) error {
		gate.Lock()
		defer gate.Unlock()
		return errors.New("no operand")
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, kernel.Close()) })

	for _, length := range []int{1, 1 << 18} {
		// On a device outside the group, so that the group's own are idle.
		exe, err := c.Compile(ctx, fmt.Appendf(nil, failing, length), client.WithDevice(c.RuntimeDevices()[3]))
		require.NoError(t, err)
		for _, pending := range []bool{true, false} {
			if pending {
				gate.Lock()
			}
			made, err := exe.Execute(ctx)
			require.NoError(t, err)
			bad, err := made[0].CopyToDevice(g.Ranks()[1].Device())
			require.NoError(t, err)
			if !pending {
				require.Error(t, bad.Await(ctx))
			}
			x, results := operands(t, g, length), make([][]*client.Buffer, g.Size())
			x[1][0] = bad
			launched := each(g.Ranks(), func(r *collectives.Rank) (err error) {
				results[r.Index()], err = r.AllReduce(ctx, collectives.Sum, x[r.Index()]...)
				return err
			})
			if pending {
				gate.Unlock()
			}
			for i, y := range results {
				assert.ErrorContains(t, finish(ctx, y, launched[i]), "no operand", "length %d, pending %t", length, pending)
			}
			requireUsable(t, g, collectives.DefaultKey)
		}
	}
}
