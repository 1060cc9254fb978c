// Package safetensors reads and writes the safetensors format.
//
// A file is the length of its header as 8 bytes, the header as JSON, and the
// tensors' row-major data, without gaps. The Go libraries for the format lack
// its small floats and complex numbers, and cannot read part of a tensor.
package safetensors

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/pjrtgo/pjrtgo/dtype"
)

const (
	// MaxHeader is the format's own limit on the length of a header.
	MaxHeader = 100_000_000
	// maxEntry is far above what a tensor of dtype.MaxRank dimensions needs.
	maxEntry    = 1 << 14
	lengthBytes = 8
	metadataKey = "__metadata__"
)

// ErrNotSafetensors reports a file of another format.
var ErrNotSafetensors = errors.New("this is not a safetensors file: no JSON header starts at byte 8")

var typeNames = map[dtype.DType]string{
	dtype.Pred: "BOOL",
	dtype.S8:   "I8", dtype.S16: "I16", dtype.S32: "I32", dtype.S64: "I64",
	dtype.U8: "U8", dtype.U16: "U16", dtype.U32: "U32", dtype.U64: "U64",
	dtype.F16: "F16", dtype.BF16: "BF16", dtype.F32: "F32", dtype.F64: "F64", dtype.C64: "C64",
	dtype.F8E5M2: "F8_E5M2", dtype.F8E4M3FN: "F8_E4M3", dtype.F8E8M0FNU: "F8_E8M0",
	dtype.F8E5M2FNUZ: "F8_E5M2FNUZ", dtype.F8E4M3FNUZ: "F8_E4M3FNUZ",
	dtype.F4E2M1FN: "F4", dtype.F6E2M3FN: "F6_E2M3", dtype.F6E3M2FN: "F6_E3M2",
}

// Tensor is an array in a file.
type Tensor struct {
	Name   string
	Shape  dtype.Shape
	Offset int64 // of its data, from the start of the file
}

// Header lists a file's tensors in the order of their data.
type Header struct {
	Tensors  []Tensor
	Metadata map[string]string
}

type entry struct {
	DType   string  `json:"dtype"`
	Shape   []int   `json:"shape"`
	Offsets []int64 `json:"data_offsets"`
}

// storedBytes returns the size in a file, where types narrower than a byte are packed.
func storedBytes(s dtype.Shape) int64 { return int64(s.Len()) * int64(s.DType.Bits()) / 8 }

// checkStorable reports why the format cannot hold an array of this shape.
func checkStorable(s dtype.Shape) error {
	if err := s.Check(); err != nil {
		return err
	}
	if _, ok := typeNames[s.DType]; !ok {
		return fmt.Errorf("safetensors has no type for %s; convert or bitcast the array first", s.DType)
	}
	if s.Len()*s.DType.Bits()%8 != 0 {
		return fmt.Errorf("%s does not fill a whole number of bytes, as safetensors demands; pad the array", s)
	}
	return nil
}

// ReadHeader reads and checks the header of a file of the given size.
func ReadHeader(r io.ReaderAt, size int64) (*Header, error) {
	text, err := readText(r, size)
	if err != nil {
		return nil, err
	}
	start := int64(lengthBytes + len(text))
	h, err := parse(text, start)
	if err != nil {
		return nil, fmt.Errorf("the safetensors header is damaged, so save or download the file again: %w", err)
	}
	end := start
	for _, t := range h.Tensors {
		if t.Offset != end {
			return nil, fmt.Errorf("the data of tensor %q overlaps another's or follows a gap; save or download the file again", t.Name)
		}
		end += storedBytes(t.Shape)
	}
	if end != size {
		return nil, fmt.Errorf("the header describes %d bytes of data, but %d follow it; save or download the file again", end-start, size-start)
	}
	return h, nil
}

func readText(r io.ReaderAt, size int64) ([]byte, error) {
	var prefix [lengthBytes + 1]byte
	if _, err := r.ReadAt(prefix[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	length := binary.LittleEndian.Uint64(prefix[:])
	switch {
	case string(prefix[:]) == "version h":
		return nil, errors.New("this is a Git LFS pointer, not the weights; run git lfs pull")
	case string(prefix[:4]) == "PK\x03\x04":
		return nil, errors.New("this is a zip archive, such as an .npz file or a PyTorch checkpoint; convert it to safetensors")
	case prefix[lengthBytes] != '{':
		return nil, ErrNotSafetensors
	case length > MaxHeader || int64(length) > size-lengthBytes:
		return nil, fmt.Errorf("the header claims to be %d bytes long, but the file has %d and the limit is %d; save or download the file again",
			length, size, MaxHeader)
	}
	text := make([]byte, length)
	_, err := r.ReadAt(text, lengthBytes)
	return text, err
}

// parse walks the header key by key, since decoding it whole would hide a repeated name.
func parse(text []byte, start int64) (*Header, error) {
	h, seen := &Header{}, map[string]bool{}
	source := &io.LimitedReader{R: bytes.NewReader(text), N: math.MaxInt64}
	decoder := json.NewDecoder(source)
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		name, _ := key.(string)
		if seen[name] {
			return nil, fmt.Errorf("the name %q appears twice", name)
		}
		seen[name] = true
		if name == metadataKey {
			if err := decoder.Decode(&h.Metadata); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			continue
		}
		source.N = 2 * maxEntry // so that a huge entry is refused unread
		t, err := parseTensor(decoder)
		if err != nil && source.N == 0 && errors.Is(err, io.ErrUnexpectedEOF) {
			err = fmt.Errorf("its description takes more than %d bytes; the limit is %d", 2*maxEntry, maxEntry)
		}
		source.N = math.MaxInt64
		if err != nil {
			return nil, fmt.Errorf("tensor %q: %w", name, err)
		}
		h.Tensors = append(h.Tensors, Tensor{name, t.Shape, start + t.Offset})
	}
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("something other than spaces follows the JSON")
	}
	slices.SortStableFunc(h.Tensors, func(a, b Tensor) int {
		return cmp.Or(cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Shape.Len(), b.Shape.Len()))
	})
	return h, nil
}

func parseTensor(decoder *json.Decoder) (Tensor, error) {
	var raw json.RawMessage
	if err := decoder.Decode(&raw); err != nil {
		return Tensor{}, err
	}
	if len(raw) > maxEntry {
		return Tensor{}, fmt.Errorf("its description takes %d bytes; the limit is %d", len(raw), maxEntry)
	}
	var e entry
	if err := json.Unmarshal(raw, &e); err != nil {
		return Tensor{}, err
	}
	if e.Shape == nil || len(e.Offsets) != 2 || min(e.Offsets[0], e.Offsets[1]) < 0 {
		return Tensor{}, errors.New("it lacks a shape or two data_offsets")
	}
	for t, name := range typeNames {
		if name != e.DType {
			continue
		}
		shape := dtype.Shape{DType: t, Dims: e.Shape}
		if err := checkStorable(shape); err != nil {
			return Tensor{}, err
		}
		if span := e.Offsets[1] - e.Offsets[0]; span != storedBytes(shape) {
			return Tensor{}, fmt.Errorf("%s is %d bytes, but its data_offsets span %d", shape, storedBytes(shape), span)
		}
		return Tensor{Shape: shape, Offset: e.Offsets[0]}, nil
	}
	return Tensor{}, fmt.Errorf("its dtype %q is none of %v", e.DType, slices.Sorted(maps.Values(typeNames)))
}

// EncodeHeader returns the start of a file that holds arrays of these shapes,
// and their names in the order in which their data must follow. Wider types
// come first, so that every tensor is aligned for readers that map the file.
func EncodeHeader(shapes map[string]dtype.Shape, metadata map[string]string) (header []byte, order []string, err error) {
	order = slices.SortedFunc(maps.Keys(shapes), func(a, b string) int {
		return cmp.Or(cmp.Compare(shapes[b].DType.Bits(), shapes[a].DType.Bits()), cmp.Compare(a, b))
	})
	entries := map[string]any{}
	if len(metadata) > 0 {
		entries[metadataKey] = metadata
	}
	for key, value := range metadata {
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return nil, nil, fmt.Errorf("the metadata %q is not UTF-8; encode it as text", key)
		}
	}
	var at int64
	for _, name := range order {
		shape := shapes[name]
		if name == metadataKey || !utf8.ValidString(name) {
			return nil, nil, fmt.Errorf("a tensor cannot be named %q; use UTF-8 text other than %s", name, metadataKey)
		}
		if err := checkStorable(shape); err != nil {
			return nil, nil, fmt.Errorf("tensor %q: %w", name, err)
		}
		entries[name] = entry{typeNames[shape.DType], append([]int{}, shape.Dims...), []int64{at, at + storedBytes(shape)}}
		at += storedBytes(shape)
	}
	text, err := json.Marshal(entries)
	if err != nil {
		return nil, nil, err
	}
	text = append(text, "       "[:-len(text)&7]...)
	if len(text) > MaxHeader {
		return nil, nil, fmt.Errorf("the names and metadata take %d bytes, and the limit is %d; save several files", len(text), MaxHeader)
	}
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text...), order, nil
}
