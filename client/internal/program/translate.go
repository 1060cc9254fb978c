package program

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// translator rewrites a text in the sdy dialect as one for GSPMD.
//
// Attributes become mhlo.sharding, constraints become calls of @Sharding, and the
// body of a manual computation moves to a function of its own.
type translator struct {
	*Program
	place     *placer
	prefix    string            // of the names that it makes up; the program does not contain it
	functions [][]byte          // those that it added
	copies    map[string]string // the name of a function's copy, by its name and manual axes
	size      int               // of the added functions
	err       error
}

// walk is the translation of one stretch of the text, with the same manual axes throughout.
type walk struct {
	*translator
	*lexer
	manual  []string
	entered []string // the manual axes of the last xla.sdy.GlobalToLocalShape
	edits   []edit
	leave   func(op operation) string // translates sdy.return
}

func (p *Program) translateText(mesh *sharding.Mesh) ([]byte, error) {
	t := &translator{Program: p, place: p.placer(mesh), prefix: "gspmd", copies: map[string]string{}}
	// A name with more underscores than any in the program is new.
	longest := 0
	for part := range bytes.SplitSeq(p.code, []byte(t.prefix)) {
		longest = max(longest, len(part)-len(bytes.TrimLeft(part, "_")))
	}
	t.prefix += strings.Repeat("_", longest+1)

	var edits []edit
	for _, m := range p.text.meshes {
		edits = append(edits, edit{span: m.span})
	}
	if module := p.text.attributes; !module.empty() {
		edits = append(edits, t.walk(module.span, nil).run()...)
	}
	for _, f := range p.text.order {
		if f.usesSDY {
			edits = append(edits, t.walk(f.span, nil).run()...)
		}
	}
	if t.err != nil {
		return nil, t.err
	}
	end := p.text.order[len(p.text.order)-1].end
	edits = append(edits, edit{span{end, end}, string(bytes.Join(t.functions, nil))})
	return applyEdits(p.code, edits), nil
}

func (t *translator) walk(s span, manual []string) *walk {
	return &walk{translator: t, lexer: lex(t.code, s), manual: manual}
}

// check makes an error the translation's, with the line of the text at which it arose.
func (w *walk) check(at span, err error) {
	if err != nil {
		w.failAt(at.start, "%w", err)
	}
}

// run returns the edits that translate the stretch.
func (w *walk) run() []edit {
	for !w.done() && w.translator.err == nil {
		name := string(w.name(w.tok))
		switch {
		case w.is("loc"):
			w.skipLocation()
		case w.atDict():
			w.attributes()
		case w.tok.kind == '@':
			if callee := w.callee(name); callee != "" {
				w.edits = append(w.edits, edit{w.tok.span, callee})
			}
			w.next()
		case w.tok.kind == '#' && w.text(w.tok.span) != w.value(w.tok.span) && strings.Contains(w.value(w.tok.span), "sdy."):
			w.fail("the alias %s hides sdy attributes; write them in place", name)
		case w.tok.kind != kindWord && w.tok.kind != kindString:
			w.next()
		case strings.HasPrefix(name, "sdy."):
			w.sdyOperation(name)
		case w.marks.carried && (name == "stablehlo.custom_call" || name == "mhlo.custom_call") && w.carriedOperation():
		default:
			w.next()
		}
	}
	if w.translator.err == nil {
		w.translator.err = w.lexer.err
	}
	return w.edits
}

// render returns the stretch, translated.
func (w *walk) render(s span, edits ...edit) []byte {
	edits = append(edits, w.run()...)
	for i := range edits {
		edits[i].start -= s.start
		edits[i].end -= s.start
	}
	if w.translator.err != nil {
		return nil
	}
	return applyEdits(w.code[s.start:s.end], edits)
}

func (t *translator) add(function ...[]byte) {
	text := slices.Concat(append([][]byte{{'\n'}}, function...)...)
	t.functions = append(t.functions, text)
	// Each function is copied once for each set of manual axes that it is called under, and those are few.
	if t.size += len(text); t.size > 16*len(t.code)+1<<20+len(t.functions)*t.place.mesh.Size()*64 && t.err == nil {
		t.err = fmt.Errorf("its translation grows past %d bytes", t.size)
	}
}

// callee returns the copy of a function that suits the manual axes here, or "" if the function does.
func (w *walk) callee(name string) string {
	f, manual := w.Program.text.functions[name], w.manual
	if strings.Contains(name, carriedPrefix+"manual_computation_body") {
		manual = slices.Concat(manual, w.entered)
	}
	isDefinition := f != nil && f.nameToken == w.tok
	if f == nil || isDefinition || !f.usesSDY || len(manual) == 0 {
		return ""
	}
	key := name + "\x00" + strings.Join(manual, "")
	if w.copies[key] == "" {
		copied := w.prefix + "copy" + strconv.Itoa(len(w.copies))
		w.copies[key] = "@" + copied
		spelling := "@" + copied
		if f.generic {
			spelling = `"` + copied + `"`
		}
		w.add(w.walk(f.span, manual).render(f.span, edit{f.nameToken.span, spelling}))
	}
	return w.copies[key]
}

// attributes translates a dictionary.
func (w *walk) attributes() {
	d := w.dict()
	if _, ofFunction := d.get("function_type"); ofFunction {
		for _, e := range d.entries {
			w.edits = append(w.edits, w.walk(e.value, w.manual).run()...)
		}
		return
	}
	var drop, add []string
	for _, e := range d.entries {
		switch {
		case e.name == attrSDY || e.name == "sdy.sharding_rule":
			drop = append(drop, e.name)
		case strings.HasPrefix(e.name, "sdy."):
			w.failAt(e.start, "the attribute %s has no counterpart", e.name)
		case e.name == "callee":
			if callee := w.callee(string(w.name(lex(w.code, e.value).tok))); callee != "" {
				drop, add = append(drop, e.name), append(add, "callee = "+callee)
			}
		case e.name == attrFrontend && w.marks.carried:
			drop, add = append(drop, e.name), append(add, e.name+" = "+w.withoutCarried(w.frontend(d)))
		}
	}
	if text := w.sdyAttribute(d); text != "" {
		drop = append(drop, attrGSPMD)
		if hlo := w.gspmd(d.span, text); hlo != "" {
			add = append(add, gspmdAttribute(hlo))
		}
	}
	if drop == nil {
		return
	}
	w.edits = append(w.edits, edit{d.span, d.render(w.code, drop, add...)})
}

// withoutCarried renders frontend attributes without those that only Shardy reads.
func (w *walk) withoutCarried(d dict) string {
	var drop []string
	for _, e := range d.entries {
		switch e.name {
		case carriedIn, carriedOut:
			w.failAt(e.start, "this manual computation is in a form that only early versions of Shardy read")
		case carriedSharding, carriedMeshes, carriedPrefix + "sharding_rule":
			drop = append(drop, e.name)
		case "inlineable":
			if w.entered != nil {
				drop = append(drop, e.name)
			}
		}
	}
	return d.render(w.code, drop)
}

// gspmd translates the attribute of a value or of an operation's results. It gives "" for one that asks for nothing.
func (w *walk) gspmd(at span, text string) string {
	leaves, err := w.place.attribute(w.shardings(at, text), w.manual)
	if w.check(at, err); len(leaves) > 1 {
		return "{" + strings.Join(leaves, ", ") + "}"
	}
	return strings.Join(leaves, "")
}

func (w *walk) shardings(at span, text string) []sdySharding {
	all, err := w.meshes.read(text)
	w.check(at, err)
	return all
}
