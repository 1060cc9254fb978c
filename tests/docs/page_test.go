package docs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const root = "../.."

// page is a Markdown file, split into its Go samples and its prose.
type page struct {
	path    string
	samples []sample
	prose   []string // the lines outside fences
}

type sample struct {
	path string
	line int // of the code's first line
	code string
}

func readPages(t *testing.T) []page {
	t.Helper()
	var pages []page
	for _, pattern := range []string{"README.md", "docs/*.md"} {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		require.NoError(t, err)
		for _, path := range paths {
			pages = append(pages, readPage(t, path))
		}
	}
	require.NotEmpty(t, pages)
	return pages
}

func readPage(t *testing.T, path string) page {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	p := page{path: path}
	var open *sample
	var language string
	for i, line := range strings.Split(string(text), "\n") {
		info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case isFence && open == nil:
			open, language = &sample{path: path, line: i + 2}, strings.TrimSpace(info)
		case isFence:
			if language == "go" {
				p.samples = append(p.samples, *open)
			}
			open = nil
		case open != nil:
			open.code += line + "\n"
		default:
			p.prose = append(p.prose, line)
		}
	}
	require.Nil(t, open, "%s has a fence that is never closed", path)
	return p
}
