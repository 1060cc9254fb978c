package program

import (
	"bytes"
	"errors"
	"slices"
	"strings"
)

// The layout of MLIR bytecode is described in MLIR's docs/BytecodeFormat.md, and
// what came after its first version in BytecodeReader.cpp.
const (
	bytecodeMagic = "ML\xefR"

	sectionStrings    = 0
	sectionDialects   = 1
	sectionAttrs      = 2
	sectionOffsets    = 3
	sectionIR         = 4
	sectionProperties = 8
)

// The version of the format that brought each change.
const (
	sinceDialectVersions = 1
	sinceNestedSections  = 2
	sinceUseOrders       = 3
	sinceShortArguments  = 4
	sinceProperties      = 5
	newestBytecode       = 6
)

var errBytecode = errors.New("the MLIR bytecode is damaged or cut short; copy or export it again, in binary mode")

// bytecode holds the tables of a file, to which its operations refer by index.
type bytecode struct {
	file       []byte
	version    int
	strings    [][]byte
	dialects   []dialect
	operations []role
	attributes int        // how many entries are attributes; the rest are types
	entries    []encoding // of attributes and types
	properties [][]byte
}

// parseBytecode reads the producer, the string table and the module's device counts, and checks the nesting.
func parseBytecode(code []byte) (*Program, error) {
	c := &cursor{rest: code[len(bytecodeMagic):]}
	b := &bytecode{file: code, version: c.varint()}
	p := &Program{format: Bytecode, code: code}
	p.producer = string(c.take(bytes.IndexByte(c.rest, 0)))
	c.take(1)
	var sections [128][]byte
	for len(c.rest) > 0 {
		id, data := c.section(code)
		sections[id] = data
	}
	if c.bad || !b.readStrings(sections[sectionStrings]) || sections[sectionIR] == nil {
		return nil, errBytecode
	}
	for _, name := range b.strings {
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
	whole := b.readDialects(sections[sectionDialects]) && b.readEntries(sections[sectionOffsets], sections[sectionAttrs]) &&
		b.readProperties(sections[sectionProperties])
	p.replicas, p.partitions = b.moduleCount(attrReplicas), b.moduleCount(attrPartitions)
	switch {
	case b.version > newestBytecode: // only a plugin that knows the format can judge it
		return p, nil
	case !whole:
		return nil, errBytecode
	}
	if err := b.checkEntries(); err != nil {
		return nil, err
	}
	if err := b.checkOperations(sections[sectionIR]); err != nil {
		return nil, err
	}
	return p, nil
}

// element returns table[i], or the zero value if there is none.
func element[T any](table []T, i int) (v T) {
	if i >= 0 && i < len(table) {
		v = table[i]
	}
	return v
}

// readStrings reads a count, the sizes in reverse, and then the strings, each with a NUL.
func (b *bytecode) readStrings(section []byte) bool {
	c := &cursor{rest: section}
	sizes := make([]int, c.count())
	for i := range sizes {
		sizes[i] = c.varint()
	}
	b.strings = make([][]byte, 0, len(sizes))
	for _, size := range slices.Backward(sizes) {
		b.strings = append(b.strings, bytes.TrimSuffix(c.take(size), []byte{0}))
	}
	return !c.bad
}

// keyword returns a string of the table if it is short enough to be one that we look for.
func (b *bytecode) keyword(index int) string {
	if name := element(b.strings, index); len(name) <= 32 {
		return string(name)
	}
	return ""
}

// readDialects reads the names of the dialects, and then those of the operations, in groups by dialect.
func (b *bytecode) readDialects(section []byte) bool {
	c := &cursor{rest: section}
	names := make([]string, c.count())
	for i := range names {
		name := c.varint()
		if b.version >= sinceDialectVersions {
			if hasVersion := name&1 != 0; hasVersion {
				c.section(b.file)
			}
			name >>= 1
		}
		names[i] = b.keyword(name)
		b.dialects = append(b.dialects, dialects[names[i]])
	}
	if b.version >= sinceShortArguments {
		c.varint() // the number of operations
	}
	for len(c.rest) > 0 {
		prefix := element(names, c.varint()) + "."
		for range c.count() {
			name := c.varint()
			if b.version >= sinceProperties {
				name >>= 1 // drops whether the writer knew the operation
			}
			b.operations = append(b.operations, roles[prefix+b.keyword(name)])
		}
	}
	return !c.bad
}

// readEntries cuts data into attributes and types, by their sizes in groups by dialect.
func (b *bytecode) readEntries(sizes, data []byte) bool {
	c, rest := &cursor{rest: sizes}, &cursor{rest: data}
	b.attributes = c.count()
	b.entries = make([]encoding, 0, b.attributes+c.count())
	for len(c.rest) > 0 {
		owner := element(b.dialects, c.varint())
		for range c.count() {
			size, custom := c.flagged()
			b.entries = append(b.entries, encoding{data: rest.take(size), dialect: owner, text: !custom})
		}
	}
	return !c.bad && !rest.bad && len(b.entries) >= b.attributes
}

// readProperties reads a count, and then that many sizes, each followed by its bytes.
func (b *bytecode) readProperties(section []byte) bool {
	if len(section) == 0 {
		return true
	}
	c := &cursor{rest: section}
	b.properties = make([][]byte, c.count())
	for i := range b.properties {
		b.properties[i] = c.take(c.varint())
	}
	return !c.bad
}
