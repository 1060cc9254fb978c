package hostcallbacks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// The launch ids that testdata/plugin.c acts on.
const (
	inline int32 = iota
	thread
	refuse
	failTransfer
)

const double = `func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.add %x, %x : tensor<f32>
  return %r : tensor<f32>
}`

type (
	sends = map[int64]client.SendFunc
	recvs = map[int64]client.RecvFunc
)

var wrapper string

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
	cpu, err := plugins.Find("cpu")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "hostcallbacks")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	wrapper = filepath.Join(dir, "pjrt_c_api_cpu_plugin.so")
	out, err := exec.Command("gcc", "-shared", "-fPIC", "-pthread", "-I../../third_party/pjrt_c_api",
		fmt.Sprintf("-DREAL_PLUGIN=%q", cpu.Path), "-o", wrapper, "testdata/plugin.c", "-ldl").CombinedOutput()
	if err != nil {
		return fmt.Errorf("gcc: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

func open(t *testing.T) *client.Client {
	c, err := client.Open(t.Context(), client.WithPlugin(wrapper), client.WithCPUDevices(2))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	return c
}

func scalar(t *testing.T, d *client.Device) *client.Buffer {
	x, err := client.FromSlice(d, []float32{21})
	require.NoError(t, err)
	return x
}

func setup(t *testing.T) (*client.Executable, *client.Buffer) {
	c := open(t)
	exe, err := c.Compile(t.Context(), []byte(double))
	require.NoError(t, err)
	return exe, scalar(t, exe.Devices()[0])
}

// execute runs the program to its end, and checks any result.
func execute(t *testing.T, exe *client.Executable, x *client.Buffer, options client.ExecuteOptions) error {
	results, err := exe.ExecuteWith(t.Context(), options, x)
	if err != nil {
		return err
	}
	got, err := client.ToSlice[float32](t.Context(), results[0])
	if err == nil {
		require.Equal(t, []float32{42}, got)
	}
	return err
}

func requireNoLeaks(t *testing.T, exe *client.Executable, x *client.Buffer) {
	var live []byte
	count := func(_ *client.Device, data []byte) error { live = data; return nil }
	require.NoError(t, execute(t, exe, x, client.ExecuteOptions{Send: sends{99: count}}))
	require.Equal(t, make([]byte, 8), live, "chunks and streams not freed")
}

func TestEachDeviceGetsItsOwnValues(t *testing.T) {
	c := open(t)
	mesh, err := c.Mesh(sharding.Axis{Name: "x", Size: 2})
	require.NoError(t, err)
	exe, err := c.Compile(t.Context(), []byte(double), client.WithMesh(mesh))
	require.NoError(t, err)
	devices := exe.Devices()
	names := map[*client.Device]string{devices[0]: "device 0", devices[1]: "device 1"}
	for _, mode := range []int32{inline, thread} {
		var mu sync.Mutex
		got := map[string][]byte{}
		keep := func(channel string) client.SendFunc {
			return func(d *client.Device, data []byte) error {
				mu.Lock()
				defer mu.Unlock()
				got[names[d]+channel] = data
				return nil
			}
		}
		_, err := exe.ExecuteDevices(t.Context(), client.ExecuteOptions{
			LaunchID: mode,
			Recv:     recvs{1: func(d *client.Device, data []byte) error { copy(data, names[d]); return nil }},
			Send:     sends{2: keep("/2"), 3: keep("/3")},
		}, [][]*client.Buffer{{scalar(t, devices[0])}, {scalar(t, devices[1])}})
		require.NoError(t, err)
		first, second := []byte("device 0"), []byte("device 1")
		require.Equal(t, map[string][]byte{"device 0/2": first, "device 0/3": first, "device 1/2": second, "device 1/3": second}, got)
	}
}

func TestFailuresBecomeTheExecutionsError(t *testing.T) {
	exe, x := setup(t)
	mine := errors.New("mine")
	for _, c := range []struct {
		f    func(*client.Device, []byte) error
		is   error
		text string
	}{
		{func(*client.Device, []byte) error { return mine }, mine, "on channel 7: mine"},
		{func(*client.Device, []byte) error { panic("oops") }, pjrtc.Internal, "panic: oops"},
		{func(*client.Device, []byte) error { runtime.Goexit(); return nil }, pjrtc.Internal, "exited"},
		{nil, pjrtc.InvalidArgument, "nil function for channel 7"},
	} {
		for _, mode := range []int32{inline, thread} {
			for _, options := range []client.ExecuteOptions{{LaunchID: mode, Send: sends{7: c.f}}, {LaunchID: mode, Recv: recvs{7: c.f}}} {
				err := execute(t, exe, x, options)
				require.ErrorIs(t, err, c.is)
				require.ErrorContains(t, err, c.text)
			}
		}
	}
	zeros := recvs{1: func(*client.Device, []byte) error { return nil }}
	require.ErrorIs(t, execute(t, exe, x, client.ExecuteOptions{LaunchID: failTransfer, Recv: zeros}), pjrtc.DataLoss)
	require.ErrorIs(t, execute(t, exe, x, client.ExecuteOptions{LaunchID: refuse, Recv: zeros}), pjrtc.Unavailable)
	requireNoLeaks(t, exe, x)
}

func TestCallbacksLiveUntilTheEndAndNoLonger(t *testing.T) {
	exe, x := setup(t)
	gate, state := make(chan struct{}), new([64]byte)
	alive, got := weak.Make(state), make(chan string, 1)
	results, err := exe.ExecuteWith(t.Context(), client.ExecuteOptions{LaunchID: thread, Send: sends{
		1: func(*client.Device, []byte) error { <-gate; return nil },
		2: func(_ *client.Device, data []byte) error { got <- string(append(state[:0], data...)); return nil },
	}}, x)
	require.NoError(t, err)
	runtime.GC()
	ready := results[0].IsReady()
	close(gate)
	require.False(t, ready)
	require.NoError(t, results[0].Await(t.Context()))
	require.Equal(t, "unfilled", <-got)
	require.Eventually(t, func() bool { runtime.GC(); return alive.Value() == nil }, 10*time.Second, time.Millisecond)
	runtime.KeepAlive(results)
}

func TestCancelWhileReceiving(t *testing.T) {
	exe, x := setup(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	gate, got := make(chan struct{}), make(chan string, 1)
	_, err := exe.ExecuteWith(ctx, client.ExecuteOptions{
		LaunchID: thread,
		Recv:     recvs{1: func(_ *client.Device, data []byte) error { cancel(); <-gate; copy(data, "too late"); return nil }},
		Send:     sends{2: func(_ *client.Device, data []byte) error { got <- string(data); return nil }},
	}, x)
	close(gate)
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, "too late", <-got)
}
