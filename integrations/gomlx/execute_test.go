package gomlx

import (
	"reflect"
	"slices"
	"testing"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/profile"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func address(b compute.Buffer) uintptr { return reflect.ValueOf(must(b.Data())).Pointer() }

// slowly adds its second operand to its first, element by element, a great many times.
func slowly(times int32) func(compute.Function, []compute.Value) []compute.Value {
	return func(f compute.Function, in []compute.Value) []compute.Value {
		closure := func(body func(g compute.Function, i, x compute.Value) []compute.Value) compute.Function {
			g := must(f.Closure())
			i, x := must(g.Parameter("i", shapes.Make(dtypes.Int32), nil)), must(g.Parameter("x", must(f.Shape(in[0])), nil))
			return must(g, g.Return(body(g, i, x), nil))
		}
		return must(f.While(closure(func(g compute.Function, i, _ compute.Value) []compute.Value {
			return []compute.Value{must(g.LessThan(i, must(g.Constant([]int32{times}))))}
		}), closure(func(g compute.Function, i, x compute.Value) []compute.Value {
			return []compute.Value{must(g.Add(i, must(g.Constant([]int32{1})))), must(g.Add(x, in[1]))}
		}), must(f.Constant([]int32{0})), in[0]))[1:]
	}
}

func TestDispatchIsAsynchronousUnlessAnInputIsSharedOnCPU(t *testing.T) {
	const size, times = 1 << 16, 20_000
	b := open(t, "")
	e := compile(t, b, slowly(times), f32(size), f32(size))
	ones := must(b.BufferFromFlatData(0, slices.Repeat([]float32{1}, size), f32(size)))
	want := slices.Repeat([]float32{times + 1}, size)

	out := must(e.Execute([]compute.Buffer{ones, ones}, nil, 0))[0]
	require.False(t, out.(*buffer).held.IsReady())
	require.Equal(t, want, must(out.Data()))

	shared, flat, err := b.NewSharedBuffer(0, f32(size))
	require.NoError(t, err)
	copy(flat.([]float32), must(ones.Data()).([]float32))
	out = must(e.Execute([]compute.Buffer{ones, shared}, nil, 0))[0]
	clear(flat.([]float32))
	require.Equal(t, want, must(out.Data()))

	out = must(e.Execute([]compute.Buffer{ones, shared}, nil, 0))[0]
	require.Equal(t, must(ones.Data()), must(out.Data()), "the next run sees the write")
}

func TestVariablesAreUpdatedInPlace(t *testing.T) {
	b, store := open(t, ""), model.NewStore()
	variable := func(name string) *model.Variable {
		return store.RootScope().VariableWithValue(name, slices.Repeat([]float32{1}, 4096))
	}
	// Alike in shape, and read in another order than they are returned.
	frozen, sum, total := variable("frozen"), variable("sum"), variable("total")
	step := model.MustNewExec(b, store, func(_ *model.Scope, g *graph.Graph) *graph.Node {
		before := total.NodeValue(g)
		next := graph.Add(sum.NodeValue(g), graph.Square(frozen.NodeValue(g)))
		sum.SetNodeValue(next)
		total.SetNodeValue(graph.Add(before, next))
		return graph.ReduceAllMax(next)
	})
	places := func() (all []uintptr) {
		for _, v := range []*model.Variable{frozen, sum, total} {
			all = append(all, address(must(must(v.Value()).Buffer(b, 0))))
		}
		return all
	}
	step.MustCall()
	first := places()
	step.MustCall()
	if b.HasSharedBuffers() { // elsewhere Data is a copy, whose address says nothing
		require.Equal(t, first, places())
	}
	require.Equal(t, float32(4), step.MustCall()[0].Value())
	require.Equal(t, slices.Repeat([]float32{1 + 2 + 3 + 4}, 4096), must(total.Value()).Value())
}

func TestContestedParametersAreNotOverwrittenOnCPU(t *testing.T) {
	const size = 4096
	builder := open(t, "").Builder("step")
	f := builder.Main()
	variable := func(name string, size int) val { return must(f.Parameter("/"+name, f32(size), nil)) }
	weights, moment, frozen, small := variable("weights", size), variable("moment", size), variable("frozen", size), variable("small", 4)
	must(f.Exp(moment)) // nothing needs this
	next := must(f.Add(moment, must(f.Mul(must(f.ReduceSum(moment)), must(f.ReduceSum(frozen))))))
	require.NoError(t, f.Return([]val{
		must(f.Sub(weights, next)), next, frozen, must(f.Neg(small)), must(f.ReduceSum(weights)), must(f.ReduceSum(small)),
	}, nil))
	require.Equal(t, []bool{false, true, true, true}, must(builder.Compile()).(*executable).current[0].Load().aliased)
}

func TestProfilerTimesTheRunAndNotItsLaunch(t *testing.T) {
	const size = 1 << 16
	b := open(t, "")
	e := compile(t, b, slowly(2000), f32(size), f32(size))
	x := must(b.BufferFromFlatData(0, make([]float32, size), f32(size)))
	profiler := profile.New(b).RequireAnnotations(false)
	require.NoError(t, profiler.Start())
	require.ErrorContains(t, profile.New(b).Start(), "another profiler")
	require.True(t, must(e.Execute([]compute.Buffer{x, x}, nil, 0))[0].(*buffer).held.IsReady())
	records := must(profiler.Stop()).NodeRecords()
	require.Len(t, records, 1)
	require.Equal(t, t.Name(), records[0].Meta.ExecName)
	require.EqualValues(t, 4*size, records[0].OutputBytes)
	require.NoError(t, profile.New(b).Start())
}

func TestDonationsAreLearned(t *testing.T) {
	const size = 1 << 20
	b := open(t, "")
	e := compile(t, b, negate, f32(size)).(*executable)
	e.current[0].Load().budget = 2 * 4 * size
	x := must(b.BufferFromFlatData(0, slices.Repeat([]float32{1}, size), f32(size)))
	var inPlace []bool
	for range 4 {
		before := address(x)
		y := must(e.Execute([]compute.Buffer{x}, []bool{true}, 0))[0]
		require.Error(t, x.ToFlatData(make([]float32, size)))
		require.NoError(t, x.Finalize())
		x, inPlace = y, append(inPlace, address(y) == before)
	}
	require.Equal(t, []bool{true}, e.current[0].Load().aliased)
	if b.HasSharedBuffers() {
		require.Equal(t, []bool{false, true, true, true}, inPlace)
	}

	// An input that is kept stays intact, and keeping it for long undoes the alias.
	for range 4 {
		require.Equal(t, float32(-1), must(must(e.Execute([]compute.Buffer{x}, nil, 0))[0].Data()).([]float32)[size-1])
	}
	require.Equal(t, []bool{false}, e.current[0].Load().aliased)
	require.Len(t, e.all, 3)
}

func TestOneProgramRunsOnEveryDeviceOnCPU(t *testing.T) {
	b := open(t, "cpu_devices=4")
	unary := compile(t, b, negate, f32())
	nullary := compile(t, b, func(f compute.Function, _ []compute.Value) []compute.Value {
		return []compute.Value{must(f.Constant([]float32{5}))}
	})
	results := make([]compute.Buffer, 8)
	var group errgroup.Group
	for i := range results {
		group.Go(func() error {
			device := compute.DeviceNum(i % 4)
			out, err := nullary.Execute(nil, nil, device)
			if err == nil {
				out, err = unary.Execute(out, []bool{true}, device)
				copy(results[i:], out)
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
	for i, result := range results {
		require.EqualValues(t, i%4, result.(*buffer).held.Device().ID())
		moved := must(result.CopyToDevice(3))
		require.EqualValues(t, 3, must(moved.DeviceNum()))
		require.Equal(t, []float32{-5}, must(moved.Data()))
	}
	require.Len(t, unary.(*executable).all, 1)

	_, err := unary.Execute(results[1:2], nil, 0)
	require.ErrorContains(t, err, "on device number 1")
}

func TestMisuseIsAnError(t *testing.T) {
	b, other := open(t, ""), open(t, "")
	e := compile(t, b, negate, f32(2))
	pair := func(b compute.Backend, device compute.DeviceNum) []compute.Buffer {
		return []compute.Buffer{must(b.BufferFromFlatData(device, []float32{1, 2}, f32(2)))}
	}
	gone := pair(b, 0)
	require.NoError(t, gone[0].Finalize())
	for message, inputs := range map[string][]compute.Buffer{
		"takes 1 inputs":  nil,
		"(a <nil>)":       {nil},
		"not a buffer of": pair(other, 0),
		"closed":          gone,
		"must be f32[2]":  {must(b.BufferFromFlatData(0, []int32{1, 2}, shapes.Make(dtypes.Int32, 2)))},
	} {
		_, err := e.Execute(inputs, nil, 0)
		require.ErrorContains(t, err, message)
	}

	donated := pair(b, 0)
	_, err := e.Execute(donated, []bool{true}, 999)
	require.ErrorContains(t, err, "no device number 999")
	require.Error(t, donated[0].ToFlatData(make([]float32, 2)), "a failed run still takes what is donated")

	_, err = b.BufferFromFlatData(0, []float32{1}, f32(2))
	require.ErrorContains(t, err, "length 1")
	require.ErrorContains(t, pair(b, 0)[0].ToFlatData(make([]int32, 2)), "dtype")
	_, _, err = b.NewSharedBuffer(0, f32(1<<40, 1<<40))
	require.ErrorContains(t, err, map[bool]string{true: "too large", false: "do not share"}[b.HasSharedBuffers()])

	e.Finalize()
	_, err = e.Execute(pair(b, 0), nil, 0)
	require.ErrorContains(t, err, "closed")
}

func TestEmptyAndPackedTensors(t *testing.T) {
	b := open(t, "cpu_devices=2")
	empty := must(graph.CallOnce(b, graph.Neg, tensors.FromShape(f32(2, 0, 3))))
	require.Equal(t, f32(2, 0, 3), empty.Shape())
	require.Empty(t, tensors.MustCopyFlatData[float32](empty))

	nibbles := shapes.Make(dtypes.Int4, 3)
	e := compile(t, b, func(f compute.Function, in []compute.Value) []compute.Value {
		wide := must(f.ConvertDType(in[0], dtypes.Int32))
		return []compute.Value{wide, must(f.ConvertDType(must(f.Neg(wide)), dtypes.Int4))}
	}, nibbles)
	packed := []byte{0x9f, 0x03}
	inputs := []compute.Buffer{must(b.BufferFromFlatData(0, packed, nibbles))}
	if b.HasSharedBuffers() {
		shared, flat, err := b.NewSharedBuffer(0, nibbles)
		require.NoError(t, err)
		copy(flat.([]byte), packed)
		inputs = append(inputs, shared, must(shared.CopyToDevice(1)))
	}
	for _, x := range inputs {
		out := must(e.Execute([]compute.Buffer{x}, nil, must(x.DeviceNum())))
		require.Equal(t, []int32{-1, -7, 3}, must(out[0].Data()))
		require.Equal(t, []byte{0x71, 0x0d}, must(out[1].Data()))
	}
}
