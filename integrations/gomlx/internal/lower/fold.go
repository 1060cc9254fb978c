package lower

import (
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapeinference"
	hlo "github.com/gomlx/go-xla/stablehlo"
	"github.com/gomlx/go-xla/types"
	hloshapes "github.com/gomlx/go-xla/types/shapes"
)

// This file holds the operations that combine many elements into one.

// monoid is an associative operation with the element that it ignores.
type monoid struct {
	combine binary
	neutral func(f *function, t dtypes.DType) *hlo.Value
}

var (
	sum     = monoid{hlo.Add, just(0)}
	product = monoid{hlo.Multiply, just(1)}
	and     = monoid{hlo.And, just(-1)}
	or      = monoid{hlo.Or, just(0)}
	xor     = monoid{hlo.Xor, just(0)}
	maximum = monoid{hlo.Maximum, bound(dtypes.DType.LowestValue)}
	minimum = monoid{hlo.Minimum, bound(dtypes.DType.HighestValue)}
)

func just(n int) func(*function, dtypes.DType) *hlo.Value {
	return func(f *function, t dtypes.DType) *hlo.Value { return f.number(t, n) }
}

func bound(of func(dtypes.DType) any) func(*function, dtypes.DType) *hlo.Value {
	return func(f *function, t dtypes.DType) *hlo.Value {
		if t.IsPacked() {
			failf("elements of type %s must be converted to a wider type first", t)
		}
		return must(f.text.ConstantFromScalar(of(t)))
	}
}

var folds = map[compute.OpType]monoid{
	compute.OpTypeReduceBitwiseAnd: and,
	compute.OpTypeReduceBitwiseOr:  or,
	compute.OpTypeReduceBitwiseXor: xor,
	compute.OpTypeReduceLogicalAnd: and,
	compute.OpTypeReduceLogicalOr:  or,
	compute.OpTypeReduceLogicalXor: xor,
	compute.OpTypeReduceMax:        maximum,
	compute.OpTypeReduceMin:        minimum,
	compute.OpTypeReduceProduct:    product,
	compute.OpTypeReduceSum:        sum,
	compute.OpTypeCumMax:           maximum,
	compute.OpTypeCumSum:           sum,
	compute.OpTypeScatterMax:       maximum,
	compute.OpTypeScatterMin:       minimum,
	compute.OpTypeScatterSum:       sum,
}

func monoidOf(kind compute.ReduceOpType) monoid {
	m, ok := map[compute.ReduceOpType]monoid{
		compute.ReduceOpSum: sum, compute.ReduceOpProduct: product, compute.ReduceOpMax: maximum, compute.ReduceOpMin: minimum,
	}[kind]
	if !ok {
		failf("%s is not a kind of reduction", kind)
	}
	return m
}

func (f *function) reduce(op compute.OpType, x compute.Value, axes []int) (compute.Value, error) {
	return f.one(op, func(in []*hlo.Value) *hlo.Value {
		m, t := folds[op], typeOf(in[0])
		if len(axes) == 0 {
			axes = allAxes(in[0])
		}
		if len(axes) == 0 {
			return in[0]
		}
		return must(hlo.Reduce(in[0], m.neutral(f, t), f.pairwise(m.combine, t), slices.Clone(axes)...))
	}, x)
}

func (f *function) ReduceWindow(x compute.Value, kind compute.ReduceOpType, window, strides, inputDilations, windowDilations []int, padding [][2]int) (compute.Value, error) {
	return f.one(compute.OpTypeReduceWindow, func(in []*hlo.Value) *hlo.Value {
		m, t := monoidOf(kind), typeOf(in[0])
		return must(hlo.ReduceWindow(in[0], m.neutral(f, t), f.pairwise(m.combine, t), window, strides, inputDilations, windowDilations, padding))
	}, x)
}

// scan slides a window as long as the axis over it, which XLA recognizes and
// rewrites as a tree.
func (f *function) scan(op compute.OpType, x compute.Value, axis int, options compute.CumSumOptions) (compute.Value, error) {
	return f.one(op, func(in []*hlo.Value) *hlo.Value {
		x, m, t := in[0], folds[op], typeOf(in[0])
		if must(shapeinference.CumSum(shapeOf(x), axis)).IsZeroSize() {
			return x
		}
		rank, behind := len(dimsOf(x)), 0
		if options.Reverse {
			behind = 1
		}
		neutral := m.neutral(f, t)
		if options.Exclusive {
			shift := [2][]int{make([]int, rank), make([]int, rank)}
			shift[behind][axis], shift[1-behind][axis] = 1, -1
			x = must(hlo.Pad(x, neutral, shift[0], shift[1], nil))
		}
		strides, padding := slices.Repeat([]int{1}, rank), make([][2]int, rank)
		window := slices.Clone(strides)
		window[axis] = dimsOf(x)[axis]
		padding[axis][behind] = window[axis] - 1
		return must(hlo.ReduceWindow(x, neutral, f.pairwise(m.combine, t), window, strides, nil, nil, padding))
	}, x)
}

// ArgMinMax takes the first NaN if there is one, and otherwise the first extreme.
func (f *function) ArgMinMax(x compute.Value, axis int, indexType dtypes.DType, isMin bool) (compute.Value, error) {
	return f.one(compute.OpTypeArgMinMax, func(in []*hlo.Value) *hlo.Value {
		if typeOf(in[0]) == dtypes.Bool {
			in[0] = convert(in[0], dtypes.Uint8)
		}
		must(shapeinference.ArgMinMax(shapeOf(in[0]), axis, indexType))
		t, m, better := typeOf(in[0]), maximum, types.CompareGT
		if isMin {
			m, better = minimum, types.CompareLT
		}
		choose := f.region(func(in []*hlo.Value) []*hlo.Value {
			a, i, b, j := in[0], in[1], in[2], in[3]
			beats := func(a, b *hlo.Value) *hlo.Value {
				onlyNaN := must(hlo.And(compare(a, types.CompareNE, a), compare(b, types.CompareEQ, b)))
				return must(hlo.Or(compare(a, better, b), onlyNaN))
			}
			earlier := must(hlo.And(compare(i, types.CompareLT, j), must(hlo.Not(beats(b, a)))))
			wins := must(hlo.Or(beats(a, b), earlier))
			return []*hlo.Value{must(hlo.Select(wins, a, b)), must(hlo.Select(wins, i, j))}
		}, t, indexType, t, indexType)
		indices := must(f.text.Iota(hloshapes.Make(indexType, dimsOf(in[0])...), axis))
		return must(hlo.MultiReduce([]*hlo.Value{in[0], indices}, []*hlo.Value{m.neutral(f, t), f.number(indexType, 0)}, choose, axis))[1]
	}, x)
}

func (f *function) scatter(op compute.OpType, x, indices, updates compute.Value, indexAxis int, window, inserted, toOperand []int, sorted, unique bool) (compute.Value, error) {
	return f.one(op, func(in []*hlo.Value) *hlo.Value {
		combine := f.pairwise(folds[op].combine, typeOf(in[0]))
		return must(hlo.Scatter(in[0], in[1], in[2], window, inserted, nil, nil, toOperand, indexAxis, sorted, unique, combine))
	}, x, indices, updates)
}

func (f *function) SelectAndScatterMax(x, source compute.Value, window, strides []int, padding [][2]int) (compute.Value, error) {
	return f.unpool(compute.OpTypeSelectAndScatterMax, types.CompareGE, x, source, window, strides, padding)
}

func (f *function) SelectAndScatterMin(x, source compute.Value, window, strides []int, padding [][2]int) (compute.Value, error) {
	return f.unpool(compute.OpTypeSelectAndScatterMin, types.CompareLE, x, source, window, strides, padding)
}

func (f *function) unpool(op compute.OpType, keep types.ComparisonDirection, x, source compute.Value, window, strides []int, padding [][2]int) (compute.Value, error) {
	return f.one(op, func(in []*hlo.Value) *hlo.Value {
		t := typeOf(in[0])
		choose := f.pairwise(comparison(keep, types.CompareFloat), t)
		return must(hlo.SelectAndScatter(in[0], in[1], f.number(t, 0), choose, f.pairwise(hlo.Add, t), window, strides, padding))
	}, x, source)
}

// AllReduce emits one collective for each element type, since each is a meeting
// of the devices and one cannot mix types.
func (f *function) AllReduce(operands []compute.Value, kind compute.ReduceOpType, groups [][]int) ([]compute.Value, error) {
	return f.many(compute.OpTypeAllReduce, func(in []*hlo.Value) []*hlo.Value {
		out := make([]*hlo.Value, len(in))
		for _, t := range DTypes {
			alike := slices.DeleteFunc(slices.Clone(in), func(x *hlo.Value) bool { return typeOf(x) != t })
			if len(alike) == 0 {
				continue
			}
			reduced := must(hlo.AllReduce(alike, groups, f.pairwise(monoidOf(kind).combine, t)))
			for i, x := range in {
				if typeOf(x) == t {
					out[i], reduced = reduced[0], reduced[1:]
				}
			}
		}
		return out
	}, operands...)
}
