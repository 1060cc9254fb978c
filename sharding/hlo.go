package sharding

import (
	"fmt"
	"slices"
)

// typeNames spells each type of OpSharding that has a keyword.
var typeNames = []string{
	typeReplicated: "replicated",
	typeMaximal:    "maximal",
	typeManual:     "manual",
	typeUnknown:    "unknown",
	typeUnreduced:  "unreduced",
}

// HLO returns the text of an mhlo.sharding attribute, in positions of the
// sharding's mesh, such as "{devices=[2,1,2]<=[4] last_tile_dim_replicate}".
func (s *Sharding) HLO() string {
	if !s.valid() {
		return ""
	}
	op := s.op()
	if op.typ == typeMaximal {
		return fmt.Sprintf("{maximal device=%d}", op.positions[0])
	}
	if op.typ != typeOther {
		return "{" + typeNames[op.typ] + "}"
	}
	text := "{devices=[" + joinInts(op.dims, ",") + "]" + joinInts(op.positions, ",")
	if len(op.reshape) > 0 {
		text += "<=[" + joinInts(op.reshape, ",") + "]"
	}
	if len(op.reshape) > 1 {
		text += "T(" + joinInts(op.transpose, ",") + ")"
	}
	if op.partial() {
		text += " last_tile_dim_replicate"
	} else if len(op.subgroups) > 0 {
		text += " last_tile_dims={" + join(op.subgroups, ", ", func(typ int) string { return typeNames[typ] }) + "}"
	}
	return text + "}"
}

// ParseHLO reads the text of an mhlo.sharding attribute whose positions are
// those of m. Metadata and shard groups, which place no data, are passed over.
func ParseHLO(text string, m *Mesh) (*Sharding, error) {
	op, err := parseHLO(text)
	if err != nil {
		return nil, err
	}
	return op.on(m)
}

// SplitHLO returns the leaves of a tuple's sharding text, such as
// "{{replicated}, {manual}}". Any other sharding is its own only leaf.
func SplitHLO(text string) ([]string, error) {
	s := newScanner(text)
	leaves := s.leaves(nil, 1)
	if err := s.finish("sharding"); err != nil {
		return nil, err
	}
	return leaves, nil
}

func (s *scanner) leaves(leaves []string, depth int) []string {
	switch {
	case depth > MaxNesting:
		s.fail(fmt.Errorf("tuples nest too deeply; the limit is %d", MaxNesting))
	case len(leaves) == maxElements:
		s.fail(errElements)
	case s.seesTuple():
		s.list("{", "}", maxElements, func() { leaves = s.leaves(leaves, depth+1) })
	default:
		leaves = append(leaves, s.braces())
	}
	return leaves
}

func (s *scanner) seesTuple() bool {
	ahead := *s
	return ahead.accept("{") && (ahead.sees("{") || ahead.sees("}"))
}

func parseHLO(text string) (opSharding, error) {
	s := newScanner(text)
	if s.seesTuple() {
		return opSharding{typ: typeTuple}, nil
	}
	s.expect("{")
	op := opSharding{typ: typeOther}
	setType := func(typ int) {
		if op.typ != typeOther || op.dims != nil {
			s.expected("one kind of sharding")
		}
		op.typ = typ
	}
	for s.err == nil && !s.accept("}") {
		switch word := s.run(letters); word {
		case "device":
			s.expect("=")
			op.positions = []int{s.number()}
		case "devices":
			setType(typeOther)
			s.tileAssignment(&op)
		case "last_tile_dim_replicate", "last_tile_dims":
			if op.subgroups != nil {
				s.expected("one list of subgroups")
			}
			op.subgroups = []int{typeReplicated}
			if word == "last_tile_dims" {
				op.subgroups = []int{}
				s.expect("=")
				s.list("{", "}", maxDims, func() { op.subgroups = append(op.subgroups, s.shardingType(s.run(letters))) })
			}
		case "shard_as", "shard_like":
			s.run(digits)
		case "metadata":
			s.expect("=")
			s.braces()
		case "mesh", "maximal_mesh":
			s.fail(errNamed)
		default:
			setType(s.shardingType(word))
		}
	}
	return op, s.finish("sharding")
}

// shardingType returns the type that the word just taken spells.
func (s *scanner) shardingType(word string) int {
	typ := slices.Index(typeNames, word)
	if word == "" || typ < 0 {
		s.at -= len(word)
		s.expected("a keyword such as replicated, manual or devices")
	}
	return typ
}

// tileAssignment reads "=[2,2]0,2,1,3" or "=[2,2]<=[2,2]T(1,0)".
func (s *scanner) tileAssignment(op *opSharding) {
	s.expect("=")
	op.dims = s.numbers("[", "]", maxDims)
	if !s.accept("<=") {
		s.items(MaxDevices, func() { op.positions = append(op.positions, s.number()) })
		return
	}
	op.reshape = s.numbers("[", "]", maxDims)
	op.transpose = upTo(len(op.reshape))
	if s.accept("T") {
		op.transpose = s.numbers("(", ")", maxDims)
	}
}
