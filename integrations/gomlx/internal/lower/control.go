package lower

import (
	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	hlo "github.com/gomlx/go-xla/stablehlo"
)

// This file holds calls, loops, branches and barriers.

// finished returns the body of a function of this computation that has returned.
func (f *function) finished(target compute.Function) *hlo.Function {
	g, _ := target.(*function)
	if g == nil || g.module != f.module {
		failf("the function (a %T) is not from computation %q", target, f.module.owner.Name())
	}
	if !g.text.Returned {
		failf("a function must call Return before it is used")
	}
	return g.text
}

func (f *function) Call(target compute.Function, operands ...compute.Value) ([]compute.Value, error) {
	return f.many(compute.OpTypeCall, func(in []*hlo.Value) []*hlo.Value {
		callee := f.finished(target)
		if callee.Parent != nil || callee == f.module.main.text {
			failf("only a function made by NewFunction can be called")
		}
		if want := len(target.(*function).parameters); len(in) != want {
			failf("function %q takes %d operands; got %d", target.Name(), want, len(in))
		}
		// The builder finds the caller through the operands, so Return gives a
		// function without parameters one that it ignores.
		if len(in) == 0 {
			in = append(in, f.number(dtypes.Bool, 0))
		}
		return must(hlo.Call(callee, in...))
	}, operands...)
}

// Sort hands the comparator the two elements of each operand side by side, as
// GoMLX's graph package documents and its compliance tests require.
func (f *function) Sort(less compute.Function, axis int, stable bool, operands ...compute.Value) ([]compute.Value, error) {
	return f.many(compute.OpTypeSort, func(in []*hlo.Value) []*hlo.Value {
		return must(hlo.Sort(f.finished(less), axis, stable, in...))
	}, operands...)
}

func (f *function) While(condition, body compute.Function, state ...compute.Value) ([]compute.Value, error) {
	out, err := f.many(compute.OpTypeWhile, func(in []*hlo.Value) []*hlo.Value {
		return must(hlo.While(f.finished(condition), f.finished(body), in...))
	}, state...)
	return inOrder(out, state), err
}

func (f *function) If(condition compute.Value, yes, no compute.Function) ([]compute.Value, error) {
	out, err := f.many(compute.OpTypeIf, func(in []*hlo.Value) []*hlo.Value {
		return must(hlo.If(in[0], f.finished(yes), f.finished(no)))
	}, condition)
	for i, result := range out {
		result.(*value).lineage = yes.(*function).lineages[i]
	}
	return out, err
}

func (f *function) OptimizationBarrier(operands ...compute.Value) ([]compute.Value, error) {
	out, err := f.many(compute.OpTypeOptimizationBarrier, func(in []*hlo.Value) []*hlo.Value {
		return must(hlo.OptimizationBarrier(in...))
	}, operands...)
	return inOrder(out, operands), err
}

func (f *function) SchedulingBarrier(x compute.Value, after ...compute.Value) (compute.Value, error) {
	out, err := f.OptimizationBarrier(append([]compute.Value{x}, after...)...)
	if err != nil {
		return nil, err
	}
	return out[0], nil
}

// inOrder makes each result descend from the operand at its own place.
func inOrder(results, operands []compute.Value) []compute.Value {
	for i, result := range results {
		result.(*value).lineage = operands[i].(*value).lineage
	}
	return results
}
