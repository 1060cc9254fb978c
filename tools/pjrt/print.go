package main

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// An array of more than printWhole elements shows only printEdge at each end of
// each dimension, as in NumPy.
const (
	printWhole = 1000
	printEdge  = 3
)

// formatArray returns row-major data as nested lists, a line to a row.
func formatArray(shape dtype.Shape, data []byte) string {
	if shape.Len() == 0 {
		return "[]"
	}
	var text strings.Builder
	var write func(depth int, data []byte)
	write = func(depth int, data []byte) {
		if depth == len(shape.Dims) {
			text.WriteString(formatElement(shape.DType, data))
			return
		}
		separator := ", "
		if inner := len(shape.Dims) - depth - 1; inner > 0 {
			separator = "," + strings.Repeat("\n", min(inner, 2)) + strings.Repeat(" ", depth+1)
		}
		n := shape.Dims[depth]
		stride := len(data) / n
		text.WriteByte('[')
		for i := 0; i < n; i++ {
			if i > 0 {
				text.WriteString(separator)
			}
			if i == printEdge && n > 2*printEdge && shape.Len() > printWhole {
				text.WriteString("..." + separator)
				i = n - printEdge
			}
			write(depth+1, data[i*stride:][:stride])
		}
		text.WriteByte(']')
	}
	write(0, data)
	return text.String()
}

// formatElement returns the shortest text that reads back as the same value.
func formatElement(t dtype.DType, element []byte) string {
	if t.Kind() == dtype.KindComplex {
		half, part := len(element)/2, dtype.F32
		if t == dtype.C128 {
			part = dtype.F64
		}
		imaginary := formatElement(part, element[half:])
		if imaginary[0] != '-' && imaginary[0] != '+' {
			imaginary = "+" + imaginary
		}
		return formatElement(part, element[:half]) + imaginary + "i"
	}
	var word [8]byte
	copy(word[:], element)
	bits := binary.LittleEndian.Uint64(word[:])
	switch {
	case t == dtype.Pred:
		return strconv.FormatBool(bits != 0)
	case t.Kind() == dtype.KindUnsigned:
		return strconv.FormatUint(bits, 10)
	case t.Kind() == dtype.KindSigned:
		spare := 64 - t.Bits()
		return strconv.FormatInt(int64(bits<<spare)>>spare, 10)
	case t == dtype.F64:
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	case t == dtype.F32:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	default:
		return strconv.FormatFloat(t.Decode(uint16(bits)), 'g', -1, 32)
	}
}
