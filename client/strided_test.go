package client_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func TestStridedMatchesIndexing(t *testing.T) {
	d := open(t, 1).AddressableDevices()[0]
	types := []dtype.DType{dtype.U4, dtype.U8, dtype.BF16, dtype.F32, dtype.F64, dtype.C128}
	rapid.Check(t, func(r *rapid.T) {
		shape := dtype.Shape{DType: rapid.SampledFrom(types).Draw(r, "type"), Dims: rapid.SliceOfN(rapid.IntRange(0, 19), 0, 3).Draw(r, "dims")}
		strides := rapid.SliceOfN(rapid.IntRange(0, 40), len(shape.Dims), len(shape.Dims)).Draw(r, "strides")
		size, span := shape.DType.Size(), 1
		for i, n := range shape.Dims {
			span += max(n-1, 0) * strides[i]
		}
		data := make([]byte, span*size)
		for i := range data {
			data[i] = byte(i % 251 % (1 << min(shape.DType.Bits(), 8)))
		}
		want := []byte{}
		for i := range shape.Len() {
			at := 0
			for k := len(strides) - 1; k >= 0; k-- {
				at, i = at+i%shape.Dims[k]*strides[k], i/shape.Dims[k]
			}
			want = append(want, data[at*size:][:size]...)
		}
		b, err := client.FromStridedBytes(d, shape, data, strides)
		require.NoError(r, err)
		defer b.Close()
		clear(data)
		got, err := b.Bytes(t.Context())
		require.NoError(r, err)
		require.Equal(r, want, got)
		if shape.Len() > 0 {
			_, err = client.FromStridedBytes(d, shape, data[1:], strides)
			require.ErrorContains(r, err, "reaches past")
		}
	})
}

func TestStridedChecksItsStrides(t *testing.T) {
	d := open(t, 1).AddressableDevices()[0]
	require.Equal(t, []float32{0, 3, 1, 4, 2, 5}, read(t, ok(client.FromStrided(d, ramp(6), []int{3, 2}, []int{1, 3}))(t)))
	for _, strides := range [][]int{nil, {1}, {1, -1}, {1, 4}, {math.MaxInt/2 + 1, 1}, {math.MaxInt, math.MaxInt}} {
		_, err := client.FromStrided(d, ramp(6), []int{3, 2}, strides)
		require.ErrorIs(t, err, pjrtc.InvalidArgument, strides)
	}
}
