package models

import (
	"encoding/binary"
	"math"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// formula gives elements of Low + Step*k, for a hashed k below Levels.
type formula struct {
	Low, Step float64
	Levels    uint32
}

// Inputs returns the row-major bytes of each argument that JAX was given.
func (m *Model) Inputs() [][]byte {
	inputs := make([][]byte, len(m.Parameters))
	for i, p := range m.Parameters {
		inputs[i] = p.formula.generate(p.Shape, uint32(i))
	}
	return inputs
}

// generate mirrors Input.array in export.py.
func (f formula) generate(shape dtype.Shape, seed uint32) []byte {
	t := part(shape.DType)
	out := make([]byte, 0, shape.Bytes()+8)
	for i := range uint32(shape.Bytes() / t.Size()) {
		h := i + (seed+1)*0x9E3779B9
		for range 2 {
			h = (h ^ h>>16) * 0x45D9F3B
		}
		v := f.Low + f.Step*float64((h^h>>16)%f.Levels)
		bits := uint64(int64(v))
		switch {
		case t == dtype.F64:
			bits = math.Float64bits(v)
		case t == dtype.F32:
			bits = uint64(math.Float32bits(float32(v)))
		case t.Kind() == dtype.KindFloat:
			bits = uint64(t.Encode(v))
		}
		out = binary.LittleEndian.AppendUint64(out, bits)[:len(out)+t.Size()]
	}
	return out
}

// part returns the type of a complex number's halves, or else t.
func part(t dtype.DType) dtype.DType {
	switch t {
	case dtype.C64:
		return dtype.F32
	case dtype.C128:
		return dtype.F64
	default:
		return t
	}
}
