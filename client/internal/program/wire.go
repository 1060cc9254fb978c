package program

import (
	"errors"
	"iter"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

var errDamaged = errors.New("the protocol buffer is damaged or cut short")

// field is one field of a protocol buffer.
type field struct {
	number protowire.Number
	value  int64  // of a varint
	bytes  []byte // of a string, message or packed list; nil for any other
	raw    []byte // the whole field, with its tag
}

// decoder reads protocol buffers and remembers the first error.
type decoder struct{ err error }

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// fields yields the fields of a message, without copying.
func (d *decoder) fields(message []byte) iter.Seq[field] {
	return func(yield func(field) bool) {
		for rest := message; len(rest) > 0 && d.err == nil; {
			f, ok := firstField(rest)
			if !ok {
				d.err = errDamaged
				return
			}
			if rest = rest[len(f.raw):]; !yield(f) {
				return
			}
		}
	}
}

func firstField(b []byte) (f field, ok bool) {
	number, typ, tag := protowire.ConsumeTag(b)
	if tag < 0 {
		return f, false
	}
	n := -1
	switch typ {
	case protowire.VarintType:
		var v uint64
		v, n = protowire.ConsumeVarint(b[tag:])
		f.value = int64(v)
	case protowire.BytesType:
		f.bytes, n = protowire.ConsumeBytes(b[tag:])
	case protowire.Fixed32Type, protowire.Fixed64Type:
		n = protowire.ConsumeFieldValue(number, typ, b[tag:])
	}
	if n < 0 {
		return f, false
	}
	f.number, f.raw = number, b[:tag+n]
	return f, true
}

// find returns the last field of a message with this number, or the zero field.
func (d *decoder) find(message []byte, number protowire.Number) (found field) {
	for f := range d.fields(message) {
		if f.number == number {
			found = f
		}
	}
	return found
}

// appendInts appends the values of a repeated integer field, packed or not.
func (d *decoder) appendInts(to []int, f field) []int {
	if f.bytes == nil {
		return append(to, int(f.value))
	}
	for rest := f.bytes; len(rest) > 0; {
		v, n := protowire.ConsumeVarint(rest)
		if n < 0 {
			d.fail(errDamaged)
			break
		}
		to, rest = append(to, int(v)), rest[n:]
	}
	return to
}

// without returns a copy of a message that lacks some fields.
func (d *decoder) without(message []byte, numbers ...protowire.Number) []byte {
	kept := make([]byte, 0, len(message))
	for f := range d.fields(message) {
		if !slices.Contains(numbers, f.number) {
			kept = append(kept, f.raw...)
		}
	}
	return kept
}

func appendBytes(b []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(b, number, protowire.BytesType), value)
}

func appendInt(b []byte, number protowire.Number, value int64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(b, number, protowire.VarintType), uint64(value))
}

// Field numbers, from XLA's hlo.proto, xla.proto and xla_data.proto.
const (
	withConfigModule  = 1 // HloModuleProtoWithConfig, and HloProto too
	withConfigConfig  = 2
	configEntryLayout = 1

	moduleComputation        = 3
	moduleProgramShape       = 4
	moduleEntryID            = 6
	moduleSchedule           = 7
	moduleAliases            = 8
	moduleOutputSharding     = 12
	moduleParameterShardings = 14
	moduleDonors             = 18
	moduleFrontend           = 19

	listEntry      = 1 // of the aliases, the donors and frontend attributes
	aliasParameter = 2
	aliasIndex     = 3
	donorParameter = 1
	donorIndex     = 2
	mapKey         = 1
	mapValue       = 2

	computationInstruction  = 2
	computationProgramShape = 4
	computationID           = 5
	computationRootID       = 6

	instructionName         = 1
	instructionOpcode       = 2
	instructionShape        = 3
	instructionParameter    = 9
	instructionChannel      = 26
	instructionTarget       = 28
	instructionID           = 35
	instructionOperands     = 36
	instructionPredecessors = 37
	instructionCallees      = 38
	instructionSharding     = 40
	instructionHostTransfer = 47
	instructionConfig       = 43
	instructionSideEffect   = 65
	instructionFrontend     = 68

	programParameter = 1
	programResult    = 2

	shapeElementType = 2
	shapeDimensions  = 3
	shapeElements    = 4
	shapeLayout      = 5
	shapeDynamic     = 6
	primitiveTuple   = 13

	layoutMinorToMajor = 1
	layoutTiles        = 6
	layoutMemorySpace  = 8

	shardingType      = 1
	shardingTiles     = 3
	shardingElements  = 5
	shardingInGroup   = 11
	shardingGroup     = 12
	shardingIsTuple   = 2 // values of its type
	shardingIsUnknown = 5
	shardingIsTiled   = 3
)
