package lower

import (
	"fmt"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/notimplemented"
	"github.com/gomlx/compute/shapes"
	hlo "github.com/gomlx/go-xla/stablehlo"
	hloshapes "github.com/gomlx/go-xla/types/shapes"
)

// function is a named function or a closure.
type function struct {
	notimplemented.Function // answers for the fused and dynamic-shape operations

	module *Module
	name   string
	parent *function
	text   *hlo.Function

	parameters, results []Port
	lineages            []lineage // of the results
}

// value is what GoMLX holds as a compute.Value.
type value struct {
	ssa   *hlo.Value
	scope *function
	lineage
}

// lineage names the nearest parameter of main from which a value descends
// without a change of shape.
type lineage struct {
	parameter int
	steps     int // 1 for the parameter itself; 0 if there is none
}

func (m *Module) newFunction(name string, parent *function, text *hlo.Function) *function {
	f := &function{module: m, name: name, parent: parent, text: text}
	f.ErrFn = func(op compute.OpType) error { return fmt.Errorf("%v: %w", op, compute.ErrNotImplemented) }
	return f
}

func (f *function) Name() string                                { return f.name }
func (f *function) Builder() compute.Builder                    { return f.module.owner }
func (f *function) Shape(v compute.Value) (shapes.Shape, error) { return f.module.OpShape(v) }

func (f *function) Parent() compute.Function {
	if f.parent == nil {
		return nil
	}
	return f.parent
}

func (f *function) Closure() (compute.Function, error) {
	return f.module.newFunction("", f, f.text.Closure()), nil
}

func (f *function) Parameter(name string, shape shapes.Shape, sharding *compute.ShardingSpec) (compute.Value, error) {
	v, err := f.one(compute.OpTypeParameter, func([]*hlo.Value) *hlo.Value { return must(f.text.Input(static(shape))) })
	if err != nil {
		return nil, err
	}
	if f == f.module.main {
		v.(*value).lineage = lineage{parameter: len(f.parameters), steps: 1}
	}
	f.parameters = append(f.parameters, Port{name, shape.Clone(), sharding})
	return v, nil
}

func (f *function) Return(outputs []compute.Value, shardings []*compute.ShardingSpec) (err error) {
	defer catch("Return", &err)
	if len(shardings) == 0 {
		shardings = make([]*compute.ShardingSpec, len(outputs))
	}
	if len(shardings) != len(outputs) {
		failf("got %d shardings for %d outputs", len(shardings), len(outputs))
	}
	results := f.operands(outputs)
	if f.parent == nil && f != f.module.main && len(f.parameters) == 0 {
		must(f.text.Input(hloshapes.Make(dtypes.Bool))) // see Call
	}
	check(f.text.Return(results...))
	for i, result := range results {
		f.results = append(f.results, Port{Shape: shapeOf(result), Sharding: shardings[i]})
		f.lineages = append(f.lineages, outputs[i].(*value).lineage)
	}
	return nil
}

// operands returns the values as f sees them, capturing those of its ancestors.
func (f *function) operands(values []compute.Value) []*hlo.Value {
	if f.text.Returned {
		panic(errReturned)
	}
	in := make([]*hlo.Value, len(values))
	for i, operand := range values {
		switch v, _ := operand.(*value); {
		case v == nil || v.scope.module != f.module:
			failf("operand %d (a %T) is not from computation %q", i, operand, f.module.owner.Name())
		case v.scope == f:
			in[i] = v.ssa
		default:
			in[i] = must(f.text.UseParentValue(v.ssa))
		}
	}
	return in
}

// many adds an operation with any number of results.
func (f *function) many(op compute.OpType, emit func(in []*hlo.Value) []*hlo.Value, operands ...compute.Value) (results []compute.Value, err error) {
	defer catch(op, &err)
	for _, ssa := range emit(f.operands(operands)) {
		result := &value{ssa: ssa, scope: f}
		for _, operand := range operands {
			from := operand.(*value)
			if from.steps > 0 && (result.steps == 0 || from.steps+1 < result.steps) && from.ssa.Shape().Equal(ssa.Shape()) {
				result.lineage = lineage{from.parameter, from.steps + 1}
			}
		}
		results = append(results, result)
	}
	return results, nil
}

// one adds an operation with one result.
func (f *function) one(op compute.OpType, emit func(in []*hlo.Value) *hlo.Value, operands ...compute.Value) (compute.Value, error) {
	results, err := f.many(op, func(in []*hlo.Value) []*hlo.Value { return []*hlo.Value{emit(in)} }, operands...)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// region returns a closure that takes scalars of the given types.
func (f *function) region(body func(in []*hlo.Value) []*hlo.Value, types ...dtypes.DType) *hlo.Function {
	closure := f.text.Closure()
	for _, t := range types {
		must(closure.Input(hloshapes.Make(t)))
	}
	check(closure.Return(body(closure.Inputs)...))
	return closure
}

// pairwise returns a closure that applies op to two scalars of type t.
func (f *function) pairwise(op binary, t dtypes.DType) *hlo.Function {
	return f.region(func(in []*hlo.Value) []*hlo.Value { return []*hlo.Value{must(op(in[0], in[1]))} }, t, t)
}

func typeOf(v *hlo.Value) dtypes.DType { return v.Shape().DType }
func dimsOf(v *hlo.Value) []int        { return v.Shape().Dimensions }

func shapeOf(v *hlo.Value) shapes.Shape {
	return shapes.Shape{DType: typeOf(v), Dimensions: slices.Clone(dimsOf(v))}
}

// static converts a shape that StableHLO can state.
func static(s shapes.Shape) hloshapes.Shape {
	if s.IsDynamic() {
		failf("shape %s is dynamic, and XLA compiles for fixed shapes: %w", s, compute.ErrNotImplemented)
	}
	if !slices.Contains(DTypes, s.DType) {
		failf("elements of type %s: %w", s.DType, compute.ErrNotImplemented)
	}
	return hloshapes.Make(s.DType, s.Dimensions...)
}

// DTypes lists the element types that are lowered.
var DTypes = []dtypes.DType{
	dtypes.Bool,
	dtypes.Int2, dtypes.Int4, dtypes.Int8, dtypes.Int16, dtypes.Int32, dtypes.Int64,
	dtypes.Uint2, dtypes.Uint4, dtypes.Uint8, dtypes.Uint16, dtypes.Uint32, dtypes.Uint64,
	dtypes.Float16, dtypes.BFloat16, dtypes.Float32, dtypes.Float64, dtypes.Complex64, dtypes.Complex128,
}
