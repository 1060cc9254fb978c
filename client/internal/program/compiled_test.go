package program

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// These tests cover what the CPU compiler never makes. The client's cover the rest.

func f32Shape(size int64, layout ...byte) []byte {
	return appendBytes(appendInt(appendInt(nil, shapeElementType, 11), shapeDimensions, size), shapeLayout, layout)
}

func tupleShape(elements ...[]byte) []byte {
	shape := appendInt(nil, shapeElementType, primitiveTuple)
	for _, e := range elements {
		shape = appendBytes(shape, shapeElements, e)
	}
	return shape
}

func withConfig(parameter, result, module []byte, instructions ...[]byte) []byte {
	var computation []byte
	for _, in := range instructions {
		computation = appendBytes(computation, computationInstruction, in)
	}
	layout := appendBytes(appendBytes(nil, programParameter, parameter), programResult, result)
	return appendBytes(appendBytes(nil, withConfigModule, appendBytes(module, moduleComputation, computation)),
		withConfigConfig, appendBytes(nil, configEntryLayout, layout))
}

func TestReadCompiledTuplesLayoutsAndHostTransfers(t *testing.T) {
	layout := appendInt(appendBytes(appendInt(nil, layoutMinorToMajor, 0), layoutTiles, nil), layoutMemorySpace, 5)
	split := specs(t, "a")[0].Proto()
	shardings := appendBytes(appendBytes(appendInt(nil, shardingType, shardingIsTuple), shardingElements, nil), shardingElements, split)
	module := appendBytes(appendBytes(nil, moduleParameterShardings, shardings), moduleDonors, appendBytes(nil, listEntry, appendInt(nil, donorIndex, 1)))
	send := appendInt(appendInt(newInstruction(1, "send", tupleShape(f32Shape(3))), instructionChannel, 9), instructionHostTransfer, 1)

	c, err := ReadCompiled(withConfig(tupleShape(f32Shape(1), f32Shape(2, layout...)), appendInt(f32Shape(4), shapeDynamic, 1), module, send))
	require.NoError(t, err)
	f32 := func(n int) dtype.Shape { return dtype.Shape{DType: dtype.F32, Dims: []int{n}} }
	assert.Equal(t, &Compiled{
		Parameters: []Value{{Shape: f32(1), Sharding: []byte{}}, {Shape: f32(2), MinorToMajor: []int{0}, Tiled: true, MemorySpace: 5, Sharding: split}},
		Results:    []Value{{Shape: f32(4), Dynamic: true}},
		Aliased:    []int{1},
	}, c)
}

func TestReadCompiledFindsCollectives(t *testing.T) {
	collectives := []string{"all-reduce", "all-gather-start", "collective-permute-start", "reduce-scatter", "all-to-all", "recv"}
	for _, opcode := range append([]string{"add", "reduce", "copy-start", "partition-id"}, collectives...) {
		c, err := ReadCompiled(withConfig(f32Shape(1), tupleShape(), nil, newInstruction(1, opcode, nil)))
		require.NoError(t, err)
		assert.Equal(t, slices.Contains(collectives, opcode), c.Collectives, opcode)
	}
}

func TestReadCompiledRefusals(t *testing.T) {
	good := withConfig(f32Shape(1), f32Shape(1), nil)
	for want, message := range map[string][]byte{
		"no signature":        nil,
		"cut short":           good[:len(good)-1],
		"result 0: it is a t": withConfig(f32Shape(1), tupleShape(tupleShape()), nil),
		"negative":            withConfig(f32Shape(-1), f32Shape(1), nil),
		"aliases parameter 3": withConfig(f32Shape(1), f32Shape(1), appendBytes(nil, moduleAliases, appendBytes(nil, listEntry, appendInt(nil, aliasParameter, 3)))),
	} {
		_, err := ReadCompiled(message)
		assert.ErrorContains(t, err, want)
	}
}
