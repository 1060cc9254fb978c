package sharding

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// ParseSDYMesh reads a Shardy mesh such as `<["x"=2, "y"=2], device_ids=[3, 2,
// 1, 0]>`, bare, as an attribute, or after "sdy.mesh @name =". The ids of the
// result are its device_ids, or count from 0 if it has none.
func ParseSDYMesh(text string) (*Mesh, error) {
	s := newScanner(text)
	if s.accept("sdy.mesh") {
		s.symbol()
		s.expect("=")
	} else if !s.accept("#sdy.mesh") {
		s.accept("mesh")
	}
	d := s.mesh()
	if s.sees("{") {
		s.braces()
	}
	if err := s.finish("sdy mesh"); err != nil {
		return nil, err
	}
	return d.mesh()
}

// ParseSDY reads a Shardy sharding such as `<@mesh, [{"x", ?}p1, {"y":(1)2}],
// replicated={"z"}>`, with or without "#sdy.sharding" before it. Whatever symbol
// it names stands for m. The device_ids of an inline mesh are positions of m.
func ParseSDY(text string, m *Mesh) (*Sharding, error) {
	if m.Size() == 0 {
		return nil, errNoMesh
	}
	s := newScanner(text)
	s.accept("#sdy.sharding")
	s.expect("<")
	d := sdyMesh{axes: m.axes}
	if s.accept("mesh") {
		d = s.mesh()
	} else {
		s.symbol()
	}
	s.expect(",")
	n := &names{}
	s.list("[", "]", MaxRank, func() { n.dims = append(n.dims, s.dimension()) })
	for s.accept(",") {
		if s.sees("unreduced") {
			s.fail(errUnreduced)
		}
		if n.replicated != nil {
			s.expected(`">"`)
		}
		s.expect("replicated")
		s.expect("=")
		s.list("{", "}", maxRefs, func() { n.replicated = append(n.replicated, s.axisRef()) })
	}
	s.expect(">")
	if err := s.finish("sdy sharding"); err != nil {
		return nil, err
	}
	return d.place(n, m)
}

func (s *scanner) symbol() {
	if s.expect("@"); s.sees(`"`) {
		s.rawString()
	} else if s.run(wordBytes) == "" {
		s.expected("the name of a mesh")
	}
}

func (s *scanner) mesh() (d sdyMesh) {
	s.expect("<")
	s.list("[", "]", MaxAxes, func() {
		name := s.mlirString()
		s.expect("=")
		d.axes = append(d.axes, Axis{name, s.number()})
	})
	if s.accept(",") {
		s.expect("device_ids")
		s.expect("=")
		d.positions = s.numbers("[", "]", MaxDevices)
	}
	s.expect(">")
	return d
}

func (s *scanner) dimension() (d dimNames) {
	s.list("{", "}", maxRefs, func() {
		if d.open {
			s.expected(`"}" after "?"`)
		}
		if d.open = s.accept("?"); !d.open {
			d.axes = append(d.axes, s.axisRef())
		}
	})
	if s.accept("p") {
		d.priority = "p" + strconv.Itoa(s.number())
	}
	return d
}

func (s *scanner) axisRef() axisRef {
	r := axisRef{name: s.mlirString()}
	if s.accept(":") {
		s.expect("(")
		r.before = s.number()
		s.expect(")")
		if r.size = s.number(); r.size == 0 {
			s.expected("a sub-axis larger than 0")
		}
	}
	return r
}

// mesh returns the mesh whose ids are the declaration's positions.
func (d sdyMesh) mesh() (*Mesh, error) {
	size, err := checkAxes(d.axes)
	if err != nil {
		return nil, err
	}
	positions := d.positions
	if len(positions) == 0 {
		positions = upTo(size)
	} else if len(d.axes) == 0 && len(positions) > 1 {
		return nil, errors.New("an sdy mesh without axes has at most one device")
	}
	ids := make([]DeviceID, len(positions))
	for i, position := range positions {
		ids[i] = DeviceID(position)
	}
	return NewMesh(ids, d.axes...)
}

// place applies names on the declared mesh, whose positions are those of m.
func (d sdyMesh) place(n *names, m *Mesh) (*Sharding, error) {
	if len(d.positions) == 0 && slices.Equal(d.axes, m.axes) {
		return fromNames(m, n)
	}
	if size, err := checkAxes(d.axes); err == nil && len(d.axes) > 0 && size != m.Size() {
		return nil, fmt.Errorf("the sharding's mesh %s spans %d devices, but the mesh has %d (%s)", formatAxes(d.axes), size, m.Size(), m)
	}
	declared, err := d.mesh()
	if err != nil {
		return nil, err
	}
	s, err := fromNames(declared, n)
	switch {
	case err != nil:
		return nil, err
	case len(d.axes) == 0 && len(d.positions) == 1:
		return maximalAt(m, d.positions[0])
	case len(d.axes) == 0:
		return fromNames(m, n)
	}
	order := upTo(m.Size())
	if s.kind == tiled {
		order = s.order()
	}
	for i, position := range order {
		order[i] = int(declared.ids[position])
	}
	return fromOrder(m, s.tiles, 1, order)
}
