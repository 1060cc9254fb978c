package program

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// hloTranslator rewrites a module that carries sdy attributes as one for GSPMD.
type hloTranslator struct {
	*revision
	meshes *meshes
	place  *placer
	scopes map[int64]*scope       // by computation
	byID   map[int64]*instruction // of the current computation
}

// scope is the manual axes that a computation runs under.
type scope struct {
	manual []string
	mixed  bool // they differ between its callers
}

func (p *Program) translateHLO(mesh *sharding.Mesh) ([]byte, error) {
	t := &hloTranslator{revision: p.hlo.revise(), meshes: &p.meshes, place: p.placer(mesh), scopes: map[int64]*scope{}}
	for _, c := range slices.Backward(t.computations) { // callers first
		here := t.scopes[c.id]
		if here == nil {
			here = new(scope)
		}
		t.byID = make(map[int64]*instruction, len(c.instructions))
		for _, in := range c.instructions {
			t.byID[in.id] = in
		}
		bodies := t.manualCalls(c)
		for _, in := range c.instructions {
			axes, isBody := bodies[in]
			for _, callee := range in.callees {
				t.enter(int64(callee), slices.Concat(here.manual, axes), here.mixed)
			}
			if isBody { // its attributes forbid inlining, which GSPMD needs
				t.replaced[in] = [][]byte{t.without(in.raw, instructionFrontend)}
			} else if translated := t.translate(in, here.manual); translated != nil {
				if t.replaced[in] = translated; here.mixed {
					t.fail(errors.New("an annotated computation is called under different manual axes"))
				}
			}
		}
	}
	return t.encode(p.code), t.err
}

func (t *hloTranslator) enter(callee int64, manual []string, mixed bool) {
	if known := t.scopes[callee]; known != nil {
		mixed = mixed || known.mixed || !slices.Equal(known.manual, manual)
	}
	t.scopes[callee] = &scope{manual, mixed}
}

// manualCalls returns the calls that are manual computations, with their axes.
// Such a call stands next to one of the two custom calls, or to both.
func (t *hloTranslator) manualCalls(c *computation) map[*instruction][]string {
	calls := map[*instruction][]string{}
	for _, in := range c.instructions {
		source := t.operand(in, 0)
		if source.opcode == "get-tuple-element" {
			source = t.operand(source, 0)
		}
		if in.opcode == "call" && strings.HasSuffix(source.target, carriedPrefix+targetEnter) {
			calls[in] = manualAxes(t.carried(source.frontend, carriedManualAxes))
		} else if source.opcode == "call" && strings.HasSuffix(in.target, carriedPrefix+targetLeave) {
			calls[source] = manualAxes(t.carried(in.frontend, carriedManualAxes))
		}
	}
	return calls
}

// operand returns an instruction's operand, or an empty instruction.
func (t *hloTranslator) operand(in *instruction, i int) *instruction {
	if i < len(in.operands) && t.byID[int64(in.operands[i])] != nil {
		return t.byID[int64(in.operands[i])]
	}
	return new(instruction)
}

// translate returns what replaces an instruction, or nil.
func (t *hloTranslator) translate(in *instruction, manual []string) [][]byte {
	_, target, isCarried := strings.Cut(in.target, carriedPrefix)
	text, operand := t.carried(in.frontend, carriedSharding), t.operand(in, 0)
	switch {
	case target == targetEnter || target == targetLeave:
		return t.boundary(in, manual, target == targetEnter)
	case target == targetGroup:
		id, err := groupID(t.carried(in.frontend, carriedGroup))
		t.fail(err)
		group := appendInt(appendInt(appendInt(nil, shardingType, shardingIsUnknown), shardingInGroup, 1), shardingGroup, id)
		call := t.withSharding(t.call(t.newID(), step{target: targetSharding}, operand.shape, operand.id), group)
		return [][]byte{appendInt(call, instructionSideEffect, 1), newInstruction(in.id, "tuple", in.shape)}
	case target == targetResult || in.target == targetSharding && text != "":
		all := t.shardings(text, 1)
		if all == nil {
			return nil
		}
		s, err := t.place.constraint(all[0], t.shapeOf(in.shape), manual)
		t.fail(err)
		return [][]byte{t.call(in.id, s, in.shape, operand.id)}
	case isCarried:
		t.fail(fmt.Errorf("the custom call %s has no counterpart", in.target))
	case text != "":
		all, err := t.meshes.read(text)
		t.fail(err)
		leaves, err := t.place.attribute(all, manual)
		t.fail(err)
		return [][]byte{t.withSharding(t.without(in.raw, instructionFrontend), t.proto(leaves...))}
	}
	return nil
}

// boundary translates one end of a manual computation. Several values make a tuple.
func (t *hloTranslator) boundary(in *instruction, manual []string, enter bool) [][]byte {
	key := carriedOut
	if enter {
		key = carriedIn
	}
	axes, all := manualAxes(t.carried(in.frontend, carriedManualAxes)), t.shardings(t.carried(in.frontend, key), len(in.operands))
	_, shapes, tuple := t.shape(in.shape)
	if !tuple {
		shapes = [][]byte{in.shape}
	}
	if len(shapes) != len(all) {
		t.fail(fmt.Errorf("%s has %d results and %d shardings", in.target, len(shapes), len(all)))
		return nil
	}
	var out [][]byte
	var ids []int64
	for i, s := range all {
		operand, id := t.operand(in, i), in.id
		if tuple {
			id = t.newID()
		}
		ids = append(ids, id)
		outside, inside := t.shapeOf(operand.shape), t.shapeOf(shapes[i])
		if !enter {
			outside, inside = inside, outside
		}
		if outside.DType == dtype.Token {
			out = append(out, newInstruction(id, "after-all", shapes[i], operand.id))
			continue
		}
		steps, err := t.place.cross(s, outside, inside, manual, axes, enter)
		if t.fail(err); err != nil {
			return nil
		}
		from := operand.id
		if len(steps) > 1 {
			from = t.newID()
			out = append(out, t.call(from, steps[0], operand.shape, operand.id))
		}
		out = append(out, t.call(id, steps[len(steps)-1], shapes[i], from))
	}
	if tuple {
		out = append(out, newInstruction(in.id, "tuple", in.shape, ids...))
	}
	return out
}

// shardings reads an attribute that must hold n shardings.
func (t *hloTranslator) shardings(text string, n int) []sdySharding {
	all, err := t.meshes.read(text)
	if t.fail(err); len(all) != n {
		t.fail(fmt.Errorf("%s must hold %d shardings", excerpt([]byte(text)), n))
		return nil
	}
	return all
}

func (t *hloTranslator) shapeOf(message []byte) dtype.Shape {
	v, _, _ := t.shape(message)
	return v.Shape
}

func (t *hloTranslator) call(id int64, s step, shape []byte, operand int64) []byte {
	in := appendBytes(newInstruction(id, "custom-call", shape, operand), instructionTarget, []byte(s.target))
	if in = appendBytes(in, instructionConfig, []byte(s.config)); s.hlo == "" {
		return in
	}
	return t.withSharding(in, t.proto(s.hlo))
}

// proto returns the OpSharding of one value, of a tuple of several, or nil for none.
func (t *hloTranslator) proto(leaves ...string) []byte {
	var tuple []byte
	for _, hlo := range leaves {
		s, err := sharding.ParseHLO(hlo, t.place.mesh)
		if t.fail(err); len(leaves) == 1 {
			return protoOf(s)
		}
		tuple = appendBytes(appendInt(tuple, shardingType, shardingIsTuple), shardingElements, protoOf(s))
	}
	return tuple
}
