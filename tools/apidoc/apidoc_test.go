package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func TestPage(t *testing.T) {
	const root = "../.."
	generated, err := generate(root)
	require.NoError(t, err)
	page := string(generated)

	t.Run("is not stale", func(t *testing.T) {
		committed, err := os.ReadFile(filepath.Join(root, pagePath))
		require.NoError(t, err)
		require.Equal(t, page, string(committed), "run: go run ./tools/apidoc")
	})
	t.Run("has a wrapper for every function", func(t *testing.T) {
		for _, f := range pjrtc.Funcs() {
			require.Regexp(t, "\\| `"+f.String()+"` \\| [^|]*`API\\.", page)
		}
	})
	t.Run("follows Go and C", func(t *testing.T) {
		require.Contains(t, page, "| `PJRT_Executable_GetCostAnalysis` | `API.ExecutableGetCostAnalysis` | `client.Compiled.Cost` |\n")
		require.Regexp(t, "`PJRT_LoadedExecutable_Execute` \\|.*`API.Execute`.*\\|.*`client.Executable.Execute", page)
		require.Contains(t, page, "| `Example` | - | - |\n")
	})
}
