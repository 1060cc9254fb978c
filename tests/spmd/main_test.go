package spmd

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const deviceCount = 8

// shared is the client of every test that needs no options of its own.
var shared *client.Client

func TestMain(m *testing.M) {
	// Seed the property tests. The same flags, when given, override this.
	for name, value := range map[string]string{"rapid.seed": "3", "rapid.checks": "30", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	ctx := context.Background()
	err := install.Ensure(ctx, "", os.Stderr)
	if err == nil {
		shared, err = client.Open(ctx, client.WithCPUDevices(deviceCount))
	}
	if err != nil {
		log.Fatal(err)
	}
	defer shared.Close()
	if n := len(shared.AddressableDevices()); n < deviceCount {
		log.Fatalf("these tests need %d devices, and the %s plugin has %d", deviceCount, shared.Platform(), n)
	}
	m.Run()
}

// tester is what testing.T and rapid.T have in common.
type tester interface {
	require.TestingT
	Helper()
	Cleanup(func())
	Context() context.Context
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errorOf[T any](_ T, err error) error { return err }

// devices picks among the addressable devices. On the CPU plugin an index is an id.
func devices(indices ...int) []sharding.DeviceID {
	ids := make([]sharding.DeviceID, len(indices))
	for i, index := range indices {
		ids[i] = shared.AddressableDevices()[index].ID()
	}
	return ids
}

func mesh(axes string, indices ...int) *sharding.Mesh {
	return must(sharding.NewMesh(devices(indices...), must(sharding.ParseAxes(axes))...))
}

func split(m *sharding.Mesh, spec string) *sharding.Sharding {
	return must(sharding.New(m, must(sharding.ParseSpec(spec))))
}

func compile(t tester, c *client.Client, program string, options ...client.CompileOption) *client.Executable {
	t.Helper()
	exe, err := c.Compile(t.Context(), []byte(program), options...)
	require.NoError(t, err, program)
	t.Cleanup(func() { require.NoError(t, exe.Close()) })
	return exe
}

func closeAtEnd(t tester, arrays ...*client.Array) {
	t.Cleanup(func() {
		for _, a := range arrays {
			require.NoError(t, a.Close())
		}
	})
}

// counting returns 1, 2, ... in the shape dims.
func counting(dims ...int) []int32 {
	n := 1
	for _, d := range dims {
		n *= d
	}
	values := make([]int32, n)
	for i := range values {
		values[i] = int32(i + 1)
	}
	return values
}

func distribute(t tester, c *client.Client, s *sharding.Sharding, dims ...int) *client.Array {
	t.Helper()
	a, err := client.Distribute(c, s, counting(dims...), dims...)
	require.NoError(t, err)
	closeAtEnd(t, a)
	return a
}

func run(t tester, exe *client.Executable, arguments ...*client.Array) []*client.Array {
	t.Helper()
	results, err := exe.ExecuteArrays(t.Context(), arguments...)
	require.NoError(t, err)
	closeAtEnd(t, results...)
	return results
}

func requireEquivalent(t tester, want, got *sharding.Sharding) {
	t.Helper()
	require.True(t, want.Equivalent(got), "want %s, got %s", want, got)
}

// visit calls f with the offsets of each element of a tile, in the whole array
// and in a shard.
func visit(tile sharding.Tile, dims, shard []int, f func(inArray, inShard int)) {
	var walk func(d, inArray, inShard int)
	walk = func(d, inArray, inShard int) {
		if d == len(dims) {
			f(inArray, inShard)
			return
		}
		for i := range tile.Size[d] {
			walk(d+1, inArray*dims[d]+tile.Start[d]+i, inShard*shard[d]+i)
		}
	}
	if tile.Index >= 0 {
		walk(0, 0, 0)
	}
}

// requireHolds checks that an array gathers to want and, without trusting the
// gathering, that every device of its mesh has the right tile.
func requireHolds(t tester, a *client.Array, want []byte) {
	t.Helper()
	got, err := a.Bytes(t.Context())
	require.NoError(t, err)
	require.Equal(t, string(want), string(got), "%s, %s", a.Shape(), a.Sharding())

	require.NoError(t, checkTiles(t.Context(), a, want))

	var holders []sharding.DeviceID
	for _, shard := range a.Shards() {
		holders = append(holders, shard.Device().ID())
		require.Equal(t, fmt.Sprint(must(a.Sharding().ShardShape(a.Shape().Dims))), fmt.Sprint(shard.Shape().Dims))
	}
	require.ElementsMatch(t, a.Sharding().Mesh().Devices(), holders)
}

// checkTiles compares each shard with its part of the whole. Gathering reads only one copy of each.
func checkTiles(ctx context.Context, a *client.Array, whole []byte) error {
	s, dims, size := a.Sharding(), a.Shape().Dims, a.Shape().DType.Size()
	for _, shard := range a.Shards() {
		id := shard.Device().ID()
		held, err := shard.Bytes(ctx)
		visit(must(s.Tile(id, dims)), dims, shard.Shape().Dims, func(inArray, inShard int) {
			if err == nil && !bytes.Equal(whole[inArray*size:][:size], held[inShard*size:][:size]) {
				err = fmt.Errorf("device %d of %s has another value for element %d", id, s, inArray)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// negate returns a program that negates an s32[8,4], with some attributes on
// its parameter.
func negate(attributes string) string {
	return `func.func @main(%x: tensor<8x4xi32> {` + attributes + `}) -> tensor<8x4xi32> {
  %y = stablehlo.negate %x : tensor<8x4xi32>
  return %y : tensor<8x4xi32>
}`
}

func negated() []byte {
	values := counting(8, 4)
	for i := range values {
		values[i] = -values[i]
	}
	return dtype.AsBytes(values)
}
