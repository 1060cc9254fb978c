package collectives

import (
	"cmp"
	"slices"

	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// resultKey is all that a result's sharding follows from.
type resultKey struct {
	kind        emit.Kind
	split, rank int
	operand     *sharding.Sharding
}

// maxResults bounds the shardings that a group remembers.
const maxResults = 256

// resultSharding remembers what deriveSharding says, which takes half as long as a small collective.
func (g *Group) resultSharding(op emit.Op, operand *sharding.Sharding, rank int) *sharding.Sharding {
	key := resultKey{op.Kind, op.Split, rank, operand}
	g.mu.Lock()
	defer g.mu.Unlock()
	s := g.results[key]
	if s == nil {
		if len(g.results) == maxResults {
			clear(g.results)
		}
		s = g.deriveSharding(op, operand, rank)
		g.results[key] = s
	}
	return s
}

// deriveSharding says what the ranks' results add up to. The mesh's other axes
// split a result as they did the operand. Where no sharding fits, it is manual.
func (g *Group) deriveSharding(op emit.Op, operand *sharding.Sharding, rank int) *sharding.Sharding {
	spec, known := g.specOf(operand, rank)
	if op.Kind == emit.Permute {
		tiles := 1
		for _, n := range operand.Tiles() {
			tiles *= n
		}
		named := slices.Concat(spec...)
		if !operand.IsManual() && tiles == g.Size() || known && !slices.ContainsFunc(g.axes, func(a string) bool { return !slices.Contains(named, a) }) {
			if s, err := operand.On(g.mesh); err == nil {
				return s
			}
		}
		return sharding.Manual(g.mesh)
	}
	if !known && len(g.rings) > 1 {
		return sharding.Manual(g.mesh)
	}
	for d := range spec {
		spec[d] = slices.DeleteFunc(spec[d], func(axis string) bool { return slices.Contains(g.axes, axis) })
	}
	if op.Kind == emit.ReduceScatter || op.Kind == emit.AllToAll {
		spec[op.Split] = append(spec[op.Split], g.axes...)
	}
	s, err := sharding.New(g.mesh, spec)
	if err != nil {
		return sharding.Manual(g.mesh)
	}
	return s
}

// specOf returns the spec over the group's mesh that gives s, or an empty one of the same rank and false.
func (g *Group) specOf(s *sharding.Sharding, rank int) (sharding.Spec, bool) {
	spec, tiles := make(sharding.Spec, rank), s.Tiles()
	if tiles == nil || s.IsManual() {
		return spec, s.IsReplicated()
	}
	// One move along an axis shows which dimension it splits, and how coarsely.
	strides := map[string]int{}
	position := g.Size()
	for _, axis := range g.mesh.Axes() {
		if position /= axis.Size; axis.Size == 1 {
			continue
		}
		tile, _ := s.Tile(g.devices[position].ID(), tiles)
		if d := slices.IndexFunc(tile.Start, func(start int) bool { return start > 0 }); d >= 0 {
			spec[d], strides[axis.Name] = append(spec[d], axis.Name), tile.Start[d]
		}
	}
	for _, axes := range spec {
		slices.SortFunc(axes, func(a, b string) int { return cmp.Compare(strides[b], strides[a]) })
	}
	if same, err := sharding.New(g.mesh, spec); err == nil && same.Equivalent(s) {
		return spec, true
	}
	return make(sharding.Spec, rank), false
}
