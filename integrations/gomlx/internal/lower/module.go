// Package lower turns the operations of GoMLX's compute.Function into StableHLO
// text. It needs neither cgo nor a plugin.
//
// An operation is a function from StableHLO values to StableHLO values that
// panics with an error when it is given something wrong. [function.many] is the
// one place where operands are checked and such a panic becomes a return value.
package lower

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/shapes"
	hlo "github.com/gomlx/go-xla/stablehlo"
)

// Module is a computation under construction. It supplies the methods of
// compute.Builder that do not concern devices, and is not safe for concurrent use.
type Module struct {
	owner compute.Builder
	text  *hlo.Builder
	main  *function
	named []*function // main first
}

// NewModule starts a computation whose functions report owner as their builder.
func NewModule(owner compute.Builder) *Module {
	// GoMLX numbers its graphs in the order they are made. With their names in
	// the text, one more graph at start-up would miss the compile cache for all.
	m := &Module{owner: owner, text: hlo.New("gomlx")}
	m.main = m.newFunction(compute.MainName, nil, m.text.Main())
	m.named = []*function{m.main}
	return m
}

// Main returns the entry point.
func (m *Module) Main() compute.Function { return m.main }

// NewFunction adds a function that others can call.
func (m *Module) NewFunction(name string) (compute.Function, error) {
	if name == "" || slices.ContainsFunc(m.named, func(f *function) bool { return f.name == name }) {
		return nil, fmt.Errorf("a function needs a name that no other in computation %q has; got %q", m.owner.Name(), name)
	}
	symbol := fmt.Sprintf("f%d_%s", len(m.named), hlo.ConvertToValidName(name))
	f := m.newFunction(name, nil, m.text.NewFunction(symbol))
	m.named = append(m.named, f)
	return f, nil
}

// OpShape returns the shape of a value.
func (m *Module) OpShape(v compute.Value) (shapes.Shape, error) {
	known, ok := v.(*value)
	if !ok || known == nil || known.scope.module != m {
		return shapes.Invalid(), fmt.Errorf("the value (a %T) is not from computation %q", v, m.owner.Name())
	}
	return shapeOf(known.ssa), nil
}

// Port is a parameter or a result of the entry point.
type Port struct {
	Name     string
	Shape    shapes.Shape
	Sharding *compute.ShardingSpec
}

// Program is a finished computation.
type Program struct {
	Parameters, Results []Port

	// Successors maps a parameter to the result that looks most like its next
	// value: one of the same shape, computed from it in the fewest steps. If the
	// parameter is donated, that is the result to write over it.
	Successors map[int]int

	text *hlo.Builder
	main *hlo.Function
}

// Finish returns the program, once every named function has returned.
func (m *Module) Finish() (*Program, error) {
	for _, f := range m.named {
		if !f.text.Returned {
			return nil, fmt.Errorf("function %q has not called Return", f.name)
		}
	}
	p := &Program{Parameters: m.main.parameters, Results: m.main.results, Successors: map[int]int{}, text: m.text, main: m.main.text}
	for i, l := range m.main.lineages {
		if best, taken := p.Successors[l.parameter]; l.steps > 0 && (!taken || l.steps < m.main.lineages[best].steps) {
			p.Successors[l.parameter] = i
		}
	}
	return p, nil
}

// Text returns the StableHLO, in which each parameter that is a key of aliases
// shares its memory with the result it maps to. It is not safe for concurrent use.
func (p *Program) Text(aliases map[int]int) ([]byte, error) {
	for i, input := range p.main.Inputs {
		input.Attributes = nil
		if result, ok := aliases[i]; ok {
			input.Attributes = map[string]any{"tf.aliasing_output": int32(result)}
		}
	}
	var text bytes.Buffer
	err := p.text.Write(&text)
	return text.Bytes(), err
}

// Operations returns the set of operations that are lowered. GoMLX decomposes
// the fused ones itself.
func Operations() map[compute.OpType]bool {
	set := map[compute.OpType]bool{}
	for _, op := range slices.Concat(
		slices.Collect(maps.Keys(unaries)), slices.Collect(maps.Keys(binaries)), slices.Collect(maps.Keys(folds)),
		[]compute.OpType{
			compute.OpTypeParameter, compute.OpTypeConstant, compute.OpTypeIota, compute.OpTypeRNGBitGenerator,
			compute.OpTypeWhere, compute.OpTypeClamp, compute.OpTypeConvertDType, compute.OpTypeBitcast,
			compute.OpTypeBroadcastInDim, compute.OpTypeReshape, compute.OpTypeTranspose, compute.OpTypeReverse,
			compute.OpTypeConcatenate, compute.OpTypePad, compute.OpTypeSlice, compute.OpTypeGather,
			compute.OpTypeDynamicSlice, compute.OpTypeDynamicUpdateSlice,
			compute.OpTypeArgMinMax, compute.OpTypeReduceWindow, compute.OpTypeAllReduce,
			compute.OpTypeSelectAndScatterMax, compute.OpTypeSelectAndScatterMin,
			compute.OpTypeDot, compute.OpTypeDotGeneral, compute.OpTypeConvGeneral, compute.OpTypeFFT,
			compute.OpTypeBatchNormForInference, compute.OpTypeBatchNormForTraining, compute.OpTypeBatchNormGradient,
			compute.OpTypeCall, compute.OpTypeSort, compute.OpTypeWhile, compute.OpTypeIf, compute.OpTypeCapturedValue,
			compute.OpTypeOptimizationBarrier, compute.OpTypeSchedulingBarrier,
		}) {
		set[op] = true
	}
	return set
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

// catch, deferred, stores a panic's error in *err. Runtime errors count, since
// the StableHLO builder indexes by axes that it has not checked.
func catch(what any, err *error) {
	switch cause := recover().(type) {
	case nil:
	case error:
		*err = fmt.Errorf("%v: %w", what, cause)
	default:
		panic(cause)
	}
}

var errReturned = errors.New("the function has already called Return")
