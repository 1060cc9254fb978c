package program

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"unicode"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// outline is the top level of a StableHLO text. Of function bodies it knows only
// whom they call and which kinds of sharding they mention.
type outline struct {
	attributes dict // of the module
	functions  map[string]*function
	order      []*function
	main       *function
	meshes     []meshOp
	aliases    map[string]alias
	spellings
	versioned bool // it is written in VHLO
}

// alias is the definition of a #name or !name.
type alias struct {
	value span // which is no alias
	// Its nesting with other aliases expanded is in one of these, by whether it is a debug location.
	depth, location int
}

// meshOp is the declaration of an sdy mesh.
type meshOp struct {
	span
	name  string
	value span
}

// outliner builds an outline in one pass.
type outliner struct {
	*lexer
	*outline
	marks    *marks
	current  *function // whose text the lexer is in
	deepest  int       // the greatest nesting since this was reset
	located  int       // the same, through debug locations
	affine   int       // tokens so far in an affine expression, which nests without brackets
	transfer bool      // the last operation in generic syntax was a send or a receive
	key      []byte    // of the last attribute
	mlir     bool      // a module, function or alias was seen
}

func readOutline(src []byte, m *marks) (*outline, error) {
	o := &outliner{lexer: lex(src, span{0, len(src)}), marks: m,
		outline: &outline{functions: map[string]*function{}, aliases: map[string]alias{}}}
	o.observe = o.note
	o.note()
	for !o.done() {
		o.statement()
	}
	switch {
	case !o.mlir:
		return nil, notAProgram(src)
	case o.err != nil:
		return nil, o.err
	case o.versioned:
		return o.outline, o.checkCalls()
	}
	if err := o.findMain(); err != nil {
		return nil, err
	}
	return o.outline, o.checkCalls()
}

// note looks at each token for what matters wherever it stands.
func (o *outliner) note() {
	depth, text := len(o.open), o.bytes(o.tok.span)
	switch o.tok.kind {
	case kindWord:
		if text[0] == 's' || text[0] == 'x' {
			o.noteSDY(text)
		} else if string(text) == "dense_resource" {
			o.noteResource()
		} else if string(text) == "affine_map" || string(text) == "affine_set" {
			o.affine = 1
		}
	case '#', '!':
		if bytes.HasSuffix(text, []byte("hlo.channel_handle")) {
			o.noteChannel()
		}
		o.noteSDY(text[1:])
		a := o.aliases[string(text)]
		o.located = max(o.located, depth+a.location)
		depth += a.depth
	case '@':
		if o.current != nil {
			o.current.references = append(o.current.references, reference{o.tok, depth})
		}
	case '=':
		if o.key = o.name(o.last); string(o.key) == attrGSPMD {
			value := lex(o.src, span{o.tok.end, o.limit}).tok
			if a, ok := o.aliases[o.text(value.span)]; ok {
				value = lex(o.src, a.value).tok
			}
			o.marks.addGSPMD(unescape(o.name(value)))
		}
	case kindString:
		if o.versioned {
			o.noteVersioned(depth)
		}
		if o.last.kind == '<' && bytes.HasPrefix(text, []byte(`"0x`)) {
			o.noteHex()
		} else if name := o.name(o.tok); bytes.HasPrefix(name, []byte("stablehlo.")) || bytes.HasPrefix(name, []byte("mhlo.")) {
			o.transfer = bytes.HasSuffix(name, []byte(".send")) || bytes.HasSuffix(name, []byte(".recv"))
		}
	case '>':
		o.affine = 0
	}
	if o.affine > 0 {
		o.affine++
	}
	if o.deepest = max(o.deepest, depth+o.affine); o.deepest > MaxNesting || o.located > MaxLocationNesting {
		o.fail("%w", errTooDeep)
	}
}

func (o *outliner) noteSDY(name []byte) {
	native, carried := bytes.HasPrefix(name, []byte("sdy.")), bytes.HasPrefix(name, []byte(carriedPrefix))
	o.marks.sdy = o.marks.sdy || native
	o.marks.carried = o.marks.carried || carried
	if (native || carried) && o.current != nil {
		o.current.usesSDY = true
	}
}

// statement reads one thing at the top of the file or of its module.
func (o *outliner) statement() {
	switch top := len(o.open) == 0; {
	case top && (o.is("module") || o.names("builtin.module")):
		o.module()
	case top && (o.tok.kind == '#' || o.tok.kind == '!'):
		o.alias()
	case o.names("func.func"):
		o.mlir = true
		o.function()
	case o.tok.kind == '{' && bytes.HasPrefix(o.src[o.tok.start:], []byte("{-#")):
		o.metadata()
	case o.names("sdy.mesh"):
		o.mesh()
	case bytes.HasPrefix(o.name(o.tok), []byte("vhlo.func_")):
		o.versionedFunction()
	default:
		o.skip()
	}
}

func (o *outliner) module() {
	generic := o.tok.kind == kindString
	if o.next(); generic {
		o.skip()
		o.properties()
		o.expect('(', "the module's body")
	} else if o.accept('@'); o.is("attributes") {
		o.next()
		o.attributes = o.dict()
	}
	o.mlir = o.mlir || o.tok.kind == '{'
	o.expect('{', "the module's body")
	for o.tok.kind != '}' && !o.done() {
		o.statement()
	}
	if o.next(); generic {
		o.expect(')', `")"`)
		o.attributes = o.dict()
	}
}

func (o *outliner) alias() {
	name := o.text(o.tok.span)
	if o.next(); o.tok.kind != '=' {
		return
	}
	o.deepest, o.located, o.mlir = 0, 0, true
	o.next()
	isLocation := o.is("loc")
	value := o.term()
	if o.tok.kind == '(' {
		value.end = o.skip().end
	}
	if o.tok.kind == ':' || o.tok.kind == kindArrow {
		o.next()
		value.end = o.term().end
	}
	value = o.resolve(o.src, value)
	if o.aliases[name] = (alias{value: value, depth: o.deepest}); isLocation {
		o.aliases[name] = alias{value: value, location: max(o.deepest, o.located)}
	}
}

func (o *outliner) mesh() {
	m := meshOp{span: o.tok.span}
	if o.accept(kindString) {
		o.skip()
		attributes := append(o.properties().entries, o.dict().entries...)
		o.expect(':', "a type")
		o.functionType()
		name, _ := dict{entries: attributes}.get("sym_name")
		m.name = string(o.name(token{span: name}))
		m.value, _ = dict{entries: attributes}.get("mesh")
	} else {
		o.next()
		m.name = string(o.name(o.tok))
		o.expect('@', "the mesh's name")
		o.expect('=', `"="`)
		m.value = o.skip().span
		o.dict()
	}
	o.skipLocation()
	m.end = o.last.end
	o.meshes = append(o.meshes, m)
}

// findMain chooses the function to run: @main, or else the only public one.
func (o *outliner) findMain() error {
	if o.main = o.functions["main"]; o.main != nil {
		return nil
	}
	var names []string
	for _, f := range o.order {
		if !f.private || len(o.order) == 1 {
			o.main, names = f, append(names, "@"+f.name)
		}
	}
	switch {
	case len(o.order) == 0:
		return errors.New("the module holds no function; a program needs a func.func @main")
	case len(names) != 1:
		return fmt.Errorf("the module has no @main, and %d public functions %v to choose from; name the one to run @main",
			len(names), names[:min(len(names), 5)])
	}
	return nil
}

// checkCalls refuses what would overflow the compiler's stack: it lowers a
// callee from within its caller. It also spreads usesSDY to callers.
func (o *outliner) checkCalls() error {
	numbers := make(map[string]int, len(o.order))
	for i, f := range o.order {
		numbers[f.name] = i
	}
	at, err := checkDepths(len(o.order), MaxNesting, func(i int, descend func(to, by int)) int {
		f := o.order[i]
		for _, r := range f.references {
			// A custom call's target is no function, even if one has its name.
			callee, defined := numbers[string(o.name(r.token))]
			if defined && !bytes.HasSuffix(bytes.TrimRightFunc(o.src[:r.start], unicode.IsSpace), []byte("custom_call")) {
				descend(callee, max(r.depth, 1))
				f.usesSDY = f.usesSDY || o.order[callee].usesSDY
			}
		}
		return f.depth
	})
	if err != nil {
		return callError(o.order[at].name, err)
	}
	return nil
}

// resolve returns what an alias stands for, and anything else as it is.
func (o *outline) resolve(src []byte, s span) span {
	if a, ok := o.aliases[string(src[s.start:s.end])]; ok && a.value.start < s.start {
		return a.value
	}
	return s
}

// count returns a module attribute such as mhlo.num_partitions, or 0.
func (o *outline) count(src []byte, name string) (int, error) {
	value, ok := o.attributes.get(name)
	if !ok {
		return 0, nil
	}
	l := lex(src, o.resolve(src, value))
	n, err := strconv.ParseInt(l.text(l.tok.span), 0, 64)
	if err != nil || n < 1 || n > sharding.MaxDevices {
		return 0, fmt.Errorf("the module's %s is %s; it must be from 1 to %d", name, excerpt(l.bytes(value)), sharding.MaxDevices)
	}
	return int(n), nil
}
