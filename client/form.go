package client

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"unique"

	"github.com/pjrtgo/pjrtgo/client/internal/program"
	"github.com/pjrtgo/pjrtgo/dtype"
)

// form is the shape of a buffer, how it lies in memory, and what follows from
// both. Buffers share forms.
type form struct {
	shape dtype.Shape
	arrangement
	key   unique.Handle[formKey] // equal for equal forms
	bytes int
	// opaque says that the device's memory differs from the host's row-major array.
	opaque bool
}

// arrangement is what plugins take on trust in an argument: they would run a
// column-major one as its transpose. The zero value is row-major, on the device.
type arrangement struct {
	order  string // the dimensions from minor to major, unless that is row-major
	tiled  bool
	parked bool // in an accelerator's host memory
}

// devicesOwn is the order of an upload to a device that may choose its own.
const devicesOwn = "the device's own"

type formKey struct {
	element dtype.DType
	dims    string
	arrangement
}

func newForm(shape dtype.Shape, a arrangement) *form {
	return &form{
		shape: shape, arrangement: a, key: unique.Make(formKey{shape.DType, dimsKey(shape.Dims), a}),
		bytes: shape.Bytes(), opaque: shape.DType.Bits() < 8 || a.order != "" || a.tiled,
	}
}

func dimsKey(dims []int) string {
	var key []byte
	for _, d := range dims {
		key = binary.AppendVarint(key, int64(d))
	}
	return string(key)
}

// hostMemorySpace is XLA's number for host memory, in a layout.
const hostMemorySpace = 5

// arrangementOf returns how a compiled program has a parameter or a result.
func arrangementOf(v program.Value) arrangement {
	a := arrangement{tiled: v.Tiled, parked: v.MemorySpace == hostMemorySpace}
	// A dimension of size 1 may stand anywhere.
	order := slices.DeleteFunc(slices.Clone(v.MinorToMajor), func(d int) bool { return d >= 0 && at(v.Shape.Dims, d) == 1 })
	if v.Shape.Len() > 0 && !slices.IsSortedFunc(order, func(a, b int) int { return b - a }) {
		a.order = fmt.Sprint(order)
	}
	return a
}

// movedTo returns the form of a copy in an accelerator's host memory, or in a device's own.
func (f *form) movedTo(parked bool) *form {
	if f.parked == parked {
		return f
	}
	a := f.arrangement
	a.parked = parked
	return newForm(f.shape, a)
}

// misfit says why a buffer of this form cannot be given where want is compiled for, or is empty.
func (c *Client) misfit(f, want *form) string {
	switch {
	case !f.shape.Equal(want.shape):
		return fmt.Sprintf("must be %s, but is %s", want.shape, f.shape)
	case f.parked && !want.parked:
		return "must be in the device's own memory, but is in host memory; move it with CopyToMemory"
	case !f.parked && want.parked:
		return "must be in host memory, but is in the device's own; move it with CopyToMemory"
	case f.order != want.order && f.order != devicesOwn && !c.target.rearranges:
		return fmt.Sprintf("must have the layout %s, but has %s (dimensions from minor to major); give both the same mhlo.layout_mode",
			cmp.Or(want.order, "row-major"), cmp.Or(f.order, "row-major"))
	}
	return ""
}

// handleBytes is roughly what a plugin spends on a buffer beside its data.
const handleBytes = 512

func (f *form) weight() int64 { return int64(f.bytes) + handleBytes }

// typeSince gives the API version that added an element type. An older plugin
// aborts on it.
var typeSince = map[dtype.DType]int{
	dtype.F8E4M3: 55, dtype.F8E3M4: 55, dtype.F4E2M1FN: 63, dtype.F8E8M0FNU: 63,
	dtype.S1: 94, dtype.U1: 94, dtype.F6E2M3FN: 114, dtype.F6E3M2FN: 114,
}

// formOf checks a shape that a user gave. It keeps no reference to dims.
func (c *Client) formOf(op string, t dtype.DType, dims []int) (*form, error) {
	hash := uint(t)
	for _, d := range dims {
		hash = hash*31 + uint(d)
	}
	slot := &c.forms[hash%uint(len(c.forms))]
	if f := slot.Load(); f != nil && f.shape.DType == t && slices.Equal(f.shape.Dims, dims) {
		return f, nil
	}
	shape := dtype.Shape{DType: t, Dims: make([]int, len(dims))}
	copy(shape.Dims, dims)
	if err := shape.Check(); err != nil {
		return nil, invalid(op, "%w", err)
	}
	if _, minor := c.api.Version(); minor < typeSince[t] {
		return nil, c.api.Unsupported("the element type " + t.String())
	}
	f := newForm(shape, c.target.uploads())
	slot.Store(f)
	return f, nil
}
