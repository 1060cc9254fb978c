// Apidoc writes docs/api.md, which lists every PJRT function and extension with the Go
// API that reaches it. Run it from the repository's root: go run ./tools/apidoc
package main

import (
	"fmt"
	"os"
)

const pagePath = "docs/api.md"

func main() {
	page, err := generate(".")
	if err == nil {
		err = os.WriteFile(pagePath, page, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "apidoc:", err)
		os.Exit(1)
	}
}

func generate(root string) ([]byte, error) {
	packages, err := load(root)
	if err != nil {
		return nil, err
	}
	g := newGraph()
	for _, p := range packages {
		g.addPackage(p)
	}
	return render(g), nil
}
