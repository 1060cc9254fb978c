package faults_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// A scenario prepares a step, which can be repeated and closes all that it makes.
type scenario func(*testing.T, *faults.Plugin) (step func() error)

// readAndClose checks the result of a call that makes a buffer.
func readAndClose(t *testing.T, want []float32) func(*client.Buffer, error) error {
	return func(b *client.Buffer, err error) error {
		if err != nil {
			return err
		}
		return errors.Join(expect(t, want)(client.ToSlice[float32](t.Context(), b)), b.Close())
	}
}

func gatherAndClose(t *testing.T, want []float32) func(*client.Array, error) error {
	return func(a *client.Array, err error) error {
		if err != nil {
			return err
		}
		return errors.Join(expect(t, want)(client.Gather[float32](t.Context(), a)), a.Close())
	}
}

func only[T any](results []*T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

func closeResult[T interface{ Close() error }](v T, err error) error {
	if err != nil {
		return err
	}
	return v.Close()
}

var donateFirst = client.ExecuteOptions{Donate: []int{0}}

var scenarios = map[string]scenario{
	"open": func(t *testing.T, p *faults.Plugin) func() error {
		return func() error {
			c, err := tryOpen(t.Context(), p)
			if err != nil {
				return err
			}
			return shutdown(c)
		}
	},
	"transfer": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		devices, x := c.AddressableDevices(), upload(t, c)
		large, aligned := ramp(1<<17, 1), client.AlignedSlice[float32](4)
		copy(aligned, ramp(4, 1))
		return func() error {
			return errors.Join(
				readAndClose(t, ramp(4, 1))(client.FromSlice(devices[0], ramp(4, 1), 4)),
				readAndClose(t, large)(client.FromSlice(devices[0], large, len(large))),
				readAndClose(t, ramp(4, 1))(client.Alias(devices[0], aligned, 4)),
				readAndClose(t, ramp(4, 1))(x.CopyToDevice(devices[1])),
				closeResult(x.View(t.Context())),
			)
		}
	},
	"compile": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		return func() error {
			return closeResult(c.Compile(t.Context(), []byte(`func.func @main(%x: tensor<f32>) -> tensor<f32> { return %x : tensor<f32> }`)))
		}
	},
	"serialize and load": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		exe := ok(c.Compile(t.Context(), double("4"), client.WithDevice(c.AddressableDevices()[1])))(t)
		t.Cleanup(func() { require.NoError(t, exe.Close()) })
		return func() error {
			serialized, err := exe.Serialize()
			if err != nil {
				return err
			}
			return closeResult(c.Load(t.Context(), serialized))
		}
	},
	"topology": func(t *testing.T, p *faults.Plugin) func() error {
		return func() error {
			topology, err := client.OpenTopology(t.Context(), "", client.WithPlugin(p.Path))
			if err != nil {
				return err
			}
			return errors.Join(closeResult(topology.Compile(t.Context(), double("4"))), topology.Close())
		}
	},
	"execute": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		exe, x := ok(c.Compile(t.Context(), double("4"), client.WithDonatable(0)))(t), upload(t, c)
		return func() error {
			y, err := only(exe.Execute(t.Context(), x))
			if err != nil {
				return err
			}
			return errors.Join(readAndClose(t, ramp(4, 4))(only(exe.ExecuteWith(t.Context(), donateFirst, y))), y.Close())
		}
	},
	"sharded": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		rows, columns := split(t, c, "x,_"), split(t, c, "_,x")
		exe := ok(c.Compile(t.Context(), double("2x2"), client.WithInputShardings(rows), client.WithDonatable(0)))(t)
		fill := func(sharding.Tile, []byte) error { return nil }
		return func() error {
			a, err := client.Distribute(c, rows, ramp(4, 1), 2, 2)
			if err != nil {
				return err
			}
			return errors.Join(
				gatherAndClose(t, ramp(4, 1))(a.Reshard(t.Context(), columns)),
				readAndClose(t, ramp(4, 1))(a.Buffer(t.Context(), c.AddressableDevices()[1])),
				gatherAndClose(t, ramp(4, 2))(only(exe.ExecuteArraysWith(t.Context(), donateFirst, a))),
				gatherAndClose(t, make([]float32, 4))(client.DistributeFunc(c, rows, dtype.Shape{DType: dtype.F32, Dims: []int{2, 2}}, fill)),
				a.Close(),
			)
		}
	},
	"chunks and memories": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		x, memory := upload(t, c), ok(c.AddressableDevices()[1].DefaultMemory())(t)
		data := ramp(1<<20+1, 1) // two chunks
		shape := dtype.Shape{DType: dtype.F32, Dims: []int{len(data)}}
		return func() error {
			return errors.Join(
				readAndClose(t, data)(client.FromReader(t.Context(), x.Device(), shape, bytes.NewReader(dtype.AsBytes(data)))),
				readAndClose(t, ramp(4, 1))(x.CopyToMemory(memory)),
			)
		}
	},
	"collective": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		rows := split(t, c, "x,_")
		group, a := ok(collectives.AlongAxes(c, rows.Mesh(), "x"))(t), ok(client.Distribute(c, rows, ramp(4, 1), 2, 2))(t)
		return func() error {
			return gatherAndClose(t, []float32{4, 6})(only(group.AllReduce(t.Context(), collectives.Sum, a)))
		}
	},
	"host callbacks":              hostScenario,
	"host callbacks from threads": func(t *testing.T, p *faults.Plugin) func() error { p.CallFromThreads(); return hostScenario(t, p) },
	"profiler": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		return func() error {
			profiler, err := c.StartProfiler()
			if err != nil {
				return err
			}
			profile, err := profiler.Stop()
			if err == nil {
				require.NotEmpty(t, profile.XSpace)
			}
			return err
		}
	},
}

func hostScenario(t *testing.T, p *faults.Plugin) func() error {
	exe, x := doubler(t, p)
	return func() error {
		var sent atomic.Value
		err := runDoubler(t, exe, x, client.ExecuteOptions{
			Recv: recvs{1: func(_ *client.Device, data []byte) error { copy(data, "received"); return nil }},
			Send: sends{2: func(_ *client.Device, data []byte) error { sent.Store(string(data)); return nil }},
		})
		if err == nil {
			require.Equal(t, "received", sent.Load())
		}
		return err
	}
}

// kernelScenarios are for the CPU alone.
var kernelScenarios = map[string]scenario{
	"register a kernel": func(t *testing.T, p *faults.Plugin) func() error {
		c, name := open(t, p), newKernelName()
		return func() error {
			err := closeResult(c.RegisterKernel(name, copyKernel))
			if err == nil { // after a failure the same name must work
				name = newKernelName()
			}
			return err
		}
	},
	"kernel": func(t *testing.T, p *faults.Plugin) func() error {
		c := open(t, p)
		copies, fails := compileKernel(t, c, copyKernel), compileKernel(t, c, func(*client.KernelCall) error { return errors.New("its own error") })
		x := upload(t, c)
		return func() error {
			err := readAndClose(t, nil)(only(fails.Execute(t.Context(), x)))
			if require.Error(t, err); strings.Contains(err.Error(), "its own error") {
				err = nil
			}
			return errors.Join(err, readAndClose(t, ramp(4, 1))(only(copies.Execute(t.Context(), x))))
		}
	},
}

// callCounts counts the calls of each function that has been called.
func callCounts(p *faults.Plugin) map[pjrtc.Func]int {
	counts := map[pjrtc.Func]int{}
	for f := range faults.Funcs() {
		if n := p.Calls(f); n > 0 {
			counts[f] = n
		}
	}
	return counts
}

// failEachCall fails every call that a step makes, in turn. The step must report that
// failure or give the right values, leave no handle, and work again afterwards.
func (prepare scenario) failEachCall(t *testing.T, p *faults.Plugin) {
	step, names := prepare(t, p), faults.Funcs()
	require.NoError(t, step()) // fills the client's caches
	before := callCounts(p)
	require.NoError(t, step())
	after, baseline, reported := callCounts(p), withoutEvents(p.Live()), 0

	for _, f := range slices.Sorted(maps.Keys(after)) {
		calls := after[f] - before[f]
		if testing.Short() {
			calls = min(calls, 1)
		}
		for n := range calls {
			which := fmt.Sprintf("call %d of %s", n+1, names[f])
			p.Fail(f, n, 1, pjrtc.DataLoss)
			err := step()
			p.Fail(f, 0, 0, pjrtc.DataLoss)
			if err != nil {
				reported++
				require.ErrorIs(t, err, pjrtc.DataLoss, which)
				require.ErrorContains(t, err, "injected fault", which)
			}
			require.Empty(t, p.Violation(), which)
			live := eventually(baseline, func() faults.Handles { return withoutEvents(p.Live()) })
			require.Equal(t, baseline, live, which)
		}
	}
	require.Positive(t, reported)
	require.NoError(t, step())
	t.Logf("%d failures injected, %d reported", p.Injected(), reported)
}

func TestFailingEachCallLeaksNothing(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) { onBothPlatforms(t, s.failEachCall) })
	}
	for name, s := range kernelScenarios {
		t.Run(name, func(t *testing.T) { s.failEachCall(t, newPlugin(t)) })
	}
}

func TestAFailedInitializationCanBeRetried(t *testing.T) {
	p := newPlugin(t)
	p.Fail(pjrtc.FuncPluginInitialize, 0, 1, pjrtc.Unavailable)
	_, err := tryOpen(t.Context(), p)
	require.ErrorIs(t, err, pjrtc.Unavailable)
	require.NoError(t, readAndClose(t, ramp(4, 1))(upload(t, open(t, p)), nil))
}

func TestAnErrorWhoseCodeCannotBeReadKeepsItsMessage(t *testing.T) {
	p := newPlugin(t)
	c := open(t, p)
	p.RejectSize(pjrtc.FuncClientCompile)
	p.Fail(pjrtc.FuncErrorGetCode, 0, 1000, pjrtc.Internal)
	_, err := c.Compile(t.Context(), double("4"))
	require.ErrorContains(t, err, "Unexpected PJRT_")
	require.Equal(t, 1, p.Injected())
}

func TestAFailedLaunchLeavesADonatedBufferUsable(t *testing.T) {
	p := newPlugin(t)
	c := open(t, p)
	exe, x := ok(c.Compile(t.Context(), double("4"), client.WithDonatable(0)))(t), upload(t, c)
	p.Fail(pjrtc.FuncLoadedExecutableExecute, 0, 1, pjrtc.Aborted)
	_, err := exe.ExecuteWith(t.Context(), donateFirst, x)
	require.ErrorIs(t, err, pjrtc.Aborted)
	require.NoError(t, readAndClose(t, ramp(4, 2))(only(exe.ExecuteWith(t.Context(), donateFirst, x))))
	require.ErrorIs(t, x.Await(context.Background()), client.ErrDonated)
}
