package hostref

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// array is a host array of any type. The tests' values are small, so a complex128 holds each exactly.
type array struct {
	dtype.Shape
	values []complex128
}

// operand returns a rank's operand. Any process can make any rank's.
func operand(shape dtype.Shape, rank, index int) array {
	random := rand.New(rand.NewPCG(uint64(rank), uint64(index)))
	a := array{shape, make([]complex128, shape.Len())}
	for i := range a.values {
		a.values[i] = complex(float64(random.IntN(7)-3), float64(random.IntN(3)-1))
		if shape.DType.Kind() == dtype.KindUnsigned || shape.DType == dtype.F8E8M0FNU {
			a.values[i] += 4
		}
	}
	return decode(shape, a.encode())
}

// encode rounds or wraps the values to the array's type.
func (a array) encode() []byte {
	var raw []byte
	put := func(bits uint64, size int) { raw = append(raw, binary.LittleEndian.AppendUint64(nil, bits)[:size]...) }
	for _, v := range a.values {
		switch t, spare := a.DType, 64-a.DType.Bits(); t.Kind() {
		case dtype.KindBool:
			put(uint64(int64(real(v))&1), 1)
		case dtype.KindSigned:
			put(uint64(int64(real(v))<<spare>>spare), t.Size())
		case dtype.KindUnsigned:
			put(uint64(int64(real(v)))<<spare>>spare, t.Size())
		case dtype.KindFloat:
			put(FloatBits(t, real(v)), t.Size())
		default:
			put(FloatBits(part(t), real(v)), t.Size()/2)
			put(FloatBits(part(t), imag(v)), t.Size()/2)
		}
	}
	return raw
}

func decode(shape dtype.Shape, raw []byte) array {
	a := array{Shape: shape}
	get := func(b []byte) uint64 { return binary.LittleEndian.Uint64(append(slices.Clone(b), make([]byte, 8)...)) }
	for element := range slices.Chunk(raw, shape.DType.Size()) {
		var v complex128
		switch t, spare := shape.DType, 64-8*len(element); t.Kind() {
		case dtype.KindBool, dtype.KindUnsigned:
			v = complex(float64(get(element)), 0)
		case dtype.KindSigned:
			v = complex(float64(int64(get(element))<<spare>>spare), 0)
		case dtype.KindFloat:
			v = complex(FloatValue(t, get(element)), 0)
		default:
			v = complex(FloatValue(part(t), get(element[:t.Size()/2])), FloatValue(part(t), get(element[t.Size()/2:])))
		}
		a.values = append(a.values, v)
	}
	return a
}

func part(t dtype.DType) dtype.DType {
	if t == dtype.C64 {
		return dtype.F32
	}
	return dtype.F64
}

// FloatBits returns the bits of v in a float type of any width.
func FloatBits(t dtype.DType, v float64) uint64 {
	switch t {
	case dtype.F64:
		return math.Float64bits(v)
	case dtype.F32:
		return uint64(math.Float32bits(float32(v)))
	}
	return uint64(t.Encode(v))
}

// FloatValue is the inverse of [FloatBits].
func FloatValue(t dtype.DType, bits uint64) float64 {
	switch t {
	case dtype.F64:
		return math.Float64frombits(bits)
	case dtype.F32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return t.Decode(uint16(bits))
}

// blocks cuts an array into the runs that each hold all of a dimension.
func (a array) blocks(dim int) [][]complex128 {
	if len(a.values) == 0 {
		return nil
	}
	return slices.Collect(slices.Chunk(a.values, dtype.Shape{Dims: a.Dims[dim:]}.Len()))
}

// piece returns part i of n along a dimension.
func (a array) piece(dim, i, n int) array {
	p := array{Shape: a.Clone()}
	p.Dims[dim] /= n
	for _, block := range a.blocks(dim) {
		p.values = append(p.values, block[i*len(block)/n:][:len(block)/n]...)
	}
	return p
}

func concatenate(dim int, parts []array) array {
	whole := array{Shape: parts[0].Clone()}
	whole.Dims[dim] *= len(parts)
	for i := range parts[0].blocks(dim) {
		for _, p := range parts {
			whole.values = append(whole.values, p.blocks(dim)[i]...)
		}
	}
	return whole
}

// Encode returns the bytes of real numbers in any type, to which it rounds or wraps them.
func Encode(t dtype.DType, values []float64) []byte {
	a := array{Shape: dtype.Shape{DType: t}}
	for _, v := range values {
		a.values = append(a.values, complex(v, 0))
	}
	return a.encode()
}

// Decode is the inverse of [Encode]. It drops imaginary parts.
func Decode(t dtype.DType, raw []byte) []float64 {
	var values []float64
	for _, v := range decode(dtype.Shape{DType: t}, raw).values {
		values = append(values, real(v))
	}
	return values
}
