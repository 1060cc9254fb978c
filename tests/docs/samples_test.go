package docs

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// body wraps a fragment. The inner block lets it declare the parameters' names anew.
const body = `package sample
func _(ctx context.Context, c *client.Client, dev *client.Device, exe *client.Executable, program []byte,
	x *client.Buffer, a *client.Array, mesh *sharding.Mesh, s *sharding.Sharding, err error) error {
{
%s}
return nil
}`

// private matches the packages that no user imports.
var private = regexp.MustCompile(`(^|/)(internal|tests|vendor)(/|$)`)

func TestSamples(t *testing.T) {
	var samples []sample
	for _, p := range readPages(t) {
		samples = append(samples, p.samples...)
	}
	require.NotEmpty(t, samples)
	for _, err := range check(t, samples) {
		assert.NoError(t, err)
	}
	t.Logf("%d samples", len(samples))
}

func TestWrongSamplesAreFound(t *testing.T) {
	errs := check(t, []sample{
		{"page.md", 10, "unused, err := client.ToSlice[float32](ctx, x)\n"},
		{"page.md", 20, "\nc.Missing()\n"},
		{"page.md", 30, "if {\n"},
		{"page.md", 40, "// A file.\npackage main\nimport \"fmt\"\nfunc main() { fmt.Println() }\n"},
		{"page.md", 50, "package main\nfunc main() { fmt.Println() }\n"},
	})
	assert.NoError(t, errs[0])
	assert.ErrorContains(t, errs[1], "page.md:21: c.Missing undefined")
	assert.ErrorContains(t, errs[2], "page.md:30")
	assert.NoError(t, errs[3])
	assert.ErrorContains(t, errs[4], "page.md:51: undefined: fmt")
}

// check type-checks samples against the compiled packages, and returns an error or nil for each.
func check(t *testing.T, samples []sample) []error {
	t.Helper()
	fset, known := token.NewFileSet(), packagesByName(t)
	files, errs := make([]*ast.File, len(samples)), make([]error, len(samples))
	var imports []string
	for i, s := range samples {
		if files[i], errs[i] = s.parse(fset, known); errs[i] == nil {
			for _, spec := range files[i].Imports {
				imports = append(imports, strings.Trim(spec.Path.Value, "\"`"))
			}
		}
	}
	exports := map[string]string{}
	for _, entry := range goList(t, "{{.ImportPath}} {{.Export}}", append([]string{"-export"}, imports...)...) {
		exports[entry[0]] = entry[1]
	}
	compiled := importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for i, file := range files {
		if errs[i] != nil {
			continue
		}
		config := types.Config{Importer: compiled, Error: func(err error) {
			if !strings.Contains(err.Error(), " and not used") {
				errs[i] = errors.Join(errs[i], err)
			}
		}}
		_, _ = config.Check("sample", fset, []*ast.File{file}, nil) // Error has seen them all.
	}
	return errs
}

// parse returns a sample as a file whose positions are those in its page. A
// fragment gets an import for each known package that it seems to name.
func (s sample) parse(fset *token.FileSet, known map[string]string) (*ast.File, error) {
	code := fmt.Sprintf("//line %s:%d\n%s", s.path, s.line, s.code)
	if _, err := parser.ParseFile(token.NewFileSet(), "", code, parser.PackageClauseOnly); err == nil {
		return parser.ParseFile(fset, "", code, 0)
	}
	file, err := parser.ParseFile(fset, "", fmt.Sprintf(body, code), 0)
	if err != nil {
		return nil, err
	}
	declaration, seen := &ast.GenDecl{Tok: token.IMPORT}, map[string]bool{}
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if name, ok := selector.X.(*ast.Ident); ok && known[name.Name] != "" && !seen[name.Name] {
			seen[name.Name] = true
			spec := &ast.ImportSpec{Path: &ast.BasicLit{ValuePos: name.Pos(), Kind: token.STRING, Value: strconv.Quote(known[name.Name])}}
			declaration.Specs, file.Imports = append(declaration.Specs, spec), append(file.Imports, spec)
		}
	}
	file.Decls = slices.Insert(file.Decls, 0, ast.Decl(declaration))
	return file, nil
}

// packagesByName returns the import path for each name that a fragment may use.
// This module's packages win over the standard library's, and short paths over long.
func packagesByName(t *testing.T) map[string]string {
	t.Helper()
	const format = "{{.Name}} {{.ImportPath}}"
	known := map[string]string{"errgroup": "golang.org/x/sync/errgroup"}
	for _, pattern := range []string{"./...", "std"} {
		entries := goList(t, format, "-find", pattern)
		slices.SortStableFunc(entries, func(a, b [2]string) int { return len(a[1]) - len(b[1]) })
		for _, entry := range entries {
			name, path := entry[0], entry[1]
			if known[name] == "" && name != "main" && !private.MatchString(path) {
				known[name] = path
			}
		}
	}
	// The test cache does not see what go list reads. This makes it notice a change of the sources.
	for _, entry := range goList(t, "{{.Name}} {{.Dir}}", "-find", "./...") {
		_, err := os.ReadDir(entry[1])
		require.NoError(t, err)
	}
	return known
}

// goList returns each line of go list's output, cut at its first space.
func goList(t *testing.T, format string, args ...string) (entries [][2]string) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-f", format}, args...)...)
	cmd.Dir, cmd.Stderr = root, &stderr
	output, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	for line := range strings.Lines(string(output)) {
		first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries = append(entries, [2]string{first, rest})
	}
	return entries
}
