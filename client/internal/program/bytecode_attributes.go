package program

import (
	"bytes"
	"errors"
	"iter"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// dialect is one whose attributes and types can hold any others, and so nest without end.
type dialect uint8

const (
	otherDialect dialect = iota
	builtin
	vhlo
)

var dialects = map[string]dialect{"builtin": builtin, "vhlo": vhlo}

// encoding is an attribute or a type: either its text, or a code and the fields that its dialect gives that code.
type encoding struct {
	data    []byte
	dialect dialect
	text    bool
}

// kind is a dialect and a code. The codes are in MLIR's BuiltinDialectBytecode.td and StableHLO's VhloBytecode.cpp.
type kind struct {
	dialect dialect
	code    int
}

var (
	builtinArray      = kind{builtin, 0}
	builtinDictionary = kind{builtin, 1}
	builtinString     = kind{builtin, 2}
	builtinSymbol     = kind{builtin, 4}
	builtinInteger    = kind{builtin, 8}
	vhloArray         = kind{vhlo, 1}
	vhloString        = kind{vhlo, 14}
)

// A layout gives the fields of a kind, up to the last that refers to another entry:
// a is an attribute, t a type, n a number, and p a pair of attributes. A capital is
// a list of those. In a debug location, l stands for a.
var (
	attributeLayouts = [...]map[int]string{
		builtin: {
			0: "A", 1: "P", 3: "nt", 4: "a", 5: "aA", 6: "t", 8: "t", 9: "t", 10: "ll", 11: "l", 12: "L", 13: "Ll", 14: "ll",
			16: "t", 17: "t", 18: "t", 19: "t", 20: "taa", 21: "a", 22: "l",
		},
		vhlo: {1: "A", 6: "P", 8: "t", 9: "t", 15: "t", 17: "t", 22: "a", 23: "aa", 24: "a", 25: "a"},
	}
	typeLayouts = [...]map[int]string{
		builtin: {2: "TT", 9: "t", 10: "Nta", 11: "aNta", 13: "Nt", 14: "aNt", 15: "T", 16: "t", 17: "at", 18: "t", 19: "Nt"},
		vhlo:    {1: "t", 8: "TT", 20: "Nt", 21: "aNt", 23: "T", 24: "ntt", 25: "t", 30: "ntt"},
	}
)

// open returns an entry's kind, which is zero for text, and a cursor at its fields.
func (e encoding) open() (kind, cursor) {
	if e.text || len(e.data) == 0 {
		return kind{}, cursor{}
	}
	c := cursor{rest: e.data}
	k := kind{e.dialect, c.varint()}
	return k, c
}

func (b *bytecode) attribute(index int) (kind, cursor) {
	return element(b.entries[:min(b.attributes, len(b.entries))], index).open()
}

// checkEntries refuses attributes and types that nest too deeply, or that contain themselves.
func (b *bytecode) checkEntries() error {
	// Depths are counted in levels of a debug location, of which any other level is worth many.
	const level = MaxLocationNesting / MaxNesting
	damaged := false
	_, err := checkDepths(len(b.entries), MaxLocationNesting, func(i int, descend func(to, by int)) int {
		e := b.entries[i]
		if e.text {
			return level * textDepth(bytes.TrimSuffix(e.data, []byte{0}))
		}
		k, c := e.open()
		layout := attributeLayouts[k.dialect][k.code]
		if i >= b.attributes {
			layout = typeLayouts[k.dialect][k.code]
		}
		for _, field := range layout {
			n := 1
			if field < 'a' {
				field, n = field-'A'+'a', c.count()
			}
			first, end, by := 0, b.attributes, level
			switch field {
			case 'n':
				c.skip(n)
				continue
			case 'p':
				n *= 2
			case 'l':
				by = 1
			case 't':
				first, end = b.attributes, len(b.entries)
			}
			for ; n > 0 && !c.bad; n-- {
				if index := c.varint(); index < end-first {
					descend(first+index, by)
				} else {
					c.fail()
				}
			}
		}
		damaged = damaged || c.bad
		return 0
	})
	if damaged || errors.Is(err, errCycle) {
		return errBytecode
	}
	return err
}

// dictionary yields the keys of a builtin dictionary that are keywords, and the attributes under them.
func (b *bytecode) dictionary(index int) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		k, c := b.attribute(index)
		if k != builtinDictionary {
			return
		}
		for range c.count() {
			if !yield(b.keyword(b.symbol(c.varint())), c.varint()) {
				return
			}
		}
	}
}

// symbol returns the index of the string that an attribute is or refers to, or -1.
func (b *bytecode) symbol(index int) int {
	k, c := b.attribute(index)
	if k == builtinSymbol {
		k, c = b.attribute(c.varint())
	}
	if k != builtinString && k != vhloString {
		return -1
	}
	return c.varint()
}

// moduleCount returns the integer that a builtin dictionary holds under a key, or 0.
func (b *bytecode) moduleCount(key string) int {
	for i := range b.attributes {
		for name, value := range b.dictionary(i) {
			if k, c := b.attribute(value); name == key && k == builtinInteger {
				c.varint() // its type
				if n, negative := c.flagged(); !negative && n <= sharding.MaxDevices {
					return n
				}
			}
		}
	}
	return 0
}
