package program

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// Compiled is what the compiler made of a program.
type Compiled struct {
	// Parameters and Results have one entry for each buffer.
	Parameters, Results []Value
	// Aliased lists, in order, the parameters that share memory with a result or may do so.
	Aliased []int
	// Collectives says that devices communicate while it runs.
	Collectives bool
}

// Value is a parameter or result as each device holds it.
type Value struct {
	Shape        dtype.Shape // of one shard; for a dynamic dimension, its bound
	MinorToMajor []int
	Tiled        bool // its layout has tiles
	Dynamic      bool
	MemorySpace  int
	Sharding     []byte // an OpSharding; nil if it has none, and empty if it is replicated
}

// ReadCompiled reads the HloModuleProtoWithConfig that PJRT_Executable_OptimizedProgram
// gives. The result shares no memory with it.
func ReadCompiled(withConfig []byte) (*Compiled, error) {
	var d decoder
	c := d.compiled(d.find(withConfig, withConfigModule).bytes, d.find(withConfig, withConfigConfig).bytes)
	if d.err != nil {
		return nil, fmt.Errorf("reading the compiled program: %w", d.err)
	}
	return c, nil
}

func (d *decoder) compiled(module, config []byte) *Compiled {
	c := new(Compiled)
	var hostShape, outputSharding []byte
	var parameterShardings [][]byte
	for f := range d.fields(module) {
		switch f.number {
		case moduleComputation:
			for g := range d.fields(f.bytes) {
				c.Collectives = c.Collectives || g.number == computationInstruction && d.communicates(g.bytes)
			}
		case moduleProgramShape:
			hostShape = f.bytes
		case moduleOutputSharding:
			outputSharding = f.bytes
		case moduleParameterShardings:
			parameterShardings = append(parameterShardings, f.bytes)
		}
	}
	layout := d.find(config, configEntryLayout).bytes
	if layout == nil {
		layout = hostShape
	}
	var tupled bool
	c.Parameters, c.Results, tupled = d.programShape(layout)
	if tupled && len(parameterShardings) == 1 {
		parameterShardings = d.leafShardings(parameterShardings[0], len(c.Parameters))
	}
	d.setShardings(c.Parameters, parameterShardings)
	d.setShardings(c.Results, d.leafShardings(outputSharding, len(c.Results)))
	c.Aliased = d.aliased(module, tupled, len(c.Parameters))
	return c
}

// communicates reports whether an instruction involves other devices. It mostly reads no further than the opcode.
func (d *decoder) communicates(instruction []byte) bool {
	var opcode []byte
	for f := range d.fields(instruction) {
		if f.number == instructionOpcode {
			opcode = f.bytes
			break
		}
	}
	if name := string(opcode); name != "send" && name != "recv" {
		return isCollective(name)
	}
	return d.find(instruction, instructionHostTransfer).value == 0
}

func isCollective(opcode string) bool {
	switch strings.TrimSuffix(opcode, "-start") {
	case "all-reduce", "all-gather", "all-to-all", "ragged-all-to-all", "reduce-scatter",
		"collective-permute", "collective-broadcast", "collective-reduce":
		return true
	}
	return false
}

// shape reads a ShapeProto: an array or a token, or else a tuple's elements.
func (d *decoder) shape(message []byte) (v Value, elements [][]byte, tuple bool) {
	for f := range d.fields(message) {
		switch f.number {
		case shapeElementType:
			v.Shape.DType, tuple = dtype.FromPrimitive(int(f.value)), f.value == primitiveTuple
		case shapeDimensions:
			v.Shape.Dims = d.appendInts(v.Shape.Dims, f)
		case shapeElements:
			elements = append(elements, f.bytes)
		case shapeDynamic:
			v.Dynamic = v.Dynamic || f.value != 0 || slices.Contains(f.bytes, 1)
		case shapeLayout:
			for g := range d.fields(f.bytes) {
				switch g.number {
				case layoutMinorToMajor:
					v.MinorToMajor = d.appendInts(v.MinorToMajor, g)
				case layoutTiles:
					v.Tiled = true
				case layoutMemorySpace:
					v.MemorySpace = int(g.value)
				}
			}
		}
	}
	return v, elements, tuple
}

// programShape reads a ProgramShapeProto. It opens the result's tuple, and that of a sole parameter.
func (d *decoder) programShape(message []byte) (parameters, results []Value, tupled bool) {
	var inputs, outputs [][]byte
	for f := range d.fields(message) {
		switch f.number {
		case programParameter:
			inputs = append(inputs, f.bytes)
		case programResult:
			outputs = [][]byte{f.bytes}
		}
	}
	if outputs == nil {
		d.fail(errors.New("it has no signature"))
		return nil, nil, false
	}
	if len(inputs) == 1 {
		if _, elements, tuple := d.shape(inputs[0]); tuple {
			inputs, tupled = elements, true
		}
	}
	if _, elements, tuple := d.shape(outputs[0]); tuple {
		outputs = elements
	}
	return d.values("parameter", inputs), d.values("result", outputs), tupled
}

func (d *decoder) values(role string, shapes [][]byte) []Value {
	values := make([]Value, len(shapes))
	for i, shape := range shapes {
		v, _, tuple := d.shape(shape)
		var err error
		switch {
		case tuple:
			err = errTuple
		case v.Dynamic && slices.ContainsFunc(v.Shape.Dims, func(n int) bool { return n < 0 }):
			err = errDynamic
		case v.Shape.DType != dtype.Token:
			err = v.Shape.Check()
		}
		if err != nil {
			d.fail(fmt.Errorf("%s %d: %w", role, i, err))
		}
		values[i] = v
	}
	return values
}

// leafShardings returns the sharding of each of n buffers. One that is no tuple stands for all.
func (d *decoder) leafShardings(message []byte, n int) [][]byte {
	if message == nil || n == 0 {
		return nil
	}
	if d.find(message, shardingType).value != shardingIsTuple {
		return slices.Repeat([][]byte{message}, n)
	}
	var leaves [][]byte
	for f := range d.fields(message) {
		if f.number == shardingElements {
			leaves = append(leaves, f.bytes)
		}
	}
	return leaves
}

func (d *decoder) setShardings(values []Value, shardings [][]byte) {
	if len(shardings) != 0 && len(shardings) != len(values) {
		d.fail(fmt.Errorf("it has %d shardings for %d values", len(shardings), len(values)))
		return
	}
	for i, s := range shardings {
		values[i].Sharding = append([]byte{}, s...)
	}
}

// aliased returns the parameters, of n, that a module aliases or marks as donors.
func (d *decoder) aliased(module []byte, tupled bool, n int) []int {
	var all []int
	for list := range d.fields(module) {
		if list.number != moduleAliases && list.number != moduleDonors {
			continue
		}
		for e := range d.fields(list.bytes) {
			parameter, index := d.find(e.bytes, aliasParameter), d.find(e.bytes, aliasIndex)
			if list.number == moduleDonors {
				parameter, index = d.find(e.bytes, donorParameter), d.find(e.bytes, donorIndex)
			}
			i := int(parameter.value)
			if path := d.appendInts(nil, index); tupled && len(path) > 0 {
				i = path[0]
			}
			if i < 0 || i >= n {
				d.fail(fmt.Errorf("it aliases parameter %d, and has %d", i, n))
			}
			all = append(all, i)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
