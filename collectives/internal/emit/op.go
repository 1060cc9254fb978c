// Package emit writes the StableHLO of the ready-made collectives.
//
// Every operation takes the same course. Each operand is encoded in a type that
// all transports carry, and laid out as a matrix with a row for each rank that it
// is cut up for. Small matrices of one type are joined side by side, since a
// collective costs far more than a copy. After the exchange the steps are undone.
package emit

import (
	"fmt"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// Kind is what a collective does.
type Kind uint8

// The kinds.
const (
	AllReduce Kind = iota
	AllGather
	ReduceScatter
	AllToAll
	Broadcast
	Permute
	Barrier
)

// Reduction is how values combine. Package collectives exports it.
type Reduction uint8

// The reductions.
const (
	Sum Reduction = iota + 1
	Mean
	Product
	Min
	Max
	And
	Or
)

func (r Reduction) String() string {
	if r < Sum || r > Or {
		return fmt.Sprintf("reduction %d", uint8(r))
	}
	return [...]string{Sum: "sum", Mean: "mean", Product: "product", Min: "min", Max: "max", And: "and", Or: "or"}[r]
}

// Pair sends one rank's value to another. Package collectives exports it.
type Pair struct{ From, To int }

// Op is a collective, less its operands. Fields that its kind does not use are zero.
type Op struct {
	Kind      Kind
	Reduction Reduction
	Split     int // the dimension that ReduceScatter and AllToAll cut up
	Concat    int // the dimension that AllGather and AllToAll join along
	Root      int
	Pairs     []Pair
}

// String describes the operation. It is also the name of its program.
func (o Op) String() string {
	switch o.Kind {
	case AllReduce:
		return fmt.Sprintf("all-reduce %s", o.Reduction)
	case AllGather:
		return fmt.Sprintf("all-gather along dimension %d", o.Concat)
	case ReduceScatter:
		return fmt.Sprintf("reduce-scatter %s along dimension %d", o.Reduction, o.Split)
	case AllToAll:
		return fmt.Sprintf("all-to-all from dimension %d to %d", o.Split, o.Concat)
	case Broadcast:
		return fmt.Sprintf("broadcast from %d", o.Root)
	case Permute:
		return fmt.Sprintf("permute %v", o.Pairs)
	default:
		return "barrier"
	}
}

func (o Op) reduces() bool { return o.Kind == AllReduce || o.Kind == ReduceScatter }
func (o Op) splits() bool  { return o.Kind == ReduceScatter || o.Kind == AllToAll }
func (o Op) concats() bool { return o.Kind == AllGather || o.Kind == AllToAll }

// check reports why n ranks cannot do the operation on anything.
func (o Op) check(n int) error {
	if o.reduces() && (o.Reduction < Sum || o.Reduction > Or) {
		return fmt.Errorf("there is no %s: use one of the package's constants", o.Reduction)
	}
	if o.Root < 0 || o.Root >= n {
		return fmt.Errorf("the root is %d, and must be from 0 to %d", o.Root, n-1)
	}
	sends, receives := make([]bool, n), make([]bool, n)
	for _, p := range o.Pairs {
		switch {
		case min(p.From, p.To) < 0 || max(p.From, p.To) >= n:
			return fmt.Errorf("the pair from %d to %d must lie within 0 to %d", p.From, p.To, n-1)
		case sends[p.From]:
			return fmt.Errorf("%d sends twice: to reach several ranks, broadcast", p.From)
		case receives[p.To]:
			return fmt.Errorf("%d receives twice", p.To)
		}
		sends[p.From], receives[p.To] = true, true
	}
	return nil
}

// result returns the shape that each of n ranks gets for an operand.
func (o Op) result(operand dtype.Shape, n int) (dtype.Shape, error) {
	if operand.DType.MLIR() == "" {
		return dtype.Shape{}, fmt.Errorf("StableHLO has no type %s", operand.DType)
	}
	if o.reduces() {
		if err := o.Reduction.accepts(operand.DType); err != nil {
			return dtype.Shape{}, err
		}
	}
	for _, d := range []int{o.Split, o.Concat} {
		if (o.splits() || o.concats()) && (d < 0 || d >= len(operand.Dims)) {
			return dtype.Shape{}, fmt.Errorf("it has no dimension %d", d)
		}
	}
	result := operand.Clone()
	if o.splits() {
		if result.Dims[o.Split]%n != 0 {
			return dtype.Shape{}, fmt.Errorf("dimension %d does not divide among %d ranks: pad it to a multiple", o.Split, n)
		}
		result.Dims[o.Split] /= n
	}
	if o.concats() {
		result.Dims[o.Concat] *= n
	}
	return result, result.Check()
}

func (r Reduction) accepts(t dtype.DType) error {
	switch kind := t.Kind(); {
	case kind == dtype.KindBool && r <= Product:
		return fmt.Errorf("booleans have no %s: use And or Or", r)
	case r == Mean && kind != dtype.KindFloat && kind != dtype.KindComplex:
		return fmt.Errorf("the mean of integers is no integer: use Sum")
	case kind == dtype.KindComplex && (r == Min || r == Max):
		return fmt.Errorf("complex numbers have no %s", r)
	case r >= And && (kind == dtype.KindFloat || kind == dtype.KindComplex):
		return fmt.Errorf("%q takes booleans and integers", r)
	}
	return nil
}
