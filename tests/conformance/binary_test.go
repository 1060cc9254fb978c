package conformance

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// These programs are written byte by byte, since tools that could make them recurse too.

// nestedBytecode negates an i32, and has a chain of each of the given lengths.
type nestedBytecode struct {
	attributes, types, brackets, locations, regions, calls int
	functions                                              int // more of them, which form no chain
}

// varints encodes numbers as MLIR does: a number's trailing zeros count the bytes after its first.
func varints(numbers ...int) (out []byte) {
	for _, n := range numbers {
		size := max((bits.Len(uint(n))+6)/7, 1)
		out = append(out, binary.LittleEndian.AppendUint64(nil, uint64(n<<1|1)<<(size-1))[:size]...)
	}
	return out
}

// A table holds the builtin dialect's attributes, or its types.
type table struct {
	count       int
	sizes, data []byte
}

func (t *table) add(data []byte, custom int) int {
	t.sizes, t.data = append(t.sizes, varints(len(data)<<1|custom)...), append(t.data, data...)
	t.count++
	return t.count - 1
}

func (t *table) text(text string) int { return t.add([]byte(text+"\x00"), 0) }

// custom adds an entry from a code of BuiltinDialectBytecode.td and its fields.
func (t *table) custom(fields ...int) int { return t.add(varints(fields...), 1) }

// chain adds n entries, each of these fields and then the entry before it.
func (t *table) chain(n, first int, fields ...int) int {
	for range n {
		first = t.custom(append(slices.Clone(fields), first)...)
	}
	return first
}

// encode writes version 0 of MLIR bytecode.
func (p nestedBytecode) encode() string {
	const (
		module, function, call, returns, negate, branch, yields = 0, 1, 2, 3, 4, 5, 6
		hasAttributes, hasResults, hasOperands, hasRegions      = 1, 2, 4, 16
		array, dictionary, symbol, typeAttr, nameLoc, tuple     = 0, 1, 4, 6, 14, 15
	)
	names := []string{"builtin", "func", "stablehlo", "module", "func", "call", "return", "negate", "case", "return"}
	dialects := varints(3, 0, 1, 2 /* then the operations of each: */, 0, 1, 3, 1, 3, 4, 5, 6, 2, 3, 7, 8, 9)

	var attrs, types table
	quoted := func(s string) int { return attrs.text(`"` + s + `"`) }
	name := func(s string) int { names = append(names, s); return attrs.custom(2, len(names)-1) }
	i32, unknown := types.text("tensor<i32>"), attrs.text("loc(unknown)")
	signature := []int{quoted("function_type"), attrs.text("(tensor<i32>) -> tensor<i32>")}
	private := []int{quoted("sym_visibility"), quoted("private")}
	calleeKey, nameKey := name("callee"), name("sym_name")
	notes := attrs.custom(dictionary, 3,
		quoted("a"), attrs.chain(p.attributes, attrs.text("unit"), array, 1),
		quoted("b"), attrs.custom(typeAttr, types.chain(p.types, i32, tuple, 1)),
		quoted("c"), attrs.text(strings.Repeat("[", p.brackets)+"0"+strings.Repeat("]", p.brackets)))

	op := func(which int, parts byte, fields ...int) []byte {
		return slices.Concat(varints(which), []byte{parts}, varints(fields...))
	}
	// Value 0 is a function's argument. Each region's one result comes next.
	define := func(name int, visibility []int, body []byte) []byte {
		entries := slices.Concat(signature, []int{nameKey, name}, visibility)
		return slices.Concat(op(function, hasAttributes|hasRegions, unknown, attrs.custom(append([]int{dictionary, len(entries) / 2}, entries...)...), 1<<1|1),
			varints(1, 2, 2<<1|1, 1, i32, unknown), body, op(returns, hasOperands, unknown, 1, 1))
	}
	body := slices.Repeat(append(op(branch, hasResults|hasOperands|hasRegions, unknown, 1, i32, 1, 0, 1<<1), varints(1, 1, 2<<1)...), p.regions)
	body = append(body, op(negate, hasAttributes|hasResults|hasOperands, attrs.chain(p.locations, unknown, nameLoc, nameKey), notes, 1, i32, 1, 0)...)
	for depth := p.regions; depth > 0; depth-- {
		body = append(body, op(yields, hasOperands, unknown, 1, depth+1)...)
	}
	var functions []byte
	for i := range p.calls + p.functions {
		f := name(fmt.Sprint("f", i))
		if functions = append(functions, define(f, private, body)...); i < p.calls || i == 0 {
			body = op(call, hasAttributes|hasResults|hasOperands, unknown, attrs.custom(dictionary, 1, calleeKey, attrs.custom(symbol, f)), 1, i32, 1, 0)
		}
	}
	functions = append(functions, define(name("main"), nil, body)...)

	stringTable := varints(len(names))
	for _, s := range slices.Backward(names) {
		stringTable = append(stringTable, varints(len(s)+1)...)
	}
	file := append([]byte("ML\xefR\x01test"), 0)
	for id, section := range [][]byte{
		append(stringTable, strings.Join(names, "\x00")+"\x00"...),
		dialects,
		slices.Concat(attrs.data, types.data),
		slices.Concat(varints(attrs.count, types.count, 0, attrs.count), attrs.sizes, varints(0, types.count), types.sizes),
		slices.Concat(varints(1<<1), op(module, hasRegions, unknown, 1<<1|1), varints(1, 0, (p.calls+p.functions+1)<<1), functions),
	} {
		file = slices.Concat(file, []byte{byte(id)}, varints(len(section)), section)
	}
	return string(file)
}

// nestedHLO returns an HloModuleProto of a chain of computations, whose instructions each call the one before.
func nestedHLO(computations, instructions int) []byte {
	number := func(field protowire.Number, n int) []byte {
		return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), uint64(n))
	}
	message := func(field protowire.Number, parts ...[]byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), slices.Concat(parts...))
	}
	const (
		moduleComputation, moduleShape, moduleEntry, shapeResult, elementType = 3, 4, 6, 2, 2
		computationInstruction, computationID, computationRoot                = 2, 5, 6
		opcode, shape, instructionID, callee                                  = 2, 3, 35, 38
	)
	s32 := number(elementType, 4)
	module := append(message(moduleShape, message(shapeResult, s32)), number(moduleEntry, computations)...)
	for id := 1; id <= computations; id++ {
		operation := message(opcode, []byte("constant"))
		if id > 1 {
			operation = append(message(opcode, []byte("call")), number(callee, id-1)...)
		}
		parts := [][]byte{number(computationID, id), number(computationRoot, id*instructions)}
		for i := range instructions {
			parts = append(parts, message(computationInstruction, operation, message(shape, s32), number(instructionID, id*instructions+i)))
		}
		module = append(module, message(moduleComputation, parts...)...)
	}
	return module
}
