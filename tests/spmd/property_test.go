package spmd

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func drawMesh(t *rapid.T) *sharding.Mesh {
	axes := must(sharding.ParseAxes(rapid.SampledFrom([]string{
		"x=2,y=2", "x=2", "x=3", "x=2,y=3", "x=4,y=2", "x=2,y=2,z=2", "x=8", "x=1,y=5", "x=1",
	}).Draw(t, "axes")))
	n := 1
	for _, axis := range axes {
		n *= axis.Size
	}
	return must(sharding.NewMesh(rapid.Permutation(devices(0, 1, 2, 3, 4, 5, 6, 7)).Draw(t, "ids")[:n], axes...))
}

func drawSharding(t *rapid.T, m *sharding.Mesh, rank int) *sharding.Sharding {
	spec := make(sharding.Spec, rank)
	for _, axis := range rapid.Permutation(m.Axes()).Draw(t, "order") {
		if d := rapid.IntRange(0, rank).Draw(t, "dimension"); d < rank {
			spec[d] = append(spec[d], axis.Name)
		}
	}
	return must(sharding.New(m, spec))
}

// drawReordered draws a sharding whose own mesh lists the devices of m in another order.
func drawReordered(t *rapid.T, m *sharding.Mesh, rank int) *sharding.Sharding {
	return drawSharding(t, must(sharding.NewMesh(rapid.Permutation(m.Devices()).Draw(t, "reordered"), m.Axes()...)), rank)
}

// drawDims draws dimensions that divide evenly, that do not, and that are empty.
func drawDims(t *rapid.T, minRank int) []int {
	return rapid.SliceOfN(rapid.SampledFrom([]int{8, 5, 6, 3, 4, 7, 1, 2, 9, 0}), minRank, 3).Draw(t, "dims")
}

func drawData(t *rapid.T) (dtype.Shape, []byte) {
	types := []dtype.DType{dtype.S32, dtype.U8, dtype.S16, dtype.U64}
	shape := dtype.Shape{DType: rapid.SampledFrom(types).Draw(t, "type"), Dims: drawDims(t, 0)}
	data := make([]byte, shape.Bytes())
	for i := range data {
		data[i] = byte(1 + i%251)
	}
	return shape, data
}

// checkOften is rapid.Check with ten times the cases, for a property that
// compiles nothing.
func checkOften(t *testing.T, property func(*rapid.T)) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			property(t)
		}
	})
}

func TestDistributeAndGatherRoundTrip(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		shape, data := drawData(t)
		s := drawSharding(t, drawMesh(t), len(shape.Dims))
		fromSlice := must(client.DistributeBytes(shared, s, shape, data))
		size := shape.DType.Size()
		fromCallback := must(client.DistributeFunc(shared, s, shape, func(tile sharding.Tile, dst []byte) error {
			visit(tile, shape.Dims, tile.Size, func(inArray, inTile int) { copy(dst[inTile*size:], data[inArray*size:][:size]) })
			return nil
		}))
		var buffers []*client.Buffer
		for _, shard := range slices.Backward(fromSlice.Shards()) {
			buffers = append(buffers, must(client.FromBytes(shard.Device(), shard.Shape(), must(shard.Bytes(t.Context())))))
		}
		fromBuffers := must(client.NewArray(s, shape.Dims, buffers))
		closeAtEnd(t, fromSlice, fromCallback, fromBuffers)
		for _, a := range []*client.Array{fromSlice, fromCallback, fromBuffers} {
			requireEquivalent(t, s, a.Sharding())
			requireHolds(t, a, data)
		}
	})
}

func drawTarget(t *rapid.T, from *sharding.Mesh, rank int) *sharding.Sharding {
	switch rapid.SampledFrom([]string{"another mesh", "same mesh", "same devices"}).Draw(t, "to") {
	case "another mesh":
		return drawSharding(t, drawMesh(t), rank)
	case "same mesh":
		return drawSharding(t, from, rank)
	default:
		return drawReordered(t, from, rank)
	}
}

func requireReshards(t tester, source *client.Array, to *sharding.Sharding, data []byte) {
	moved, err := source.Reshard(t.Context(), to)
	require.NoError(t, err)
	closeAtEnd(t, source, moved)
	requireEquivalent(t, to, moved.Sharding())
	requireHolds(t, source, data)
	require.NoError(t, source.Close()) // The new array owns its shards.
	requireHolds(t, moved, data)
}

func TestReshardKeepsTheValues(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		shape, data := drawData(t)
		rank, m := len(shape.Dims), drawMesh(t)
		source := must(client.DistributeBytes(shared, drawSharding(t, m, rank), shape, data))
		requireReshards(t, source, drawTarget(t, m, rank), data)
	})
}

// dawdle gives back %x, after a loop that takes some milliseconds.
const dawdle = `
func.func @main(%x: WHOLE, %n: tensor<i32>) -> WHOLE {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %limit = stablehlo.constant dense<20000> : tensor<i32>
  %end = stablehlo.while(%i = %n) : tensor<i32> cond {
    %more = stablehlo.compare LT, %i, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next : tensor<i32>
  }
  %zero = stablehlo.subtract %end, %limit : tensor<i32>
  %zeros = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<i32>) -> WHOLE
  %y = stablehlo.add %x, %zeros : WHOLE
  return %y : WHOLE
}`

// The CPU plugin's arrays are cut up in place once they are ready. One that is
// still being computed takes the route that every array takes on an accelerator.
func TestReshardOfAnArrayStillBeingComputed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dims, m := drawDims(t, 1), drawMesh(t)
		from, whole := drawSharding(t, m, len(dims)), sharding.Replicated(m)
		exe := compile(t, shared, strings.ReplaceAll(dawdle, "WHOLE", tensor(dims)), client.WithInputShardings(from), client.WithOutputShardings(from))
		x, n, to := distribute(t, shared, from, dims...), distribute(t, shared, whole), drawTarget(t, m, len(dims))
		requireReshards(t, run(t, exe, x, n)[0], to, dtype.AsBytes(counting(dims...)))
	})
}

func TestReshardOfSubByteElements(t *testing.T) {
	shape, data := dtype.Shape{DType: dtype.U4, Dims: []int{5, 3}}, []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	m := mesh("x=2,y=2", 6, 1, 3, 5)
	a := must(client.DistributeBytes(shared, split(m, "x,y"), shape, data))
	for _, to := range []*sharding.Sharding{split(m, "y,x"), split(m, "_,x+y"), split(mesh("x=3", 0, 1, 2), "x,_"), sharding.Replicated(m)} {
		closeAtEnd(t, a)
		requireHolds(t, a, data)
		a = must(a.Reshard(t.Context(), to))
	}
	closeAtEnd(t, a)
	requireHolds(t, a, data)
}

func tensor(dims []int) string { return dtype.Shape{DType: dtype.S32, Dims: dims}.MLIR() }

// mixing returns a program, and the ranks of its results, that makes devices
// exchange data in several ways. Integers keep the results exact in any order.
func mixing(dims []int) (string, []int) {
	reversed := slices.Clone(dims)
	slices.Reverse(reversed)
	permutation := strings.Join([]string{"2", "1", "0"}[3-len(dims):], ", ")
	return strings.NewReplacer("WHOLE", tensor(dims), "TURNED", tensor(reversed), "SUMS", tensor(dims[1:]), "PERMUTATION", permutation).Replace(`
func.func @main(%x: WHOLE, %y: WHOLE) -> (TURNED, SUMS) {
  %back = stablehlo.reverse %y, dims = [0] : WHOLE
  %product = stablehlo.multiply %x, %back : WHOLE
  %turned = stablehlo.transpose %product, dims = [PERMUTATION] : (WHOLE) -> TURNED
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %sums = stablehlo.reduce(%product init: %zero) applies stablehlo.add across dimensions = [0] : (WHOLE, tensor<i32>) -> SUMS
  return %turned, %sums : TURNED, SUMS
}`), []int{len(dims), len(dims) - 1}
}

func TestAShardedRunEqualsTheRunOnOneDevice(t *testing.T) {
	alone := map[string][][]byte{} // Compiling is most of the time that this takes.
	rapid.Check(t, func(t *rapid.T) {
		dims, m := drawDims(t, 1), drawMesh(t)
		program, ranks := mixing(dims)
		if alone[program] == nil {
			x := must(client.FromSlice(shared.AddressableDevices()[0], counting(dims...), dims...))
			defer x.Close()
			for _, result := range must(compile(t, shared, program).Execute(t.Context(), x, x)) {
				alone[program] = append(alone[program], must(result.Bytes(t.Context())))
				require.NoError(t, result.Close())
			}
		}

		in := []*sharding.Sharding{drawSharding(t, m, len(dims)), drawReordered(t, m, len(dims))}
		out := make([]*sharding.Sharding, len(ranks))
		for i, rank := range ranks {
			if rapid.Bool().Draw(t, fmt.Sprint("ask for result ", i)) {
				out[i] = drawSharding(t, m, rank)
			}
		}
		exe := compile(t, shared, program, client.WithMesh(m), client.WithInputShardings(in...), client.WithOutputShardings(out...))
		for i, p := range exe.Parameters() {
			requireEquivalent(t, in[i], p.Sharding)
		}
		for i, result := range run(t, exe, distribute(t, shared, in[0], dims...), distribute(t, shared, in[1], dims...)) {
			requireEquivalent(t, exe.Results()[i].Sharding, result.Sharding())
			if out[i] != nil {
				requireEquivalent(t, out[i], result.Sharding())
			}
			requireHolds(t, result, alone[program][i])
		}
	})
}
