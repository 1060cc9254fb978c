package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	heading     = regexp.MustCompile(`^#+ +(.*\S)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinks(t *testing.T) {
	for _, p := range readPages(t) {
		assert.Empty(t, brokenLinks(t, p), "broken links in %s", p.path)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	text := "# The `pjrt` command\n[a](page.md#the-pjrt-command) [b](https://example.com) `F[T](ctx)`\n[c](gone.md) [d](#gone)\n"
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	require.Equal(t, []string{"gone.md", "#gone"}, brokenLinks(t, readPage(t, path)))
}

// brokenLinks returns the relative links whose file or heading does not exist.
func brokenLinks(t *testing.T, p page) (broken []string) {
	t.Helper()
	for _, line := range p.prose {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			if strings.Contains(file, ":") {
				continue
			}
			target := p.path
			if file != "" {
				target = filepath.Join(filepath.Dir(p.path), file)
			}
			_, err := os.Stat(target)
			if err != nil || anchor != "" && filepath.Ext(target) == ".md" && !readPage(t, target).hasAnchor(anchor) {
				broken = append(broken, match[1])
			}
		}
	}
	return broken
}

// hasAnchor names headings as GitHub does.
func (p page) hasAnchor(anchor string) bool {
	for _, line := range p.prose {
		match := heading.FindStringSubmatch(line)
		if match != nil && anchor == strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") {
			return true
		}
	}
	return false
}
