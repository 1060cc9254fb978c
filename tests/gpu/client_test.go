//go:build gpu

package gpu

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
)

// Each client takes most of the GPU, so one that was not freed would starve the next.
func TestClosingWithWorkInFlightFreesTheGPU(t *testing.T) {
	for range 4 {
		c := must(client.Open(t.Context()))
		d := c.AddressableDevices()[0]
		elements := int(must(d.MemoryStats()).BytesLimit / 2 / 4)
		x := must(client.FromSlice(d, []float32{1}))
		large := must(must(c.Compile(t.Context(), fill(elements))).Execute(t.Context(), x))[0]
		require.NoError(t, large.Await(t.Context()))
		exe := must(c.Compile(t.Context(), fill(1<<28)))
		for range 10 {
			must(exe.Execute(t.Context(), x))
		}
		require.NoError(t, c.Shutdown(t.Context()))
	}
}

func TestGoKeepsItsSignals(t *testing.T) {
	c, _ := open(t, cuda.Options{})
	requireDoubles(t, must(c.Compile(t.Context(), []byte(double))))
	var p *int
	require.Panics(t, func() { *p = 1 })
}

func TestProfileHasTheGPUsKernels(t *testing.T) {
	c, _ := open(t, cuda.Options{})
	exe := must(c.Compile(t.Context(), []byte(double)))
	profiler := must(c.StartProfiler())
	requireDoubles(t, exe)
	require.Contains(t, string(must(profiler.Stop()).XSpace), "/device:GPU:0")
}

func TestAProgramCompiledAheadOfTimeRuns(t *testing.T) {
	c, d := open(t, cuda.Options{})
	require.Regexp(t, "H[12]00", d.Kind(), "the target describes no other GPU")
	options := must(cuda.Topology{Target: string(must(os.ReadFile("../cuda/testdata/h100.txtpb"))), GPUs: 1}.Values())
	topology := must(client.OpenTopology(t.Context(), "", client.WithPluginOptions(options...)))
	defer topology.Close()
	serialized := must(must(topology.Compile(t.Context(), []byte(double))).Serialize())
	requireDoubles(t, must(c.Load(t.Context(), serialized)))
}
