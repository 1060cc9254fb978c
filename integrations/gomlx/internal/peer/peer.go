// Package peer names one plugin to both GoMLX's own XLA backend and this one, for
// the tests and for the tools that compare the two.
package peer

import (
	"context"
	"flag"
	"os"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

// The two backends, as GOMLX_BACKEND names them.
const (
	Theirs = "xla"
	Ours   = "pjrtgo"
)

// Flag defines -plugin, whose value is for [Find].
func Flag() *string {
	return flag.String("plugin", "", "the plugin's `name or path`; by default PJRT_DEVICE, or that of the hardware")
}

// Plugin is a plugin that is installed.
type Plugin struct{ plugins.Location }

// Find returns the plugin that a client would open. If that is the CPU plugin
// and it is missing, Find installs it.
func Find(ctx context.Context, nameOrPath string) (Plugin, error) {
	if err := install.Ensure(ctx, nameOrPath, os.Stderr); err != nil {
		return Plugin{}, err
	}
	location, err := plugins.Find(nameOrPath)
	return Plugin{location}, err
}

// IsCPU says whether the plugin is the CPU's.
func (p Plugin) IsCPU() bool { return p.Name == plugins.CPU }

// Config returns the value of GOMLX_BACKEND that opens the plugin with a backend.
// A GPU's memory is taken on demand, so that several clients fit in a process.
func (p Plugin) Config(backend string) string {
	config := backend + ":" + p.Path
	if p.Name == plugins.CUDA {
		config += ",preallocate=false"
	}
	return config
}
