// Package peer lets GoMLX's own XLA backend be compared with this one.
package peer

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

// The two backends, as GOMLX_BACKEND names them.
const (
	Theirs = "xla:cpu"
	Ours   = "pjrtgo:cpu"
)

// Environment returns the variables under which both backends load the same CPU
// plugin, ours with four devices, and download nothing. It links the plugin into dir.
func Environment(ctx context.Context, dir string) ([]string, error) {
	if err := install.Ensure(ctx, "cpu", os.Stderr); err != nil {
		return nil, err
	}
	plugin, err := plugins.Find("cpu")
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
