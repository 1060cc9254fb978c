// Package testplugin opens the plugin that tests run on: the one that PJRT_DEVICE
// names, or else the CPU's. No test is skipped on the CPU plugin.
package testplugin

import (
	"cmp"
	"context"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

var named = cmp.Or(strings.TrimSpace(os.Getenv("PJRT_DEVICE")), plugins.CPU)

// Main is a TestMain that first installs the CPU plugin, if the tests need it.
func Main(m *testing.M) {
	if err := install.Ensure(context.Background(), named, os.Stderr); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// Open returns a client that is closed with the test. The CPU plugin gets that many
// devices. On an accelerator that has fewer, the test is skipped.
func Open(t testing.TB, devices int, options ...client.Option) *client.Client {
	t.Helper()
	plugin, err := plugins.Load(named)
	require.NoError(t, err)
	defaults := []client.Option{client.WithPlugin(named), client.WithCPUDevices(devices)}
	if plugin.Name == plugins.CUDA { // tests hold several clients at once
		defaults = append(defaults, client.WithPluginOptions(cuda.Options{OnDemand: true}.Values()...))
	}
	c, err := client.Open(t.Context(), append(defaults, options...)...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	if n := len(c.AddressableDevices()); n < devices && plugin.Name != plugins.CPU {
		t.Skipf("needs %d devices, and the %s plugin has %d", devices, c.Platform(), n)
	}
	return c
}

// OpenCPU is [Open] for a test of what only the CPU plugin does.
func OpenCPU(t testing.TB, devices int, options ...client.Option) *client.Client {
	t.Helper()
	c := Open(t, devices, options...)
	if c.Plugin().Name != plugins.CPU {
		t.Skipf("is about the CPU plugin, and PJRT_DEVICE is %s", named)
	}
	return c
}
