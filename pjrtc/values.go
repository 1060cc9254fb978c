package pjrtc

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"unsafe"
)

// NamedValue is an option or an attribute. Type says which field holds the value.
type NamedValue struct {
	Name  string
	Type  NamedValueType
	Str   string
	Int   int64
	List  []int64
	Float float32
	Bool  bool
}

// String returns a named string.
func String(name, v string) NamedValue {
	return NamedValue{Name: name, Type: NamedValueString, Str: v}
}

// Int64 returns a named integer.
func Int64(name string, v int64) NamedValue {
	return NamedValue{Name: name, Type: NamedValueInt64, Int: v}
}

// Int64List returns a named list of integers.
func Int64List(name string, v []int64) NamedValue {
	return NamedValue{Name: name, Type: NamedValueInt64List, List: slices.Clone(v)}
}

// Float returns a named float.
func Float(name string, v float32) NamedValue {
	return NamedValue{Name: name, Type: NamedValueFloat, Float: v}
}

// Bool returns a named boolean.
func Bool(name string, v bool) NamedValue {
	return NamedValue{Name: name, Type: NamedValueBool, Bool: v}
}

// Value returns the field that Type selects, for printing.
func (v NamedValue) Value() any {
	switch v.Type {
	case NamedValueInt64:
		return v.Int
	case NamedValueInt64List:
		return v.List
	case NamedValueFloat:
		return v.Float
	case NamedValueBool:
		return v.Bool
	default:
		return v.Str
	}
}

func (v NamedValue) String() string { return fmt.Sprintf("%s=%v", v.Name, v.Value()) }

// Lookup returns the last value with this name.
func Lookup(values []NamedValue, name string) (NamedValue, bool) {
	for _, v := range slices.Backward(values) {
		if v.Name == name {
			return v, true
		}
	}
	return NamedValue{}, false
}

// GoString copies a string out of the plugin's memory.
func GoString(data *byte, size int) string { return string(View(data, size)) }

// View returns an array in the plugin's memory as a slice, without copying it.
func View[T any](data *T, size int) []T {
	if data == nil {
		return nil
	}
	return unsafe.Slice(data, size)
}

// CString returns a pinned copy of s with a NUL after it.
func CString[S string | []byte](pins *runtime.Pinner, s S) (data *byte, size int) {
	c := make([]byte, len(s)+1)
	copy(c, s)
	pins.Pin(&c[0])
	return &c[0], len(s)
}

// EncodeValues lays values out for the plugin, in memory that pins holds.
func EncodeValues(pins *runtime.Pinner, values []NamedValue) (*RawNamedValue, int) {
	raw := make([]RawNamedValue, len(values))
	for i, v := range values {
		r := &raw[i]
		r.StructSize, r.Type, r.ValueSize = SizeofRawNamedValue, v.Type, 1
		r.Name, r.NameSize = CString(pins, v.Name)
		switch v.Type {
		case NamedValueInt64:
			r.Union[0] = uint64(v.Int)
		case NamedValueInt64List:
			list := append(slices.Clone(v.List), 0)
			pins.Pin(&list[0])
			r.Union[0], r.ValueSize = uint64(uintptr(unsafe.Pointer(&list[0]))), len(v.List)
		case NamedValueFloat:
			r.Union[0] = uint64(math.Float32bits(v.Float))
		case NamedValueBool:
			*(*bool)(unsafe.Pointer(&r.Union)) = v.Bool
		default:
			data, size := CString(pins, v.Str)
			r.Type, r.Union[0], r.ValueSize = NamedValueString, uint64(uintptr(unsafe.Pointer(data))), size
		}
	}
	pins.Pin(unsafe.SliceData(raw))
	return unsafe.SliceData(raw), len(raw)
}

// DecodeValues copies values out of the plugin's memory.
func DecodeValues(raw *RawNamedValue, count int) []NamedValue {
	var values []NamedValue
	for _, r := range View(raw, count) {
		name, word := GoString(r.Name, r.NameSize), r.Union[0]
		switch r.Type {
		case NamedValueString:
			values = append(values, String(name, GoString((*byte)(address(uintptr(word))), r.ValueSize)))
		case NamedValueInt64:
			values = append(values, Int64(name, int64(word)))
		case NamedValueInt64List:
			values = append(values, Int64List(name, View((*int64)(address(uintptr(word))), r.ValueSize)))
		case NamedValueFloat:
			values = append(values, Float(name, math.Float32frombits(uint32(word))))
		case NamedValueBool:
			values = append(values, Bool(name, byte(word) != 0))
		}
	}
	return values
}

// Attributes returns what the plugin says of itself.
func (a *API) Attributes() ([]NamedValue, error) {
	var args PluginAttributesArgs
	if err := a.PluginAttributes(&args); err != nil {
		return nil, err
	}
	return DecodeValues(args.Attributes, args.NumAttributes), nil
}

// NewProgram lays a program out for the plugin, in memory that pins holds. The
// MLIR parser reads one byte past the code, where this puts a NUL.
func NewProgram(pins *runtime.Pinner, code []byte, format string) *Program {
	p := &Program{StructSize: SizeofProgram}
	p.Code, p.CodeSize = CString(pins, code)
	p.Format, p.FormatSize = CString(pins, format)
	return p
}
