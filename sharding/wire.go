package sharding

import (
	"encoding/binary"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"
)

// A field is one occurrence of a field in a message. Its data is the varint, or
// the bytes without their length.
type field struct {
	number protowire.Number
	data   []byte
}

func readFields(b []byte, visit func(field) error) error {
	if err := checkInputSize(len(b)); err != nil {
		return err
	}
	for len(b) > 0 {
		number, typ, n := protowire.ConsumeTag(b)
		if n < 0 {
			return protowire.ParseError(n)
		}
		b = b[n:]
		if n = protowire.ConsumeFieldValue(number, typ, b); n < 0 {
			return protowire.ParseError(n)
		}
		f := field{number, b[:n:n]}
		b = b[n:]
		if typ == protowire.BytesType {
			f.data, _ = protowire.ConsumeBytes(f.data)
		} else if typ != protowire.VarintType {
			continue // No field that is read has another type.
		}
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

func (f field) readInt(to *int) error {
	v, n := protowire.ConsumeVarint(f.data)
	*to = int(v)
	return protowire.ParseError(n)
}

// readInts appends the values of a repeated field, packed or not.
func (f field) readInts(to *[]int, limit int) error {
	for b := f.data; len(b) > 0; {
		v, n := protowire.ConsumeVarint(b)
		if n < 0 {
			return protowire.ParseError(n)
		}
		if len(*to) == limit {
			return fmt.Errorf("field %d has too many values; the limit is %d", f.number, limit)
		}
		*to, b = append(*to, int(v)), b[n:]
	}
	return nil
}

func appendInt(b []byte, number protowire.Number, v int) []byte {
	if v == 0 {
		return b
	}
	return protowire.AppendVarint(protowire.AppendTag(b, number, protowire.VarintType), uint64(v))
}

// appendLength starts a field of some bytes. Unlike protowire's, these varints are
// inlined, which matters in a message with a field for each device.
func appendLength(b []byte, number protowire.Number, length int) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(b, protowire.EncodeTag(number, protowire.BytesType)), uint64(length))
}

func appendInts(b []byte, number protowire.Number, values []int) []byte {
	if len(values) == 0 {
		return b
	}
	var packed []byte
	for _, v := range values {
		packed = protowire.AppendVarint(packed, uint64(v))
	}
	return append(appendLength(b, number, len(packed)), packed...)
}
