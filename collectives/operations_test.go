package collectives_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/hostref"
)

func TestOperationsMatchTheHost(t *testing.T) {
	t.Parallel()
	for _, async := range []bool{true, false} {
		c := open(t, 8, client.WithCPUAsync(async))
		for n := 1; n <= 8; n++ {
			t.Run(fmt.Sprintf("%d devices, async %t", n, async), func(t *testing.T) {
				t.Parallel()
				g := group(t, c, []int{6, 1, 3, 5, 0, 7, 2, 4}[:n]...)
				for _, op := range hostref.Cases(n) {
					assert.NoError(t, op.Check(t.Context(), g, hostref.Shapes(n, dtype.F32, dtype.S32)))
				}
				assert.NoError(t, errors.Join(each(g.Ranks(), func(r *collectives.Rank) error { return r.Barrier(t.Context()) })...))
			})
		}
	}
}

func TestEveryElementType(t *testing.T) {
	t.Parallel()
	// These are the ones that the CPU plugin lacks.
	types := slices.DeleteFunc(dtype.All(), func(t dtype.DType) bool {
		return slices.Contains([]dtype.DType{dtype.S1, dtype.U1, dtype.F6E2M3FN, dtype.F6E3M2FN}, t)
	})
	g := group(t, open(t, 3))
	for _, op := range hostref.Cases(3) {
		assert.NoError(t, op.Check(t.Context(), g, hostref.Shapes(3, types...)))
	}
}

func TestEmptyAndLargeOperandsBesideSmallOnes(t *testing.T) {
	t.Parallel()
	g := group(t, open(t, 2))
	var shapes []dtype.Shape
	for _, dims := range [][]int{{1, 2}, {0, 2}, {2, 33000}, {3, 0, 2}, {3, 4}} {
		shapes = append(shapes, dtype.Shape{DType: dtype.S32, Dims: dims})
	}
	for _, op := range hostref.Cases(2)[:6] {
		assert.NoError(t, op.Check(t.Context(), g, shapes))
		assert.NoError(t, op.Check(t.Context(), g, shapes[1:2]))
	}
	require.NoError(t, errors.Join(each(g.Ranks(), func(r *collectives.Rank) error {
		results, err := r.AllReduce(t.Context(), collectives.Sum)
		assert.Empty(t, results)
		return err
	})...))
}

func mesh(t *testing.T, ids []sharding.DeviceID, axes string) *sharding.Mesh {
	parsed, err := sharding.ParseAxes(axes)
	require.NoError(t, err)
	m, err := sharding.NewMesh(ids, parsed...)
	require.NoError(t, err)
	return m
}

func TestAxesOfAMesh(t *testing.T) {
	t.Parallel()
	c := open(t, 8)
	for axis, rings := range map[string][][]int{"x": {{0, 3}, {1, 4}, {2, 5}}, "y": {{0, 1, 2}, {3, 4, 5}}} {
		g, err := collectives.AlongAxes(c, mesh(t, []sharding.DeviceID{7, 2, 5, 1, 6, 3}, "x=2,y=3"), axis)
		require.NoError(t, err)
		defer g.Close()
		for _, op := range hostref.Cases(len(rings[0]))[:8] {
			assert.NoError(t, op.Check(t.Context(), g, hostref.Shapes(len(rings[0]), dtype.F32), rings...))
		}
	}
}

func TestSpecialFloats(t *testing.T) {
	t.Parallel()
	g := group(t, open(t, 2))
	nan, inf, negativeZero := float32(math.NaN()), float32(math.Inf(1)), float32(math.Copysign(0, -1))
	values := [][]float32{{nan, 1, negativeZero, -inf, 1e-45}, {1, nan, 0, inf, -2}}
	for want, op := range map[string]func(*collectives.Rank, *client.Buffer) ([]*client.Buffer, error){
		"[NaN NaN 0 +Inf 1e-45]": func(r *collectives.Rank, x *client.Buffer) ([]*client.Buffer, error) {
			return r.AllReduce(t.Context(), collectives.Max, x)
		},
		"[NaN NaN -0 -Inf -2]": func(r *collectives.Rank, x *client.Buffer) ([]*client.Buffer, error) {
			return r.AllReduce(t.Context(), collectives.Min, x)
		},
		"[NaN 1 -0 -Inf 1e-45]": func(r *collectives.Rank, x *client.Buffer) ([]*client.Buffer, error) {
			return r.Broadcast(t.Context(), 0, x)
		},
	} {
		require.NoError(t, errors.Join(each(g.Ranks(), func(r *collectives.Rank) error {
			got, err := through(t.Context(), r, values[r.Index()], func(x *client.Buffer) ([]*client.Buffer, error) { return op(r, x) })
			assert.Equal(t, want, fmt.Sprint(got))
			return err
		})...))
	}
}

func TestArrays(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), open(t, 4)
	m := mesh(t, []sharding.DeviceID{3, 1, 0, 2}, "x=2,y=2")
	along := func(axes ...string) *collectives.Group {
		g, err := collectives.AlongAxes(c, m, axes...)
		require.NoError(t, err)
		t.Cleanup(func() { g.Close() })
		return g
	}
	on := func(text string) *sharding.Sharding {
		spec, err := sharding.ParseSpec(text)
		require.NoError(t, err)
		s, err := sharding.New(m, spec)
		require.NoError(t, err)
		return s
	}
	x, y, both := along("x"), along("y"), along("x", "y")
	whole := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	swap := []collectives.Pair{{From: 0, To: 1}, {From: 1, To: 0}}
	type arrays = []*client.Array
	for _, test := range []struct {
		from, to string
		do       func(*client.Array) (arrays, error)
		dims     []int
		want     []int32
	}{
		{"x,y", "_,y", func(a *client.Array) (arrays, error) { return x.AllReduce(ctx, collectives.Sum, a) }, []int{2, 4}, []int32{8, 10, 12, 14, 16, 18, 20, 22}},
		{"x,y", "_,_", func(a *client.Array) (arrays, error) { return both.AllReduce(ctx, collectives.Max, a) }, []int{2, 2}, []int32{10, 11, 14, 15}},
		{"x+y,_", "x,_", func(a *client.Array) (arrays, error) { return y.AllGather(ctx, 0, a) }, []int{4, 4}, whole},
		{"x+y,_", "_,x+y", func(a *client.Array) (arrays, error) { return both.AllToAll(ctx, 1, 0, a) }, []int{4, 4}, whole},
		{"x,y", "_,y+x", func(a *client.Array) (arrays, error) { return x.ReduceScatter(ctx, collectives.Max, 1, a) }, []int{2, 4}, whole[8:]},
		{"x,_", "_,_", func(a *client.Array) (arrays, error) { return x.Broadcast(ctx, 1, a) }, []int{2, 4}, whole[8:]},
		{"x,_", "x,_", func(a *client.Array) (arrays, error) { return x.Permute(ctx, swap, a) }, []int{4, 4}, slices.Concat(whole[8:], whole[:8])},
	} {
		a, err := client.Distribute(c, on(test.from), whole, 4, 4)
		require.NoError(t, err)
		results, err := test.do(a)
		require.NoError(t, err)
		assert.True(t, results[0].Sharding().Equivalent(on(test.to)), "%s, not %s", results[0].Sharding(), test.to)
		assert.Equal(t, test.dims, results[0].Shape().Dims)
		got, err := client.Gather[int32](ctx, results[0])
		require.NoError(t, err)
		assert.Equal(t, test.want, got, "from %s to %s", test.from, test.to)
	}
	require.NoError(t, both.Barrier(ctx))

	// Copies that come to differ are no longer one array, but can still be operands.
	a, err := client.Distribute(c, sharding.Replicated(m), []int32{5}, 1)
	require.NoError(t, err)
	moved, err := both.Permute(ctx, swap, a)
	require.NoError(t, err)
	assert.True(t, moved[0].Sharding().IsManual())
	joined, err := both.AllGather(ctx, 0, moved...)
	require.NoError(t, err)
	got, err := client.Gather[int32](ctx, joined[0])
	require.NoError(t, err)
	assert.Equal(t, []int32{5, 5, 0, 0}, got)

	uneven, err := client.Distribute(c, on("x"), whole[:3], 3)
	require.NoError(t, err)
	_, err = x.AllReduce(ctx, collectives.Sum, uneven)
	assert.ErrorContains(t, err, "hold padding")
	_, err = group(t, c, 0, 1).AllReduce(ctx, collectives.Sum, a)
	assert.ErrorContains(t, err, "reshard it")
	_, err = x.AllReduce(ctx, collectives.Sum, nil)
	assert.ErrorIs(t, err, pjrtc.InvalidArgument)
	a.Close()
	_, err = x.AllReduce(ctx, collectives.Sum, a)
	assert.ErrorContains(t, err, "closed")
}

func TestBadOperations(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), open(t, 2)
	g := group(t, c)
	a, err := client.Distribute(c, sharding.Replicated(g.Mesh()), []int32{1, 2, 3}, 3)
	require.NoError(t, err)
	f, err := client.Distribute(c, sharding.Replicated(g.Mesh()), []complex64{1})
	require.NoError(t, err)
	only := func(_ []*client.Array, err error) error { return err }
	for want, err := range map[string]error{
		"no reduction 0":          only(g.AllReduce(ctx, 0, a)),
		"mean of integers":        only(g.AllReduce(ctx, collectives.Mean, a)),
		"operand 1, c64[]":        only(g.AllReduce(ctx, collectives.Min, a, f)),
		"booleans and integers":   only(g.AllReduce(ctx, collectives.And, f)),
		"no dimension 1":          only(g.AllGather(ctx, 1, a)),
		"no dimension -1":         only(g.AllToAll(ctx, 0, -1, a)),
		"does not divide among 2": only(g.ReduceScatter(ctx, collectives.Sum, 0, a)),
		"the root is 2":           only(g.Broadcast(ctx, 2, a)),
		"within 0 to 1":           only(g.Permute(ctx, []collectives.Pair{{From: 0, To: 2}}, a)),
		"0 sends twice":           only(g.Permute(ctx, []collectives.Pair{{From: 0, To: 0}, {From: 0, To: 1}}, a)),
		"1 receives twice":        only(g.Permute(ctx, []collectives.Pair{{From: 0, To: 1}, {From: 1, To: 1}}, a)),
		"not empty":               g.WithKey("").Barrier(ctx),
		"no group":                new(collectives.Group).Barrier(ctx),
	} {
		assert.ErrorIs(t, err, pjrtc.InvalidArgument)
		assert.ErrorContains(t, err, want)
	}
	assert.Zero(t, g.Steps(collectives.DefaultKey))

	d := c.RuntimeDevices()
	for _, devices := range [][]*client.Device{nil, {nil}, {d[0], d[0]}, {d[0], open(t, 2).RuntimeDevices()[1]}} {
		_, err := collectives.NewGroup(devices...)
		assert.ErrorIs(t, err, pjrtc.InvalidArgument)
	}
	for _, axes := range [][]string{nil, {"nonesuch"}} {
		_, err = collectives.AlongAxes(c, g.Mesh(), axes...)
		assert.ErrorIs(t, err, pjrtc.InvalidArgument)
	}
	_, err = collectives.AlongAxes(nil, g.Mesh(), "ranks")
	assert.ErrorIs(t, err, pjrtc.InvalidArgument)
}
