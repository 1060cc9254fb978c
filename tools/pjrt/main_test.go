package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestMain makes the test binary act as pjrt when a test starts it, and keeps
// the tests from the user's devices and compile cache.
func TestMain(m *testing.M) {
	const asCommand = "PJRT_TEST_AS_COMMAND"
	if os.Getenv(asCommand) != "" && !slices.Contains(os.Args, "-test.fuzzworker") {
		main()
	}
	cache, err := os.MkdirTemp("", "pjrt-test-cache")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	for name, value := range map[string]string{asCommand: "1", "PJRT_CACHE_DIR": cache, "PJRT_DEVICE": "cpu", "CPU_NUM_DEVICES": ""} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// pjrtProcess prepares a command line to run in a process of its own.
func pjrtProcess(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	return exec.CommandContext(t.Context(), self, args...)
}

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
