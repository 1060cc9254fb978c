//go:build !forcegc

package faults_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// command builds the command pjrt, and returns its path.
var command = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "pjrt")
	if output, err := exec.Command("go", "build", "-ldflags=-s", "-o", path, "../../tools/pjrt").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build pjrt: %w\n%s", err, output)
	}
	return path, nil
})

func TestPjrtRefusesLyingArraysUnderAMemoryCap(t *testing.T) {
	array := func(shape string) []byte {
		header := "{'descr': '<f4', 'fortran_order': False, 'shape': (" + shape + ")}\n"
		return fmt.Appendf(binary.LittleEndian.AppendUint32([]byte("\x93NUMPY\x02\x00"), uint32(len(header))), "%sdata", header)
	}
	dir, lying := t.TempDir(), array("3000000000,")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.mlir"), []byte("func.func @main(%x: tensor<3000000000xf32>) { return }"), 0o600))
	for _, tt := range []struct {
		name       string
		contents   []byte
		path, want string
	}{
		{"12 GB of data", lying, "x.npy", "12000000000 bytes, but 4 follow it"},
		{"a pipe", lying, "/dev/stdin", "unexpected EOF"},
		{"4 GB of header", []byte("\x93NUMPY\x02\x00\xff\xff\xff\xff"), "x.npy", "the limit is 65536"},
		{"dimensions", array(strings.Repeat("1,", 30_000)), "x.npy", "the limit is 64"},
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "x.npy"), tt.contents, 0o600))
		run := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d 1953125 && exec "$@"`, "sh",
			ok(command())(t), "run", "--no-cache", "--plugin", realPath, "p.mlir", "-i", tt.path)
		run.Dir, run.Stdin = dir, bytes.NewReader(tt.contents)
		output, err := run.CombinedOutput()
		require.Equal(t, 1, run.ProcessState.ExitCode(), "%s: %v\n%.500s", tt.name, err, output)
		require.Contains(t, string(output), tt.want, tt.name)
		t.Logf("%s: refused in %v of CPU time", tt.name, run.ProcessState.UserTime()+run.ProcessState.SystemTime())
	}
}

func TestPjrtCheckCatchesWrongValues(t *testing.T) {
	pjrt, plugin := ok(command())(t), uncheckedPlugin(t).Path
	type result struct{ Name, Status string }
	for _, tt := range []struct {
		mode, transfers, execution string
		exit                       int
	}{
		{"", "passed", "passed", 0},
		{"results", "passed", "failed", 1},
		{"disguise", "passed", "passed", 0},
		{"disguise,reads", "failed", "failed", 1},
	} {
		t.Run("mode="+tt.mode, func(t *testing.T) {
			check := exec.CommandContext(t.Context(), pjrt, "check", "--json", "--plugin", plugin, "transfers", "execution")
			check.Env = append(os.Environ(), "FAULTS_WRAP="+realPath, "FAULTS_MODE="+tt.mode)
			output, err := check.Output()
			require.Equal(t, tt.exit, check.ProcessState.ExitCode(), "%v\n%s", err, output)
			var report struct{ Checks []result }
			require.NoError(t, json.Unmarshal(output, &report))
			require.Equal(t, []result{{"transfers", tt.transfers}, {"execution", tt.execution}}, report.Checks, "%s", output)
			if tt.exit != 0 {
				require.Contains(t, string(output), "a product on", "it failed for another cause than a wrong value")
			}
		})
	}
}
