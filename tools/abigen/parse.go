package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ctype is a C type as the tokens before a declarator, such as "const char *".
type ctype []string

// base returns the name of the type under all its pointers, and their number.
func (t ctype) base() (name string, pointers int) {
	for _, token := range t {
		switch token {
		case "*":
			pointers++
		case "const", "struct":
		default:
			name = token
		}
	}
	return name, pointers
}

func (t ctype) String() string { return strings.ReplaceAll(strings.Join(t, " "), " *", "*") }

// A variable is a field, a parameter, or what a typedef names.
type variable struct {
	name     string
	typ      ctype      // for a function, its result
	function bool       // params follow
	indirect bool       // a pointer to a function
	params   []variable // or the members of an anonymous union
	union    bool
}

type constant struct {
	name  string
	value int64
}

type declKind int

const (
	enumDecl declKind = iota
	structDecl
	typedefDecl
)

type decl struct {
	kind      declKind
	name      string
	constants []constant
	fields    []variable
	last      string // the field at which struct_size ends
	typedef   variable
}

// abi is what the headers declare.
type abi struct {
	structs  []string // complete or not
	decls    []*decl
	byName   map[string]*decl
	versions []constant
}

var (
	comment     = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	version     = regexp.MustCompile(`^#define (\w+_(?:MAJOR|MINOR|VERSION)) (\d+)$`)
	cppOnly     = regexp.MustCompile(`^#if(def)? .*__cplusplus`)
	tableField  = regexp.MustCompile(`_\w+_STRUCT_FIELD\(\s*(\w+)\s*\)`)
	attribute   = regexp.MustCompile(`\bPJRT_NO_DISCARD\b`)
	tokenFormat = regexp.MustCompile(`\w+|<<|\S`)
)

// preprocess returns the tokens that a C compiler would see, and takes note of
// version numbers.
func (a *abi) preprocess(source string) []string {
	source = comment.ReplaceAllString(strings.ReplaceAll(source, "\\\n", " "), " ")
	var kept strings.Builder
	var hidden []bool
	for line := range strings.Lines(source) {
		directive := strings.Join(strings.Fields(line), " ")
		switch {
		case strings.HasPrefix(directive, "#if"):
			hidden = append(hidden, cppOnly.MatchString(directive))
		case directive == "#else" && len(hidden) > 0:
			hidden[len(hidden)-1] = !hidden[len(hidden)-1]
		case directive == "#endif" && len(hidden) > 0:
			hidden = hidden[:len(hidden)-1]
		case version.MatchString(directive):
			m := version.FindStringSubmatch(directive)
			value, _ := strconv.ParseInt(m[2], 10, 64)
			a.versions = append(a.versions, constant{m[1], value})
		case !strings.HasPrefix(directive, "#") && !slices.Contains(hidden, true):
			kept.WriteString(line)
		}
	}
	text := tableField.ReplaceAllString(attribute.ReplaceAllString(kept.String(), ""), "$1* $1")
	return tokenFormat.FindAllString(text, -1)
}

// split cuts tokens at each separator that no bracket encloses.
func split(tokens []string, separator string) [][]string {
	var parts [][]string
	depth, start := 0, 0
	for i, token := range append(slices.Clip(tokens), separator) {
		switch {
		case token == "{" || token == "(":
			depth++
		case token == "}" || token == ")":
			depth--
		case token == separator && (depth == 0 || i == len(tokens)):
			if i > start {
				parts = append(parts, tokens[start:i])
			}
			start = i + 1
		}
	}
	return parts
}

// parse adds the declarations of one header.
func (a *abi) parse(source string) error {
	if a.byName == nil {
		a.byName = map[string]*decl{}
	}
	for _, statement := range split(a.preprocess(source), ";") {
		if err := a.statement(statement); err != nil {
			return fmt.Errorf("%w in: %.200s", err, strings.Join(statement, " "))
		}
	}
	return nil
}

var errSyntax = errors.New("a declaration of a form that the generator does not know")

func (a *abi) statement(tokens []string) error {
	if strings.HasSuffix(tokens[0], "_STRUCT_TRAITS") {
		if len(tokens) != 6 || a.byName[tokens[2]] == nil {
			return errSyntax
		}
		a.byName[tokens[2]].last = tokens[4]
		return nil
	}
	isTypedef := tokens[0] == "typedef"
	if isTypedef {
		tokens = tokens[1:]
	}
	open := slices.Index(tokens, "{")
	switch {
	case len(tokens) < 2:
		return errSyntax
	case open < 0 && tokens[0] == "struct" && len(tokens) <= 3:
		a.declareStruct(tokens[1])
		return nil
	case open < 0 && isTypedef:
		v, err := parseVariable(tokens)
		a.add(&decl{kind: typedefDecl, name: v.name, typedef: v})
		return err
	case open < 0 && tokens[len(tokens)-1] == ")":
		return nil // a prototype: nothing links against a plugin
	case open < 1:
		return errSyntax
	}

	d := &decl{name: tokens[open-1]}
	end := len(tokens) - 1
	if isTypedef {
		if open == 1 {
			d.name = tokens[end]
		}
		end--
	}
	if end <= open || tokens[end] != "}" {
		return errSyntax
	}
	var err error
	switch body := tokens[open+1 : end]; {
	case d.name == "enum":
		return nil // an anonymous enum holds a size, which is derived instead
	case tokens[0] == "enum":
		d.constants, err = parseConstants(body)
	case tokens[0] == "struct":
		d.kind = structDecl
		d.fields, err = parseVariables(body, ";")
		a.declareStruct(d.name)
	default:
		err = errSyntax
	}
	a.add(d)
	return err
}

func (a *abi) declareStruct(name string) {
	if !slices.Contains(a.structs, name) {
		a.structs = append(a.structs, name)
	}
}

func (a *abi) add(d *decl) {
	a.decls = append(a.decls, d)
	a.byName[d.name] = d
}

func parseConstants(body []string) ([]constant, error) {
	var constants []constant
	next := int64(0)
	for _, entry := range split(body, ",") {
		if len(entry) > 1 {
			number, shift, shifted := strings.Cut(strings.Join(entry[2:], ""), "<<")
			value, err := strconv.ParseInt(strings.TrimSuffix(number, "u"), 0, 64)
			if err == nil && shifted {
				var bits uint64
				bits, err = strconv.ParseUint(shift, 0, 5)
				value <<= bits
			}
			if err != nil {
				return nil, err
			}
			next = value
		}
		constants = append(constants, constant{entry[0], next})
		next++
	}
	return constants, nil
}

func parseVariables(tokens []string, separator string) ([]variable, error) {
	var variables []variable
	for _, part := range split(tokens, separator) {
		v, err := parseVariable(part)
		if err != nil {
			return nil, err
		}
		variables = append(variables, v)
	}
	return variables, nil
}

func parseVariable(tokens []string) (v variable, err error) {
	end := len(tokens) - 1
	open := slices.Index(tokens, "(")
	switch {
	case end >= 2 && tokens[0] == "union" && tokens[1] == "{" && tokens[end] == "}":
		v.union = true
		v.params, err = parseVariables(tokens[2:end], ";")
		return v, err
	case slices.Contains(tokens, "{") || slices.Contains(tokens, "["):
		return v, errSyntax
	case open < 0 && (end == 0 || tokens[end] == "*"):
		return variable{typ: tokens}, nil // a parameter without a name
	case open < 0:
		return variable{name: tokens[end], typ: tokens[:end]}, nil
	case open < 1 || tokens[end] != ")":
		return v, errSyntax
	case end > open+4 && tokens[open+1] == "*":
		v = variable{name: tokens[open+2], typ: tokens[:open], function: true, indirect: true}
		open += 4
	default:
		v = variable{name: tokens[open-1], typ: tokens[:open-1], function: true}
	}
	v.params, err = parseVariables(tokens[open+1:end], ",")
	return v, err
}
