package program

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// module is an HloModuleProto, opened as far as its instructions.
type module struct {
	computations []*computation
	entry        *computation
	parameters   []*instruction // of the entry
	root         *instruction
	tupleResult  bool
	lastChannel  int64
	lastID       int64 // the greatest id of an instruction
}

type computation struct {
	raw          []byte
	id, rootID   int64
	instructions []*instruction
}

type instruction struct {
	raw                       []byte
	id, parameter, channel    int64
	opcode, target            string
	shape, sharding, frontend []byte
	operands, callees         []int
}

// findModule returns the HloModuleProto that code is, or that it holds as XLA's dumps do.
func findModule(code []byte) ([]byte, bool) {
	for range 2 {
		var d decoder
		if d.find(code, moduleComputation).bytes != nil && d.find(code, moduleProgramShape).bytes != nil && d.err == nil && isBinary(code) {
			return code, true
		}
		code = d.find(code, withConfigModule).bytes
	}
	return nil, false
}

func parseHLO(code []byte) (*Program, error) {
	var d decoder
	p := &Program{format: HLO, code: code, hlo: d.module(code)}
	if d.err == nil {
		d.readEntry(p)
	}
	if d.err != nil {
		return nil, fmt.Errorf("reading the HloModuleProto: %w", d.err)
	}
	for _, c := range p.hlo.computations {
		for _, in := range c.instructions {
			if in.sharding != nil {
				p.marks.addGSPMD(string(in.sharding))
			}
			p.marks.carried = p.marks.carried || strings.Contains(in.target, carriedPrefix) || d.carried(in.frontend, carriedSharding) != ""
		}
	}
	if err := errors.Join(p.meshes.addCarried(d.carried(d.find(code, moduleFrontend).bytes, carriedMeshes)), d.err); err != nil {
		return nil, err
	}
	return p, nil
}

// carried returns the sdy text that a FrontendAttributes message holds under a key, or "".
func (d *decoder) carried(frontend []byte, key string) string {
	for e := range d.fields(frontend) {
		if string(d.find(e.bytes, mapKey).bytes) == key {
			return unescapeCarried(string(d.find(e.bytes, mapValue).bytes))
		}
	}
	return ""
}

func (d *decoder) module(code []byte) *module {
	m, entryID := new(module), d.find(code, moduleEntryID).value
	depths := map[int64]int{} // of calls, by computation. Callees come before their callers.
	for f := range d.fields(code) {
		if f.number != moduleComputation {
			continue
		}
		c, depth := d.computation(f.bytes), 1
		for _, in := range c.instructions {
			m.lastID, m.lastChannel = max(m.lastID, in.id), max(m.lastChannel, in.channel)
			for _, callee := range in.callees {
				if depths[int64(callee)] == 0 {
					d.fail(fmt.Errorf("computation %d calls computation %d, which does not come before it", c.id, callee))
				}
				depth = max(depth, depths[int64(callee)]+1)
			}
		}
		if depths[c.id] = depth; depth > MaxNesting {
			d.fail(errTooDeep)
		}
		if m.computations = append(m.computations, c); c.id == entryID {
			m.entry = c
		}
	}
	if m.entry == nil {
		d.fail(errors.New("it has no entry computation"))
	}
	return m
}

func (d *decoder) computation(raw []byte) *computation {
	c := &computation{raw: raw}
	for f := range d.fields(raw) {
		switch f.number {
		case computationID:
			c.id = f.value
		case computationRootID:
			c.rootID = f.value
		case computationInstruction:
			c.instructions = append(c.instructions, d.instruction(f.bytes))
		}
	}
	return c
}

func (d *decoder) instruction(raw []byte) *instruction {
	in := &instruction{raw: raw}
	for f := range d.fields(raw) {
		switch f.number {
		case instructionID:
			in.id = f.value
		case instructionParameter:
			in.parameter = f.value
		case instructionChannel:
			in.channel = f.value
		case instructionOpcode:
			in.opcode = string(f.bytes)
		case instructionTarget:
			in.target = string(f.bytes)
		case instructionShape:
			in.shape = f.bytes
		case instructionSharding:
			in.sharding = f.bytes
		case instructionFrontend:
			in.frontend = f.bytes
		case instructionOperands:
			in.operands = d.appendInts(in.operands, f)
		case instructionCallees:
			in.callees = d.appendInts(in.callees, f)
		}
	}
	if in.opcode == "" || in.shape == nil || in.id < 0 || in.id > math.MaxInt64/2 {
		d.fail(errors.New("an instruction lacks its opcode, its shape or a valid id"))
	}
	return in
}

// readEntry fills in the signature. XLA trusts the module's summary of it, so that is checked against the instructions.
func (d *decoder) readEntry(p *Program) {
	m := p.hlo
	parameters, results, tupled := d.programShape(d.find(p.code, moduleProgramShape).bytes)
	if tupled {
		d.fail(fmt.Errorf("parameter 0: %w", errTuple))
	}
	m.parameters = make([]*instruction, len(parameters))
	for _, in := range m.entry.instructions {
		if in.id == m.entry.rootID {
			m.root = in
		}
		if in.opcode != "parameter" {
			continue
		}
		if in.parameter < 0 || in.parameter >= int64(len(parameters)) || m.parameters[in.parameter] != nil {
			d.fail(fmt.Errorf("the entry computation's parameter %d is repeated, or not among the %d of its signature", in.parameter, len(parameters)))
			return
		}
		m.parameters[in.parameter] = in
	}
	for i, in := range m.parameters {
		if in == nil {
			d.fail(fmt.Errorf("the entry computation lacks parameter %d", i))
			return
		}
		p.parameters = append(p.parameters, d.port("parameter", i, parameters[i], in.shape, in.sharding))
		p.parameters[i].sdy = d.carried(in.frontend, carriedSharding)
	}
	for _, i := range d.aliased(p.code, false, len(parameters)) {
		if d.err == nil {
			p.parameters[i].donor = true
		}
	}
	if m.root == nil {
		d.fail(errors.New("the entry computation has no root"))
		return
	}
	_, shapes, tuple := d.shape(m.root.shape)
	if m.tupleResult = tuple; !tuple {
		shapes = [][]byte{m.root.shape}
	}
	shardings := d.leafShardings(m.root.sharding, len(results))
	if shardings == nil {
		shardings = make([][]byte, len(results))
	}
	if len(shapes) != len(results) || len(shardings) != len(results) {
		d.fail(fmt.Errorf("its signature has %d results, but its root has %d values and %d shardings", len(results), len(shapes), len(shardings)))
		return
	}
	for i, v := range results {
		p.results = append(p.results, d.port("result", i, v, shapes[i], shardings[i]))
	}
}

func (d *decoder) port(role string, i int, declared Value, shape, sharding []byte) port {
	if actual, _, _ := d.shape(shape); declared.Dynamic || actual.Dynamic {
		d.fail(fmt.Errorf("%s %d: %w", role, i, errDynamic))
	} else if !actual.Shape.Equal(declared.Shape) {
		d.fail(fmt.Errorf("%s %d is %s in the signature, but %s in the computation", role, i, declared.Shape, actual.Shape))
	}
	p := port{shape: declared.Shape}
	if sharding != nil {
		p.gspmd = new(string(sharding))
	}
	return p
}
