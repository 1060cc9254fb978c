// Package npy reads and writes NumPy's .npy files as raw row-major arrays.
//
// It is written here because the Go libraries for the format lack version 3,
// float16 and the types of ml_dtypes, and allocate whatever a header claims.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// Magic starts every file.
const Magic = "\x93NUMPY"

// maxHeader is far above the longest header of an array of numbers.
const maxHeader = 1 << 16

// codes holds NumPy's own types. Those of ml_dtypes are saved as V1 or V2: bytes of no stated type.
var codes = map[dtype.DType]string{
	dtype.Pred: "b1",
	dtype.S8:   "i1", dtype.S16: "i2", dtype.S32: "i4", dtype.S64: "i8",
	dtype.U8: "u1", dtype.U16: "u2", dtype.U32: "u4", dtype.U64: "u8",
	dtype.F16: "f2", dtype.F32: "f4", dtype.F64: "f8",
	dtype.C64: "c8", dtype.C128: "c16",
}

func code(t dtype.DType) string {
	if code, ok := codes[t]; ok {
		return code
	}
	return "V" + strconv.Itoa(t.Size())
}

// The header is a Python dict, whose keys may come in any order.
var (
	descrField = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:['"]([<>|=]?)([^'"]*)['"]|\[)`)
	orderField = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeField = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([^)]*)\)`)
)

// Header describes the data that follows it.
type Header struct {
	Shape dtype.Shape

	bigEndian, fortran bool
	piped              bool // so nothing has shown that the data is all there
}

// ReadHeader reads a file's header. size is that of the whole file, or negative
// for a pipe. Where the file does not state its type, as with ml_dtypes, and
// expected could have been saved so, the type is taken to be expected.
func ReadHeader(r io.Reader, size int64, expected dtype.DType) (*Header, error) {
	text, length, err := readText(r)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the file ends inside its .npy header; save or copy it again")
	} else if err != nil {
		return nil, err
	}
	descr, order, shape := descrField.FindStringSubmatch(text), orderField.FindStringSubmatch(text), shapeField.FindStringSubmatch(text)
	if descr == nil || order == nil || shape == nil {
		return nil, fmt.Errorf("the .npy header %.100q lacks descr, fortran_order or shape; save the array with numpy.save", text)
	}
	h := &Header{bigEndian: descr[1] == ">", fortran: order[1] == "True", piped: size < 0}
	if h.Shape.DType, err = elementType(descr[2], expected); err != nil {
		return nil, err
	}
	for field := range strings.FieldsSeq(strings.ReplaceAll(shape[1], ",", " ")) {
		dim, err := strconv.Atoi(strings.TrimSuffix(field, "L"))
		if err != nil {
			return nil, fmt.Errorf("the .npy header has the dimension %.40q; save the array with numpy.save", field)
		}
		h.Shape.Dims = append(h.Shape.Dims, dim)
	}
	if err := h.Shape.Check(); err != nil {
		return nil, fmt.Errorf("in the .npy header, %w", err)
	}
	if size >= 0 && size-length != int64(h.Shape.Bytes()) {
		return nil, fmt.Errorf("the .npy header says %s, which is %d bytes, but %d follow it; save or copy the file again",
			h.Shape, h.Shape.Bytes(), size-length)
	}
	return h, nil
}

// readText returns the header's dict and the offset of the data.
func readText(r io.Reader) (string, int64, error) {
	prefix := make([]byte, len(Magic)+2)
	if _, err := io.ReadFull(r, prefix); err != nil {
		return "", 0, err
	}
	major := prefix[len(Magic)]
	if string(prefix[:len(Magic)]) != Magic || major < 1 || major > 3 {
		return "", 0, errors.New("this is not an .npy file of version 1, 2 or 3; save the array with numpy.save")
	}
	var field [4]byte
	width := min(2*int(major), 4)
	if _, err := io.ReadFull(r, field[:width]); err != nil {
		return "", 0, err
	}
	length := binary.LittleEndian.Uint32(field[:])
	if length > maxHeader {
		return "", 0, fmt.Errorf("the .npy header claims to be %d bytes long, and the limit is %d; save or copy the file again", length, maxHeader)
	}
	text := make([]byte, length)
	_, err := io.ReadFull(r, text)
	return string(text), int64(len(prefix) + width + len(text)), err
}

func elementType(name string, expected dtype.DType) (dtype.DType, error) {
	switch name {
	case code(expected):
		return expected, nil
	case "f1": // ml_dtypes calls this one type a float
		return dtype.F8E5M2, nil
	case "V2":
		return dtype.BF16, nil
	case "V1":
		return dtype.Invalid, fmt.Errorf("the file holds single bytes of no stated type, as ml_dtypes saves them, which cannot be %s; convert the array with astype", expected)
	}
	for t, code := range codes {
		if code == name {
			return t, nil
		}
	}
	return dtype.Invalid, fmt.Errorf("the file holds records, objects, text or another type that XLA lacks (NumPy's %.40q); convert the array with astype", name)
}

// header returns the start of a file, in version 1 of the format.
func header(shape dtype.Shape) []byte {
	order := "<"
	if _, own := codes[shape.DType]; own && shape.DType.Size() == 1 {
		order = "|"
	}
	dims := make([]string, len(shape.Dims))
	for i, d := range shape.Dims {
		dims[i] = strconv.Itoa(d)
	}
	tuple := strings.Join(dims, ", ")
	if len(dims) == 1 {
		tuple += ","
	}
	text := fmt.Sprintf("{'descr': '%s%s', 'fortran_order': False, 'shape': (%s), }", order, code(shape.DType), tuple)
	const alignment, prefix = 64, len(Magic) + 4
	text += strings.Repeat(" ", alignment-1-(prefix+len(text))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(text))), text...)
}
