package faults_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// patience bounds waits that end at once unless something is broken.
const patience = 30 * time.Second

var (
	realPath string
	scratch  string // holds the copies of the plugin, which stay loaded
	library  []byte
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) error {
	if err := install.Ensure(context.Background(), "cpu", os.Stderr); err != nil {
		return err
	}
	location, err := plugins.Find("cpu")
	if err != nil {
		return err
	}
	realPath = location.Path
	if scratch, err = os.MkdirTemp("", "faults"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "built.so")
	gcc := exec.Command("gcc", "-shared", "-fPIC", "-pthread", "-Wall", "-I../../third_party/pjrt_c_api", "-o", built, "testdata/plugin.c", "-ldl")
	if output, err := gcc.CombinedOutput(); err != nil {
		return fmt.Errorf("build the fault plugin: %w\n%s", err, output)
	}
	if library, err = os.ReadFile(built); err != nil {
		return err
	}
	m.Run()
	return nil
}

// ok returns a function that fails the test if err is set, and otherwise gives v.
func ok[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		require.NoError(t, err)
		return v
	}
}

// uncheckedPlugin returns a copy of the fault plugin that the binding has not loaded.
func uncheckedPlugin(t testing.TB) *faults.Plugin {
	t.Helper()
	path := filepath.Join(ok(os.MkdirTemp(scratch, ""))(t), "faulty.so")
	require.NoError(t, os.WriteFile(path, library, 0o700))
	return ok(faults.Wrap(path, realPath))(t)
}

// newPlugin is uncheckedPlugin for a test that must break no rule and leave no handle.
func newPlugin(t testing.TB) *faults.Plugin {
	t.Helper()
	p := uncheckedPlugin(t)
	t.Cleanup(func() {
		if assert.Empty(t, p.Violation()) && !t.Failed() {
			awaitLive(t, p, faults.Handles{})
		}
	})
	return p
}

// onBothPlatforms runs a test on the binding's paths for the CPU and for accelerators.
func onBothPlatforms(t *testing.T, test func(*testing.T, *faults.Plugin)) {
	t.Run("cpu", func(t *testing.T) { test(t, newPlugin(t)) })
	t.Run("accelerator", func(t *testing.T) {
		p := newPlugin(t)
		p.Disguise()
		test(t, p)
	})
}

// eventually polls until get gives want, or patience runs out, and returns what it last gave.
func eventually[T comparable](want T, get func() T) T {
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		if got := get(); got == want || time.Since(start) > patience {
			return got
		}
	}
}

func await[T comparable](t testing.TB, want T, get func() T) {
	t.Helper()
	require.Equal(t, want, eventually(want, get))
}

func awaitLive(t testing.TB, p *faults.Plugin, want faults.Handles) {
	t.Helper()
	await(t, want, p.Live)
}

// withoutEvents leaves out events, which a client may keep until its next launch.
func withoutEvents(h faults.Handles) faults.Handles {
	h.Events = 0
	return h
}

func tryOpen(ctx context.Context, p *faults.Plugin, options ...client.Option) (*client.Client, error) {
	return client.Open(ctx, append([]client.Option{
		client.WithPlugin(p.Path), client.WithCPUDevices(2), client.WithCacheDir(""), client.WithSPMD(false),
	}, options...)...)
}

func shutdown(c *client.Client) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return c.Shutdown(ctx)
}

// open returns a client of two devices.
func open(t testing.TB, p *faults.Plugin, options ...client.Option) *client.Client {
	t.Helper()
	c := ok(tryOpen(t.Context(), p, options...))(t)
	t.Cleanup(func() {
		p.Unblock()
		p.Release()
		assert.NoError(t, shutdown(c))
	})
	return c
}

// double is a program that doubles an f32 array with these dimensions, as in "2x2".
func double(dims string) []byte {
	return []byte(strings.ReplaceAll(`func.func @main(%x: $T) -> $T {
	  %r = stablehlo.add %x, %x : $T
	  return %r : $T
	}`, "$T", "tensor<"+dims+"xf32>"))
}

// ramp returns scale, 2*scale and so on.
func ramp(n int, scale float32) []float32 {
	data := make([]float32, n)
	for i := range data {
		data[i] = float32(i+1) * scale
	}
	return data
}

func upload(t testing.TB, c *client.Client) *client.Buffer {
	t.Helper()
	return ok(client.FromSlice(c.AddressableDevices()[0], ramp(4, 1), 4))(t)
}

// split returns a sharding over the axis x of two devices.
func split(t testing.TB, c *client.Client, spec string) *sharding.Sharding {
	t.Helper()
	mesh := ok(c.Mesh(ok(sharding.ParseAxes("x=2"))(t)...))(t)
	return ok(sharding.New(mesh, ok(sharding.ParseSpec(spec))(t)))(t)
}

// expect returns a check that a read either failed or gave want.
func expect(t testing.TB, want []float32) func([]float32, error) error {
	return func(got []float32, err error) error {
		if err == nil && !slices.Equal(want, got) {
			t.Errorf("read %v, want %v", got[:min(len(got), 8)], want[:min(len(want), 8)])
		}
		return err
	}
}

// inBackground starts f, and returns a function that waits for its error.
func inBackground(f func() error) func() error {
	done := make(chan error, 1)
	go func() { done <- f() }()
	return func() error { return <-done }
}
