package sharding

import (
	"fmt"
	"strconv"
	"strings"
)

// A scanner reads the tokens of HLO and sdy text. Its first error sticks and
// ends the input, so that a parser checks once, in finish.
type scanner struct {
	text string
	at   int
	err  error
}

func newScanner(text string) *scanner {
	s := &scanner{text: text}
	if err := checkInputSize(len(text)); err != nil {
		s.fail(err)
	}
	return s
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.at = len(s.text)
}

func (s *scanner) expected(what string) {
	if s.err == nil {
		s.fail(fmt.Errorf("expected %s at offset %d, found %.20q", what, s.at, s.text[s.at:]))
	}
}

// finish reports the first error, or text that is left over.
func (s *scanner) finish(what string) error {
	if s.rest() != "" {
		s.expected("the end")
	}
	if s.err != nil {
		return fmt.Errorf("cannot read the %s %.80q: %w", what, s.text, s.err)
	}
	return nil
}

// rest passes over spaces and comments, and returns what follows.
func (s *scanner) rest() string {
	for {
		rest := strings.TrimLeft(s.text[s.at:], " \t\r\n")
		switch {
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest[2:], "*/")
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		default:
			s.at = len(s.text) - len(rest)
			return rest
		}
		s.at = len(s.text) - len(rest)
	}
}

func (s *scanner) sees(token string) bool { return strings.HasPrefix(s.rest(), token) }

func (s *scanner) accept(token string) bool {
	ok := s.sees(token)
	if ok {
		s.at += len(token)
	}
	return ok
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.expected(strconv.Quote(token))
	}
}

const (
	digits    = "0123456789"
	letters   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	wordBytes = letters + digits + "$."
)

// run takes the longest run of bytes from a set.
func (s *scanner) run(set string) string {
	rest := s.rest()
	n := len(rest) - len(strings.TrimLeft(rest, set))
	s.at += n
	return rest[:n]
}

func (s *scanner) number() int {
	text := s.run(digits)
	v, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		s.at -= len(text)
		s.expected("a number below 2^31")
	}
	return int(v)
}

// list reads at most limit items, separated by commas, between two brackets.
func (s *scanner) list(opening, closing string, limit int, item func()) {
	s.expect(opening)
	if !s.accept(closing) {
		s.items(limit, item)
		s.expect(closing)
	}
}

func (s *scanner) items(limit int, item func()) {
	for n := 0; n == 0 || s.accept(","); n++ {
		if n == limit {
			s.fail(fmt.Errorf("the list at offset %d is too long; the limit is %d", s.at, limit))
			return
		}
		item()
	}
}

func (s *scanner) numbers(opening, closing string, limit int) (values []int) {
	s.list(opening, closing, limit, func() { values = append(values, s.number()) })
	return values
}

// rawString takes a string, and returns what stands between its quotes.
func (s *scanner) rawString() string {
	s.expect(`"`)
	for start := s.at; s.at < len(s.text); s.at++ {
		if s.text[s.at] == '"' {
			s.at++
			return s.text[start : s.at-1]
		}
		if s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			s.at++
		}
	}
	s.expected("a closing quote")
	return ""
}

// mlirString takes a string with MLIR's escapes: \\, \", \n, \t and two hex digits.
func (s *scanner) mlirString() string {
	var b strings.Builder
	for raw := s.rawString(); ; {
		plain, escape, found := strings.Cut(raw, `\`)
		if b.WriteString(plain); !found {
			return b.String()
		}
		if i := strings.IndexByte(`\"nt`, escape[0]); i >= 0 {
			b.WriteByte("\\\"\n\t"[i])
			raw = escape[1:]
			continue
		}
		hex := escape[:min(2, len(escape))]
		v, err := strconv.ParseUint(hex, 16, 8)
		if err != nil || len(hex) < 2 {
			s.fail(fmt.Errorf("a string has the unknown escape %q", `\`+hex))
			return ""
		}
		b.WriteByte(byte(v))
		raw = escape[2:]
	}
}

// quoteMLIR is the inverse of mlirString.
func quoteMLIR(text string) string {
	b := []byte{'"'}
	for _, c := range []byte(text) {
		switch {
		case c == '\\':
			b = append(b, c, c)
		case c < ' ' || c > '~' || c == '"':
			b = fmt.Appendf(b, `\%02X`, c)
		default:
			b = append(b, c)
		}
	}
	return string(append(b, '"'))
}

// braces takes a block in braces, whatever it holds.
func (s *scanner) braces() string {
	s.rest()
	start := s.at
	s.expect("{")
	for depth := 1; depth > 0 && s.err == nil; {
		switch rest := s.rest(); {
		case depth > MaxNesting:
			s.fail(fmt.Errorf("braces nest too deeply; the limit is %d", MaxNesting))
		case rest == "":
			s.expected(`"}"`)
		case rest[0] == '"':
			s.rawString()
		case rest[0] == '{':
			s.at, depth = s.at+1, depth+1
		case rest[0] == '}':
			s.at, depth = s.at+1, depth-1
		default:
			s.at++
		}
	}
	return s.text[start:s.at]
}
