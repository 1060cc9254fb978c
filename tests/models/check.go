package models

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// tolerances are relative to 1+|want|. They leave room for another order of
// summation, and lie far below the change that a training step makes.
var tolerances = map[dtype.DType]float64{dtype.F64: 1e-13, dtype.F32: 1e-5, dtype.F16: 1e-3, dtype.BF16: 8e-3}

// Check compares the row-major bytes of a run's results with JAX's. Of a result
// that has no Want it checks only the size.
func (m *Model) Check(results [][]byte) error {
	if len(results) != len(m.Results) {
		return fmt.Errorf("%s gave %d results, and JAX %d", m.Name, len(results), len(m.Results))
	}
	for i, r := range m.Results {
		if err := r.check(results[i]); err != nil {
			return fmt.Errorf("%s, result %d (%s): %w", m.Name, i, r.Shape, err)
		}
	}
	return nil
}

func (v *Value) check(got []byte) error {
	if len(got) != v.Shape.Bytes() {
		return fmt.Errorf("got %d bytes, want %d", len(got), v.Shape.Bytes())
	}
	t := part(v.Shape.DType)
	for at := 0; at < len(v.Want); at += t.Size() {
		g, w := got[at:at+t.Size()], v.Want[at:at+t.Size()]
		if bytes.Equal(g, w) {
			continue
		}
		element := at / v.Shape.DType.Size()
		if t.Kind() != dtype.KindFloat {
			return fmt.Errorf("element %d has the bytes %x, and JAX's %x", element, g, w)
		}
		if g, w := decode(t, g), decode(t, w); !(math.Abs(g-w) <= tolerances[t]*(1+math.Abs(w))) {
			return fmt.Errorf("element %d is %g, and JAX's %g", element, g, w)
		}
	}
	return nil
}

func decode(t dtype.DType, b []byte) float64 {
	switch t {
	case dtype.F64:
		return math.Float64frombits(binary.LittleEndian.Uint64(b))
	case dtype.F32:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	default:
		return t.Decode(binary.LittleEndian.Uint16(b))
	}
}
