package pjrtc_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
)

// probe returns a g++ command for a program that prints each expression. Its
// diagnostics name expression i as line i+1 of the file "facts".
func probe(t *testing.T, header string, expressions []string, flags ...string) *exec.Cmd {
	var source strings.Builder
	fmt.Fprintf(&source, "#include <cstdio>\n#include %q\nint main() {\n#line 1 \"facts\"\n", header)
	for _, e := range expressions {
		fmt.Fprintf(&source, "std::printf(\"%%ld\\n\", long(%s));\n", e)
	}
	source.WriteString("}\n")
	// C, unlike strict C++, lets a field have the name of its type.
	cmd := exec.CommandContext(t.Context(), "g++", append(flags, "-std=c++17", "-fpermissive", "-w", "-x", "c++", "-")...)
	cmd.Stdin, cmd.Env = strings.NewReader(source.String()), append(os.Environ(), "LC_ALL=C")
	return cmd
}

// evaluate returns the values that the C++ compiler gives the expressions.
func evaluate(t *testing.T, header string, expressions []string) map[string]int {
	program := filepath.Join(t.TempDir(), "probe")
	out, err := probe(t, header, expressions, "-o", program).CombinedOutput()
	require.NoError(t, err, "%s", out)
	out, err = exec.CommandContext(t.Context(), program).Output()
	require.NoError(t, err)
	lines := strings.Fields(string(out))
	require.Len(t, lines, len(expressions))
	values := map[string]int{}
	for i, e := range expressions {
		values[e], err = strconv.Atoi(lines[i])
		require.NoError(t, err)
	}
	return values
}

// declared returns the expressions that compile against a header.
func declared(t *testing.T, header string, expressions []string) []string {
	text, err := os.ReadFile(header)
	require.NoError(t, err)
	// g++ is slow to report an unknown name, so the plainly absent ones go first.
	identifier := regexp.MustCompile(`\w+`)
	words := map[string]bool{"offsetof": true}
	for _, word := range identifier.FindAllString(string(text), -1) {
		words[word], words[word+"_STRUCT_SIZE"] = true, true
	}
	expressions = slices.DeleteFunc(slices.Clone(expressions), func(e string) bool {
		return slices.ContainsFunc(identifier.FindAllString(e, -1), func(word string) bool { return !words[word] })
	})
	out, _ := probe(t, header, expressions, "-fsyntax-only", "-ftrack-macro-expansion=0").CombinedOutput() // evaluate reports any other failure
	for _, match := range regexp.MustCompile(`(?m)^facts:(\d+):(?:\d+:)? error`).FindAllSubmatch(out, -1) {
		line, err := strconv.Atoi(string(match[1]))
		require.NoError(t, err)
		expressions[line-1] = ""
	}
	return slices.DeleteFunc(expressions, func(e string) bool { return e == "" })
}

func TestLayoutMatchesOurHeader(t *testing.T) {
	header, err := filepath.Abs("../third_party/pjrt_c_api/pjrt_c_api.h")
	require.NoError(t, err)
	require.Greater(t, len(pjrtc.ABIFacts), 1200)
	for e, want := range evaluate(t, header, slices.Sorted(maps.Keys(pjrtc.ABIFacts))) {
		assert.Equal(t, want, pjrtc.ABIFacts[e], e)
	}
}

// Our header and our structs come from one generator, so only XLA's own header
// can show a mistake in that.
func TestLayoutMatchesThePluginsHeader(t *testing.T) {
	installed(t)
	sources, err := cpu.XLASources()
	require.NoError(t, err)
	header := filepath.Join(sources, "xla", "pjrt", "c", "pjrt_c_api.h")
	var offsets, sizes, enums int
	for e, want := range evaluate(t, header, declared(t, header, slices.Sorted(maps.Keys(pjrtc.ABIFacts)))) {
		switch {
		case strings.HasSuffix(e, "_STRUCT_SIZE"):
			sizes++
			assert.GreaterOrEqual(t, pjrtc.ABIFacts[e], want, "%s: a struct only grows", e)
			continue
		case strings.HasPrefix(e, "offsetof"):
			offsets++
		default:
			enums++
		}
		assert.Equal(t, want, pjrtc.ABIFacts[e], e)
	}
	t.Logf("of %d facts, %d offsets, %d sizes and %d enum values are shared", len(pjrtc.ABIFacts), offsets, sizes, enums)
	require.GreaterOrEqual(t, offsets, 700)
	require.GreaterOrEqual(t, sizes, 110)
	require.GreaterOrEqual(t, enums, 60)
}
