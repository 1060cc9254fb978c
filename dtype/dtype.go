// Package dtype names PJRT's element types and gives each a Go type.
//
// On the host an array is row-major and little-endian. An element narrower
// than a byte takes a whole one: integers hold their ordinary value, and small
// floats hold their bits at the low end.
package dtype

import (
	"fmt"
	"strings"
)

// DType is an element type. Its value is that of PJRT_Buffer_Type.
type DType uint8

// The element types.
const (
	Invalid DType = iota
	Pred
	S8
	S16
	S32
	S64
	U8
	U16
	U32
	U64
	F16
	F32
	F64
	BF16
	C64
	C128
	F8E5M2
	F8E4M3FN
	F8E4M3B11FNUZ
	F8E5M2FNUZ
	F8E4M3FNUZ
	S4
	U4
	Token
	S2
	U2
	F8E4M3
	F8E3M4
	F8E8M0FNU
	F4E2M1FN
	S1
	U1
	F6E2M3FN
	F6E3M2FN
)

// Kind is a family of element types.
type Kind uint8

// The families. Invalid and Token are of KindNone.
const (
	KindNone Kind = iota
	KindBool
	KindSigned
	KindUnsigned
	KindFloat
	KindComplex
)

type traits struct {
	name, mlir string
	kind       Kind
	bits       int
	primitive  int // xla.PrimitiveType
}

var table = [...]traits{
	Invalid:       {"invalid", "", KindNone, 0, 0},
	Pred:          {"pred", "i1", KindBool, 8, 1},
	S8:            {"s8", "i8", KindSigned, 8, 2},
	S16:           {"s16", "i16", KindSigned, 16, 3},
	S32:           {"s32", "i32", KindSigned, 32, 4},
	S64:           {"s64", "i64", KindSigned, 64, 5},
	U8:            {"u8", "ui8", KindUnsigned, 8, 6},
	U16:           {"u16", "ui16", KindUnsigned, 16, 7},
	U32:           {"u32", "ui32", KindUnsigned, 32, 8},
	U64:           {"u64", "ui64", KindUnsigned, 64, 9},
	F16:           {"f16", "f16", KindFloat, 16, 10},
	F32:           {"f32", "f32", KindFloat, 32, 11},
	F64:           {"f64", "f64", KindFloat, 64, 12},
	BF16:          {"bf16", "bf16", KindFloat, 16, 16},
	C64:           {"c64", "complex<f32>", KindComplex, 64, 15},
	C128:          {"c128", "complex<f64>", KindComplex, 128, 18},
	F8E5M2:        {"f8e5m2", "f8E5M2", KindFloat, 8, 19},
	F8E4M3FN:      {"f8e4m3fn", "f8E4M3FN", KindFloat, 8, 20},
	F8E4M3B11FNUZ: {"f8e4m3b11fnuz", "f8E4M3B11FNUZ", KindFloat, 8, 23},
	F8E5M2FNUZ:    {"f8e5m2fnuz", "f8E5M2FNUZ", KindFloat, 8, 24},
	F8E4M3FNUZ:    {"f8e4m3fnuz", "f8E4M3FNUZ", KindFloat, 8, 25},
	S4:            {"s4", "i4", KindSigned, 4, 21},
	U4:            {"u4", "ui4", KindUnsigned, 4, 22},
	Token:         {"token", "", KindNone, 0, 17},
	S2:            {"s2", "i2", KindSigned, 2, 26},
	U2:            {"u2", "ui2", KindUnsigned, 2, 27},
	F8E4M3:        {"f8e4m3", "f8E4M3", KindFloat, 8, 28},
	F8E3M4:        {"f8e3m4", "f8E3M4", KindFloat, 8, 29},
	F8E8M0FNU:     {"f8e8m0fnu", "f8E8M0FNU", KindFloat, 8, 33},
	F4E2M1FN:      {"f4e2m1fn", "f4E2M1FN", KindFloat, 4, 32},
	S1:            {"s1", "", KindSigned, 1, 30},
	U1:            {"u1", "", KindUnsigned, 1, 31},
	F6E2M3FN:      {"f6e2m3fn", "f6E2M3FN", KindFloat, 6, 36},
	F6E3M2FN:      {"f6e3m2fn", "f6E3M2FN", KindFloat, 6, 35},
}

func (t DType) traits() *traits {
	if int(t) >= len(table) {
		return &table[Invalid]
	}
	return &table[t]
}

// String returns XLA's name for the type, such as "f32".
func (t DType) String() string { return t.traits().name }

// MLIR returns StableHLO's spelling, such as "ui8", or "" if it has none.
func (t DType) MLIR() string { return t.traits().mlir }

// Kind returns the type's family.
func (t DType) Kind() Kind { return t.traits().kind }

// Bits returns how many bits of an element carry its value.
func (t DType) Bits() int { return t.traits().bits }

// Size returns the bytes that one element takes on the host.
func (t DType) Size() int { return (t.traits().bits + 7) / 8 }

// All returns every type that an array can hold.
func All() []DType {
	var all []DType
	for t := range DType(len(table)) {
		if t.Kind() != KindNone {
			all = append(all, t)
		}
	}
	return all
}

// Parse returns the type that XLA calls name, in any letter case.
func Parse(name string) (DType, error) {
	if t := find(func(e *traits) bool { return strings.EqualFold(e.name, name) }); t != Invalid {
		return t, nil
	}
	return Invalid, fmt.Errorf("unknown element type %q; the types are %v", name, All())
}

// FromMLIR returns the type that StableHLO spells so, or Invalid.
func FromMLIR(spelling string) DType {
	return find(func(e *traits) bool { return e.mlir == spelling })
}

// FromPrimitive returns the type with this xla.PrimitiveType number, or Invalid.
func FromPrimitive(number int) DType {
	return find(func(e *traits) bool { return e.primitive == number })
}

func find(match func(*traits) bool) DType {
	for t := range table {
		if match(&table[t]) {
			return DType(t)
		}
	}
	return Invalid
}
