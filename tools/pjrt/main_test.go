package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// outcome is what a command line printed and returned.
type outcome struct {
	code           int
	stdout, stderr string
}

// pjrt runs a command line in this process.
func pjrt(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := execute(t.Context(), args, &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestUnknownFlagIsAUsageError(t *testing.T) {
	got := pjrt(t, "--nonsense")
	require.Equal(t, exitUsage, got.code)
	require.Contains(t, got.stderr, "unknown flag: --nonsense")
	require.Contains(t, got.stderr, "pjrt --help")
}
