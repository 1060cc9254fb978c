package sharding

import (
	"fmt"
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
