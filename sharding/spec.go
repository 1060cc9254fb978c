package sharding

import (
	"fmt"
	"strconv"
	"strings"
)

// Spec is a partition spec: for each dimension of an array, the mesh axes that
// split it, major first. A dimension without axes stays whole, and the array is
// repeated along the axes that the spec does not name.
type Spec [][]string

// ParseSpec reads a spec such as "data,_,x+y": for each dimension an axis,
// several joined by "+", or "_" for none. An empty text is the empty spec.
func ParseSpec(text string) (Spec, error) {
	dims, err := splitList(text, ",", "dimensions", MaxRank)
	if err != nil {
		return nil, err
	}
	spec := make(Spec, len(dims))
	for i, dim := range dims {
		if dim == "_" {
			continue
		}
		if spec[i], err = splitList(dim, "+", "axes", MaxAxes); err != nil {
			return nil, err
		}
	}
	return spec, nil
}

// String returns the text that [ParseSpec] reads.
func (s Spec) String() string {
	return join(s, ",", func(axes []string) string {
		if len(axes) == 0 {
			return "_"
		}
		return strings.Join(axes, "+")
	})
}

// ParseAxes reads mesh axes such as "data=2,model=4".
func ParseAxes(text string) ([]Axis, error) {
	items, err := splitList(text, ",", "axes", MaxAxes)
	if err != nil {
		return nil, err
	}
	axes := make([]Axis, len(items))
	for i, item := range items {
		name, size, _ := strings.Cut(item, "=")
		axes[i].Name = strings.TrimSpace(name)
		if axes[i].Size, err = strconv.Atoi(strings.TrimSpace(size)); err != nil {
			return nil, fmt.Errorf("mesh axis %.40q is not NAME=SIZE; write axes as in data=2,model=4", item)
		}
	}
	if _, err := checkAxes(axes); err != nil {
		return nil, err
	}
	return axes, nil
}

// ParseDeviceIDs reads distinct device ids such as "7,5,6,4". A range such as
// "0..3" includes both ends.
func ParseDeviceIDs(text string) ([]DeviceID, error) {
	items, err := splitList(text, ",", "devices", MaxDevices)
	if err != nil {
		return nil, err
	}
	var ids []DeviceID
	for _, item := range items {
		from, to, isRange := strings.Cut(item, "..")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(from, 10, 31)
		last, errLast := strconv.ParseUint(to, 10, 31)
		if errFirst != nil || errLast != nil || last < first {
			return nil, fmt.Errorf("%.40q is not a device id; write ids from 0 to %d as in 7,5,6,4 or 0..3", item, MaxDeviceID)
		}
		if err := checkDeviceCount(len(ids) + int(last-first) + 1); err != nil {
			return nil, err
		}
		for id := first; id <= last; id++ {
			ids = append(ids, DeviceID(id))
		}
	}
	if _, err := indexDevices(ids); err != nil {
		return nil, err
	}
	return ids, nil
}

// splitList splits a list as people type it, with or without spaces.
func splitList(text, separator, what string, limit int) ([]string, error) {
	if err := checkInputSize(len(text)); err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	if n := strings.Count(text, separator) + 1; n > limit {
		return nil, fmt.Errorf("a list has %d %s; the limit is %d", n, what, limit)
	}
	items := strings.Split(text, separator)
	for i := range items {
		if items[i] = strings.TrimSpace(items[i]); items[i] == "" {
			return nil, fmt.Errorf("entry %d of the %s in %.60q is empty; fill it in or remove a %q", i, what, text, separator)
		}
	}
	return items, nil
}
