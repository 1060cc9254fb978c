package faults_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

func errorOf[T any](_ T, err error) error { return err }

func TestEveryUseOfADonatedBufferIsAnError(t *testing.T) {
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		f, ctx := newFamily(t, p), t.Context()
		x, other := f.x, f.client.AddressableDevices()[1]
		ok(f.exe.ExecuteWith(ctx, donateFirst, x))(t)
		for name, err := range map[string]error{
			"Await": x.Await(ctx), "Bytes": errorOf(x.Bytes(ctx)), "ReadInto": x.ReadInto(ctx, make([]byte, 16)),
			"View": errorOf(x.View(ctx)), "Layout": errorOf(x.Layout()), "Memory": errorOf(x.Memory()),
			"CopyToDevice": errorOf(x.CopyToDevice(other)), "CopyToMemory": errorOf(x.CopyToMemory(ok(other.DefaultMemory())(t))),
			"Execute": errorOf(f.exe.Execute(ctx, x)), "donating again": errorOf(f.exe.ExecuteWith(ctx, donateFirst, x)),
		} {
			assert.ErrorIs(t, err, client.ErrDonated, name)
		}
		require.NoError(t, shutdown(f.client))
	})
}

func TestEmptyArraysRunAndShard(t *testing.T) {
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		c := open(t, p)
		for text, dims := range map[string][]int{"0": {0}, "2x0x3": {2, 0, 3}} {
			exe, x := ok(c.Compile(t.Context(), double(text)))(t), ok(client.FromSlice[float32](c.AddressableDevices()[0], nil, dims...))(t)
			require.NoError(t, readAndClose(t, nil)(only(exe.Execute(t.Context(), x))))

			rows := split(t, c, "x"+strings.Repeat(",_", len(dims)-1))
			exe = ok(c.Compile(t.Context(), double(text), client.WithInputShardings(rows)))(t)
			y := ok(only(exe.ExecuteArrays(t.Context(), ok(client.Distribute[float32](c, rows, nil, dims...))(t))))(t)
			require.Equal(t, dims, y.Shape().Dims)
			require.NoError(t, gatherAndClose(t, nil)(y, nil))
		}
	})
}

func TestAllReduceCompletesOnOneProcessor(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		c := open(t, p, client.WithCPUDevices(8))
		for _, n := range []int{2, 4, 8} {
			var waits []func() error
			for _, rank := range ok(collectives.NewGroup(c.AddressableDevices()[:n]...))(t).Ranks() {
				x := ok(client.FromSlice(rank.Device(), ramp(4, float32(rank.Index())), 4))(t)
				waits = append(waits, inBackground(func() error {
					return readAndClose(t, ramp(4, float32(n*(n-1)/2)))(only(rank.AllReduce(t.Context(), collectives.Sum, x)))
				}))
			}
			for _, wait := range waits {
				require.NoError(t, wait(), "%d devices", n)
			}
		}
	})
}
