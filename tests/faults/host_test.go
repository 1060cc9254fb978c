package faults_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// testdata/launch.inc says how the plugin calls host callbacks.

type (
	sends = map[int64]client.SendFunc
	recvs = map[int64]client.RecvFunc
)

// inBothModes runs a test with callbacks that come within the launch, and after it.
func inBothModes(t *testing.T, test func(*testing.T, *faults.Plugin)) {
	t.Run("inline", func(t *testing.T) { test(t, newPlugin(t)) })
	t.Run("threads", func(t *testing.T) { test(t, threadedPlugin(t)) })
}

func threadedPlugin(t *testing.T) *faults.Plugin {
	p := newPlugin(t)
	p.CallFromThreads()
	return p
}

func doubler(t *testing.T, p *faults.Plugin) (*client.Executable, *client.Buffer) {
	c := open(t, p)
	return ok(c.Compile(t.Context(), double("4")))(t), upload(t, c)
}

// runDoubler runs the program to its end, and checks any result.
func runDoubler(t *testing.T, exe *client.Executable, x *client.Buffer, options client.ExecuteOptions) error {
	return readAndClose(t, ramp(4, 2))(only(exe.ExecuteWith(t.Context(), options, x)))
}

func TestEachDeviceGetsItsOwnHostValues(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *faults.Plugin) {
		c := open(t, p)
		everywhere := split(t, c, "_")
		exe := ok(c.Compile(t.Context(), double("4"), client.WithMesh(everywhere.Mesh())))(t)
		names := map[*client.Device]string{exe.Devices()[0]: "device 0", exe.Devices()[1]: "device 1"}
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
		ok(exe.ExecuteArraysWith(t.Context(), client.ExecuteOptions{
			Recv: recvs{1: func(d *client.Device, data []byte) error { copy(data, names[d]); return nil }},
			Send: sends{2: keep("/2"), 3: keep("/3")},
		}, ok(client.Distribute(c, everywhere, ramp(4, 1), 4))(t)))(t)
		first, second := []byte("device 0"), []byte("device 1")
		require.Equal(t, map[string][]byte{"device 0/2": first, "device 0/3": first, "device 1/2": second, "device 1/3": second}, got)
	})
}

func TestAHostCallbacksFailureIsTheExecutionsError(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *faults.Plugin) {
		exe, x := doubler(t, p)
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
			for _, options := range []client.ExecuteOptions{{Send: sends{7: c.f}}, {Recv: recvs{7: c.f}}} {
				err := runDoubler(t, exe, x, options)
				require.ErrorIs(t, err, c.is)
				require.ErrorContains(t, err, c.text)
			}
		}
		p.Fail(faults.ChunkArrival, 0, 1, pjrtc.DataLoss)
		zeros := recvs{1: func(*client.Device, []byte) error { return nil }}
		require.ErrorIs(t, runDoubler(t, exe, x, client.ExecuteOptions{Recv: zeros}), pjrtc.DataLoss)
	})
}

func TestAHostCallbackMayUseItsClient(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *faults.Plugin) {
		exe, x := doubler(t, p)
		use := func(*client.Device, []byte) error { return useOtherDevice(t, exe.Client()) }
		require.NoError(t, runDoubler(t, exe, x, client.ExecuteOptions{Send: sends{1: use}, Recv: recvs{2: use}}))
	})
}

func TestHostCallbacksLiveUntilTheEndAndNoLonger(t *testing.T) {
	exe, x := doubler(t, threadedPlugin(t))
	gate, state := make(chan struct{}), new([64]byte)
	alive, got := weak.Make(state), make(chan string, 1)
	results := ok(exe.ExecuteWith(t.Context(), client.ExecuteOptions{Send: sends{
		1: func(*client.Device, []byte) error { <-gate; return nil },
		2: func(_ *client.Device, data []byte) error { got <- string(append(state[:0], data...)); return nil },
	}}, x))(t)
	runtime.GC()
	ready := results[0].IsReady()
	close(gate)
	require.False(t, ready)
	require.NoError(t, results[0].Await(t.Context()))
	require.Equal(t, "unfilled", <-got)
	await(t, true, func() bool { runtime.GC(); return alive.Value() == nil })
	runtime.KeepAlive(results)
}

func TestCancelWhileReceiving(t *testing.T) {
	exe, x := doubler(t, threadedPlugin(t))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	gate, got := make(chan struct{}), make(chan string, 1)
	_, err := exe.ExecuteWith(ctx, client.ExecuteOptions{
		Recv: recvs{1: func(_ *client.Device, data []byte) error { cancel(); <-gate; copy(data, "too late"); return nil }},
		Send: sends{2: func(_ *client.Device, data []byte) error { got <- string(data); return nil }},
	}, x)
	close(gate)
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, "too late", <-got)
}
