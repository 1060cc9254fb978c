package sharding

import (
	"errors"
	"fmt"
	"slices"
)

// The values of OpSharding.Type in XLA's xla_data.proto.
const (
	typeReplicated = iota
	typeMaximal
	typeTuple
	typeOther
	typeManual
	typeUnknown
	typeUnreduced
)

// opSharding is XLA's OpSharding, which its message and its text both spell.
type opSharding struct {
	typ       int
	dims      []int // of the tile assignment, the subgroups last
	positions []int // the explicit form
	reshape   []int // the iota form: 0..n-1 in this shape,
	transpose []int // with its dimensions in this order
	subgroups []int // the type of each of the last dims
}

func (s *Sharding) op() opSharding {
	switch s.kind {
	case replicated:
		return opSharding{typ: typeReplicated}
	case manual:
		return opSharding{typ: typeManual}
	case maximal:
		return opSharding{typ: typeMaximal, positions: []int{s.holder}}
	}
	op := opSharding{typ: typeOther, dims: slices.Clone(s.tiles)}
	if s.groups > 1 {
		op.dims, op.subgroups = append(op.dims, s.groups), append(op.subgroups, typeManual)
	}
	if copies := s.copies(); copies > 1 {
		op.dims, op.subgroups = append(op.dims, copies), append(op.subgroups, typeReplicated)
	}
	order := s.order()
	factors, ok := factorize(order)
	if !ok {
		op.positions = order
		return op
	}
	sorted := majorFirst(factors)
	for i, f := range factors {
		op.reshape = append(op.reshape, sorted[i].size)
		op.transpose = append(op.transpose, slices.Index(sorted, f))
	}
	return op
}

// partial reports whether the only subgroup is of copies, for which XLA has a
// shorter spelling.
func (op opSharding) partial() bool { return slices.Equal(op.subgroups, []int{typeReplicated}) }

func (op opSharding) on(m *Mesh) (*Sharding, error) {
	if m.Size() == 0 {
		return nil, errNoMesh
	}
	switch op.typ {
	case typeReplicated:
		return Replicated(m), nil
	case typeManual:
		return Manual(m), nil
	case typeMaximal:
		if len(op.positions) != 1 {
			return nil, fmt.Errorf("a maximal sharding names %d devices instead of one", len(op.positions))
		}
		return maximalAt(m, op.positions[0])
	case typeOther:
		return op.tiledOn(m)
	case typeTuple:
		return nil, errors.New("the sharding is of a tuple; split it into its elements first")
	case typeUnknown:
		return nil, ErrUnknown
	case typeUnreduced:
		return nil, errUnreduced
	}
	return nil, fmt.Errorf("%d is not a type of sharding", op.typ)
}

func (op opSharding) tiledOn(m *Mesh) (*Sharding, error) {
	rank := len(op.dims) - len(op.subgroups)
	if len(op.dims) == 0 || rank < 0 {
		return nil, errors.New("the sharding's tile assignment lacks dimensions")
	}
	if err := checkRank(rank); err != nil {
		return nil, err
	}
	dims, n, err := strided(op.dims)
	if err != nil {
		return nil, err
	}
	if n != m.Size() && n != 1 {
		return nil, fmt.Errorf("the sharding spans %d devices, but the mesh has %d (%s)", n, m.Size(), m)
	}
	order, err := op.order(n)
	if err != nil {
		return nil, err
	}
	if n == 1 { // XLA reads a single tile as replicated, on any number of devices.
		return Replicated(m), nil
	}
	var groups, copies []factor
	for i, typ := range op.subgroups {
		switch typ {
		case typeManual:
			groups = append(groups, dims[rank+i])
		case typeReplicated:
			copies = append(copies, dims[rank+i])
		case typeUnreduced:
			return nil, errUnreduced
		default:
			return nil, fmt.Errorf("%d is not a type of subgroup", typ)
		}
	}
	regrouped := expand(slices.Concat(dims[:rank], groups, copies))
	for i, from := range regrouped {
		regrouped[i] = order[from]
	}
	return fromOrder(m, slices.Clone(op.dims[:rank]), span(groups), regrouped)
}

// order lists the n positions of the tile assignment.
func (op opSharding) order(n int) ([]int, error) {
	if len(op.reshape) == 0 {
		if len(op.positions) != n {
			return nil, fmt.Errorf("a tile assignment of shape [%s] lists %d devices", joinInts(op.dims, ","), len(op.positions))
		}
		return op.positions, nil
	}
	dims, count, err := strided(op.reshape)
	if err != nil {
		return nil, err
	}
	if count != n || len(op.positions) > 0 {
		return nil, fmt.Errorf("a tile assignment of shape [%s] lists %d devices", joinInts(op.dims, ","), count+len(op.positions))
	}
	if !slices.Equal(slices.Sorted(slices.Values(op.transpose)), upTo(len(dims))) {
		return nil, fmt.Errorf("T(%s) is not a permutation of %d dimensions", joinInts(op.transpose, ","), len(dims))
	}
	transposed := make([]factor, len(dims))
	for i, from := range op.transpose {
		transposed[i] = dims[from]
	}
	return expand(transposed), nil
}

// strided returns the factors of a row-major shape, and its element count.
func strided(shape []int) ([]factor, int, error) {
	factors := make([]factor, len(shape))
	n := 1
	for i, size := range slices.Backward(shape) {
		if size < 1 || size > MaxDevices/n {
			return nil, 0, fmt.Errorf("a tile assignment has shape [%s]; each size is at least 1, and the limit is %d devices",
				joinInts(shape, ","), MaxDevices)
		}
		factors[i] = factor{size, n}
		n *= size
	}
	return factors, n, nil
}
