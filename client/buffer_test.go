package client_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// pattern returns n elements that use every bit of the type.
func pattern(t dtype.DType, n int) []byte {
	data := make([]byte, n*t.Size())
	spare := max(8-t.Bits(), 0)
	for i := range data {
		switch v := byte(i*37 + 11); t.Kind() {
		case dtype.KindBool:
			data[i] = v & 1
		case dtype.KindSigned:
			data[i] = byte(int8(v<<spare) >> spare)
		default:
			data[i] = v << spare >> spare
		}
	}
	return data
}

func TestEveryElementTypeRoundTrips(t *testing.T) {
	first, last := ends(t)
	c := first.Client()
	_, version := c.Plugin().API.Version()
	since := map[dtype.DType]int{dtype.S1: 94, dtype.U1: 94, dtype.F6E2M3FN: 114, dtype.F6E3M2FN: 114}
	for _, element := range dtype.All() {
		t.Run(element.String(), func(t *testing.T) {
			for _, dims := range [][]int{{}, {7}, {3, 5}, {0}, {2, 0, 3}} {
				shape := dtype.Shape{DType: element, Dims: dims}
				data := pattern(element, shape.Len())
				x, err := client.FromBytes(first, shape, data)
				if version < since[element] {
					require.ErrorIs(t, err, client.ErrUnsupported)
					return
				}
				require.NoError(t, err)
				require.Equal(t, data, ok(x.Bytes(t.Context()))(t), shape)
				y := ok(x.CopyToDevice(last))(t)
				require.Equal(t, data, ok(y.Bytes(t.Context()))(t), shape)
				if len(dims) == 2 {
					outs := ok(compile(t, c, over(identity, shape)).Execute(t.Context(), y))(t)
					require.Equal(t, data, ok(outs[0].Bytes(t.Context()))(t))
				}
			}
		})
	}
}

func TestUploadsCopy(t *testing.T) {
	dev := open(t, 1).AddressableDevices()[0]
	for _, n := range []int{4, 1 << 16, 3<<20 + 1} {
		data := client.AlignedSlice[float32](n)
		copy(data, ramp(n))
		x := ok(client.FromSlice(dev, data, n))(t)
		clear(data)
		require.NoError(t, client.CopyTo(t.Context(), data, x))
		require.True(t, slices.Equal(ramp(n), data))
		same := ok(x.CopyToDevice(dev))(t)
		require.NoError(t, x.Close())
		require.True(t, slices.Equal(data, read(t, same)))
	}
}

func TestBadTransfers(t *testing.T) {
	dev := open(t, 1).AddressableDevices()[0]
	for message, dims := range map[string][]int{
		"f32[2,3] has 6 elements, but the slice holds 4": {2, 3},
		"f32[] has 1 elements":                           {},
		"negative":                                       {-2, -2},
		"too large":                                      {1 << 62, 4, 4},
		"is too large":                                   {math.MaxInt, 0},
	} {
		_, err := client.FromSlice(dev, ramp(4), dims...)
		require.ErrorIs(t, err, pjrtc.InvalidArgument)
		require.ErrorContains(t, err, message)
	}
	x := ok(client.FromSlice(dev, ramp(4), 4))(t)
	_, err := client.ToSlice[int32](t.Context(), x)
	require.ErrorContains(t, err, "the data is f32[4], but the Go type is for s32")
	require.ErrorContains(t, client.CopyTo(t.Context(), ramp(5), x), "the slice holds 5")
	_, err = x.CopyToDevice(open(t, 1).AddressableDevices()[0])
	require.ErrorContains(t, err, "different clients")
}

func TestAliasAndViewShareMemory(t *testing.T) {
	c := openCPU(t, 1)
	dev := c.AddressableDevices()[0]
	data := client.AlignedSlice[float32](1000)
	_, err := client.Alias(dev, data[1:], 999)
	require.ErrorContains(t, err, "AlignedSlice")

	x := ok(client.Alias(dev, data, 1000))(t)
	copy(data, ramp(1000))
	require.Equal(t, unsafe.Pointer(&data[0]), ok(client.ViewOf[float32](t.Context(), x))(t).Pointer())

	exe := compile(t, c, over(add, f32(1000)), client.WithDonatable(0))
	y := ok(client.FromSlice(dev, ramp(1000), 1000))(t)
	outs := ok(exe.ExecuteWith(t.Context(), client.ExecuteOptions{Donate: []int{0}}, ok(client.Alias(dev, data, 1000))(t), y))(t)
	view := ok(client.ViewOf[float32](t.Context(), outs[0]))(t)
	require.Equal(t, ramp(1000), data, "donation wrote to aliased memory")

	require.NoError(t, outs[0].Close())
	require.NoError(t, c.Close())
	runtime.GC()
	require.Equal(t, float32(1998), ok(view.At(999))(t))
	sum := float32(0)
	for _, v := range view.All() {
		sum += v
	}
	require.Equal(t, float32(999*1000), sum)
	_, err = view.At(1000)
	require.ErrorIs(t, err, pjrtc.InvalidArgument)

	require.NoError(t, view.Close())
	_, err = view.At(0)
	require.ErrorIs(t, err, client.ErrClosed)
	require.Nil(t, view.Pointer())
}

func TestClosed(t *testing.T) {
	c := open(t, 1)
	dev := c.AddressableDevices()[0]
	exe := compile(t, c, over(identity, f32(2)))
	x, y := ok(client.FromSlice(dev, ramp(2), 2))(t), ok(client.FromSlice(dev, ramp(2), 2))(t)
	require.NoError(t, x.Close())
	require.NoError(t, x.Close())
	require.ErrorIs(t, x.Await(t.Context()), client.ErrClosed)
	_, err := exe.Execute(t.Context(), x)
	require.ErrorIs(t, err, client.ErrClosed)
	require.ErrorContains(t, err, "argument 0")

	require.NoError(t, c.Shutdown(t.Context()))
	_, err = y.Bytes(t.Context())
	require.ErrorIs(t, err, client.ErrClosed)
	_, err = exe.Execute(t.Context(), y)
	require.ErrorIs(t, err, client.ErrClosed)
	_, err = c.Compile(context.Background(), []byte(over(identity, f32())))
	require.ErrorIs(t, err, client.ErrClosed)
	require.NoError(t, y.Close())
	require.NoError(t, exe.Close())
}

func BenchmarkRoundTrip(b *testing.B) {
	for _, n := range []int{4, 1 << 14, 1 << 18} {
		c := open(b, 1)
		dev, exe := c.AddressableDevices()[0], compile(b, c, fan(1, 1, f32(n).MLIR()))
		in, out, ctx := client.AlignedSlice[float32](n), make([]float32, n), context.Background()
		for name, upload := range map[string]func(*client.Device, []float32, ...int) (*client.Buffer, error){
			"copy": client.FromSlice[float32], "alias": client.Alias[float32],
		} {
			b.Run(fmt.Sprint(name, 4*n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					x, _ := upload(dev, in, n)
					results, err := exe.Execute(ctx, x)
					if err != nil {
						b.Fatal(err)
					}
					if name == "copy" {
						err = client.CopyTo(ctx, out, results[0])
					} else {
						view, _ := client.ViewOf[float32](ctx, results[0])
						_, err = view.At(0)
						_ = view.Close()
					}
					if err := cmp.Or(err, results[0].Close(), x.Close()); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
