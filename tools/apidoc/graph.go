package main

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// layer says where a node is exported.
type layer int

const (
	hidden  layer = iota // unexported, internal, or in C
	wrapper              // exported by pjrtc
	library              // exported by a package above it
)

// node is a function or variable of Go or C, a PJRT function, or an extension.
type node struct {
	name  string
	layer layer
}

// graph records who refers to what.
type graph struct {
	users      map[node][]node
	extensions []pjrtc.ExtensionType
}

func newGraph() *graph { return &graph{users: map[node][]node{}} }

func (g *graph) link(user, used node) { g.users[used] = append(g.users[used], user) }

func cNode(name string) node { return node{name: name} }

func extensionNode(t pjrtc.ExtensionType) node { return node{name: "extension " + t.String()} }

// goNode names a function, a method or a package's variable.
func goNode(o types.Object) (node, bool) {
	if o == nil || o.Pkg() == nil {
		return node{}, false
	}
	if name, ok := strings.CutPrefix(o.Name(), "_Cfunc_"); ok {
		return cNode(name), true
	}
	name, exported := o.Name(), o.Exported()
	if f, ok := o.(*types.Func); ok && f.Signature().Recv() != nil {
		receiver := typeName(f.Signature().Recv().Type())
		name, exported = receiver+"."+name, exported && ast.IsExported(receiver)
	} else if _, isVar := o.(*types.Var); !ok && !isVar || o.Pkg().Scope().Lookup(name) == nil || isVar && o.Parent() != o.Pkg().Scope() {
		return node{}, false
	}
	switch path := o.Pkg().Path(); {
	case !exported || strings.Contains(path, "/internal/"):
		return node{path + "." + name, hidden}, true
	case o.Pkg().Name() == "pjrtc":
		return node{name, wrapper}, true
	}
	return node{o.Pkg().Name() + "." + name, library}, true
}

func typeName(t types.Type) string {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

// constantOf returns the value of o if it is a constant of one of pjrtc's types.
func constantOf(o types.Object, of string) (int64, bool) {
	if c, ok := o.(*types.Const); ok && typeName(c.Type()) == of && c.Pkg().Name() == "pjrtc" {
		return constant.Int64Val(c.Val())
	}
	return 0, false
}

func (g *graph) addPackage(s *source) {
	for _, name := range s.types.Scope().Names() {
		if value, ok := constantOf(s.types.Scope().Lookup(name), "ExtensionType"); ok {
			g.extensions = append(g.extensions, pjrtc.ExtensionType(value))
		}
	}
	for _, file := range s.files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				g.addUses(s.info, n.Name, n)
				return false
			case *ast.ValueSpec:
				for _, name := range n.Names {
					g.addUses(s.info, name, n)
				}
			}
			return true
		})
	}
	for _, text := range s.c {
		g.addC(text)
	}
}

func (g *graph) addUses(info *types.Info, name *ast.Ident, declaration ast.Node) {
	user, ok := goNode(info.Defs[name])
	if !ok {
		return
	}
	// Only the table's slots and its two callers lead to a function. Elsewhere a Func is a name in an error.
	enters := func(through, which ast.Expr) {
		selector, _ := through.(*ast.SelectorExpr)
		id, _ := which.(*ast.Ident)
		if f, ok := constantOf(info.Uses[id], "Func"); ok && selector != nil && slices.Contains([]string{"call", "callVoid", "slots"}, selector.Sel.Name) {
			g.link(user, cNode(pjrtc.Func(f).String()))
		}
	}
	ast.Inspect(declaration, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.KeyValueExpr: // a key, as in the table of extensions' names, is not a use
			if id, ok := n.Key.(*ast.Ident); ok {
				_, isExtension := constantOf(info.Uses[id], "ExtensionType")
				return !isExtension
			}
		case *ast.IndexExpr:
			enters(n.X, n.Index)
		case *ast.CallExpr:
			if len(n.Args) > 0 {
				enters(n.Fun, n.Args[0])
			}
		case *ast.Ident:
			if t, ok := constantOf(info.Uses[n], "ExtensionType"); ok {
				g.link(user, extensionNode(pjrtc.ExtensionType(t)))
			} else if used, ok := goNode(info.Uses[n]); ok {
				g.link(user, used)
			}
		}
		return true
	})
}

var (
	// A C function starts in the first column. It ends on that line, or with a brace in that column.
	cFunction = regexp.MustCompile(`(?m)^\w[\w *]*?(\w+)\([^;{]*\) \{(.*\}$|(?s:.*?)^\})`)
	cCall     = regexp.MustCompile(`(\w+)\(`)
)

func (g *graph) addC(text string) {
	for _, function := range cFunction.FindAllStringSubmatch(text, -1) {
		for _, call := range cCall.FindAllStringSubmatch(function[2], -1) {
			g.link(cNode(function[1]), cNode(call[1]))
		}
	}
}

// reachers returns the names in a layer that reach target through no other name of that
// layer or a higher one, the nearest first.
func (g *graph) reachers(target node, in layer) (names []string) {
	seen := map[node]bool{target: true}
	for ring := []node{target}; len(ring) > 0; {
		var next []node
		found := map[string]bool{}
		for _, n := range ring {
			for _, user := range g.users[n] {
				switch {
				case seen[user]:
				case user.layer == in:
					found[user.name] = true
				case user.layer < in:
					next = append(next, user)
				}
				seen[user] = true
			}
		}
		names, ring = append(names, slices.Sorted(maps.Keys(found))...), next
	}
	return names
}
