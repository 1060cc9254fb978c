package sharding

import (
	"fmt"
	"slices"
	"sync"
	"unique"
)

// Sharding says which tile of an array each device of a mesh holds.
type Sharding struct {
	mesh *Mesh
	kind kind
	// tiles counts the tiles along each dimension. It is nil if any rank fits.
	tiles []int
	// groups counts the manual subgroups: sets of devices that each hold an
	// array of their own, tiled in the same way. It is usually 1.
	groups int
	// slots has, for each position of a tiled sharding, tile*groups + group.
	slots []int32
	// holder is the position that a maximal sharding names.
	holder int
	// names is how the sharding was written, if that was in terms of axes.
	names *names

	identityOnce sync.Once
	identity     unique.Handle[string]
}

type kind byte

const (
	replicated kind = iota
	tiled
	maximal
	manual
)

// New returns the sharding that splits arrays over a mesh as spec says. It fits
// arrays with as many dimensions as spec has entries. An empty spec replicates,
// and fits any array.
func New(m *Mesh, spec Spec) (*Sharding, error) {
	if err := checkRank(len(spec)); err != nil {
		return nil, err
	}
	n := &names{dims: make([]dimNames, len(spec))}
	for i, axes := range spec {
		n.dims[i].axes = wholeAxes(axes)
	}
	return fromNames(m, n)
}

// Replicated returns the sharding that gives every device the whole array, or
// nil for a nil mesh.
func Replicated(m *Mesh) *Sharding { return untiled(m, replicated) }

// Manual returns the sharding in which every device has a value of its own,
// which the compiler does not partition, or nil for a nil mesh.
func Manual(m *Mesh) *Sharding { return untiled(m, manual) }

// SingleDevice returns the sharding of an array that lies whole on one device,
// or nil for an id out of range. Its mesh is that device alone.
func SingleDevice(id DeviceID) *Sharding {
	m, _ := NewMesh([]DeviceID{id})
	return Replicated(m)
}

func untiled(m *Mesh, k kind) *Sharding {
	if m.Size() == 0 {
		return nil
	}
	return &Sharding{mesh: m, kind: k, groups: 1}
}

func maximalAt(m *Mesh, position int) (*Sharding, error) {
	if position < 0 || position >= m.Size() {
		return nil, errPosition(m, position)
	}
	if m.Size() == 1 {
		return Replicated(m), nil
	}
	return &Sharding{mesh: m, kind: maximal, groups: 1, holder: position}, nil
}

// fromOrder makes a sharding from XLA's tile assignment: every position of the
// mesh, row-major over the tiles, the manual subgroups and the copies.
func fromOrder(m *Mesh, tiles []int, groups int, order []int) (*Sharding, error) {
	s := &Sharding{mesh: m, kind: tiled, tiles: tiles, groups: groups, slots: slices.Repeat([]int32{-1}, len(order))}
	slot := int32(0)
	for copies := range slices.Chunk(order, s.copies()) {
		for _, position := range copies {
			if position < 0 || position >= len(order) {
				return nil, errPosition(m, position)
			}
			if s.slots[position] >= 0 {
				return nil, fmt.Errorf("the sharding names position %d twice; a device holds one tile", position)
			}
			s.slots[position] = slot
		}
		slot++
	}
	switch {
	case slot == 1:
		s.kind, s.slots = replicated, nil
	case groups == len(order):
		return Manual(m), nil
	}
	return s, nil
}

// order is the inverse of fromOrder. The copies of a tile ascend, as in XLA.
func (s *Sharding) order() []int {
	copies := s.copies()
	order := make([]int, len(s.slots))
	filled := make([]int32, len(s.slots)/copies)
	for position, slot := range s.slots {
		order[int(slot)*copies+int(filled[slot])] = position
		filled[slot]++
	}
	return order
}

// copies returns how many devices hold the same data.
func (s *Sharding) copies() int { return s.mesh.Size() / s.groups / product(s.tiles) }

func product(values []int) int {
	n := 1
	for _, v := range values {
		n *= v
	}
	return n
}

func (s *Sharding) valid() bool { return s != nil && s.mesh.Size() > 0 }

// Mesh returns the devices that the sharding spans.
func (s *Sharding) Mesh() *Mesh {
	if s == nil {
		return nil
	}
	return s.mesh
}

// IsReplicated reports whether every device holds the whole array.
func (s *Sharding) IsReplicated() bool { return s.valid() && s.kind == replicated }

// IsManual reports whether devices, or subgroups of them, hold values of their
// own, so that the shards do not add up to one array.
func (s *Sharding) IsManual() bool { return s.valid() && (s.kind == manual || s.groups > 1) }

// IsMaximal reports whether one device of a larger mesh holds the whole array.
// The shards of the others are all padding. Only programs make such shardings.
func (s *Sharding) IsMaximal() bool { return s.valid() && s.kind == maximal }

// slot returns what a position holds, or -1 for nothing.
func (s *Sharding) slot(position int) int {
	switch {
	case s.kind == tiled:
		return int(s.slots[position])
	case s.kind == maximal && position != s.holder:
		return -1
	}
	return 0
}
