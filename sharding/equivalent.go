package sharding

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unique"
)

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
