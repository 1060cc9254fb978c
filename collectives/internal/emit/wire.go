package emit

import (
	"math"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// encoding is an operand as one or two arrays of a type fit for the operation, with the way back.
type encoding struct {
	planes []value
	decode func(planes []value) value
}

var unsigned = map[int]dtype.DType{8: dtype.U8, 16: dtype.U16, 32: dtype.U32, 64: dtype.U64}

// encode chooses the type in which v travels.
func (b *builder) encode(o Op, v value) encoding {
	t := v.DType
	switch kind, narrow := t.Kind(), t.Bits() < 8; {
	case kind == dtype.KindBool, kind == dtype.KindUnsigned && narrow:
		return b.via(o, v, b.convert, dtype.U8)
	case kind == dtype.KindSigned && narrow:
		return b.via(o, v, b.convert, dtype.S8)

	// Small floats are reduced as f32, and rounded once.
	case kind == dtype.KindFloat && (narrow || o.reduces() && t.Bits() < 32):
		return b.via(o, v, b.convert, dtype.F32)
	case kind == dtype.KindFloat && (o.Reduction == Min || o.Reduction == Max):
		return b.ordered(o.Reduction, v)

	// A broadcast is a sum with zeros, which only integers survive bit for bit.
	// Small floats also move as integers, or the compiler would widen them.
	case kind == dtype.KindFloat && (o.Kind == Broadcast || t.Bits() < 32):
		return b.via(o, v, b.bitcast, unsigned[t.Bits()])
	case kind == dtype.KindComplex && o.Kind == Broadcast:
		part := shape(map[dtype.DType]dtype.DType{dtype.C64: dtype.F32, dtype.C128: dtype.F64}[t], v.Dims...)
		re, im := b.encode(o, b.op("real", "", part, v)), b.encode(o, b.op("imag", "", part, v))
		return encoding{append(re.planes, im.planes...), func(planes []value) value {
			return b.op("complex", "", shape(t, planes[0].Dims...), re.decode(planes[:1]), im.decode(planes[1:]))
		}}
	}
	return encoding{[]value{v}, func(planes []value) value { return planes[0] }}
}

// via casts v to another type, and encodes that.
func (b *builder) via(o Op, v value, cast func(value, dtype.DType) value, t dtype.DType) encoding {
	inner := b.encode(o, cast(v, t))
	return encoding{inner.planes, func(planes []value) value { return cast(inner.decode(planes), v.DType) }}
}

// ordered maps floats to integers in the same order, with NaN at the end that
// wins. The CPU's own min and max drop a NaN or keep it by the order of arrival.
func (b *builder) ordered(r Reduction, v value) encoding {
	t, highest := dtype.S32, math.MaxInt32
	if v.DType == dtype.F64 {
		t, highest = dtype.S64, math.MaxInt64
	}
	winner := highest
	if r == Min {
		winner = -highest - 1
	}
	// Negative floats run backwards. Flipping them is its own inverse, and takes winner to a NaN.
	flip := func(bits value) value {
		negative := b.compare("LT", bits, b.splat(bits.Shape, 0))
		return b.choose(negative, b.elementwise("xor", bits, b.splat(bits.Shape, highest)), bits)
	}
	key := flip(b.bitcast(v, t))
	key = b.choose(b.compare("NE", v, v), b.splat(key.Shape, winner), key)
	return encoding{[]value{key}, func(planes []value) value { return b.bitcast(flip(planes[0]), v.DType) }}
}

// combiner returns the StableHLO operation that reduces an operand of type t, once encoded.
func (r Reduction) combiner(t dtype.DType) string {
	if t == dtype.Pred && r >= And {
		r = map[Reduction]Reduction{And: Min, Or: Max}[r]
	}
	return [...]string{Sum: "add", Mean: "add", Product: "multiply", Min: "minimum", Max: "maximum", And: "and", Or: "or"}[r]
}
