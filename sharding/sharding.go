package sharding

import (
	"encoding/binary"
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

// names is a sharding in terms of mesh axes, with Shardy's hints to propagation.
type names struct {
	dims       []dimNames
	replicated []axisRef
}

type dimNames struct {
	axes     []axisRef
	open     bool
	priority string // such as "p1"
}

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

func errPosition(m *Mesh, position int) error {
	return fmt.Errorf("the sharding names position %d, but the mesh has %d devices (%s); XLA's shardings count positions from 0, not device ids",
		position, m.Size(), m)
}

func checkRank(rank int) error {
	if rank < 0 || rank > MaxRank {
		return fmt.Errorf("rank %d is out of range; the limit is %d dimensions", rank, MaxRank)
	}
	return nil
}

func fromNames(m *Mesh, n *names) (*Sharding, error) {
	if m.Size() == 0 {
		return nil, errNoMesh
	}
	var refs []axisRef
	for _, dim := range n.dims {
		refs = append(refs, dim.axes...)
	}
	used, rest, err := m.resolve(refs)
	if err == nil && len(n.replicated) > 0 {
		_, _, err = m.resolve(append(refs, n.replicated...))
	}
	if err != nil {
		return nil, err
	}
	var tiles []int
	left := used
	for _, dim := range n.dims {
		tiles, left = append(tiles, span(left[:len(dim.axes)])), left[len(dim.axes):]
	}
	s, err := fromOrder(m, tiles, 1, expand(append(used, rest...)))
	if err != nil {
		return nil, err
	}
	s.names = n
	return s, nil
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

// Equivalent reports whether both span the same devices and give each the same
// tile, whatever the order and the axes of their meshes. After the first call
// with a given sharding it takes constant time and does not allocate.
func (s *Sharding) Equivalent(o *Sharding) bool {
	if !s.valid() || !o.valid() {
		return false
	}
	if s == o {
		return true
	}
	s.identityOnce.Do(s.identify)
	o.identityOnce.Do(o.identify)
	return s.identity == o.identity
}

// identify interns an exact description of who holds what.
func (s *Sharding) identify() {
	b := []byte{byte(s.kind)}
	if s.kind == tiled {
		b = append(b, byte(len(s.tiles)))
		for _, n := range s.tiles {
			b = binary.AppendUvarint(b, uint64(n))
		}
		b = binary.AppendUvarint(b, uint64(s.groups))
	}
	holdings := make([]uint64, len(s.mesh.ids))
	for position, id := range s.mesh.ids {
		holdings[position] = uint64(id)<<32 | uint64(s.slot(position)+1)
	}
	slices.Sort(holdings)
	for _, h := range holdings {
		b = binary.LittleEndian.AppendUint64(b, h)
	}
	s.identity = unique.Make(string(b))
}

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

// On returns the equivalent sharding on another mesh of the same devices.
func (s *Sharding) On(m *Mesh) (*Sharding, error) {
	switch {
	case !s.valid():
		return nil, errNoSharding
	case m.Size() == 0:
		return nil, errNoMesh
	case s.mesh.Equal(m):
		return s, nil
	}
	moved := &Sharding{mesh: m, kind: s.kind, tiles: s.tiles, groups: s.groups, slots: slices.Clone(s.slots)}
	for from, id := range s.mesh.ids {
		to, ok := m.Position(id)
		if !ok || m.Size() != s.mesh.Size() {
			return nil, fmt.Errorf("mixed meshes: the sharding %s does not span the same devices as the mesh %s; make it from that mesh", s, m)
		}
		if s.kind == tiled {
			moved.slots[to] = s.slots[from]
		} else if from == s.holder {
			moved.holder = to
		}
	}
	return moved, nil
}

// axisNames describes the sharding by the axes of its mesh, if they can.
func (s *Sharding) axisNames() (*names, bool) {
	if s.names != nil {
		return s.names, true
	}
	n := &names{dims: make([]dimNames, len(s.tiles))}
	if s.kind != tiled || s.groups > 1 {
		return n, s.kind == replicated
	}
	factors, ok := factorize(s.order())
	if !ok {
		return nil, false
	}
	for i, need := range s.tiles {
		for need > 1 {
			f := factors[0]
			switch {
			case need%f.size == 0:
				factors = factors[1:]
			case f.size%need == 0:
				factors[0].size /= need
				f = factor{need, f.stride * f.size / need}
			default:
				return nil, false
			}
			refs, ok := s.mesh.refer(f)
			if !ok {
				return nil, false
			}
			n.dims[i].axes = append(n.dims[i].axes, refs...)
			need /= f.size
		}
	}
	return n, true
}

// String describes the sharding in global ids, such as
// "[data,_] over data=2,model=2 on devices 7,5,6,4".
func (s *Sharding) String() string {
	switch {
	case !s.valid():
		return "no sharding"
	case s.kind == replicated && len(s.mesh.axes) == 0:
		return "whole on " + s.mesh.String()
	case s.kind == replicated:
		return "replicated over " + s.mesh.String()
	case s.kind == manual:
		return "manual over " + s.mesh.String()
	case s.kind == maximal:
		return fmt.Sprintf("only on device %d of %s", s.mesh.ids[s.holder], s.mesh)
	}
	if n, ok := s.axisNames(); ok {
		spec := make(Spec, len(n.dims))
		for i, dim := range n.dims {
			for _, ref := range dim.axes {
				spec[i] = append(spec[i], ref.name+ref.part())
			}
		}
		return fmt.Sprintf("[%s] over %s", spec, s.mesh)
	}
	text := "tiles [" + joinInts(s.tiles, ",") + "]"
	if s.groups > 1 {
		text += fmt.Sprintf(" in %d manual subgroups", s.groups)
	}
	holders := slices.Collect(slices.Chunk(s.mesh.devicesAt(s.order()), s.copies()))
	return text + " on devices {" + join(holders, "},{", formatDevices) + "}"
}
