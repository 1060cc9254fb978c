package safetensors

import (
	"errors"
	"io"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// readElements fills dst with consecutive elements, from the one at index first.
func (t *Tensor) readElements(r io.ReaderAt, first int, dst []byte) error {
	bits := t.Shape.DType.Bits()
	stored, skip := dst, first*bits%8
	if bits < 8 {
		stored = make([]byte, (skip+len(dst)*bits+7)/8)
	}
	if _, err := r.ReadAt(stored, t.Offset+int64(first*bits/8)); errors.Is(err, io.EOF) {
		return errors.New("the file has shrunk since it was opened")
	} else if err != nil {
		return err
	}
	switch {
	case bits < 8:
		for i := range dst {
			at := skip + i*bits
			pair := uint16(stored[at/8]) | uint16(stored[(at+bits-1)/8])<<8
			dst[i] = byte(pair>>(at%8)) & (1<<bits - 1)
		}
	case t.Shape.DType == dtype.Pred:
		// XLA and Go both take a bool to be 0 or 1.
		for i, b := range dst {
			dst[i] = min(b, 1)
		}
	}
	return nil
}

// Pack returns the stored form of an array that passes checkStorable. Elements narrower
// than a byte fill each byte from its low bit, as PyTorch and DLPack pack them.
func Pack(t dtype.DType, data []byte) []byte {
	bits := t.Bits()
	if bits >= 8 {
		return data
	}
	packed := make([]byte, len(data)*bits/8)
	for i, element := range data {
		at := i * bits
		pair := uint16(element&(1<<bits-1)) << (at % 8)
		packed[at/8] |= byte(pair)
		packed[(at+bits-1)/8] |= byte(pair >> 8)
	}
	return packed
}
