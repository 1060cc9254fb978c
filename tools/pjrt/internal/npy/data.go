package npy

import (
	"fmt"
	"io"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// ReadData reads the array that follows the header, in the host representation
// of package dtype: row-major and little-endian.
func (h *Header) ReadData(r io.Reader) ([]byte, error) {
	t := h.Shape.DType
	data, err := h.readBytes(r)
	if err != nil {
		return nil, fmt.Errorf("reading the %d bytes of %s: %w", h.Shape.Bytes(), h.Shape, err)
	}
	if h.bigEndian {
		width := t.Size()
		if t.Kind() == dtype.KindComplex {
			width /= 2
		}
		for number := range slices.Chunk(data, width) {
			slices.Reverse(number)
		}
	}
	switch {
	case t == dtype.Pred:
		for i, b := range data {
			data[i] = min(b, 1)
		}
	case isNarrowSigned(t):
		spare := 8 - t.Bits()
		for i, b := range data {
			data[i] = byte(int8(b<<spare) >> spare)
		}
	}
	if h.fortran && len(h.Shape.Dims) > 1 && len(data) > 0 {
		return rowMajor(data, h.Shape), nil
	}
	return data, nil
}

// readBytes takes memory for a pipe only as its data arrives.
func (h *Header) readBytes(r io.Reader) ([]byte, error) {
	size := h.Shape.Bytes()
	if !h.piped {
		data := make([]byte, size)
		_, err := io.ReadFull(r, data)
		return data, err
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(size)))
	if err == nil && len(data) < size {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

// isNarrowSigned reports a type that ml_dtypes stores without extending its sign.
func isNarrowSigned(t dtype.DType) bool { return t.Kind() == dtype.KindSigned && t.Bits() < 8 }

// rowMajor reorders a column-major array that is not empty.
func rowMajor(data []byte, shape dtype.Shape) []byte {
	size := shape.DType.Size()
	out := make([]byte, 0, len(data))
	var walk func(dims []int, at, stride int)
	walk = func(dims []int, at, stride int) {
		for i := range dims[0] {
			if from := at + i*stride; len(dims) == 1 {
				out = append(out, data[from:from+size]...)
			} else {
				walk(dims[1:], from, stride*dims[0])
			}
		}
	}
	walk(shape.Dims, 0, size)
	return out
}

// Write writes an array as numpy.save does. A type that NumPy lacks is written
// as with ml_dtypes, so that numpy.load(path).view(ml_dtypes.bfloat16) reads it.
func Write(w io.Writer, shape dtype.Shape, data []byte) error {
	if isNarrowSigned(shape.DType) {
		data = slices.Clone(data)
		for i := range data {
			data[i] &= 1<<shape.DType.Bits() - 1
		}
	}
	if _, err := w.Write(header(shape)); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}
