//go:build gpu

package gpu

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
)

func pinnedHost(d *client.Device) client.Memory {
	memories := must(d.Memories())
	return memories[slices.IndexFunc(memories, func(m client.Memory) bool { return m.Kind() == "pinned_host" })]
}

func TestParkingInHostMemory(t *testing.T) {
	c, d := open(t, cuda.Options{})
	parked := must(vector(d).CopyToMemory(pinnedHost(d)))
	require.Equal(t, "pinned_host", must(parked.Memory()).Kind())
	require.Equal(t, []float32{1, 2, 3, 4}, must(client.ToSlice[float32](t.Context(), parked)))

	exe := must(c.Compile(t.Context(), []byte(double)))
	for _, back := range []*client.Buffer{must(parked.CopyToMemory(must(d.DefaultMemory()))), must(parked.CopyToDevice(d))} {
		require.Equal(t, []float32{2, 4, 6, 8}, must(client.ToSlice[float32](t.Context(), must(exe.Execute(t.Context(), back))[0])))
	}
	_, err := exe.Execute(t.Context(), parked)
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
	t.Log(err)
}

func TestProgramsThatUseHostMemory(t *testing.T) {
	c, d := open(t, cuda.Options{})
	const inHost = `{mhlo.memory_kind = "pinned_host"}`
	place := func(kind string) string {
		return `stablehlo.custom_call @annotate_device_placement(%a) {has_side_effect = true, mhlo.frontend_attributes = {_xla_buffer_placement = "` +
			kind + `"}} : (tensor<4xf32>) -> tensor<4xf32>`
	}
	out := must(c.Compile(t.Context(), []byte(`func.func @main(%x: tensor<4xf32> {mhlo.memory_kind = "device"}) -> (tensor<4xf32> `+inHost+`) {
	  %a = stablehlo.add %x, %x : tensor<4xf32>
	  %r = `+place("pinned_host")+`
	  return %r : tensor<4xf32>
	}`)))
	in := must(c.Compile(t.Context(), []byte(`func.func @main(%a: tensor<4xf32> `+inHost+`) -> (tensor<4xf32> {mhlo.memory_kind = "device"}) {
	  %x = `+place("device")+`
	  %r = stablehlo.add %x, %x : tensor<4xf32>
	  return %r : tensor<4xf32>
	}`)))
	parked := must(out.Execute(t.Context(), vector(d)))[0]
	require.Equal(t, "pinned_host", must(parked.Memory()).Kind())
	require.Equal(t, []float32{4, 8, 12, 16}, must(client.ToSlice[float32](t.Context(), must(in.Execute(t.Context(), parked))[0])))
	_, err := in.Execute(t.Context(), vector(d))
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
}

func TestAColumnMajorResultIsReadRowMajor(t *testing.T) {
	c, d := open(t, cuda.Options{})
	const program = `func.func @main(%x: tensor<2x3xf32>) -> (tensor<2x3xf32> LAYOUT) {
	  %r = stablehlo.add %x, %x : tensor<2x3xf32>
	  return %r : tensor<2x3xf32>
	}`
	exe := must(c.Compile(t.Context(), []byte(strings.Replace(program, "LAYOUT", `{mhlo.layout_mode = "{0,1}"}`, 1))))
	y := must(exe.Execute(t.Context(), must(client.FromSlice(d, []float32{1, 2, 3, 4, 5, 6}, 2, 3))))[0]
	require.Equal(t, []int{0, 1}, must(y.Layout()).MinorToMajor)
	require.Equal(t, []float32{2, 4, 6, 8, 10, 12}, must(client.ToSlice[float32](t.Context(), y)))

	// As an argument that should be row-major, it must not be taken for its transpose.
	results, err := exe.Execute(t.Context(), y)
	if err == nil {
		require.Equal(t, []float32{4, 8, 12, 16, 20, 24}, must(client.ToSlice[float32](t.Context(), results[0])))
	}
	t.Log(err)
}

func fill(elements int) []byte {
	return fmt.Appendf(nil, `func.func @main(%%x: tensor<f32>) -> tensor<%dxf32> {
	  %%r = stablehlo.broadcast_in_dim %%x, dims = [] : (tensor<f32>) -> tensor<%[1]dxf32>
	  return %%r : tensor<%[1]dxf32>
	}`, elements)
}

// With four fifths of the device in use, only a collection makes room for more.
func TestDroppedBuffersDoNotFillTheDevice(t *testing.T) {
	const blockBytes = 32 << 20
	block := make([]float32, blockBytes/4)
	for _, how := range []string{"upload", "execute"} {
		t.Run(how, func(t *testing.T) {
			c, d := open(t, cuda.Options{MemoryFraction: 0.02})
			exe, x := must(c.Compile(t.Context(), fill(len(block)))), must(client.FromSlice(d, []float32{1}))
			blocks := int(must(d.MemoryStats()).BytesLimit / blockBytes)
			var kept []*client.Buffer
			for i := range 2 * blocks {
				var b *client.Buffer
				if how == "upload" {
					b = must(client.FromSlice(d, block, len(block)))
				} else {
					b = must(exe.Execute(t.Context(), x))[0]
				}
				require.NoError(t, b.Await(t.Context()), "block %d", i)
				if i < blocks*4/5 {
					kept = append(kept, b)
				}
			}
			require.GreaterOrEqual(t, must(d.MemoryStats()).BytesInUse, int64(len(kept))*blockBytes)
			require.NoError(t, client.CloseAll(kept...))
		})
	}
}

func TestTooLargeAResultIsAnError(t *testing.T) {
	c, d := open(t, cuda.Options{MemoryFraction: 0.02})
	exe := must(c.Compile(t.Context(), fill(int(must(d.MemoryStats()).BytesLimit/3))))
	results, err := exe.Execute(t.Context(), must(client.FromSlice(d, []float32{1})))
	if err == nil {
		err = results[0].Await(t.Context())
	}
	require.ErrorIs(t, err, pjrtc.ResourceExhausted)
	requireDoubles(t, must(c.Compile(t.Context(), []byte(double))))
}
