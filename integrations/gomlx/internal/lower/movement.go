package lower

import (
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapeinference"
	"github.com/gomlx/compute/shapes"
	hlo "github.com/gomlx/go-xla/stablehlo"
)

// This file holds the operations that move elements without changing them.

func (f *function) BroadcastInDim(x compute.Value, shape shapes.Shape, axes []int) (compute.Value, error) {
	return f.one(compute.OpTypeBroadcastInDim, func(in []*hlo.Value) *hlo.Value {
		return must(hlo.BroadcastInDim(in[0], static(shape), slices.Clone(axes)))
	}, x)
}

func (f *function) Reshape(x compute.Value, dims ...int) (compute.Value, error) {
	return f.one(compute.OpTypeReshape, func(in []*hlo.Value) *hlo.Value { return reshape(in[0], dims...) }, x)
}

func reshape(x *hlo.Value, dims ...int) *hlo.Value {
	if slices.Equal(dimsOf(x), dims) {
		return x
	}
	return must(hlo.Reshape(x, static(shapes.Make(typeOf(x), dims...))))
}

func (f *function) Transpose(x compute.Value, permutation ...int) (compute.Value, error) {
	return f.one(compute.OpTypeTranspose, func(in []*hlo.Value) *hlo.Value { return must(hlo.Transpose(in[0], permutation...)) }, x)
}

func (f *function) Reverse(x compute.Value, axes ...int) (compute.Value, error) {
	return f.one(compute.OpTypeReverse, func(in []*hlo.Value) *hlo.Value { return must(hlo.Reverse(in[0], slices.Clone(axes)...)) }, x)
}

func (f *function) Concatenate(axis int, operands ...compute.Value) (compute.Value, error) {
	return f.one(compute.OpTypeConcatenate, func(in []*hlo.Value) *hlo.Value { return must(hlo.Concatenate(axis, in...)) }, operands...)
}

func (f *function) Pad(x, fill compute.Value, axes ...compute.PadAxis) (compute.Value, error) {
	return f.one(compute.OpTypePad, func(in []*hlo.Value) *hlo.Value {
		rank := must(shapeinference.Pad(shapeOf(in[0]), axes...)).Rank()
		start, end, interior := make([]int, rank), make([]int, rank), make([]int, rank)
		for i, axis := range axes {
			start[i], end[i], interior[i] = axis.Start, axis.End, axis.Interior
		}
		return must(hlo.Pad(in[0], in[1], start, end, interior))
	}, x, fill)
}

func (f *function) Slice(x compute.Value, starts, limits, strides []int) (compute.Value, error) {
	return f.one(compute.OpTypeSlice, func(in []*hlo.Value) *hlo.Value { return must(hlo.Slice(in[0], starts, limits, strides)) }, x)
}

func (f *function) Gather(x, indices compute.Value, indexAxis int, offsets, collapsed, toOperand, sizes []int, sorted bool) (compute.Value, error) {
	return f.one(compute.OpTypeGather, func(in []*hlo.Value) *hlo.Value {
		return must(hlo.Gather(in[0], in[1], indexAxis, offsets, collapsed, nil, nil, toOperand, sizes, sorted))
	}, x, indices)
}

func (f *function) DynamicSlice(x compute.Value, starts []compute.Value, sizes []int) (compute.Value, error) {
	return f.one(compute.OpTypeDynamicSlice, func(in []*hlo.Value) *hlo.Value {
		must(shapeinference.DynamicSlice(shapeOf(in[0]), sizes))
		return must(hlo.DynamicSlice(in[0], corner(in[0], in[1:]), sizes))
	}, append([]compute.Value{x}, starts...)...)
}

func (f *function) DynamicUpdateSlice(x, update compute.Value, starts []compute.Value) (compute.Value, error) {
	return f.one(compute.OpTypeDynamicUpdateSlice, func(in []*hlo.Value) *hlo.Value {
		must(shapeinference.DynamicUpdateSlice(shapeOf(in[0]), shapeOf(in[1])))
		return must(hlo.DynamicUpdateSlice(in[0], in[1], corner(in[0], in[2:])))
	}, append([]compute.Value{x, update}, starts...)...)
}

// corner returns a position in x as StableHLO wants it: one scalar for each
// axis, all of one type. GoMLX also gives vectors, and mixes types.
func corner(x *hlo.Value, starts []*hlo.Value) []*hlo.Value {
	mixed := slices.ContainsFunc(starts, func(s *hlo.Value) bool { return typeOf(s) != typeOf(starts[0]) })
	var scalars []*hlo.Value
	for _, start := range starts {
		if !typeOf(start).IsInt() || len(dimsOf(start)) > 1 {
			failf("a start index must be an integer scalar or vector; got %s", shapeOf(start))
		}
		if mixed {
			start = convert(start, dtypes.Int64)
		}
		if len(dimsOf(start)) == 0 {
			scalars = append(scalars, start)
			continue
		}
		for i := range dimsOf(start)[0] {
			scalars = append(scalars, reshape(must(hlo.Slice(start, []int{i}, []int{i + 1}, nil))))
		}
	}
	if len(scalars) != len(dimsOf(x)) {
		failf("got %d start indices for shape %s", len(scalars), shapeOf(x))
	}
	return scalars
}
