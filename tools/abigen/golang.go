package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// renamed holds the Go names that would otherwise collide with hand-written ones.
var renamed = map[string]string{
	"PJRT_Error":      "RawError",
	"PJRT_NamedValue": "RawNamedValue",
}

// handles are complete structs that callers nonetheless treat as opaque.
var handles = []string{"PJRT_Error", "PJRT_Memory"}

var scalars = map[string]string{
	"bool": "bool", "char": "byte", "float": "float32", "int": "int32", "size_t": "int", "int32_t": "int32",
	"int64_t": "int64", "uint64_t": "uint64", "intptr_t": "uintptr", "uintptr_t": "uintptr",
}

var initialism = regexp.MustCompile(`(Id|Api|Cpu|Gpu|Tpu|Kv)(s?)([A-Z]|$)`)

func goName(c string) string {
	if name, ok := renamed[c]; ok {
		return name
	}
	name := ""
	for word := range strings.SplitSeq(strings.TrimPrefix(c, "PJRT_"), "_") {
		if len(word) > 1 && word[0] == 'k' && word[1] < 'a' {
			word = word[1:]
		}
		if word != "" {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return initialism.ReplaceAllStringFunc(name, func(s string) string {
		m := initialism.FindStringSubmatch(s)
		return strings.ToUpper(m[1]) + m[2] + m[3]
	})
}

func (a *abi) isHandle(name string) bool {
	return slices.Contains(handles, name) || a.byName[name] == nil && slices.Contains(a.structs, name)
}

// goType returns the Go type with the layout of v. Handles, function pointers
// and callback cookies become integers, which the garbage collector ignores.
func (a *abi) goType(v variable) string {
	if v.union {
		words := 0
		for _, member := range v.params {
			words = max(words, a.words(member))
		}
		return fmt.Sprintf("[%d]uint64", words)
	}
	base, pointers := v.typ.base()
	d := a.byName[base]
	switch {
	case v.function, d != nil && d.typedef.function:
		return "uintptr"
	case base == "void" && strings.HasSuffix(v.name, "_arg"):
		return "uintptr"
	case base == "void":
		return strings.Repeat("*", pointers-1) + "unsafe.Pointer"
	case a.isHandle(base):
		return strings.Repeat("*", pointers-1) + goName(base)
	case d != nil:
		return strings.Repeat("*", pointers) + goName(base)
	default:
		return strings.Repeat("*", pointers) + scalars[base]
	}
}

// words returns the size of a union's member in 8-byte words. Those that are
// structs have only word-sized fields; the layout test would show another.
func (a *abi) words(v variable) int {
	if base, pointers := v.typ.base(); pointers == 0 && a.byName[base] != nil {
		return max(len(a.byName[base].fields), 1)
	}
	return 1
}

// fieldType is goType for a field of d. Plugins hand out structs whose extension_start
// they never set, and Go ends the process if it finds such rubbish in a pointer.
func (a *abi) fieldType(d *decl, f variable) string {
	if f.name == "extension_start" && !strings.HasSuffix(d.name, "_Args") {
		return "uintptr"
	}
	return a.goType(f)
}

func fieldName(v variable) string {
	if v.union {
		return "Union"
	}
	return goName(v.name)
}

// mirrored returns the structs that get a Go twin.
func (a *abi) mirrored() []*decl {
	return slices.DeleteFunc(slices.Clone(a.decls), func(d *decl) bool {
		return d.kind != structDecl || d.name == "PJRT_Api" || a.isHandle(d.name) || strings.HasSuffix(d.name, "_FunctionTable")
	})
}

func (a *abi) goTypes() []byte {
	out := fmt.Appendf(nil, `%spackage pjrtc

import "unsafe"

// The version of the C API that these declarations describe.
const (
	MajorVersion = %d
	MinorVersion = %d
)

// Handles. Each is the address of an object that the plugin owns.
type (
`, generated, a.versionPart("PJRT_API_MAJOR"), a.versionPart("PJRT_API_MINOR"))
	for _, name := range a.structs {
		if a.isHandle(name) {
			out = fmt.Appendf(out, "%s uintptr // %s*\n", goName(name), name)
		}
	}
	out = append(out, ")\n"...)
	for _, d := range a.decls {
		if d.kind != enumDecl {
			continue
		}
		out = fmt.Appendf(out, "\n// %[1]s is %[2]s.\ntype %[1]s int32\n\n// The values of %[1]s.\nconst (\n", goName(d.name), d.name)
		for _, c := range d.constants {
			out = fmt.Appendf(out, "%s %s = %d\n", goName(c.name), goName(d.name), c.value)
		}
		out = append(out, ")\n"...)
		if d.name == "PJRT_Extension_Type" {
			out = append(out, "\nvar extensionNames = map[ExtensionType]string{\n"...)
			for _, c := range d.constants {
				out = fmt.Appendf(out, "%s: %q,\n", goName(c.name), strings.TrimPrefix(c.name, d.name+"_"))
			}
			out = append(out, "}\n"...)
		}
	}
	for _, d := range a.mirrored() {
		name := goName(d.name)
		out = fmt.Appendf(out, "\n// %[1]s is %[2]s.\ntype %[1]s struct {\n", name, d.name)
		for _, f := range d.fields {
			out = fmt.Appendf(out, "%s %s\n", fieldName(f), a.fieldType(d, f))
		}
		out = append(out, "}\n"...)
		if d.last != "" {
			out = fmt.Appendf(out, "\n// Sizeof%[1]s is the struct_size of %[1]s.\nconst Sizeof%[1]s = int(unsafe.Offsetof(%[1]s{}.%[2]s) + unsafe.Sizeof(%[1]s{}.%[2]s))\n", name, goName(d.last))
		}
	}
	return out
}

// functions returns the entries of the function table, in order.
func (a *abi) functions() []variable {
	var functions []variable
	for _, f := range a.byName["PJRT_Api"].fields {
		if d := a.byName[f.name]; d != nil && d.typedef.function {
			functions = append(functions, d.typedef)
		}
	}
	return functions
}

func (a *abi) goCalls() []byte {
	out := []byte(generated + `package pjrtc

import (
	"runtime"
	"unsafe"
)

// The functions of the table, in its order.
const (
`)
	for i, f := range a.functions() {
		out = fmt.Appendf(out, "Func%s Func = %d\n", goName(f.name), i)
	}
	out = append(out, ")\n\nvar funcNames = [...]string{\n"...)
	for _, f := range a.functions() {
		out = fmt.Appendf(out, "%q,\n", f.name)
	}
	out = append(out, "}\n"...)
	for _, f := range a.functions() {
		argsName, _ := f.params[0].typ.base()
		name, args := goName(f.name), goName(argsName)
		out = fmt.Appendf(out, "\n// %[1]s calls %[2]s.\nfunc (a *API) %[1]s(args *%[3]s) error {\nargs.StructSize = Sizeof%[3]s\n", name, f.name, args)
		out = append(out, "var pins runtime.Pinner\ndefer pins.Unpin()\n"...)
		for _, field := range a.byName[argsName].fields {
			if typ := a.goType(field); typ[0] == '*' || typ == "unsafe.Pointer" {
				out = fmt.Appendf(out, "pins.Pin(args.%s)\n", fieldName(field))
			}
		}
		call := "call"
		if result, _ := f.typ.base(); result == "void" {
			call = "callVoid"
		}
		out = fmt.Appendf(out, "return a.%s(Func%s, unsafe.Pointer(args))\n}\n", call, name)
	}
	return out
}

// goLayouts returns the table from which pjrtc's layout test compares Go's view
// of the ABI with a C compiler's.
func (a *abi) goLayouts() []byte {
	out := []byte(generated + "package pjrtc\n\nimport \"unsafe\"\n\n// abiFacts maps C expressions to their values in Go.\nvar abiFacts = map[string]int{\n")
	for _, d := range a.decls {
		for _, c := range d.constants {
			out = fmt.Appendf(out, "%q: int(%s),\n", c.name, goName(c.name))
		}
	}
	for _, d := range a.mirrored() {
		for _, f := range d.fields {
			member := f
			if f.union {
				member = f.params[0]
			}
			out = fmt.Appendf(out, "\"offsetof(%s, %s)\": int(unsafe.Offsetof(%s{}.%s)),\n", d.name, member.name, goName(d.name), fieldName(f))
		}
		if d.last != "" {
			out = fmt.Appendf(out, "\"%s_STRUCT_SIZE\": Sizeof%s,\n", d.name, goName(d.name))
		}
	}
	for _, f := range a.functions() {
		out = fmt.Appendf(out, "\"offsetof(PJRT_Api, %s)\": Func%s.offset(),\n", f.name, goName(f.name))
	}
	return append(out, "}\n"...)
}
