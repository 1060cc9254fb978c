package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/peer"
)

// hook is added to each package of tests. GoMLX's test helper calls the plugin
// downloader whatever the environment says, so the hook replaces the downloader.
// It also gives GoMLX's backend four devices, for which that has no setting.
const hook = `package %s

import (
	"github.com/gomlx/compute"
	"github.com/gomlx/go-xla/compute/xla"
	_ "github.com/gomlx/go-xla/compute/xla/autoinstall"
	_ "github.com/pjrtgo/pjrtgo/integrations/gomlx"
)

type offline struct{}

func (offline) AutoInstall() error             { return nil }
func (offline) AutoInstallPlugin(string) error { return nil }

func init() {
	xla.RegisterAutoInstaller(offline{})
	compute.Register("xla", func(config string) (compute.Backend, error) {
		return xla.NewWithOptions(config, map[string]any{"cpu_device_count": int64(4)})
	})
}
`

const compliance = `package compliance

import (
	"testing"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/support/backendtest"
)

func TestFinalize(t *testing.T) { backendtest.TestFinalize(t, compute.New) }
func TestAll(t *testing.T)      { backendtest.RunAll(t, compute.MustNew(), nil) }
`

// prepare copies GoMLX into dir, since the module cache takes no overlay, and
// joins the copy and this module in a workspace.
func prepare(ctx context.Context, dir string, patterns []string) ([]suite, error) {
	listed, err := goCommand(ctx, ".", "list", "-m", "-f", "{{.Dir}}", "github.com/gomlx/gomlx", "github.com/pjrtgo/pjrtgo/integrations/gomlx")
	if err != nil {
		return nil, err
	}
	source, module := listed[0], listed[1]
	root := filepath.Join(dir, filepath.Base(source))
	if _, err := os.Stat(root); err != nil {
		if err := os.CopyFS(root, os.DirFS(source)); err != nil {
			return nil, err
		}
	}
	if err := write(filepath.Join(root, "go.work"), fmt.Sprintf("go 1.27\n\nuse .\nuse %q\n", module)); err != nil {
		return nil, err
	}
	if err := write(filepath.Join(root, "compliance", "compliance_test.go"), compliance); err != nil {
		return nil, err
	}

	const withTests = "{{if or .TestGoFiles .XTestGoFiles}}{{.Name}} {{.Dir}}{{end}}"
	if listed, err = goCommand(ctx, root, append([]string{"list", "-f", withTests}, patterns...)...); err != nil {
		return nil, err
	}
	var suites []suite
	for _, line := range listed {
		pkg, folder, _ := strings.Cut(line, " ")
		if err := write(filepath.Join(folder, "0_offline_test.go"), fmt.Sprintf(hook, pkg)); err != nil {
			return nil, err
		}
		_, name, _ := strings.Cut(folder, filepath.Base(root)+"/")
		suites = append(suites, suite{name, folder, filepath.Join(dir, strings.ReplaceAll(name, "/", "-"))})
	}
	if len(suites) == 0 {
		return nil, fmt.Errorf("GoMLX has no tests in %q", patterns)
	}
	return suites, nil
}

// environment returns the variables under which both backends load the same CPU
// plugin, ours with four devices, and download nothing. It links the plugin into dir.
func environment(ctx context.Context, dir string) ([]string, error) {
	plugin, err := peer.Find(ctx, "cpu")
	if err != nil {
		return nil, err
	}
	link := filepath.Join(dir, "pjrt_c_api_cpu_plugin.so")
	if err := os.Remove(link); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := os.Symlink(plugin.Path, link); err != nil {
		return nil, err
	}
	return append(os.Environ(),
		"PJRT_PLUGIN_LIBRARY_PATH="+dir,
		"PJRT_NAMES_AND_LIBRARY_PATHS=cpu:"+plugin.Path,
		"PJRT_CACHE_DIR=",
		"CPU_NUM_DEVICES=4",
		"GOMLX_NO_AUTO_INSTALL=1",
	), nil
}

func write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// goCommand runs the go command in dir, and returns the lines that it prints.
func goCommand(ctx context.Context, dir string, args ...string) ([]string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), nil
}
