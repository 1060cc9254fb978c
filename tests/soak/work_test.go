package soak

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const (
	devices = 4
	side    = 8 // of the square arrays
)

// A job is one kind of work, which checks its results. n differs for each call.
type job struct {
	repeats int // in a round
	run     func(w *workshop, ctx context.Context, n int) error
}

var jobs = map[string]job{
	"transfer":   {10, (*workshop).transfer},
	"compile":    {1, (*workshop).compile},
	"donate":     {20, (*workshop).donate},
	"reshard":    {20, (*workshop).reshard},
	"collective": {20, (*workshop).collective},
	"kernel":     {20, (*workshop).kernel},
	"cancel":     {20, (*workshop).cancel},
	"drop":       {20, (*workshop).drop},
	"client":     {1, (*workshop).openAndClose},
}

// workshop is the long-lived client, and what the jobs share of it.
type workshop struct {
	client        *client.Client
	group         *collectives.Group
	rows, columns *sharding.Sharding
	double        *client.Executable // of an array by rows
	negate        *client.Executable // through a kernel
	serialized    []byte             // of double
	cancelled     atomic.Int64
}

func program(body string) []byte {
	text := "func.func @main(%x: $) -> $ {\n" + body + "\nreturn %y : $\n}"
	return []byte(strings.ReplaceAll(text, "$", fmt.Sprintf("tensor<%dx%[1]dxi32>", side)))
}

func times(factor int) []byte {
	return program(fmt.Sprintf("%%c = stablehlo.constant dense<%d> : $\n%%y = stablehlo.multiply %%x, %%c : $", factor))
}

func open(ctx context.Context) (*client.Client, error) {
	return client.Open(ctx, client.WithPlugin("cpu"), client.WithCPUDevices(devices), client.WithCacheDir(""), client.WithSPMD(false))
}

// negateKernel fails on an array that starts with a negative number.
func negateKernel(call *client.KernelCall) error {
	in, inErr := client.KernelArg[int32](call, 0)
	out, outErr := client.KernelResult[int32](call, 0)
	values, err := in.ToSlice()
	if err := errors.Join(inErr, outErr, err); err != nil {
		return err
	}
	if values[0] < 0 {
		return pjrtc.OutOfRange
	}
	for i := range values {
		values[i] = -values[i]
	}
	return out.Write(values, 0)
}

func newWorkshop(t *testing.T) *workshop {
	c, err := open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	kernel, err := c.RegisterKernel("negate", negateKernel)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, kernel.Close()) })
	w := &workshop{client: c}
	w.group, err = collectives.NewGroup(c.AddressableDevices()...)
	require.NoError(t, err)
	w.rows, err = sharding.New(w.group.Mesh(), sharding.Spec{{"ranks"}, nil})
	require.NoError(t, err)
	w.columns, err = sharding.New(w.group.Mesh(), sharding.Spec{nil, {"ranks"}})
	require.NoError(t, err)
	w.double, err = c.Compile(t.Context(), times(2), client.WithInputShardings(w.rows), client.WithOutputShardings(w.rows), client.WithDonatable(0))
	require.NoError(t, err)
	w.serialized, err = w.double.Serialize()
	require.NoError(t, err)
	w.negate, err = c.Compile(t.Context(), program("%y = stablehlo.custom_call @negate(%x) {api_version = 4 : i32} : ($) -> $"))
	require.NoError(t, err)
	return w
}

// ramp returns scale, 2*scale and so on.
func ramp(n, scale int) []int32 {
	data := make([]int32, n)
	for i := range data {
		data[i] = int32((i + 1) * scale)
	}
	return data
}

func square(scale int) []int32 { return ramp(side*side, scale) }

// readable is a buffer or an array.
type readable interface {
	Bytes(context.Context) ([]byte, error)
	Close() error
}

// check reads and closes a value.
func check(ctx context.Context, v readable, want []int32) error {
	got, err := v.Bytes(ctx)
	if err == nil && !bytes.Equal(got, dtype.AsBytes(want)) {
		err = fmt.Errorf("read bytes %v, want elements %v", got[:min(len(got), 16)], want[:min(len(want), 4)])
	}
	return errors.Join(err, v.Close())
}

func (w *workshop) device(n int) *client.Device { return w.client.AddressableDevices()[n%devices] }

// transfer moves arrays of sizes from 4 bytes to 1 MiB, in each of the ways.
func (w *workshop) transfer(ctx context.Context, n int) error {
	data := ramp(1<<(n%10*2)+n%7, n)
	aligned := client.AlignedSlice[int32](len(data))
	copy(aligned, data)
	x, uploadErr := client.FromSlice(w.device(n), data, len(data))
	alias, aliasErr := client.Alias(w.device(n), aligned, len(data))
	streamed, streamErr := client.FromReader(ctx, w.device(n), x.Shape(), bytes.NewReader(dtype.AsBytes(data)))
	copied, copyErr := x.CopyToDevice(w.device(n + 1))
	view, viewErr := client.ViewOf[int32](ctx, x)
	return errors.Join(uploadErr, aliasErr, streamErr, copyErr, viewErr,
		check(ctx, x, data), check(ctx, alias, data), check(ctx, streamed, data), check(ctx, copied, data), view.Close())
}

// runOnce runs a program of one device on square(scale).
func runOnce(ctx context.Context, exe *client.Executable, scale int, want []int32) error {
	x, err := client.FromSlice(exe.Devices()[0], square(scale), side, side)
	if err != nil {
		return err
	}
	results, err := exe.Execute(ctx, x)
	if err == nil {
		err = check(ctx, results[0], want)
	}
	return errors.Join(err, x.Close())
}

// compile makes a program that was never seen before, and one that the plugin refuses.
func (w *workshop) compile(ctx context.Context, n int) error {
	if _, err := w.client.Compile(ctx, program("%y = stablehlo.add %x : $")); err == nil {
		return errors.New("a wrong program compiled")
	}
	exe, err := w.client.Compile(ctx, times(n+3), client.WithDevice(w.device(n)))
	if err != nil {
		return err
	}
	return errors.Join(runOnce(ctx, exe, 1, square(n+3)), exe.Close())
}

// doubleTenTimes launches a chain of steps without waiting, each donating the last one's result.
func (w *workshop) doubleTenTimes(ctx context.Context, exe *client.Executable, n int) error {
	a, err := client.Distribute(exe.Client(), w.rows, square(n), side, side)
	if err != nil {
		return err
	}
	for range 10 {
		results, err := exe.ExecuteArraysWith(ctx, client.ExecuteOptions{Donate: []int{0}}, a)
		if err != nil {
			return errors.Join(err, a.Close())
		}
		a = results[0]
	}
	return check(ctx, a, square(n<<10))
}

func (w *workshop) donate(ctx context.Context, n int) error {
	return w.doubleTenTimes(ctx, w.double, n)
}

func (w *workshop) reshard(ctx context.Context, n int) error {
	a, err := client.Distribute(w.client, w.rows, square(n), side, side)
	if err != nil {
		return err
	}
	b, err := a.Reshard(ctx, w.columns)
	if err == nil {
		err = check(ctx, b, square(n))
	}
	return errors.Join(err, a.Close())
}

// collective sums over a goroutine for each rank.
func (w *workshop) collective(ctx context.Context, n int) error {
	var ranks sync.WaitGroup
	errs := make([]error, devices)
	for i, rank := range w.group.Ranks() {
		ranks.Go(func() {
			x, uploadErr := client.FromSlice(rank.Device(), square(n+i), side, side)
			sums, err := rank.AllReduce(ctx, collectives.Sum, x)
			if err == nil {
				err = check(ctx, sums[0], square(devices*n+devices*(devices-1)/2))
			}
			errs[i] = errors.Join(uploadErr, err, x.Close())
		})
	}
	ranks.Wait()
	return errors.Join(errs...)
}

func (w *workshop) kernel(ctx context.Context, n int) error {
	if err := runOnce(ctx, w.negate, -1, nil); !errors.Is(err, pjrtc.OutOfRange) {
		return errors.Join(errors.New("the kernel's failure was lost"), err)
	}
	return runOnce(ctx, w.negate, n, square(-n))
}

// cancel runs other work with a deadline that falls before, during or after it.
func (w *workshop) cancel(ctx context.Context, n int) error {
	work := []func(context.Context, int) error{w.donate, w.reshard, w.waitForAbsentRanks}[n%3]
	if n%20 == 0 { // the slow ones
		work = []func(context.Context, int) error{w.compile, w.openAndClose}[n/20%2]
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(n%7*n%11)*100*time.Microsecond)
	defer cancel()
	err := work(ctx, n)
	if errors.Is(err, context.DeadlineExceeded) {
		w.cancelled.Add(1)
		return nil
	}
	return err
}

func (w *workshop) waitForAbsentRanks(ctx context.Context, n int) error {
	if err := w.group.Ranks()[n%devices].WithKey("alone").Barrier(ctx); err != nil {
		return err
	}
	return errors.New("one rank passed a barrier alone")
}

// drop leaves buffers, arrays, views and executables to the garbage collector.
func (w *workshop) drop(ctx context.Context, n int) error {
	exe := w.double
	if n%20 == 0 {
		var err error
		if exe, err = w.client.Load(ctx, w.serialized); err != nil {
			return err
		}
	}
	a, uploadErr := client.Distribute(w.client, w.rows, square(n), side, side)
	results, err := exe.ExecuteArrays(ctx, a)
	if err := errors.Join(uploadErr, err); err != nil {
		return err
	}
	view, err := client.ViewOf[int32](ctx, results[0].Shards()[0])
	if err != nil {
		return err
	}
	got := make([]int32, side)
	if err := view.Read(got, 0); err != nil || slices.Equal(got, ramp(side, 2*n)) {
		return err
	}
	return fmt.Errorf("viewed %v, want %v", got, ramp(side, 2*n))
}

// openAndClose uses a client of its own. One in four is left to the garbage collector.
func (w *workshop) openAndClose(ctx context.Context, n int) error {
	c, err := open(ctx)
	if err != nil {
		return err
	}
	exe, err := c.Load(ctx, w.serialized)
	if err == nil {
		err = w.doubleTenTimes(ctx, exe, n)
	}
	if n%4 == 3 {
		return err
	}
	return errors.Join(err, c.Close())
}
