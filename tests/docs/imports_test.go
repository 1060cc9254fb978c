package docs

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/pjrtgo/pjrtgo/"

// layers gives the row, from the top, of each folder that the table of packages names.
type layers map[string]int

func readLayers(t *testing.T) layers {
	t.Helper()
	rows := layers{}
	prose := readPage(t, filepath.Join(root, "docs", "architecture.md")).prose
	start := slices.IndexFunc(prose, func(line string) bool { return strings.HasPrefix(line, "| Package |") })
	require.NotEqual(t, -1, start, "the page has no table of packages")
	for row := start + 2; strings.HasPrefix(prose[row], "|"); row++ {
		for _, span := range codeSpan.FindAllString(strings.Split(prose[row], "|")[1], -1) {
			folder := strings.Trim(span, "`")
			require.DirExists(t, filepath.Join(root, folder))
			rows[folder] = row
		}
	}
	return rows
}

// folderOf returns the nearest folder in the table that holds a package, or "".
func (l layers) folderOf(pkg string) string {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if _, named := l[pkg]; named {
			return pkg
		}
	}
	return ""
}

var (
	// A helper has no row. What it imports counts against each package that links it.
	helper = regexp.MustCompile(`(^|/)(internal|third_party)(/|$)`)
	// Tests and the tools for developers lie above the table.
	aboveTable = regexp.MustCompile(`^(tests|tools)/`)
)

// violations checks the packages of this module that each one links, directly or not.
func (l layers) violations(links map[string][]string) (found []string) {
	for _, pkg := range slices.Sorted(maps.Keys(links)) {
		own := l.folderOf(pkg)
		if helper.MatchString(pkg) || own == "" && aboveTable.MatchString(pkg) {
			continue
		}
		if own == "" {
			found = append(found, pkg+" has no row")
			continue
		}
		for _, linked := range links[pkg] {
			if other := l.folderOf(linked); !helper.MatchString(linked) && other != own && (other == "" || l[other] <= l[own]) {
				found = append(found, fmt.Sprintf("%s links %s", pkg, linked))
			}
		}
	}
	return found
}

func TestImportsPointOneWay(t *testing.T) {
	links := map[string][]string{}
	for _, entry := range goList(t, `{{.ImportPath}} {{join .Deps " "}}`, "./...") {
		pkg := strings.TrimPrefix(entry[0], module)
		links[pkg] = nil
		for linked := range strings.FieldsSeq(entry[1]) {
			if ours, ok := strings.CutPrefix(linked, module); ok {
				links[pkg] = append(links[pkg], ours)
			}
			if strings.HasPrefix(linked, "go.etcd.io/") {
				assert.Regexp(t, `^(collectives/cluster|examples|tests|tools)(/|$)`, pkg, "it links %s", linked)
			}
			if strings.HasPrefix(linked, "go.etcd.io/etcd/server") {
				assert.NotEqual(t, "collectives/cluster", pkg, "it links %s", linked)
			}
		}
	}
	require.Contains(t, links["client"], "pjrtc")
	assert.Empty(t, readLayers(t).violations(links))
}

func TestWrongImportsAreFound(t *testing.T) {
	require.Equal(t, []string{
		"client links plugins/install", "client links tests/models", "plugins/tpu/metadata links plugins", "stray has no row",
	}, readLayers(t).violations(map[string][]string{
		"client":               {"client/internal/cache", "plugins", "plugins/install", "tests/models"},
		"plugins/tpu/metadata": {"plugins", "plugins/internal/pci", "plugins/tpu"},
		"stray":                nil,
		"tests/models":         {"client"},
	}))
}

func TestOnlyPjrtcUsesCgo(t *testing.T) {
	var found []string
	for _, entry := range goList(t, "{{.ImportPath}} {{len .CgoFiles}}", "./...") {
		if pkg := strings.TrimPrefix(entry[0], module); entry[1] != "0" && !strings.HasPrefix(pkg, "tests/") {
			found = append(found, pkg)
		}
	}
	require.Equal(t, []string{"pjrtc"}, found)
}
