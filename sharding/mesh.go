package sharding

import (
	"fmt"
	"slices"
)

// DeviceID is the global id of a runtime device. It is never a position.
type DeviceID int

// Axis is one dimension of a mesh.
type Axis struct {
	Name string
	Size int
}

// Mesh is a grid of distinct devices with named axes. A device's position is
// its row-major index in the grid.
type Mesh struct {
	ids   []DeviceID
	axes  []Axis
	index deviceIndex
}

// NewMesh arranges ids, in the order given, row-major over the axes. Without
// axes, several devices lie along one axis named "devices".
func NewMesh(ids []DeviceID, axes ...Axis) (*Mesh, error) {
	if len(axes) == 0 && len(ids) > 1 {
		axes = []Axis{{"devices", len(ids)}}
	}
	if err := checkDeviceCount(len(ids)); err != nil {
		return nil, err
	}
	m := &Mesh{ids: slices.Clone(ids), axes: slices.Clone(axes)}
	size, err := checkAxes(m.axes)
	if err != nil {
		return nil, err
	}
	if size != len(ids) {
		return nil, fmt.Errorf("mesh axes %s need %d devices, but %d were given; the sizes must multiply to the number of devices",
			formatAxes(axes), size, len(ids))
	}
	if m.index, err = indexDevices(m.ids); err != nil {
		return nil, err
	}
	return m, nil
}

// checkAxes returns the number of devices that the axes span.
func checkAxes(axes []Axis) (int, error) {
	if len(axes) > MaxAxes {
		return 0, fmt.Errorf("a mesh has %d axes; the limit is %d", len(axes), MaxAxes)
	}
	size := 1
	for i, a := range axes {
		switch {
		case a.Name == "" || a.Name == "_":
			return 0, fmt.Errorf("mesh axis %d needs a name other than %q", i, a.Name)
		case slices.ContainsFunc(axes[:i], func(b Axis) bool { return a.Name == b.Name }):
			return 0, fmt.Errorf("mesh axis %q is repeated; each axis needs a name of its own", a.Name)
		case a.Size < 1:
			return 0, fmt.Errorf("mesh axis %q has size %d; a size is at least 1", a.Name, a.Size)
		case a.Size > MaxDevices/size:
			return 0, fmt.Errorf("mesh axes %s span too many devices; the limit is %d", formatAxes(axes), MaxDevices)
		}
		size *= a.Size
	}
	return size, nil
}

// Size returns the number of devices.
func (m *Mesh) Size() int {
	if m == nil {
		return 0
	}
	return len(m.ids)
}

// Devices returns the devices by position.
func (m *Mesh) Devices() []DeviceID {
	if m == nil {
		return nil
	}
	return slices.Clone(m.ids)
}

// Axes returns the axes, major first.
func (m *Mesh) Axes() []Axis {
	if m == nil {
		return nil
	}
	return slices.Clone(m.axes)
}

// Position returns where a device lies in the mesh, and whether it is there.
func (m *Mesh) Position(id DeviceID) (int, bool) {
	if m.Size() == 0 {
		return 0, false
	}
	entry := int(*m.index.find(m.ids, id))
	return max(entry-1, 0), entry > 0
}

// Equal reports whether both have the same axes and the same devices in the
// same order.
func (m *Mesh) Equal(o *Mesh) bool {
	if m == o || m.Size() == 0 || o.Size() == 0 {
		return m.Size() == o.Size()
	}
	return slices.Equal(m.axes, o.axes) && slices.Equal(m.ids, o.ids)
}

// Slice returns the mesh of the devices whose index along an axis is at least
// start and less than end.
func (m *Mesh) Slice(axis string, start, end int) (*Mesh, error) {
	i, whole, err := m.axis(axis)
	if err != nil {
		return nil, err
	}
	if start < 0 || end <= start || end > whole.size {
		return nil, fmt.Errorf("cannot take [%d:%d] of mesh axis %q, whose size is %d; the range must lie within it and not be empty",
			start, end, axis, whole.size)
	}
	var ids []DeviceID
	for block := range slices.Chunk(m.ids, whole.size*whole.stride) {
		ids = append(ids, block[start*whole.stride:end*whole.stride]...)
	}
	axes := m.Axes()
	axes[i].Size = end - start
	return NewMesh(ids, axes...)
}

// Sub returns the mesh of the devices at one index of an axis, without that axis.
func (m *Mesh) Sub(axis string, index int) (*Mesh, error) {
	sub, err := m.Slice(axis, index, index+1)
	if err != nil {
		return nil, err
	}
	sub.axes = slices.DeleteFunc(sub.axes, func(a Axis) bool { return a.Name == axis })
	return sub, nil
}

// Groups divides the devices into groups whose members differ only along the
// named axes, as a collective over those axes does. Within a group the first
// axis named is major.
func (m *Mesh) Groups(axes ...string) ([][]DeviceID, error) {
	if m.Size() == 0 {
		return nil, errNoMesh
	}
	refs := wholeAxes(axes)
	inner, outer, err := m.resolve(refs)
	if err != nil {
		return nil, err
	}
	return slices.Collect(slices.Chunk(m.devicesAt(expand(append(outer, inner...))), span(inner))), nil
}

func (m *Mesh) devicesAt(positions []int) []DeviceID {
	ids := make([]DeviceID, len(positions))
	for i, position := range positions {
		ids[i] = m.ids[position]
	}
	return ids
}

// axis finds an axis by name, and says how positions advance along it.
func (m *Mesh) axis(name string) (int, factor, error) {
	if m.Size() == 0 {
		return 0, factor{}, errNoMesh
	}
	stride := len(m.ids)
	for i, a := range m.axes {
		if stride /= a.Size; a.Name == name {
			return i, factor{a.Size, stride}, nil
		}
	}
	return 0, factor{}, fmt.Errorf("unknown axis %q; the mesh has the axes [%s]", name, formatAxes(m.axes))
}
