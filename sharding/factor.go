package sharding

import (
	"cmp"
	"fmt"
	"slices"
)

// A factor is one digit of a position in a mixed radix: it takes size values,
// stride apart. A mesh axis is a factor, and so are a part of one (Shardy's
// sub-axis) and a dimension of XLA's iota form, so all three convert through it.
type factor struct{ size, stride int }

// span returns how many positions the factors reach together.
func span(factors []factor) int {
	n := 1
	for _, f := range factors {
		n *= f.size
	}
	return n
}

// expand lists the positions that counting through factors visits, the last
// factor moving fastest.
func expand(factors []factor) []int {
	positions := make([]int, 1, span(factors))
	for _, f := range slices.Backward(factors) {
		block := positions
		for i := 1; i < f.size; i++ {
			for _, position := range block {
				positions = append(positions, position+i*f.stride)
			}
		}
	}
	return positions
}

// factorize is the inverse of expand, for a permutation of the positions. It
// finds the fewest factors, which is the form that XLA calls canonical.
func factorize(order []int) ([]factor, bool) {
	var factors []factor
	for step := 1; step < len(order); {
		f := factor{2, order[step]}
		for f.size*step < len(order) && order[f.size*step] == f.size*f.stride {
			f.size++
		}
		factors = append(factors, f)
		step *= f.size
	}
	slices.Reverse(factors)
	return factors, slices.Equal(expand(factors), order)
}

// An axisRef names a mesh axis or, if size is not 0, the part of it of that
// size which follows a major part of size before.
type axisRef struct {
	name         string
	before, size int
}

func wholeAxes(names []string) []axisRef {
	refs := make([]axisRef, len(names))
	for i, name := range names {
		refs[i].name = name
	}
	return refs
}

// maxRefs bounds the references that one sharding can make without overlap:
// whole axes, and sub-axes that at least halve the mesh.
const maxRefs = MaxAxes + 20

// resolve returns the factor of each reference, and the factors, major first,
// of what they leave of the mesh.
func (m *Mesh) resolve(refs []axisRef) (used, rest []factor, err error) {
	for i, ref := range refs {
		_, f, err := m.axis(ref.name)
		if err != nil {
			return nil, nil, err
		}
		if ref.size != 0 {
			if ref.before < 1 || ref.size < 2 || f.size%ref.before != 0 || f.size/ref.before%ref.size != 0 {
				return nil, nil, fmt.Errorf("sub-axis %s does not divide its axis, whose size is %d", ref.sdy(), f.size)
			}
			f = factor{ref.size, f.stride * f.size / ref.before / ref.size}
		}
		for j, g := range used {
			apart := f.stride%(g.stride*g.size) == 0 || g.stride%(f.stride*f.size) == 0
			if refs[j] == refs[i] || !apart {
				return nil, nil, fmt.Errorf("axis %q is repeated; an axis can be used only once", ref.name)
			}
		}
		used = append(used, f)
	}
	top := len(m.ids)
	for _, f := range majorFirst(used) {
		if f.size > 1 {
			rest = append(rest, factor{top / (f.stride * f.size), f.stride * f.size})
			top = f.stride
		}
	}
	return used, append(rest, factor{top, 1}), nil
}

func majorFirst(factors []factor) []factor {
	return slices.SortedFunc(slices.Values(factors), func(a, b factor) int { return cmp.Compare(b.stride, a.stride) })
}

// refer is the inverse of resolve: it names the axes and sub-axes that make up
// a factor, if its bounds fall where they divide the axes.
func (m *Mesh) refer(f factor) ([]axisRef, bool) {
	var refs []axisRef
	top := len(m.ids)
	for _, a := range m.axes {
		bottom := top / a.Size
		low, high := max(bottom, f.stride), min(top, f.stride*f.size)
		switch {
		case low >= high:
		case top%high != 0 || high%low != 0 || low%bottom != 0:
			return nil, false
		case high/low == a.Size:
			refs = append(refs, axisRef{name: a.Name})
		default:
			refs = append(refs, axisRef{a.Name, top / high, high / low})
		}
		top = bottom
	}
	return refs, true
}
