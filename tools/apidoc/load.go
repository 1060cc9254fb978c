package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// notLibrary holds the top-level folders that are not part of the API.
var notLibrary = []string{"docs", "examples", "integrations", "tests", "third_party", "tools"}

// source is a type-checked package of the library.
type source struct {
	types *types.Package
	info  *types.Info
	files []*ast.File // as cgo rewrote them
	c     []string    // the text of its C files
}

// listed is what go list says of a package.
type listed struct {
	ImportPath, Dir, Export string
	CompiledGoFiles         []string
	DepOnly                 bool
}

func load(root string) ([]*source, error) {
	all, err := list(root)
	if err != nil {
		return nil, err
	}
	exports := map[string]string{}
	for _, p := range all {
		exports[p.ImportPath] = p.Export
	}
	fset := token.NewFileSet()
	config := &types.Config{Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	var sources []*source
	for _, p := range all {
		if p.DepOnly {
			continue
		}
		s, err := p.check(fset, config)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.ImportPath, err)
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// list returns the library's packages and all that they import.
func list(root string) (all []listed, err error) {
	folders, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("go", "list", "-deps", "-export", "-compiled", "-json=ImportPath,Dir,Export,CompiledGoFiles,DepOnly")
	for _, f := range folders {
		if f.IsDir() && !strings.HasPrefix(f.Name(), ".") && !slices.Contains(notLibrary, f.Name()) {
			cmd.Args = append(cmd.Args, "./"+f.Name()+"/...")
		}
	}
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = root, &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w\n%s", err, &stderr)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

func (p listed) check(fset *token.FileSet, config *types.Config) (*source, error) {
	s := &source{info: &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}}
	for _, name := range p.CompiledGoFiles {
		if !filepath.IsAbs(name) {
			name = filepath.Join(p.Dir, name)
		}
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s.files = append(s.files, file)
	}
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if filepath.Ext(e.Name()) == ".c" {
			text, err := os.ReadFile(filepath.Join(p.Dir, e.Name()))
			if err != nil {
				return nil, err
			}
			s.c = append(s.c, string(text))
		}
	}
	s.types, err = config.Check(p.ImportPath, fset, s.files, s.info)
	return s, err
}
