package program

import (
	"cmp"
	"slices"
	"strings"
)

// entry is one attribute of a dictionary. A unit attribute has an empty value.
type entry struct {
	span
	name  string
	value span
}

// dict is an attribute dictionary. One that is absent has an empty span, at the
// place where it could be written.
type dict struct {
	span
	entries []entry
}

func (d dict) get(name string) (span, bool) {
	for _, e := range d.entries {
		if e.name == name {
			return e.value, true
		}
	}
	return span{}, false
}

// render returns the dictionary without the entries named in drop, and with add.
func (d dict) render(src []byte, drop []string, add ...string) string {
	var entries []string
	for _, e := range d.entries {
		if !slices.Contains(drop, e.name) {
			entries = append(entries, string(src[e.start:e.end]))
		}
	}
	return "{" + strings.Join(append(entries, add...), ", ") + "}"
}

// dict reads a dictionary, if there is one.
func (l *lexer) dict() dict {
	if l.tok.kind != '{' {
		return dict{span: span{l.last.end, l.last.end}}
	}
	d := dict{span: l.tok.span}
	l.list("{}", func() {
		e := entry{span: l.tok.span, name: string(l.name(l.tok))}
		if l.next(); l.accept('=') {
			e.value = l.element()
			e.end = e.value.end
		}
		d.entries = append(d.entries, e)
	})
	d.end = l.last.end
	return d
}

// atDict reports whether a brace opens attributes rather than a region.
func (l *lexer) atDict() bool {
	if l.tok.kind != '{' {
		return false
	}
	ahead := lex(l.src, span{l.tok.end, l.limit})
	return (ahead.accept(kindWord) || ahead.accept(kindString)) && (ahead.tok.kind == '=' || ahead.tok.kind == ',')
}

// properties reads the <{...}> of an operation in generic syntax, if it has them.
func (l *lexer) properties() dict {
	if !l.accept('<') {
		return dict{}
	}
	d := l.dict()
	l.expect('>', `">"`)
	return d
}

// skipLocation moves past a debug location, if there is one.
func (l *lexer) skipLocation() {
	if l.is("loc") {
		l.next()
		l.skip()
	}
}

// types reads one type, or several in parentheses.
func (l *lexer) types() []span {
	if l.tok.kind != '(' {
		return []span{l.term()}
	}
	var types []span
	l.list("()", func() { types = append(types, l.element()) })
	return types
}

// functionType reads (a, b) -> (c, d).
func (l *lexer) functionType() (inputs, outputs []span) {
	inputs = l.types()
	l.expect(kindArrow, `"->"`)
	return inputs, l.types()
}

// edit replaces a span of a text.
type edit struct {
	span
	text string
}

// applyEdits returns src with edits; src itself if there are none. One that lies within another is left out.
func applyEdits(src []byte, edits []edit) []byte {
	if len(edits) == 0 {
		return src
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	size := len(src)
	for _, e := range edits {
		size += len(e.text)
	}
	out, at := make([]byte, 0, size), 0
	for _, e := range edits {
		if e.start >= at {
			out, at = append(append(out, src[at:e.start]...), e.text...), e.end
		}
	}
	return append(out, src[at:]...)
}
