package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// exceptions lists the programs that miss their check of 3 ULP, because the plugin's kernel
// rounds or sums differently from the one that made the expected values. Each must still come within
// 32 ULP, and give the same bits when the plugin computes from constants, with no upload.
var exceptions = map[string]bool{
	// These two pass as they are published, where the compiler folds the product of constants and runs no kernel.
	"dot_general_int16_4_3_complex64_3_6":   true,
	"dot_general_uint32_4_3_complex128_3_6": true,
	// This one misses as published too. XLA inverts the matrix and multiplies, which loses a few bits.
	"triangular_solve_float32_2_8_8_float32_2_10_8": true,
}

func TestPublicPrograms(t *testing.T) {
	root := os.Getenv("STABLEHLO_TESTDATA")
	if root == "" {
		t.Skip("STABLEHLO_TESTDATA is not set")
	}
	if _, err := os.Stat(filepath.Join(root, "testdata")); err == nil {
		root = filepath.Join(root, "testdata")
	}
	entries, err := os.ReadDir(root)
	require.NoError(t, err)
	c, count := open(t), 0
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), ".mlir")
		if !ok {
			continue
		}
		count++
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join(root, entry.Name()))
			require.NoError(t, err)
			l := lift(t, string(text))
			got := run(t, c, []byte(l.program), l.inputs...)
			require.Len(t, got, len(l.checks))
			if exceptions[name] {
				l.checks = []string{roughlyClose}
				require.Equal(t, got, run(t, c, []byte(l.control), l.inputs...))
			}
			for i, check := range l.checks {
				require.True(t, l.expected[i].shape.Equal(got[i].shape), "result %d is %s", i, got[i].shape)
				require.Zero(t, mismatches(check, got[i], l.expected[i]), "numbers of result %d that fail %s", i, check)
			}
		})
	}
	require.NotZero(t, count, "%s holds no programs", root)
	t.Logf("%d programs, of which %d are exceptions", count, len(exceptions))
}

// lifted is a public program, rewritten to take its inputs as arguments and to return what it checks.
type lifted struct {
	program          string
	control          string // ignores its arguments, and takes the inputs from constants that the compiler cannot fold
	inputs, expected []array
	checks           []string
}

// between returns the text between two marks.
func between(text, open, end string) string {
	_, text, _ = strings.Cut(text, open)
	text, _, _ = strings.Cut(text, end)
	return text
}

// constants returns what a function of constants returns, if the program has it.
func constants(t *testing.T, text, function string) (results []array) {
	values := map[string]array{}
	for line := range strings.Lines(between(text, "func.func private "+function+"()", "\n  }")) {
		line = strings.TrimSpace(line)
		if name, rest, ok := strings.Cut(line, " = stablehlo.constant dense<"); ok {
			literal, typ, _ := strings.Cut(rest, "> : ")
			values[name] = parseLiteral(t, literal, typ)
		} else if strings.HasPrefix(line, "return ") {
			for name := range strings.SplitSeq(between(line, "return ", " : "), ", ") {
				require.Contains(t, values, name)
				results = append(results, values[name])
			}
		}
	}
	return results
}

// lift relies on the way in which these programs are printed, an operation to a line.
// The function @inputs stays in the text, uncalled, so the plugin still parses its constants.
func lift(t *testing.T, text string) lifted {
	l, expected := lifted{inputs: constants(t, text, "@inputs")}, constants(t, text, "@expected")
	var names, types, parameters, results, resultTypes []string
	for i, a := range l.inputs {
		names, types = append(names, fmt.Sprintf("%%input%d", i)), append(types, a.shape.MLIR())
		parameters = append(parameters, names[i]+": "+types[i])
	}
	list := func(items []string) string { return strings.Join(items, ", ") }

	before, rest, ok := strings.Cut(text, "  func.func public @main() ")
	require.True(t, ok, "no @main without parameters")
	_, rest, _ = strings.Cut(rest, "\n")
	main, after, _ := strings.Cut(rest, "\n    return ")
	_, after, _ = strings.Cut(after, "\n")
	var body strings.Builder
	var expectedName string
	for line := range strings.Lines(main + "\n") {
		switch {
		case strings.Contains(line, "call @expected()"):
			expectedName, _, _ = strings.Cut(strings.Fields(line)[0], ":")
		case strings.Contains(line, "custom_call @check."):
			got, want, _ := strings.Cut(between(line, "(", ")"), ", ")
			if name, _, _ := strings.Cut(got, "#"); name == expectedName {
				got, want = want, got
			}
			name, number, _ := strings.Cut(want, "#")
			require.Equal(t, expectedName, name, line)
			i, _ := strconv.Atoi(number)
			l.checks, l.expected = append(l.checks, between(line, "@check.", "(")), append(l.expected, expected[i])
			results, resultTypes = append(results, got), append(resultTypes, expected[i].shape.MLIR())
		default:
			body.WriteString(strings.Replace(line, "@inputs() : ()", fmt.Sprintf("@lifted(%s) : (%s)", list(names), list(types)), 1))
		}
	}
	require.NotEmpty(t, l.checks)
	program := func(source string) string {
		return before + fmt.Sprintf(`
			func.func private @lifted(%s) -> (%s) { %s : (%[2]s) -> () }
			func.func public @main(%[1]s) -> (%[4]s) {
				%[5]s
				return %[6]s : %[4]s
			`, list(parameters), list(types), source, list(resultTypes), &body, list(results)) + after
	}
	l.program = program(`"func.return"(` + list(names) + ")")
	renamed := func(stem string) string { return strings.ReplaceAll(list(names), "input", stem) }
	l.control = program(fmt.Sprintf(`%s = call @inputs() : () -> (%s)
		%s = stablehlo.optimization_barrier %[1]s : %[2]s
		"func.return"(%[3]s)`, renamed("constant"), list(types), renamed("hidden")))
	return l
}
