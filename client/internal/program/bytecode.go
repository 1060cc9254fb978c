package program

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// The layout of MLIR bytecode is described in MLIR's docs/BytecodeFormat.md, and
// the codes of attributes in BuiltinDialectBytecode.td.
const (
	bytecodeMagic = "ML\xefR"

	sectionStrings  = 0
	sectionDialects = 1
	sectionAttrs    = 2
	sectionOffsets  = 3
	sectionIR       = 4

	builtinDictionary = 1
	builtinString     = 2
	builtinInteger    = 8
)

var errBytecode = errors.New("the MLIR bytecode is damaged or cut short; copy or export it again, in binary mode")

// cursor reads bytecode. After an error it yields zeros.
type cursor struct {
	rest []byte
	bad  bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.bad = nil, true
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

// varint reads a number whose first byte's trailing zeros count the bytes that follow.
func (c *cursor) varint() int {
	if len(c.rest) == 0 {
		c.bad = true
		return 0
	}
	var word [8]byte
	size := bits.TrailingZeros8(c.rest[0]) + 1
	if size > len(word) {
		c.take(1)
		copy(word[:], c.take(len(word)))
		return int(binary.LittleEndian.Uint64(word[:]) &^ (1 << 63))
	}
	copy(word[:], c.take(size))
	return int(binary.LittleEndian.Uint64(word[:]) >> size)
}

// count reads the length of a list whose elements take at least a byte each.
func (c *cursor) count() int {
	n := c.varint()
	if n > len(c.rest) {
		c.rest, c.bad = nil, true
		return 0
	}
	return n
}

// parseBytecode reads the producer, the string table and the module's device counts.
func parseBytecode(code []byte) (*Program, error) {
	c := &cursor{rest: code[len(bytecodeMagic):]}
	version := c.varint()
	p := &Program{format: Bytecode, code: code}
	p.producer = string(c.take(bytes.IndexByte(c.rest, 0)))
	c.take(1)
	var sections [128][]byte
	for len(c.rest) > 0 {
		id, size := c.take(1)[0], c.varint()
		if aligned := id&0x80 != 0; aligned {
			alignment := max(c.varint(), 1)
			c.take((alignment - (len(code)-len(c.rest))%alignment) % alignment)
		}
		sections[id&0x7f] = c.take(size)
	}
	names, ok := stringTable(sections[sectionStrings])
	if c.bad || !ok || sections[sectionIR] == nil {
		return nil, errBytecode
	}
	for _, name := range names {
		switch text := string(name[:min(len(name), 64)]); {
		case text == "sdy":
			p.marks.sdy = true
		case strings.HasPrefix(text, carriedPrefix):
			p.marks.carried = true
		case text == attrGSPMD:
			p.marks.unread = true
		case text == attrDonor || text == attrAlias:
			p.marks.donors = true
		}
	}
	attributes := builtinAttributes(sections, version, names)
	p.replicas, p.partitions = moduleCount(attributes, names, attrReplicas), moduleCount(attributes, names, attrPartitions)
	return p, nil
}

// stringTable reads a count, the sizes in reverse, and then the strings, each with a NUL.
func stringTable(section []byte) (names [][]byte, ok bool) {
	c := &cursor{rest: section}
	sizes := make([]int, c.count())
	for i := range sizes {
		sizes[i] = c.varint()
	}
	for _, size := range slices.Backward(sizes) {
		names = append(names, bytes.TrimSuffix(c.take(size), []byte{0}))
	}
	return names, !c.bad
}

// builtinAttributes returns the encoding of each attribute by index; nil for those of other dialects.
func builtinAttributes(sections [128][]byte, version int, names [][]byte) [][]byte {
	builtin, dialects := -1, &cursor{rest: sections[sectionDialects]}
	for i := range dialects.count() {
		name := dialects.varint()
		if version >= 1 {
			if hasVersion := name&1 != 0; hasVersion {
				dialects.take(1)
				dialects.take(dialects.varint())
			}
			name >>= 1
		}
		if name < len(names) && string(names[name]) == "builtin" {
			builtin = i
		}
	}
	offsets, data := &cursor{rest: sections[sectionOffsets]}, &cursor{rest: sections[sectionAttrs]}
	total := offsets.count()
	offsets.varint() // the number of types, which follow the attributes
	var attributes [][]byte
	for len(attributes) < total && !offsets.bad {
		dialect := offsets.varint()
		for range offsets.count() {
			size := offsets.varint()
			encoding := data.take(size >> 1)
			if custom := size&1 != 0; !custom || dialect != builtin {
				encoding = nil
			}
			attributes = append(attributes, encoding)
		}
	}
	return attributes
}

// moduleCount returns the integer that a builtin dictionary holds under a key, or 0.
func moduleCount(attributes, names [][]byte, key string) int {
	open := func(index, code int) (c cursor, ok bool) {
		if index < len(attributes) {
			c.rest = attributes[index]
		}
		ok = c.varint() == code
		return c, ok
	}
	for i := range attributes {
		entries, ok := open(i, builtinDictionary)
		if !ok {
			continue
		}
		for range entries.count() {
			name, isString := open(entries.varint(), builtinString)
			value, isInteger := open(entries.varint(), builtinInteger)
			if at := name.varint(); isString && isInteger && at < len(names) && string(names[at]) == key {
				value.varint() // its type
				if zigzag := value.varint(); zigzag&1 == 0 && zigzag>>1 <= sharding.MaxDevices {
					return zigzag >> 1
				}
			}
		}
	}
	return 0
}
