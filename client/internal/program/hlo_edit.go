package program

import (
	"fmt"
	"math"
	"slices"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// revision is a set of changes to a module.
type revision struct {
	decoder
	*module
	replaced map[*instruction][][]byte // by the instructions that take its place
	rootID   int64                     // of the entry
	nextID   int64
}

func (m *module) revise() *revision {
	return &revision{module: m, replaced: map[*instruction][][]byte{}, rootID: m.entry.rootID, nextID: m.lastID + 1}
}

// withSharding returns an instruction with another sharding, or none for nil.
func (r *revision) withSharding(in, sharding []byte) []byte {
	if in = r.without(in, instructionSharding); sharding == nil {
		return in
	}
	return appendBytes(in, instructionSharding, sharding)
}

func (r *revision) newID() int64 {
	r.nextID++
	return r.nextID - 1
}

func newInstruction(id int64, opcode string, shape []byte, operands ...int64) []byte {
	in := appendBytes(nil, instructionName, fmt.Appendf(nil, "added.%d", id))
	in = appendBytes(appendBytes(in, instructionOpcode, []byte(opcode)), instructionShape, shape)
	for _, operand := range operands {
		in = appendInt(in, instructionOperands, operand)
	}
	return appendInt(in, instructionID, id)
}

// encode returns the revised module. Its schedule, if any, no longer fits, and the compiler makes a new one.
func (r *revision) encode(code []byte) []byte {
	out := r.without(code, moduleComputation, moduleSchedule)
	for _, c := range r.computations {
		raw, rootID := r.without(c.raw, computationInstruction, computationRootID), c.rootID
		for _, in := range c.instructions {
			replacements, ok := r.replaced[in]
			if !ok {
				replacements = [][]byte{in.raw}
			}
			for _, replacement := range replacements {
				raw = appendBytes(raw, computationInstruction, replacement)
			}
		}
		if c == r.entry {
			rootID = r.rootID
		}
		out = appendBytes(out, moduleComputation, appendInt(raw, computationRootID, rootID))
	}
	return out
}

// editHLO returns the module with a plan's changes.
func (p *Program) editHLO(plan *plan) ([]byte, error) {
	r, code := p.hlo.revise(), p.code
	var donors []byte
	for i, c := range plan.parameters {
		if in := r.parameters[i]; c.replace {
			r.replaced[in] = [][]byte{r.withSharding(in.raw, protoOf(c.sharding))}
		}
		if c.donate {
			donors = appendBytes(donors, listEntry, appendInt(nil, donorParameter, int64(i)))
		}
	}
	r.shardResults(p.results, plan.results)
	if plan.old {
		r.separateChannels()
	}
	if len(r.replaced) > 0 {
		code = r.encode(code)
	}
	if donors != nil {
		// A message that is written twice is merged.
		code = appendBytes(slices.Clip(code), moduleDonors, donors)
	}
	if plan.old && r.nextID > math.MaxInt32 {
		code = r.renumber(code)
	}
	return code, r.err
}

func protoOf(s *sharding.Sharding) []byte {
	if s == nil {
		return nil
	}
	return s.Proto()
}

// shardResults annotates the root. In a tuple every element needs a sharding: as in
// XLA's own export, one that is left open says replicated, and the compile options free it.
func (r *revision) shardResults(ports []port, changes []change) {
	root, passesParameter := r.root.raw, r.root.opcode == "parameter"
	own, parameterChanged := r.replaced[r.root]
	if !slices.ContainsFunc(changes, func(c change) bool { return c.replace }) {
		return
	}
	whole := protoOf(changes[0].sharding)
	if r.tupleResult {
		whole = appendInt(nil, shardingType, shardingIsTuple)
		for i, c := range changes {
			element := protoOf(c.sharding)
			if !c.replace && ports[i].gspmd != nil {
				element = []byte(*ports[i].gspmd)
			}
			whole = appendBytes(whole, shardingElements, element)
		}
	}
	if !passesParameter {
		r.replaced[r.root] = [][]byte{r.withSharding(root, whole)}
		return
	}
	if !parameterChanged {
		own = [][]byte{root}
	}
	r.rootID = r.newID()
	copied := newInstruction(r.rootID, "copy", r.root.shape, r.root.id)
	r.replaced[r.root] = append(own, r.withSharding(copied, whole))
}

// separateChannels gives each collective a channel of its own, as older XLA wants.
func (r *revision) separateChannels() {
	seen, next := map[int64]bool{}, r.lastChannel
	for _, c := range r.computations {
		for _, in := range c.instructions {
			if in.channel <= 0 || !isCollective(in.opcode) {
				continue
			}
			if seen[in.channel] {
				raw := in.raw
				if edited, ok := r.replaced[in]; ok {
					raw = edited[0]
				}
				next++
				r.replaced[in] = [][]byte{appendInt(r.without(raw, instructionChannel), instructionChannel, next)}
			}
			seen[in.channel] = true
		}
	}
}

// renumber gives the instructions small ids. Current XLA puts the computation's id in the
// upper half of each, and XLA from before that refuses any id past 31 bits.
func (d *decoder) renumber(code []byte) []byte {
	r := d.module(code)
	if d.err != nil {
		return nil
	}
	out, next := d.without(code, moduleComputation, moduleSchedule), int64(1)
	for _, c := range r.computations {
		ids := make(map[int64]int64, len(c.instructions))
		for _, in := range c.instructions {
			ids[in.id] = next
			next++
		}
		raw := appendInt(d.without(c.raw, computationInstruction, computationRootID), computationRootID, ids[c.rootID])
		for _, in := range c.instructions {
			var renumbered []byte
			for f := range d.fields(in.raw) {
				if f.number != instructionID && f.number != instructionOperands && f.number != instructionPredecessors {
					renumbered = append(renumbered, f.raw...)
					continue
				}
				for _, id := range d.appendInts(nil, f) {
					renumbered = appendInt(renumbered, f.number, ids[int64(id)])
				}
			}
			if in.id == 0 { // which is not written
				renumbered = appendInt(renumbered, instructionID, ids[0])
			}
			raw = appendBytes(raw, computationInstruction, renumbered)
		}
		out = appendBytes(out, moduleComputation, raw)
	}
	return out
}
