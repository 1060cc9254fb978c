package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/dtype"
)

func requireContent(t *testing.T, want []byte, path string) {
	t.Helper()
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func TestRunWritesOneResultToAnNpyFile(t *testing.T) {
	want := npyBytes(t, f32s(2), dtype.AsBytes([]float32{1, 2}))
	x, out := saved(t, "x.npy", want), filepath.Join(t.TempDir(), "new", "y.npy")
	one := identity(t, dtype.Shape{DType: dtype.Token}, f32s(2))
	succeed(t, "run", one, "-i", x, "-o", out)
	requireContent(t, want, out)

	got := pjrt(t, "run", identity(t, f32s(2), f32s(2)), "-i", x, "-i", x, "-o", out)
	require.Equal(t, exitFailure, got.code)
	require.Contains(t, got.stderr, "holds one array, but the program returns 2")

	folder := filepath.Join(t.TempDir(), "folder.npy")
	for _, spelling := range []string{folder + "/", folder} {
		succeed(t, "run", one, "-i", x, "-o", spelling)
		requireContent(t, want, filepath.Join(folder, "1.npy"))
	}
}

func TestCompileWritesPipesAndOpenFilesInPlace(t *testing.T) {
	dir := t.TempDir()
	compile := []string{"compile", identity(t, f32s()), "--topology", "cpu", "-o"}
	requireRuns := func(file string) {
		require.Equal(t, "result 0: f32[]\n7\n", succeed(t, "run", file, "-i", savedArray(t, "x.npy", []float32{7})))
	}
	requireKind := func(want os.FileMode, path string) {
		info, err := os.Lstat(path)
		require.NoError(t, err)
		require.Equal(t, want, info.Mode().Type())
	}

	pipe := filepath.Join(dir, "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require.NoError(t, err)
	defer reader.Close()
	succeed(t, append(compile, pipe)...) // the few kilobytes fit in the pipe
	requireKind(os.ModeNamedPipe, pipe)
	code, err := io.ReadAll(reader)
	require.NoError(t, err)
	requireRuns(saved(t, "piped", code))

	// This link is what /dev/stdout is when the shell sends the output to a file.
	redirected, err := os.Create(filepath.Join(dir, "redirected"))
	require.NoError(t, err)
	defer redirected.Close()
	stdout := filepath.Join(dir, "stdout")
	require.NoError(t, os.Symlink(fmt.Sprint("/proc/self/fd/", redirected.Fd()), stdout))
	succeed(t, append(compile, stdout)...)
	requireKind(os.ModeSymlink, stdout)
	requireRuns(redirected.Name())

	require.Contains(t, pjrt(t, append(compile, dir)...).stderr, "is a folder")
	nested := filepath.Join(dir, "new", "step.cpu")
	succeed(t, append(compile, nested)...)
	requireRuns(nested)
}
