package dtype

import "unsafe"

// Integers narrower than a byte. Each holds its ordinary value; an upload keeps
// only the low bits of a value that is out of range.
//
//nolint:revive // One comment serves the group.
type (
	Int4  int8  // -8 to 7
	Uint4 uint8 // 0 to 15
	Int2  int8  // -2 to 1
	Uint2 uint8 // 0 to 3
	Int1  int8  // -1 or 0
	Uint1 uint8 // 0 or 1
)

// Floats of a byte or less, each holding its bits. [DType.Decode] and
// [DType.Encode] convert them.
//
//nolint:revive // One comment serves the group.
type (
	Float8E5M2        uint8 // f8e5m2
	Float8E4M3FN      uint8 // f8e4m3fn
	Float8E4M3B11FNUZ uint8 // f8e4m3b11fnuz
	Float8E5M2FNUZ    uint8 // f8e5m2fnuz
	Float8E4M3FNUZ    uint8 // f8e4m3fnuz
	Float8E4M3        uint8 // f8e4m3
	Float8E3M4        uint8 // f8e3m4
	Float8E8M0FNU     uint8 // f8e8m0fnu
	Float4E2M1FN      uint8 // f4e2m1fn
	Float6E2M3FN      uint8 // f6e2m3fn
	Float6E3M2FN      uint8 // f6e3m2fn
)

// Element is the set of Go types that an array can hold.
type Element interface {
	bool | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 |
		float32 | float64 | complex64 | complex128 | Float16 | BFloat16 |
		Int4 | Uint4 | Int2 | Uint2 | Int1 | Uint1 |
		Float8E5M2 | Float8E4M3FN | Float8E4M3B11FNUZ | Float8E5M2FNUZ | Float8E4M3FNUZ |
		Float8E4M3 | Float8E3M4 | Float8E8M0FNU | Float4E2M1FN | Float6E2M3FN | Float6E3M2FN
}

// Of returns the element type that the Go type T stands for.
func Of[T Element]() DType {
	switch any((*T)(nil)).(type) {
	case *bool:
		return Pred
	case *int8:
		return S8
	case *int16:
		return S16
	case *int32:
		return S32
	case *int64:
		return S64
	case *uint8:
		return U8
	case *uint16:
		return U16
	case *uint32:
		return U32
	case *uint64:
		return U64
	case *float32:
		return F32
	case *float64:
		return F64
	case *complex64:
		return C64
	case *complex128:
		return C128
	case *Float16:
		return F16
	case *BFloat16:
		return BF16
	case *Int4:
		return S4
	case *Uint4:
		return U4
	case *Int2:
		return S2
	case *Uint2:
		return U2
	case *Int1:
		return S1
	case *Uint1:
		return U1
	case *Float8E5M2:
		return F8E5M2
	case *Float8E4M3FN:
		return F8E4M3FN
	case *Float8E4M3B11FNUZ:
		return F8E4M3B11FNUZ
	case *Float8E5M2FNUZ:
		return F8E5M2FNUZ
	case *Float8E4M3FNUZ:
		return F8E4M3FNUZ
	case *Float8E4M3:
		return F8E4M3
	case *Float8E3M4:
		return F8E3M4
	case *Float8E8M0FNU:
		return F8E8M0FNU
	case *Float4E2M1FN:
		return F4E2M1FN
	case *Float6E2M3FN:
		return F6E2M3FN
	case *Float6E3M2FN:
		return F6E3M2FN
	}
	return Invalid
}

// AsBytes returns the memory of data, without copying it.
func AsBytes[T Element](data []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*int(unsafe.Sizeof(element)))
}
