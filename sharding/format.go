package sharding

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// String returns a text such as "data=2,model=2 on devices 7,5,6,4".
func (m *Mesh) String() string {
	switch {
	case m.Size() == 0:
		return "no mesh"
	case len(m.axes) == 0:
		return fmt.Sprintf("device %d", m.ids[0])
	}
	return formatAxes(m.axes) + " on devices " + formatDevices(m.ids)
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

func formatAxes(axes []Axis) string {
	return join(axes, ",", func(a Axis) string { return a.Name + "=" + strconv.Itoa(a.Size) })
}

// formatDevices lists ids, and writes a long run of consecutive ones as "0..63".
func formatDevices(ids []DeviceID) string {
	const longRun = 17
	var parts []string
	for len(ids) > 0 {
		n := 1
		for n < len(ids) && ids[n] == ids[n-1]+1 {
			n++
		}
		if n >= longRun {
			parts = append(parts, fmt.Sprintf("%d..%d", ids[0], ids[n-1]))
		} else {
			parts = append(parts, joinInts(ids[:n], ","))
		}
		ids = ids[n:]
	}
	return strings.Join(parts, ",")
}

func join[T any](items []T, separator string, format func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = format(item)
	}
	return strings.Join(parts, separator)
}

func joinInts[T ~int](values []T, separator string) string {
	return join(values, separator, func(v T) string { return strconv.Itoa(int(v)) })
}
