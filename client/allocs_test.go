//go:build !race && !forcegc

package client_test

import (
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
)

// The race detector and forced collections both empty the pools that this relies on.
func TestExecuteAllocations(t *testing.T) {
	for _, size := range [][2]int{{1, 4}, {40, 4}, {300, 4}, {1, 4096}, {300, 4096}} {
		c := openCPU(t, 1)
		exe := compile(t, c, fan(size[0], size[0], f32(size[1]).MLIR()))
		args := make([]*client.Buffer, size[0])
		for i := range args {
			args[i] = ok(client.FromSlice(c.AddressableDevices()[0], ramp(size[1]), size[1]))(t)
		}
		ctx := t.Context()
		allocations := testing.AllocsPerRun(200, func() {
			outs, err := exe.Execute(ctx, args...)
			if err != nil || client.CloseAll(outs...) != nil {
				t.Fatal(err)
			}
		})
		require.LessOrEqual(t, allocations, 4.0, "%d results of %d elements", size[0], size[1])
	}
}

// Closed buffers that outlived a collection would raise the heap's goal at every cycle.
func TestAllocationsOfClosedBuffersEndWithOneCollection(t *testing.T) {
	step := stepper(t, 1, 1, 4)
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	before := live()
	for range 50_000 {
		step()
	}
	require.Less(t, live()-before, int64(500_000))
}
