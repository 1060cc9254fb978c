package client_test

import (
	"bytes"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func TestMemorySpaces(t *testing.T) {
	devices := openCPU(t, 2).AddressableDevices()
	x := ok(client.FromSlice(devices[0], ramp(6), 2, 3))(t)
	require.Equal(t, ok(devices[0].DefaultMemory())(t), ok(x.Memory())(t))
	ids := map[int]bool{}
	for _, d := range devices {
		memories := ok(d.Memories())(t)
		require.Contains(t, memories, ok(d.DefaultMemory())(t))
		for _, m := range memories {
			require.Equal(t, "unpinned_host", m.Kind())
			ids[m.ID()] = true
			y := ok(x.CopyToMemory(m))(t)
			require.Same(t, d, y.Device())
			require.Equal(t, m, ok(y.Memory())(t))
			require.Equal(t, ramp(6), read(t, y))
		}
	}
	require.Len(t, ids, 2)

	_, err := x.CopyToMemory(client.Memory{})
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
	_, err = x.CopyToMemory(ok(open(t, 1).AddressableDevices()[0].DefaultMemory())(t))
	require.ErrorContains(t, err, "different clients")
	_, err = devices[0].MemoryStats()
	require.ErrorIs(t, err, client.ErrUnsupported)
}

func TestMemoryLayout(t *testing.T) {
	d := open(t, 1).AddressableDevices()[0]
	l := ok(ok(client.FromSlice(d, ramp(24), 2, 3, 4))(t).Layout())(t)
	require.Equal(t, client.Layout{MinorToMajor: []int{2, 1, 0}}, l)
	require.True(t, l.IsRowMajor())
	require.Empty(t, ok(ok(client.FromSlice(d, ramp(1)))(t).Layout())(t).MinorToMajor)
	require.False(t, client.Layout{MinorToMajor: []int{0, 1}}.IsRowMajor())
	require.False(t, client.Layout{MinorToMajor: []int{1, 0}, Tiles: [][]int{{8, 128}}}.IsRowMajor())
	_, err := ok(client.NewToken(d))(t).Layout()
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
}

func TestMemoryCallsRaceWithClose(t *testing.T) {
	second := func(_ any, err error) error { return err }
	for round := range 10 {
		c := open(t, 1)
		d, exe := c.AddressableDevices()[0], compile(t, c, over(add, f32(6)))
		x, m := ok(client.FromSlice(d, ramp(6), 6))(t), ok(d.DefaultMemory())(t)
		var started, ended sync.WaitGroup
		for _, call := range []func() error{
			func() error { return second(d.Memories()) },
			func() error { return second(d.DefaultMemory()) },
			func() error { return second(x.Memory()) },
			func() error { return second(x.Layout()) },
			func() error { return second(x.CopyToMemory(m)) },
			func() error { return second(exe.Cost()) },
			func() error { return second(exe.MemoryStats()) },
			func() error { _, _, err := exe.OptimizedProgram(); return err },
			func() error { return second(client.FromStrided(d, ramp(6), []int{3, 2}, []int{1, 3})) },
			func() error {
				return second(client.FromReader(t.Context(), d, f32(6), bytes.NewReader(make([]byte, 24))))
			},
		} {
			started.Add(1)
			ended.Go(func() {
				assert.NoError(t, call())
				started.Done()
				var err error
				for err == nil {
					err = call()
				}
				assert.ErrorIs(t, err, client.ErrClosed)
			})
		}
		started.Wait()
		if round%2 == 0 {
			assert.NoError(t, x.Close())
			assert.NoError(t, exe.Close())
		}
		require.NoError(t, c.Shutdown(t.Context()))
		ended.Wait()
	}
}
