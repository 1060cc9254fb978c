package faults_test

import (
	"context"
	"errors"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

func cancelled() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// collectUntil collects garbage until the plugin has these handles, events aside.
func collectUntil(t testing.TB, p *faults.Plugin, want faults.Handles) {
	t.Helper()
	await(t, want, func() faults.Handles {
		runtime.GC()
		return withoutEvents(p.Live())
	})
}

// family is one of each thing that a client makes.
type family struct {
	client *client.Client
	exe    *client.Executable
	x      *client.Buffer
	array  *client.Array
}

func newFamily(t *testing.T, p *faults.Plugin) family {
	c := ok(tryOpen(t.Context(), p))(t)
	exe := ok(c.Compile(t.Context(), double("4"), client.WithDonatable(0)))(t)
	x := ok(exe.Execute(t.Context(), upload(t, c)))(t)[0]
	return family{c, exe, x, ok(client.Distribute(c, split(t, c, "x"), ramp(4, 1), 4))(t)}
}

func TestChildrenAreDestroyedBeforeTheirClient(t *testing.T) {
	for name, end := range map[string]func(family) error{
		"client first": func(f family) error {
			return errors.Join(f.client.Close(), f.x.Close(), f.exe.Close(), f.array.Close())
		},
		"client last": func(f family) error {
			return errors.Join(f.x.Close(), f.exe.Close(), f.array.Close(), f.client.Close())
		},
		"children dropped": func(f family) error { return f.client.Close() },
		"all dropped":      func(family) error { return nil },
		"a view dropped": func(f family) error {
			_, err := f.x.View(context.Background())
			return errors.Join(err, f.client.Close())
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
				require.NoError(t, end(newFamily(t, p)))
				collectUntil(t, p, faults.Handles{})
			})
		})
	}
}

func TestAChildKeepsADroppedClientAlive(t *testing.T) {
	p := newPlugin(t)
	x := newFamily(t, p).x
	await(t, 0, func() int {
		runtime.GC()
		return p.Live().Loaded
	})
	require.NoError(t, readAndClose(t, ramp(4, 2))(x, nil))
	collectUntil(t, p, faults.Handles{})
}

// Each call is stopped inside the plugin while all that it uses is closed or collected.
func TestClosingDuringACall(t *testing.T) {
	type call func(*testing.T, family) error
	execute := func(options client.ExecuteOptions) call {
		return func(t *testing.T, f family) error {
			_, err := f.exe.ExecuteWith(t.Context(), options, f.x)
			return err
		}
	}
	for name, tt := range map[string]struct {
		in   pjrtc.Func
		call call
	}{
		"execute": {pjrtc.FuncLoadedExecutableExecute, execute(client.ExecuteOptions{})},
		"donate":  {pjrtc.FuncLoadedExecutableExecute, execute(donateFirst)},
		"read": {pjrtc.FuncBufferToHostBuffer, func(t *testing.T, f family) error {
			return expect(t, ramp(4, 2))(client.ToSlice[float32](t.Context(), f.x))
		}},
		"gather": {pjrtc.FuncBufferToHostBuffer, func(t *testing.T, f family) error {
			if err := expect(t, ramp(4, 1))(client.Gather[float32](t.Context(), f.array)); !errors.Is(err, client.ErrClosed) {
				return err
			}
			return nil // the second shard was closed before its turn
		}},
		"copy": {pjrtc.FuncBufferCopyToDevice, func(_ *testing.T, f family) error {
			_, err := f.x.CopyToDevice(f.client.AddressableDevices()[1])
			return err
		}},
		"upload": {pjrtc.FuncClientBufferFromHostBuffer, func(_ *testing.T, f family) error {
			_, err := client.FromSlice(f.x.Device(), ramp(4, 1), 4)
			return err
		}},
		"compile": {pjrtc.FuncClientCompile, func(t *testing.T, f family) error {
			_, err := f.client.Compile(t.Context(), double("2"))
			return err
		}},
		"serialize": {pjrtc.FuncExecutableSerialize, func(_ *testing.T, f family) error {
			_, err := f.exe.Serialize()
			return err
		}},
	} {
		for _, how := range []string{"closed", "collected"} {
			t.Run(name+"/"+how, func(t *testing.T) {
				p := newPlugin(t)
				p.Disguise()
				f := newFamily(t, p)
				p.Block(tt.in)
				defer p.Unblock()
				handed := make(chan family, 1) // so that only the call refers to it
				handed <- f
				wait := inBackground(func() error { return tt.call(t, <-handed) })
				await(t, true, func() bool { return p.Blocked() > 0 })

				if how == "closed" {
					require.NoError(t, errors.Join(f.x.Close(), f.exe.Close(), f.array.Close()))
					require.ErrorIs(t, f.client.Shutdown(cancelled()), context.Canceled)
					require.ErrorIs(t, f.x.Await(t.Context()), client.ErrClosed)
				}
				for range 3 {
					runtime.GC()
				}
				require.Equal(t, 1, p.Live().Clients)
				p.Unblock()
				require.NoError(t, wait())
				collectUntil(t, p, faults.Handles{})
			})
		}
	}
}

func TestAClientOutlivesItsPendingWork(t *testing.T) {
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		f := newFamily(t, p)
		p.Hold()
		defer p.Release()
		y := ok(f.exe.Execute(t.Context(), f.x))(t)[0]
		require.False(t, y.IsReady())
		require.ErrorIs(t, f.client.Shutdown(cancelled()), context.Canceled)
		runtime.GC()
		require.Equal(t, 1, p.Live().Clients)
		p.Release()
		require.NoError(t, shutdown(f.client))
		require.Zero(t, p.Live())
	})
}

func TestTheResultOfACancelledCallIsDestroyed(t *testing.T) {
	cancelIn := func(t *testing.T, p *faults.Plugin, f pjrtc.Func, call func(context.Context) error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		p.Block(f)
		defer p.Unblock()
		wait := inBackground(func() error { return call(ctx) })
		await(t, 1, p.Blocked)
		cancel()
		require.ErrorIs(t, wait(), context.Canceled)
	}
	t.Run("open", func(t *testing.T) {
		p := newPlugin(t)
		cancelIn(t, p, pjrtc.FuncClientCreate, func(ctx context.Context) error { return closeResult(tryOpen(ctx, p)) })
		await(t, 1, func() int { return p.Calls(pjrtc.FuncClientDestroy) })
	})
	t.Run("compile", func(t *testing.T) {
		p := newPlugin(t)
		c := open(t, p)
		cancelIn(t, p, pjrtc.FuncClientCompile, func(ctx context.Context) error { return closeResult(c.Compile(ctx, double("4"))) })
		await(t, 1, func() int { return p.Calls(pjrtc.FuncLoadedExecutableDestroy) })
		awaitLive(t, p, faults.Handles{Clients: 1})
	})
}
