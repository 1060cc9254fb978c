package program

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// span is a range of bytes in a text.
type span struct{ start, end int }

func (s span) empty() bool { return s.start == s.end }

// Kinds of token. Punctuation is its own kind, and so is the sigil that starts
// a name: % for a value, @ a symbol, # an attribute, ! a type and ^ a block.
const (
	kindEnd    = 0
	kindWord   = 'a' // a keyword, an operation's name or a number
	kindString = '"'
	kindArrow  = 'r'
)

type token struct {
	span
	kind byte
}

// lexer splits MLIR text into tokens and matches its brackets. After an error
// it yields only kindEnd, so that a parser checks err once, when it is done.
type lexer struct {
	src     []byte
	limit   int   // where the text ends
	tok     token // the current token
	last    token // the one before it
	open    []int // offsets of the brackets that are open, tok included
	err     error
	observe func() // called for each token, if set
}

// lex returns a lexer at the first token of src[s.start:s.end].
func lex(src []byte, s span) *lexer {
	l := &lexer{src: src, limit: s.end, tok: token{span: span{s.start, s.start}}}
	l.next()
	return l
}

func lexString(text string) *lexer { return lex([]byte(text), span{0, len(text)}) }

var wordBytes = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$." {
		table[c] = true
	}
	return table
}()

// next moves to the next token.
func (l *lexer) next() {
	if l.err != nil {
		return
	}
	src := l.src[:l.limit]
	start := skipSpace(src, l.tok.end)
	l.last = l.tok
	if start == len(src) {
		l.tok = token{span{start, start}, kindEnd}
		if n := len(l.open); n > 0 {
			l.failAt(l.open[n-1], "this %q is never closed; is the file cut short?", src[l.open[n-1]])
		}
		return
	}
	kind, end := src[start], start+1
	switch kind {
	case '"':
		end = l.stringEnd(start)
	case '@', '%', '#', '!', '^':
		if kind == '@' && end < len(src) && src[end] == '"' {
			end = l.stringEnd(end)
			break
		}
		for end < len(src) && (wordBytes[src[end]] || kind == '%' && (src[end] == '#' || src[end] == '-')) {
			end++
		}
	case '-':
		if end < len(src) && src[end] == '>' {
			kind, end = kindArrow, end+1
		}
	case '(', '[', '{', '<':
		if l.open = append(l.open, start); len(l.open) > MaxNesting {
			l.failAt(start, "%w", errTooDeep)
		}
	case ')', ']', '}', '>':
		l.close(start)
	case kindEnd:
		kind = '?'
	default:
		if wordBytes[kind] {
			for kind = kindWord; end < len(src) && wordBytes[src[end]]; {
				end++
			}
		}
	}
	if l.err == nil {
		l.tok = token{span{start, end}, kind}
		if l.observe != nil {
			l.observe()
		}
	}
}

func skipSpace(src []byte, at int) int {
	for ; at < len(src); at++ {
		switch c := src[at]; {
		case c == ' ' || c == '\n' || c == '\r' || c == '\t':
		case c == '/' && at+1 < len(src) && src[at+1] == '/':
			for at+1 < len(src) && src[at+1] != '\n' && src[at+1] != '\r' {
				at++
			}
		default:
			return at
		}
	}
	return at
}

// stringEnd returns the offset after the string that opens at start.
func (l *lexer) stringEnd(start int) int {
	for at := start + 1; ; at++ {
		n := bytes.IndexByte(l.src[at:l.limit], '"')
		if n < 0 {
			l.failAt(start, "this string is never closed; is the file cut short?")
			return l.limit
		}
		at += n
		escapes := 0
		for l.src[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at + 1
		}
	}
}

// close matches the bracket at an offset. Angle brackets double as comparisons,
// so they need no partner.
func (l *lexer) close(at int) {
	n, c := len(l.open), l.src[at]
	if c == '>' {
		if n > 0 && l.src[l.open[n-1]] == '<' {
			l.open = l.open[:n-1]
		}
		return
	}
	for n > 0 && l.src[l.open[n-1]] == '<' {
		n--
	}
	if n == 0 || l.src[l.open[n-1]] != "([{"[strings.IndexByte(")]}", c)] {
		l.failAt(at, "this %q closes nothing", c)
		return
	}
	l.open = l.open[:n-1]
}

// textError is an error at a place in a text. Lines are counted only if it is
// shown, since a look ahead often fails and nobody cares.
type textError struct {
	before []byte
	err    error
}

func (e *textError) Unwrap() error { return e.err }

func (e *textError) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", 1+bytes.Count(e.before, []byte("\n")), len(e.before)-bytes.LastIndexByte(e.before, '\n'), e.err)
}

func (l *lexer) failAt(offset int, format string, args ...any) {
	if l.err == nil {
		l.err = &textError{l.src[:offset], fmt.Errorf(format, args...)}
		l.tok = token{span{l.limit, l.limit}, kindEnd}
	}
}

func (l *lexer) fail(format string, args ...any) { l.failAt(l.tok.start, format, args...) }

func (l *lexer) bytes(s span) []byte { return l.src[s.start:s.end] }
func (l *lexer) text(s span) string  { return string(l.bytes(s)) }
func (l *lexer) done() bool          { return l.tok.kind == kindEnd }

// is reports whether the current token is spelled so.
func (l *lexer) is(spelling string) bool { return string(l.bytes(l.tok.span)) == spelling }

// name returns a token without its sigil or quotes. Escapes stay.
func (l *lexer) name(t token) []byte {
	name := l.bytes(t.span)
	if t.kind == '@' {
		name = name[1:]
	}
	if len(name) > 1 && name[0] == '"' {
		name = name[1 : len(name)-1]
	}
	return name
}

// names reports whether the current token is this name, bare or in quotes.
func (l *lexer) names(name string) bool {
	return (l.tok.kind == kindWord || l.tok.kind == kindString) && string(l.name(l.tok)) == name
}

// accept moves past the current token if it is of this kind.
func (l *lexer) accept(kind byte) bool {
	if l.tok.kind != kind {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(kind byte, what string) {
	if !l.accept(kind) {
		l.fail("expected %s, but found %s", what, excerpt(l.bytes(l.tok.span)))
	}
}

func (l *lexer) atOpening() bool {
	return l.tok.kind == '(' || l.tok.kind == '[' || l.tok.kind == '{' || l.tok.kind == '<'
}

func (l *lexer) atClosing() bool {
	return l.tok.kind == ')' || l.tok.kind == ']' || l.tok.kind == '}' || l.done()
}

// skip moves past one token, or past all that an opening bracket holds.
func (l *lexer) skip() token {
	first := l.tok
	if l.atOpening() {
		for depth := len(l.open); len(l.open) >= depth && !l.done(); {
			l.next()
		}
	}
	first.end = l.tok.end
	l.next()
	return first
}

// term moves past a name with its parameters, such as a type.
func (l *lexer) term() span {
	s := l.skip().span
	if l.tok.kind == '<' {
		parameters := l.skip()
		if s.end = parameters.end; l.last.kind != '>' {
			l.failAt(parameters.start, "this '<' is never closed")
		}
	}
	return s
}

// element moves to the next comma or closing bracket.
func (l *lexer) element() span {
	s := span{l.tok.start, l.tok.start}
	for l.tok.kind != ',' && !l.atClosing() {
		s.end = l.skip().end
	}
	return s
}

// list calls item at each element between a pair of brackets, such as "()".
func (l *lexer) list(brackets string, item func()) {
	l.expect(brackets[0], strconv.Quote(brackets[:1]))
	for more := !l.atClosing(); more; more = l.accept(',') {
		item()
	}
	l.expect(brackets[1], strconv.Quote(brackets[1:]))
}

// unescape returns the value of an MLIR string's contents.
func unescape(contents []byte) string {
	value := make([]byte, 0, len(contents))
	for i := 0; i < len(contents); i++ {
		c := contents[i]
		if c == '\\' && i+1 < len(contents) {
			i++
			c = contents[i]
			if n, err := strconv.ParseUint(string(contents[i:min(i+2, len(contents))]), 16, 8); err == nil {
				c = byte(n)
				i++
			} else if at := strings.IndexByte("nt", c); at >= 0 {
				c = "\n\t"[at]
			}
		}
		value = append(value, c)
	}
	return string(value)
}

// excerpt quotes the start of a user's text for a message.
func excerpt(text []byte) string {
	const most = 80
	if len(text) > most {
		return fmt.Sprintf("%q...", text[:most])
	}
	return fmt.Sprintf("%q", text)
}
