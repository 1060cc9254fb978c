//go:build consumer

package consumer

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/plugins/install"
)

const module = "github.com/pjrtgo/pjrtgo"

// A user works in a folder outside the checkout, and gets our module from a git
// repository that holds the working tree.
type user struct {
	dir    string
	env    []string
	commit string
}

func newUser(t *testing.T) *user {
	require.NoError(t, install.Ensure(t.Context(), "cpu", os.Stderr))
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	repository := t.TempDir()
	u := &user{dir: t.TempDir(), env: []string{
		"GOPRIVATE=" + module, "GOWORK=off", "GOFLAGS=-buildvcs=false",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		// With a fixed date, one tree is one version in the module cache.
		"GIT_AUTHOR_DATE=2020-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2020-01-01T00:00:00Z",
	}}
	u.run(t, "git", "init", "--bare", "--initial-branch=main", repository)
	git := []string{"-C", root, "--git-dir", repository, "--work-tree", root, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	u.run(t, "git", append(git, "add", "--all")...)
	u.run(t, "git", append(git, "commit", "--message", "Publish")...)
	u.commit = u.run(t, "git", append(git, "rev-parse", "HEAD")...)
	return u
}

// run returns what a command prints, and fails the test if the command fails.
func (u *user) run(t *testing.T, name string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = u.dir, &stderr
	cmd.Env = slices.Concat(cmd.Environ(), u.env)
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s", cmd, &stderr)
	return strings.TrimSpace(string(out))
}

func (u *user) write(t *testing.T, name, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(u.dir, name), []byte(text), 0o600))
}

func TestAnotherModule(t *testing.T) {
	u := newUser(t)
	require.NoError(t, os.CopyFS(u.dir, os.DirFS("testdata/app")))
	u.write(t, "square.mlir", `func.func @main(%x: tensor<3xi32>) -> tensor<3xi32> {
	  %r = stablehlo.multiply %x, %x : tensor<3xi32>
	  return %r : tensor<3xi32>
	}`)
	u.run(t, "go", "mod", "init", "example.com/app")
	u.run(t, "go", "get", module+"/client@"+u.commit)
	require.Equal(t, "[121 144 169]", u.run(t, "go", "run", ".", "square.mlir"))

	// Vendoring drops each folder that holds no imported package, headers and all.
	u.run(t, "go", "mod", "vendor")
	u.env = append(u.env, "GOPROXY=off")
	require.Contains(t, u.run(t, "go", "list", "-f", "{{.Dir}}", module+"/pjrtc"), filepath.Join("vendor", module))
	require.Equal(t, "[121 144 169]", u.run(t, "go", "run", ".", "square.mlir"))
}

func TestGoInstall(t *testing.T) {
	u := newUser(t)
	u.env = append(u.env, "GOBIN="+u.dir)
	u.run(t, "go", "install", module+"/tools/pjrt@"+u.commit)
	u.write(t, "square.mlir", `func.func @main() -> tensor<3xi32> {
	  %x = stablehlo.constant dense<[11, 12, 13]> : tensor<3xi32>
	  %r = stablehlo.multiply %x, %x : tensor<3xi32>
	  return %r : tensor<3xi32>
	}`)
	u.env = append(u.env, "PJRT_DEVICE=cpu", "PJRT_CACHE_DIR="+filepath.Join(u.dir, "cache"))
	require.Regexp(t, `121\W+144\W+169`, u.run(t, filepath.Join(u.dir, "pjrt"), "run", "square.mlir"))
}
