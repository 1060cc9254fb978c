package faults_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
)

var kernels atomic.Int32

// newKernelName is needed because all copies of the fault plugin share the real one's table of kernels.
func newKernelName() string { return fmt.Sprint("kernel", kernels.Add(1)) }

func copyKernel(call *client.KernelCall) error {
	in, inErr := client.KernelArg[float32](call, 0)
	out, outErr := client.KernelResult[float32](call, 0)
	values, err := in.ToSlice()
	return errors.Join(inErr, outErr, err, out.Write(values, 0))
}

// compileKernel returns a program that passes an f32[4] through f.
func compileKernel(t *testing.T, c *client.Client, f client.KernelFunc) *client.Executable {
	name := newKernelName()
	kernel := ok(c.RegisterKernel(name, f))(t)
	t.Cleanup(func() { require.NoError(t, kernel.Close()) })
	call := fmt.Appendf(nil, "custom_call @%s(%%x) {api_version = 4 : i32} : (tensor<4xf32>) ->", name)
	return ok(c.Compile(t.Context(), bytes.Replace(double("4"), []byte("add %x, %x :"), call, 1)))(t)
}

// useOtherDevice compiles, uploads, executes and reads on the second device. A callback can call it.
func useOtherDevice(t *testing.T, c *client.Client) error {
	device := c.AddressableDevices()[1]
	exe, compileErr := c.Compile(t.Context(), double("4"), client.WithDevice(device))
	x, err := client.FromSlice(device, ramp(4, 1), 4)
	return errors.Join(compileErr, err, runDoubler(t, exe, x, client.ExecuteOptions{}), x.Close(), exe.Close())
}

func TestAKernelMayUseItsClient(t *testing.T) {
	c := open(t, newPlugin(t))
	exe := compileKernel(t, c, func(call *client.KernelCall) error { return errors.Join(useOtherDevice(t, c), copyKernel(call)) })
	require.NoError(t, readAndClose(t, ramp(4, 1))(only(exe.Execute(t.Context(), upload(t, c)))))
}

func TestAKernelThatBlocksStopsNothingElseAndKeepsItsClient(t *testing.T) {
	p, entered, gate := newPlugin(t), make(chan struct{}), make(chan struct{})
	c, copied := open(t, p), make(chan error, 1)
	exe, x := compileKernel(t, c, func(call *client.KernelCall) error {
		close(entered)
		<-gate
		copied <- copyKernel(call)
		return nil
	}), upload(t, c)
	wait := inBackground(func() error { return closeResult(only(exe.Execute(t.Context(), x))) })
	<-entered
	used, shut, clients := useOtherDevice(t, c), c.Shutdown(cancelled()), p.Live().Clients
	close(gate)
	require.NoError(t, errors.Join(used, wait(), <-copied))
	require.ErrorIs(t, shut, context.Canceled)
	require.Equal(t, 1, clients)
}
