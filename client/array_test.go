package client_test

import (
	"bytes"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func TestReshard(t *testing.T) {
	c := open(t, 8)
	shardings := []*sharding.Sharding{
		shard(t, "6,1,3,5", "x=2,y=2", "x,y"),
		shard(t, "5,3,1,6", "x=4", "_,x"),
		shard(t, "0,1,2,3,4,5,6,7", "x=2,y=4", "y,_"),
		shard(t, "7,0,2", "x=3", "x,_"),
		sharding.SingleDevice(4),
	}
	for _, dims := range [][]int{{8, 12}, {5, 3}, {0, 4}, {1030, 517}} {
		data := ramp(dims[0] * dims[1])
		for i, from := range shardings {
			a := ok(client.Distribute(c, from, data, dims...))(t)
			for j, to := range shardings {
				results := []*client.Array{ok(a.Reshard(t.Context(), to))(t)}
				if dims[0] < 8 || dims[0] == 8 && i < j {
					results = append(results, ok(a.ReshardOnDevices(t.Context(), to))(t))
				}
				for _, b := range results {
					require.Same(t, to, b.Sharding())
					for position, s := range b.Shards() {
						require.Equal(t, to.Mesh().Devices()[position], s.Device().ID())
					}
					require.True(t, slices.Equal(data, ok(client.Gather[float32](t.Context(), b))(t)), "%v from %s to %s", dims, from, to)
					require.NoError(t, b.Close())
				}
			}
			require.NoError(t, a.Close())
		}
	}
	require.Zero(t, c.LiveBytes())
}

func TestDistributeFunc(t *testing.T) {
	c := open(t, 4)
	s := shard(t, "3,2,1,0", "x=2,y=2", "x")
	var starts []int
	a := ok(client.DistributeFunc(c, s, f32(3), func(tile sharding.Tile, dst []byte) error {
		starts = append(starts, tile.Start[0])
		require.Len(t, dst, 4*tile.Size[0])
		dst[3] = 0x40
		return nil
	}))(t)
	require.Equal(t, []int{0, 2}, starts)
	require.Equal(t, []float32{2, 0, 2}, ok(client.Gather[float32](t.Context(), a))(t))

	shards := a.Shards()
	slices.Reverse(shards)
	require.Equal(t, a.Shards(), ok(client.NewArray(s, []int{3}, shards))(t).Shards())
	_, err := client.NewArray(s, []int{5}, shards)
	require.ErrorContains(t, err, "must be f32[3], but is f32[2]")
	require.NoError(t, a.Close())

	failure := errors.New("no such tile")
	_, err = client.DistributeFunc(c, s, f32(3), func(tile sharding.Tile, _ []byte) error { return []error{nil, failure}[tile.Index] })
	require.ErrorIs(t, err, failure)
	require.Zero(t, c.LiveBytes())
}

func TestExecuteArrays(t *testing.T) {
	c := open(t, 8)
	rows, columns := shard(t, "6,1,3,5", "x=4", "x,_"), shard(t, "6,1,3,5", "x=4", "_,x")
	exe := compile(t, c, over(add, f32(6, 4)), client.WithInputShardings(rows, rows), client.WithOutputShardings(columns), client.WithDonatable(0))
	require.Equal(t, f32(2, 4), exe.Parameters()[0].ShardShape)
	x, y := ok(client.Distribute(c, rows, ramp(24), 6, 4))(t), ok(client.Distribute(c, rows, ramp(24), 6, 4))(t)
	sum := ok(exe.ExecuteArraysWith(t.Context(), client.ExecuteOptions{Donate: []int{0}}, x, y))(t)[0]
	require.Equal(t, float32(46), ok(client.Gather[float32](t.Context(), sum))(t)[23])
	require.ErrorIs(t, x.Await(t.Context()), client.ErrDonated)

	_, err := exe.ExecuteArrays(t.Context(), y, sum)
	require.ErrorContains(t, err, rows.String())
	require.ErrorContains(t, err, columns.String())
	_, err = exe.Execute(t.Context(), y.Shards()[0], y.Shards()[0])
	require.ErrorContains(t, err, "collective key")
}

func TestLogicalDevicesRunTheSameCodeInBothModes(t *testing.T) {
	for _, mode := range []string{"0", "True"} {
		t.Setenv("XLA_USE_SPMD", mode)
		var log bytes.Buffer
		c := open(t, 4, client.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
		dev := c.LogicalDevices()[0]
		exe := compile(t, c, over(add, f32(4)))
		x := ok(client.FromSlice(dev, ramp(4), 4))(t)
		out := ok(exe.Execute(t.Context(), x, x))(t)[0]
		require.Same(t, dev, out.Device())
		require.Equal(t, []float32{0, 2, 4, 6}, read(t, out))
		require.Equal(t, float32(6), ok(ok(client.ViewOf[float32](t.Context(), out))(t).At(3))(t))
		require.Len(t, c.RuntimeDevices(), 4)
		require.Len(t, c.LogicalDevices(), c.WorldSize())
		if mode == "0" {
			require.Equal(t, 4, c.WorldSize())
			require.Empty(t, log.String())
			continue
		}
		require.Equal(t, 1, c.WorldSize())
		require.Equal(t, 1, strings.Count(log.String(), "RuntimeDevices"))
		require.True(t, x.Array().Sharding().IsReplicated())
		split := ok(x.Shard(t.Context(), shard(t, "0,1,2,3", "x=4", "x")))(t)
		out = ok(exe.ExecuteWith(t.Context(), client.ExecuteOptions{Donate: []int{0}}, split, out))(t)[0]
		require.ErrorIs(t, split.Await(t.Context()), client.ErrDonated)
		local := ok(out.CopyToDevice(c.AddressableDevices()[2]))(t)
		require.Equal(t, []float32{0, 3, 6, 9}, read(t, ok(local.CopyToDevice(dev))(t)))
	}
	t.Setenv("XLA_USE_SPMD", "maybe")
	_, err := client.Open(t.Context())
	require.ErrorContains(t, err, "XLA_USE_SPMD")
}
