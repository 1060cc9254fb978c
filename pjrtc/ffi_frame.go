package pjrtc

// #include "ffi.h"
import "C"

import "unsafe"

// CallFrame is what XLA passes to a [Handler]. It, and all that it returns, lies
// in XLA's memory and is valid only until the handler returns.
type CallFrame struct{ raw *C.XLA_FFI_CallFrame }

// FrameBuffer is an argument or a result of a custom call.
type FrameBuffer struct {
	Primitive int // the element type, as an xla.PrimitiveType
	Dims      []int64
	Data      unsafe.Pointer
}

// FrameAttrKind says what an attribute holds.
type FrameAttrKind int

// The kinds of attribute.
const (
	FrameAttrArray      FrameAttrKind = C.XLA_FFI_AttrType_ARRAY
	FrameAttrDictionary FrameAttrKind = C.XLA_FFI_AttrType_DICTIONARY
	FrameAttrScalar     FrameAttrKind = C.XLA_FFI_AttrType_SCALAR
	FrameAttrString     FrameAttrKind = C.XLA_FFI_AttrType_STRING
)

// FrameAttr is an attribute of a custom call.
type FrameAttr struct {
	Kind      FrameAttrKind
	Primitive int // of a scalar or an array
	Len       int // in elements, or in bytes for a string
	Data      unsafe.Pointer
}

// NumArgs returns the number of arguments.
func (f CallFrame) NumArgs() int { return int(f.raw.args.size) }

// NumResults returns the number of results.
func (f CallFrame) NumResults() int { return int(f.raw.rets.size) }

// Arg returns argument i, if there is one and it is a buffer.
func (f CallFrame) Arg(i int) (FrameBuffer, bool) {
	args, n := &f.raw.args, f.NumArgs()
	if i < 0 || i >= n || View(args.types, n)[i] != C.XLA_FFI_ArgType_BUFFER {
		return FrameBuffer{}, false
	}
	return frameBuffer(View(args.args, n)[i]), true
}

// Result returns result i, if there is one and it is a buffer.
func (f CallFrame) Result(i int) (FrameBuffer, bool) {
	results, n := &f.raw.rets, f.NumResults()
	if i < 0 || i >= n || View(results.types, n)[i] != C.XLA_FFI_RetType_BUFFER {
		return FrameBuffer{}, false
	}
	return frameBuffer(View(results.rets, n)[i]), true
}

func frameBuffer(raw unsafe.Pointer) FrameBuffer {
	b := (*C.XLA_FFI_Buffer)(raw)
	return FrameBuffer{int(b.dtype), View((*int64)(unsafe.Pointer(b.dims)), int(b.rank)), b.data}
}

// Attrs returns the dictionary of the call's attributes.
func (f CallFrame) Attrs() FrameAttr {
	return FrameAttr{Kind: FrameAttrDictionary, Data: unsafe.Pointer(&f.raw.attrs)}
}

// Lookup returns an entry, if a is a dictionary that has it.
func (a FrameAttr) Lookup(name string) (FrameAttr, bool) {
	if a.Kind != FrameAttrDictionary {
		return FrameAttr{}, false
	}
	attrs := (*C.XLA_FFI_Attrs)(a.Data)
	n := int(attrs.size)
	for i, key := range View(attrs.names, n) {
		if string(cBytes(key.ptr, key.len)) == name {
			return frameAttr(FrameAttrKind(View(attrs.types, n)[i]), View(attrs.attrs, n)[i]), true
		}
	}
	return FrameAttr{}, false
}

func frameAttr(kind FrameAttrKind, raw unsafe.Pointer) FrameAttr {
	switch kind {
	case FrameAttrArray:
		array := (*C.XLA_FFI_Array)(raw)
		return FrameAttr{kind, int(array.dtype), int(array.size), array.data}
	case FrameAttrScalar:
		scalar := (*C.XLA_FFI_Scalar)(raw)
		return FrameAttr{kind, int(scalar.dtype), 1, scalar.value}
	case FrameAttrString:
		text := (*C.XLA_FFI_ByteSpan)(raw)
		return FrameAttr{Kind: kind, Len: int(text.len), Data: unsafe.Pointer(text.ptr)}
	default:
		return FrameAttr{Kind: kind, Data: raw}
	}
}
