package faults_test

import (
	"context"
	"errors"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// withoutAutomaticGC leaves only the collections that the binding asks for.
func withoutAutomaticGC(t *testing.T) {
	percent := debug.SetGCPercent(-1)
	t.Cleanup(func() { debug.SetGCPercent(percent) })
}

func TestDroppedBuffersStayBounded(t *testing.T) {
	const bufferBytes, dropped, bound = 16 << 20, 8 << 30, 1 << 30
	withoutAutomaticGC(t)
	p := newPlugin(t)
	device := open(t, p).AddressableDevices()[0]
	// Aliases count in full, yet cost the test no memory.
	data, peak := client.AlignedSlice[uint8](bufferBytes), 0
	for range dropped / bufferBytes {
		ok(client.Alias(device, data, len(data)))(t)
		peak = max(peak, p.Live().Buffers)
	}
	require.Less(t, peak*bufferBytes, bound)
}

func TestOutOfMemoryCollectsAndRetriesOnce(t *testing.T) {
	withoutAutomaticGC(t)
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		c := open(t, p)
		devices, x := c.AddressableDevices(), upload(t, c)
		exe, large := ok(c.Compile(t.Context(), double("4")))(t), ramp(1<<18, 1)
		for _, tt := range []struct {
			f    pjrtc.Func
			want []float32
			call func() (*client.Buffer, error)
		}{
			{pjrtc.FuncClientBufferFromHostBuffer, ramp(4, 1), func() (*client.Buffer, error) { return client.FromSlice(devices[0], ramp(4, 1), 4) }},
			{pjrtc.FuncClientBufferFromHostBuffer, large, func() (*client.Buffer, error) { return client.FromSlice(devices[0], large, len(large)) }},
			{pjrtc.FuncBufferCopyToDevice, ramp(4, 1), func() (*client.Buffer, error) { return x.CopyToDevice(devices[1]) }},
			{pjrtc.FuncLoadedExecutableExecute, ramp(4, 2), func() (*client.Buffer, error) { return only(exe.Execute(t.Context(), x)) }},
		} {
			ok(client.FromSlice(devices[0], large, len(large)))(t) // dropped
			before := p.Calls(tt.f)
			p.Fail(tt.f, 0, 1, pjrtc.ResourceExhausted)
			require.NoError(t, readAndClose(t, tt.want)(tt.call()), tt.f)
			require.Equal(t, before+2, p.Calls(tt.f), tt.f)
			await(t, 1, func() int { return p.Live().Buffers })

			p.Fail(tt.f, 0, 100, pjrtc.ResourceExhausted)
			require.ErrorIs(t, closeResult(tt.call()), pjrtc.ResourceExhausted, tt.f)
			require.Equal(t, before+4, p.Calls(tt.f), tt.f)
			p.Fail(tt.f, 0, 0, pjrtc.ResourceExhausted)
		}
		require.NoError(t, x.Close())
	})
}

func TestStepsHoldHandlesFlat(t *testing.T) {
	steps := 10_000
	if pjrtc.ForcedGC {
		steps = 100
	}
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		c := open(t, p)
		exe := ok(c.Compile(t.Context(), double("4"), client.WithDonatable(0)))(t)
		x := ok(client.FromSlice(c.AddressableDevices()[0], make([]float32, 4), 4))(t)
		for range steps {
			x = ok(exe.ExecuteWith(t.Context(), donateFirst, x))(t)[0]
			live := p.Live()
			require.Equal(t, faults.Handles{Clients: 1, Buffers: 1, Loaded: 1, Executables: 1}, withoutEvents(live))
			require.LessOrEqual(t, live.Events, 32)
		}
		require.NoError(t, errors.Join(readAndClose(t, make([]float32, 4))(x, nil), exe.Close()))
	})
}

func TestAHundredClientsLeaveNothing(t *testing.T) {
	count := func(dir string) int { return len(ok(os.ReadDir(dir))(t)) }
	p := newPlugin(t)
	cycle := func() {
		c := ok(tryOpen(t.Context(), p))(t)
		require.NoError(t, readAndClose(t, ramp(4, 1))(upload(t, c).CopyToDevice(c.AddressableDevices()[1])))
		require.NoError(t, shutdown(c))
		require.Zero(t, p.Live())
	}
	cycle()
	goroutines, threads, files := goleak.IgnoreCurrent(), count("/proc/self/task"), count("/proc/self/fd")
	clients := 100
	if testing.Short() {
		clients = 16
	}
	for range clients {
		cycle()
	}
	goleak.VerifyNone(t, goroutines)
	require.LessOrEqual(t, count("/proc/self/fd"), files)
	// Go keeps the threads that it starts, but a leak would cost one for each client.
	require.Less(t, count("/proc/self/task"), threads+runtime.GOMAXPROCS(0)+clients/2)
}

func TestASourceMayBeOverwrittenAfterUpload(t *testing.T) {
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		c := open(t, p)
		for _, n := range []int{16, 1 << 18} {
			source := client.AlignedSlice[float32](n)
			copy(source, ramp(n, 1))
			b := ok(client.FromSlice(c.AddressableDevices()[0], source, n))(t)
			a := ok(client.Distribute(c, split(t, c, "x"), source, n))(t)
			clear(source)
			require.NoError(t, readAndClose(t, ramp(n, 1))(b, nil))
			require.NoError(t, gatherAndClose(t, ramp(n, 1))(a, nil))
		}
	})
}

// The plugin writes only once it is released, long after the read was cancelled.
func TestADestinationIsNotWrittenAfterItsReadReturns(t *testing.T) {
	for name, read := range map[string]func(context.Context, []float32, family) error{
		"CopyTo":   func(ctx context.Context, dst []float32, f family) error { return client.CopyTo(ctx, dst, f.x) },
		"GatherTo": func(ctx context.Context, dst []float32, f family) error { return client.GatherTo(ctx, dst, f.array) },
		"ToSlice": func(ctx context.Context, _ []float32, f family) error {
			return expect(t, ramp(4, 2))(client.ToSlice[float32](ctx, f.x))
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlugin(t)
			p.Disguise()
			f := newFamily(t, p)
			require.NoError(t, errors.Join(f.x.Await(t.Context()), f.array.Await(t.Context())))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			p.Hold()
			defer p.Release()
			dst, returned := make([]float32, 4), make(chan struct{})
			wait := inBackground(func() error {
				defer close(returned)
				defer copy(dst, ramp(4, -1))
				return read(ctx, dst, f)
			})
			await(t, true, func() bool { return p.Held() > 0 })
			cancel()
			select { // a read may either return now or finish its copy
			case <-returned:
			case <-time.After(50 * time.Millisecond):
			}
			runtime.GC()
			p.Release()
			if err := wait(); err != nil {
				require.ErrorIs(t, err, context.Canceled)
			}
			require.NoError(t, readAndClose(t, ramp(4, 2))(f.x, nil))
			require.NoError(t, shutdown(f.client))
			require.Equal(t, ramp(4, -1), dst)
		})
	}
}
