package gomlx

import (
	"testing"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/stretchr/testify/require"
)

func share(b compute.Backend, device compute.DeviceNum, shape shapes.Shape) compute.Buffer {
	shared, _, err := b.NewSharedBuffer(device, shape)
	return must(shared, err)
}

func TestSharedMemoryIsReusedOnCPU(t *testing.T) {
	b := open(t, "cpu_devices=2")
	e := compile(t, b, negate, f32(2))
	old := share(b, 0, f32(2))
	place := address(old)
	copy(must(old.Data()).([]float32), []float32{1, 2})
	first := must(e.Execute([]compute.Buffer{old}, nil, 0))[0]
	require.NoError(t, old.Finalize())
	require.NoError(t, old.Finalize())

	for _, unlike := range []compute.Buffer{share(b, 1, f32(2)), share(b, 0, f32(1, 2)), share(b, 0, shapes.Make(dtypes.Int32, 2))} {
		require.NotEqual(t, place, address(unlike))
	}
	heir := share(b, 0, f32(2))
	require.Equal(t, place, address(heir))
	require.NotEqual(t, place, address(share(b, 0, f32(2))), "finalizing twice gives it back once")
	copy(must(heir.Data()).([]float32), []float32{3, 4})

	// The old buffer can neither reach nor take what is now another's.
	for _, err := range []error{
		errorOf(old.Data()), old.ToFlatData(make([]float32, 2)), errorOf(old.CopyToDevice(1)),
		errorOf(e.Execute([]compute.Buffer{old}, []bool{true}, 0)),
	} {
		require.ErrorIs(t, err, errFinalized)
	}
	require.Equal(t, []float32{-3, -4}, must(must(e.Execute([]compute.Buffer{heir}, []bool{true}, 0))[0].Data()))
	require.Equal(t, []float32{-1, -2}, must(first.Data()))

	// What was donated is not handed out again, and GoMLX clears what is.
	next := share(b, 0, f32(2))
	copy(must(next.Data()).([]float32), []float32{5, 6})
	require.Equal(t, []float32{-5, -6}, must(must(e.Execute([]compute.Buffer{next}, nil, 0))[0].Data()))
	require.NoError(t, next.Finalize())
	require.Equal(t, []float32{0, 0}, must(tensors.FromShapeForBackend(b, 0, f32(2))).Value())
}

func TestMemoryThatARunReadsIsNotReusedOnCPU(t *testing.T) {
	b := open(t, "")
	x := share(b, 0, f32(2))
	memory := must(x.Data()).([]float32)
	run := arguments{inputs: []compute.Buffer{x}}
	require.NoError(t, run.collect(compile(t, b, negate, f32(2)).(*executable), []compute.DeviceNum{0}))
	defer run.release()
	require.NoError(t, x.Finalize())
	require.NotSame(t, &memory[0], &must(share(b, 0, f32(2)).Data()).([]float32)[0])
}

func TestSparesAreBoundedOnCPU(t *testing.T) {
	b := open(t, "")
	s := &b.(*backend).spares
	for size := range 2 * spareCount {
		require.NoError(t, share(b, 0, f32(size)).Finalize())
	}
	require.Len(t, s.kept, spareCount)
	for _, size := range []int{spareBytes/8 + 1, spareBytes / 8, spareBytes/4 + 1} {
		require.NoError(t, share(b, 0, f32(size)).Finalize())
	}
	require.Len(t, s.kept, 1)
	require.Equal(t, spareBytes/2, s.bytes)
	b.Finalize()
	require.Empty(t, s.kept)
}
