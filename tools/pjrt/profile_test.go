package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRunWritesAProfile(t *testing.T) {
	program := saved(t, "tanh.mlir", []byte(`func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
	  %r = stablehlo.tanh %x : tensor<2xf32>
	  return %r : tensor<2xf32>
	}`))
	input, dir := savedArray(t, "x.npy", []float32{0, 1}, 2), filepath.Join(t.TempDir(), "traces")
	got := pjrt(t, "run", program, "-i", input, "--profile", dir)
	require.Zero(t, got.code, got.stderr)
	require.Equal(t, pjrt(t, "run", program, "-i", input).stdout, got.stdout)

	files, err := filepath.Glob(filepath.Join(dir, "plugins", "profile", "*", "*.xplane.pb"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	require.Contains(t, got.stderr, files[0])
	space, err := os.ReadFile(files[0])
	require.NoError(t, err)
	require.Contains(t, string(space), "tanh")

	got = pjrt(t, "run", program, "-i", input, "--profile", input)
	require.NotZero(t, got.code)
	require.Contains(t, got.stderr, "--profile")
	require.Empty(t, got.stdout)
}
