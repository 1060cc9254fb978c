package sharding

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// SDY returns what follows "sdy.mesh @name = " in a program that runs on the
// mesh, such as `<["data"=2, "model"=2]>`. It lists no device_ids: a program
// counts positions, and its device assignment turns them into devices.
func (m *Mesh) SDY() string {
	if m.Size() == 0 {
		return ""
	}
	return sdyMesh{axes: m.axes}.String()
}

// SDY returns the sdy.sharding attribute for an array of some rank, such as
// `#sdy.sharding<@mesh, [{"data"}, {}]>`, where meshName is the symbol of the
// sharding's mesh. A tiling that the mesh's axes cannot express brings an
// inline mesh instead. A manual sharding has no such attribute.
func (s *Sharding) SDY(meshName string, rank int) (string, error) {
	if err := s.checkFits(rank); err != nil {
		return "", err
	}
	if s.IsManual() {
		return "", fmt.Errorf("the sharding %s has no sdy.sharding attribute; Shardy marks manual axes on sdy.manual_computation", s)
	}
	mesh := "@" + meshName
	if meshName == "" || strings.Trim(meshName, wordBytes) != "" || !strings.Contains(letters, meshName[:1]) {
		mesh = "@" + quoteMLIR(meshName)
	}
	n, ok := s.axisNames()
	if !ok {
		var inline sdyMesh
		inline, n = s.inlineMesh()
		mesh = "mesh" + inline.String()
	}
	dims := n.dims
	if len(dims) == 0 && s.kind != maximal {
		dims = make([]dimNames, rank)
	}
	text := "#sdy.sharding<" + mesh + ", [" + join(dims, ", ", dimNames.sdy) + "]"
	if len(n.replicated) > 0 {
		text += ", replicated={" + join(n.replicated, ", ", axisRef.sdy) + "}"
	}
	return text + ">", nil
}

// inlineMesh makes up a mesh with an axis for each dimension that is split.
func (s *Sharding) inlineMesh() (sdyMesh, *names) {
	if s.kind == maximal {
		return sdyMesh{positions: []int{s.holder}}, &names{}
	}
	mesh, n := sdyMesh{positions: s.order()}, &names{dims: make([]dimNames, len(s.tiles))}
	for i, size := range s.tiles {
		if size > 1 {
			name := "dim" + strconv.Itoa(i)
			mesh.axes, n.dims[i].axes = append(mesh.axes, Axis{name, size}), []axisRef{{name: name}}
		}
	}
	if copies := s.copies(); copies > 1 {
		mesh.axes = append(mesh.axes, Axis{"copies", copies})
	}
	if slices.IsSorted(mesh.positions) { // Shardy refuses device_ids that only count up.
		mesh.positions = nil
	}
	return mesh, n
}

// OpenDims returns the dimensions that sdy text marked with "?", which the
// compiler may split further.
func (s *Sharding) OpenDims() (open []int) {
	if s.valid() && s.names != nil {
		for i, dim := range s.names.dims {
			if dim.open {
				open = append(open, i)
			}
		}
	}
	return open
}

// part spells a sub-axis's place in its axis.
func (r axisRef) part() string {
	if r.size == 0 {
		return ""
	}
	return fmt.Sprintf(":(%d)%d", r.before, r.size)
}

func (r axisRef) sdy() string { return quoteMLIR(r.name) + r.part() }

func (d dimNames) sdy() string {
	text := join(d.axes, ", ", axisRef.sdy)
	if d.open {
		text = strings.TrimPrefix(text+", ?", ", ")
	}
	return "{" + text + "}" + d.priority
}

// sdyMesh is a mesh as a program declares it. Without axes it is a placeholder
// or, with one position, the mesh of a maximal sharding.
type sdyMesh struct {
	axes      []Axis
	positions []int // its device_ids
}

func (d sdyMesh) String() string {
	text := "<[" + join(d.axes, ", ", func(a Axis) string { return quoteMLIR(a.Name) + "=" + strconv.Itoa(a.Size) }) + "]"
	if len(d.positions) > 0 {
		text += ", device_ids=[" + joinInts(d.positions, ", ") + "]"
	}
	return text + ">"
}
