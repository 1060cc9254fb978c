package client_test

import (
	"bytes"
	"context"
	"io"
	"runtime"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func TestFromReader(t *testing.T) {
	_, d := ends(t)
	for _, shape := range []dtype.Shape{f32(), f32(0), f32(2, 3), f32(1 << 20), f32(5, 1<<20+1)} {
		want := ramp(shape.Len() + 1)
		r := bytes.NewReader(dtype.AsBytes(want))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		b := ok(client.FromReader(t.Context(), d, shape, iotest.HalfReader(r)))(t)
		runtime.ReadMemStats(&after)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(9<<20))
		require.Equal(t, 4, r.Len(), "what follows the array stays unread")
		require.Equal(t, ok(d.DefaultMemory())(t), ok(b.Memory())(t))
		require.True(t, slices.Equal(want[:shape.Len()], read(t, b)), shape)
	}
}

// A hookReader calls a function, and is empty.
type hookReader func()

func (h hookReader) Read([]byte) (int, error) {
	h()
	return 0, io.EOF
}

func TestFromReaderFailures(t *testing.T) {
	c := open(t, 1)
	d, half := c.AddressableDevices()[0], make([]byte, 6<<20)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	upload := func(rest ...io.Reader) error {
		_, err := client.FromReader(ctx, d, f32(3<<20), io.MultiReader(bytes.NewReader(half), io.MultiReader(rest...)))
		return err
	}
	_, err := client.FromReader(ctx, d, dtype.Shape{DType: dtype.S4, Dims: []int{4}}, bytes.NewReader(half))
	require.ErrorIs(t, err, client.ErrUnsupported)
	_, err = client.FromReader(ctx, d, f32(1<<45), bytes.NewReader(half))
	require.ErrorIs(t, err, pjrtc.ResourceExhausted)
	require.ErrorIs(t, upload(), io.ErrUnexpectedEOF)
	require.ErrorIs(t, upload(iotest.ErrReader(io.ErrClosedPipe)), io.ErrClosedPipe)
	require.Panics(t, func() { _ = upload(hookReader(func() { panic("in the reader") })) })
	require.ErrorIs(t, upload(hookReader(cancel), bytes.NewReader(half)), context.Canceled)

	ended := ctx
	ctx = t.Context()
	require.ErrorIs(t, upload(hookReader(func() { _ = c.Shutdown(ended) }), bytes.NewReader(half)), client.ErrClosed)
	require.NoError(t, c.Shutdown(ctx))
}
