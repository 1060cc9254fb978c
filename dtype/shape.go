package dtype

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Limits on a shape. Past them XLA's own arithmetic overflows.
const (
	MaxRank  = 64
	MaxBytes = 1 << 48
)

// Shape is an element type with dimensions. A scalar has none.
type Shape struct {
	DType DType
	Dims  []int
}

// Check reports why no array can have this shape. Len and Bytes mean something
// only for a shape that passes.
func (s Shape) Check() error {
	if s.DType.Kind() == KindNone {
		return fmt.Errorf("an array cannot hold elements of type %s", s.DType)
	}
	if len(s.Dims) > MaxRank {
		return fmt.Errorf("a shape has %d dimensions; the limit is %d", len(s.Dims), MaxRank)
	}
	// Zeros are passed over, since strides are computed for empty arrays too.
	size := uint64(s.DType.Size())
	for _, d := range s.Dims {
		if d < 0 {
			return fmt.Errorf("shape %s has a negative dimension", s.String())
		}
		var high uint64
		if high, size = bits.Mul64(size, uint64(max(d, 1))); high != 0 || size > MaxBytes {
			return fmt.Errorf("shape %s is too large; the limit is 2^48 bytes", s.String())
		}
	}
	return nil
}

// Len returns the number of elements.
func (s Shape) Len() int {
	n := 1
	for _, d := range s.Dims {
		n *= d
	}
	return n
}

// Bytes returns the size of the array on the host.
func (s Shape) Bytes() int { return s.Len() * s.DType.Size() }

// Equal reports whether both have the same type and dimensions.
func (s Shape) Equal(o Shape) bool { return s.DType == o.DType && slices.Equal(s.Dims, o.Dims) }

// Clone returns a shape that shares no memory with s.
func (s Shape) Clone() Shape { return Shape{s.DType, slices.Clone(s.Dims)} }

// String returns XLA's notation, such as "f32[2,3]".
func (s Shape) String() string {
	dims := make([]string, len(s.Dims))
	for i, d := range s.Dims {
		dims[i] = strconv.Itoa(d)
	}
	return s.DType.String() + "[" + strings.Join(dims, ",") + "]"
}

// MLIR returns StableHLO's notation, such as "tensor<2x3xf32>".
func (s Shape) MLIR() string {
	if s.DType == Token {
		return "!stablehlo.token"
	}
	text := []byte("tensor<")
	for _, d := range s.Dims {
		text = append(strconv.AppendInt(text, int64(d), 10), 'x')
	}
	return string(text) + s.DType.MLIR() + ">"
}
