package program

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// function is a func.func in a text.
type function struct {
	span
	name                string
	nameToken           token
	private             bool
	parameters, results []slot
	bareResult          bool // its one result has no parentheses
	generic             bool
	attributes          dict // in generic syntax: the properties and attributes together
	references          []reference
	depth               int  // of its deepest nesting
	usesSDY             bool // itself or through a callee
}

// slot is the text of a parameter or a result.
type slot struct {
	typ        span
	attributes dict
}

// reference is a symbol in a function, and how deeply it is nested.
type reference struct {
	token
	depth int
}

func (o *outliner) function() {
	f := &function{span: o.tok.span, generic: o.tok.kind == kindString}
	o.deepest = 0
	if o.next(); f.generic {
		o.genericFunction(f)
	} else {
		o.customFunction(f)
	}
	o.current = nil
	o.skipLocation()
	f.end, f.depth, f.name = o.last.end, o.deepest, string(o.name(f.nameToken))
	if o.functions[f.name] != nil {
		o.failAt(f.start, "@%s is defined twice", f.name)
	}
	o.functions[f.name] = f
	o.order = append(o.order, f)
}

func (o *outliner) customFunction(f *function) {
	f.private = o.is("private")
	o.accept(kindWord)
	f.nameToken = o.tok
	o.expect('@', "the function's name")
	o.current = f
	read := func(slots *[]slot) {
		o.list("()", func() {
			if o.accept('%') {
				o.expect(':', "a type")
			}
			*slots = append(*slots, slot{o.term(), o.dict()})
			o.skipLocation()
		})
	}
	read(&f.parameters)
	if o.accept(kindArrow) {
		if f.bareResult = o.tok.kind != '('; f.bareResult {
			f.results = []slot{{typ: o.term()}}
		} else {
			read(&f.results)
		}
	}
	if o.is("attributes") {
		o.next()
		o.skip()
	}
	if o.tok.kind == '{' {
		o.skip()
	}
}

func (o *outliner) genericFunction(f *function) {
	o.current = f
	o.skip()
	f.attributes = o.properties()
	o.skip()
	f.attributes.entries = append(f.attributes.entries, o.dict().entries...)
	o.expect(':', "a type")
	o.functionType()

	name, named := f.attributes.get("sym_name")
	typ, typed := f.attributes.get("function_type")
	if !named || !typed {
		o.failAt(f.start, "this function lacks its sym_name or its function_type")
		return
	}
	f.nameToken = lex(o.src, name).tok
	visibility, _ := f.attributes.get("sym_visibility")
	f.private = o.text(visibility) == `"private"`
	l := lex(o.src, o.resolve(o.src, typ))
	inputs, outputs := l.functionType()
	f.parameters, f.results = o.genericSlots(f, inputs, "arg_attrs"), o.genericSlots(f, outputs, "res_attrs")
	if l.err != nil {
		o.failAt(typ.start, "this is not a function's type")
	}
}

func (o *outliner) genericSlots(f *function, types []span, key string) []slot {
	slots := make([]slot, len(types))
	for i, typ := range types {
		slots[i].typ = typ
	}
	if value, ok := f.attributes.get(key); ok {
		var dicts []dict
		l := lex(o.src, o.resolve(o.src, value))
		l.list("[]", func() { dicts = append(dicts, l.dict()) })
		if l.err != nil || len(dicts) != len(slots) {
			o.failAt(value.start, "%s must list %d dictionaries", key, len(slots))
			return nil
		}
		for i, d := range dicts {
			slots[i].attributes = d
		}
	}
	return slots
}

// Types that a buffer cannot have, in any format.
var (
	errDynamic = errors.New("it has a dynamic shape, and XLA compiles for fixed ones; " +
		"export the program for concrete sizes, or refine it with stablehlo-opt --stablehlo-refine-arguments --stablehlo-refine-shapes")
	errTuple = errors.New("it is a tuple, which no buffer can hold; give each element a parameter or result of its own")
)

// shapeOf returns the shape that an MLIR type describes.
func (o *outline) shapeOf(src []byte, typ span) (dtype.Shape, error) {
	var compact strings.Builder
	for l := lex(src, o.resolve(src, typ)); !l.done(); l.next() {
		s := o.resolve(src, l.tok.span)
		compact.Write(src[s.start:s.end])
		if compact.Len() > 1<<12 {
			break
		}
	}
	text := compact.String()
	rest, isTensor := strings.CutPrefix(text, "tensor<")
	switch {
	case text == "!stablehlo.token" || text == "!mhlo.token":
		return dtype.Shape{DType: dtype.Token}, nil
	case strings.HasPrefix(text, "tuple<"):
		return dtype.Shape{}, errTuple
	case !isTensor:
		return dtype.Shape{}, errors.New("it is not a tensor; write a scalar as, say, tensor<f32>")
	}
	var shape dtype.Shape
	for {
		size, after, found := strings.Cut(rest, "x")
		if size == "?" || size == "*" {
			return shape, errDynamic
		}
		n, err := strconv.Atoi(size)
		if errors.Is(err, strconv.ErrRange) {
			return shape, errors.New("a dimension is too large")
		}
		if !found || err != nil {
			break
		}
		shape.Dims, rest = append(shape.Dims, n), after
	}
	element, _, _ := strings.Cut(strings.TrimSuffix(rest, ">"), ",")
	if shape.DType = dtype.FromMLIR(element); shape.DType == dtype.Invalid {
		return shape, fmt.Errorf("no buffer can hold elements of type %s; convert inside the program, from a type such as f32, i32, ui8 or i1", excerpt([]byte(element)))
	}
	return shape, shape.Check()
}

// versionedFunction starts a function in VHLO, of which only the name and the callees are noted.
// It lasts until the next one starts.
func (o *outliner) versionedFunction() {
	o.versioned, o.current = true, nil
	f := &function{}
	if o.next(); o.tok.kind == '@' {
		f.name = string(o.name(o.tok))
	}
	o.current, o.order = f, append(o.order, f)
}

// noteVersioned looks at a string, which is how VHLO spells a symbol.
func (o *outliner) noteVersioned(depth int) {
	if o.current == nil || o.last.kind != '<' {
		return
	}
	switch string(o.key) {
	case defines.key:
		o.current.name = cmp.Or(o.current.name, string(o.name(o.tok)))
	case calls.key, decomposes.key, mayCall.key:
		const spelling = 3 // the brackets of <{callee = #vhlo.string_v1<"f">}>
		o.current.references = append(o.current.references, reference{o.tok, depth - spelling})
	}
}
