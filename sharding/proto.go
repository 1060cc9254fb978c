package sharding

import (
	"errors"
	"fmt"
)

// The fields of OpSharding in XLA's xla_data.proto.
const (
	fieldType          = 1
	fieldDims          = 3
	fieldPositions     = 4
	fieldTuple         = 5
	fieldReplicateLast = 6
	fieldSubgroups     = 8
	fieldReshape       = 9
	fieldTranspose     = 10
	fieldNamed         = 14
)

// Proto returns the serialized OpSharding, in positions of the sharding's mesh,
// and in the compact iota form where there is one. That of a replicated sharding
// is empty but not nil.
func (s *Sharding) Proto() []byte {
	if !s.valid() {
		return nil
	}
	op := s.op()
	b := appendInt([]byte{}, fieldType, op.typ)
	b = appendInts(b, fieldDims, op.dims)
	b = appendInts(b, fieldPositions, op.positions)
	if op.partial() {
		b = appendInt(b, fieldReplicateLast, 1)
	} else {
		b = appendInts(b, fieldSubgroups, op.subgroups)
	}
	b = appendInts(b, fieldReshape, op.reshape)
	return appendInts(b, fieldTranspose, op.transpose)
}

// FromProto reads a serialized OpSharding whose positions are those of m.
// Metadata and shard groups, which place no data, are passed over.
func FromProto(b []byte, m *Mesh) (*Sharding, error) {
	op, _, err := readOpSharding(b)
	if err != nil {
		return nil, err
	}
	return op.on(m)
}

// SplitProto returns the elements of a serialized OpSharding of a tuple, which
// point into b. Any other sharding is its own only element.
func SplitProto(b []byte) ([][]byte, error) {
	op, elements, err := readOpSharding(b)
	if err != nil {
		return nil, err
	}
	if op.typ != typeTuple {
		return [][]byte{b}, nil
	}
	return elements, nil
}

func readOpSharding(b []byte) (op opSharding, elements [][]byte, err error) {
	replicateLast := 0
	err = readFields(b, func(f field) error {
		switch f.number {
		case fieldType:
			return f.readInt(&op.typ)
		case fieldDims:
			return f.readInts(&op.dims, maxDims)
		case fieldPositions:
			return f.readInts(&op.positions, MaxDevices)
		case fieldTuple:
			if elements = append(elements, f.data); len(elements) > maxElements {
				return errElements
			}
		case fieldReplicateLast:
			return f.readInt(&replicateLast)
		case fieldSubgroups:
			return f.readInts(&op.subgroups, maxDims)
		case fieldReshape:
			return f.readInts(&op.reshape, maxDims)
		case fieldTranspose:
			return f.readInts(&op.transpose, maxDims)
		case fieldNamed:
			return errNamed
		}
		return nil
	})
	if err == nil && replicateLast != 0 {
		if len(op.subgroups) > 0 {
			err = errors.New("it has both replicate_on_last_tile_dim and last_tile_dims")
		}
		op.subgroups = []int{typeReplicated}
	}
	if err != nil {
		return op, nil, fmt.Errorf("cannot read the OpSharding: %w", err)
	}
	return op, elements, nil
}
