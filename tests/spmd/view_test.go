package spmd

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func open(t *testing.T, options ...client.Option) *client.Client {
	c, err := client.Open(t.Context(), append(options, client.WithCPUDevices(deviceCount))...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	return c
}

func idsOf(list []*client.Device) (ids []sharding.DeviceID) {
	for _, d := range list {
		ids = append(ids, d.ID())
	}
	return ids
}

func TestVisibleDevicesKeepTheirIDs(t *testing.T) {
	c := open(t, client.WithVisibleDevices(devices(6, 4, 7, 5)...))
	for _, list := range [][]*client.Device{c.AddressableDevices(), c.RuntimeDevices(), c.LogicalDevices()} {
		require.Equal(t, devices(4, 5, 6, 7), idsOf(list))
	}
	local := must(c.LocalMesh())
	require.ElementsMatch(t, devices(4, 5, 6, 7), local.Devices())

	// With no mesh given, an annotated program takes visible devices, not 0 to 3.
	exe := compile(t, c, negate(gspmdRows))
	require.Equal(t, devices(4, 5, 6, 7), idsOf(exe.Devices()))
	requireHolds(t, run(t, exe, distribute(t, c, exe.Parameters()[0].Sharding, 8, 4))[0], negated())

	hidden := split(mesh("x=2", 3, 4), "x")
	require.ErrorContains(t, errorOf(client.Distribute(c, hidden, counting(2), 2)), "unknown device id")
	require.ErrorContains(t, errorOf(c.Compile(t.Context(), []byte(negate("")), client.WithMesh(hidden.Mesh()))), "unknown device id")
	require.ErrorContains(t, errorOf(client.Open(t.Context(), client.WithVisibleDevices(99999))), "unknown device id 99999")
}

func TestSPMDModeShowsOneLogicalDevice(t *testing.T) {
	var log strings.Builder
	c := open(t, client.WithSPMD(true), client.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
	require.Equal(t, idsOf(shared.RuntimeDevices()), idsOf(c.RuntimeDevices()))
	require.Equal(t, idsOf(shared.AddressableDevices()), idsOf(c.AddressableDevices()))
	require.Empty(t, log.String())

	for range 3 {
		require.Len(t, c.LogicalDevices(), 1)
	}
	require.Equal(t, 1, strings.Count(log.String(), "level=WARN"))
	require.Contains(t, log.String(), "RuntimeDevices")
	require.Equal(t, 1, c.WorldSize())
	require.Zero(t, c.Ordinal())
	require.True(t, c.LogicalDevices()[0].IsVirtual())
	require.Zero(t, c.LogicalDevices()[0].Ordinal())
}

func TestSPMDModeFromTheEnvironment(t *testing.T) {
	for value, want := range map[string]bool{"1": true, "True": true, "0": false, "": false} {
		t.Setenv("XLA_USE_SPMD", value)
		require.Equal(t, want, open(t).IsSPMD(), value)
		require.Equal(t, !want, open(t, client.WithSPMD(!want)).IsSPMD(), value)
	}
	t.Setenv("XLA_USE_SPMD", "maybe")
	require.ErrorContains(t, errorOf(client.Open(t.Context())), "XLA_USE_SPMD")
}

func TestCodeForLogicalDevicesRunsInBothModes(t *testing.T) {
	for _, spmd := range []bool{false, true} {
		c := open(t, client.WithSPMD(spmd))
		logical := c.LogicalDevices()
		require.Len(t, logical, c.WorldSize())
		first, last := logical[0], logical[len(logical)-1]
		x := must(must(client.FromSlice(first, counting(8, 4), 8, 4)).CopyToDevice(last))
		for _, exe := range []*client.Executable{compile(t, c, negate("")), compile(t, c, negate(""), client.WithDevice(last))} {
			y := must(exe.Execute(t.Context(), x))[0]
			require.NoError(t, y.Await(t.Context()))
			require.Same(t, last, y.Device())
			require.Equal(t, []int{8, 4}, y.Shape().Dims)
			require.Equal(t, negated(), dtype.AsBytes(must(client.ToSlice[int32](t.Context(), y))))
			require.NoError(t, y.Close())
			require.Error(t, errorOf(y.Bytes(t.Context())))
		}
	}
}

func TestVirtualDataIsReplicatedUntilSharded(t *testing.T) {
	c := open(t, client.WithSPMD(true))
	all, data := must(c.Mesh()), dtype.AsBytes(counting(8, 4))
	x := must(client.FromSlice(c.LogicalDevices()[0], counting(8, 4), 8, 4))
	requireEquivalent(t, sharding.Replicated(all), x.Array().Sharding())
	requireHolds(t, x.Array(), data)

	rows := split(all, "devices,_")
	sharded := must(x.Shard(t.Context(), rows))
	requireEquivalent(t, rows, sharded.Array().Sharding())
	requireHolds(t, sharded.Array(), data)
	require.Equal(t, data, must(sharded.Bytes(t.Context())))

	// A program takes either, whatever it was compiled for.
	for _, exe := range []*client.Executable{compile(t, c, negate("")), compile(t, c, negate(""), client.WithInputShardings(rows)), compile(t, c, negate(gspmdRows))} {
		for _, argument := range []*client.Buffer{x, sharded} {
			y := must(exe.Execute(t.Context(), argument))[0]
			requireEquivalent(t, exe.Results()[0].Sharding, y.Array().Sharding())
			requireHolds(t, y.Array(), negated())
		}
	}
}
