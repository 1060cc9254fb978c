package client_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// callKernel passes x through the kernel "test", with the attributes at $A.
const callKernel = `func.func @main(%x: $T) -> $T {
  %r = stablehlo.custom_call @test(%x) {api_version = 4 : i32, backend_config = {$A}} : ($T) -> $T
  return %r : $T
}`

func kernelProgram(shape dtype.Shape, attributes string) string {
	return strings.Replace(over(callKernel, shape), "$A", attributes, 1)
}

func registerKernel(t testing.TB, c *client.Client, name string, f client.KernelFunc) *client.Kernel {
	t.Helper()
	k := ok(c.RegisterKernel(name, f))(t)
	t.Cleanup(func() { require.NoError(t, k.Close()) })
	return k
}

// runKernel runs a program on one vector.
func runKernel(t *testing.T, exe *client.Executable, data ...float32) ([]float32, error) {
	t.Helper()
	outs, err := exe.Execute(t.Context(), ok(client.FromSlice(exe.Devices()[0], data, len(data)))(t))
	if err != nil {
		return nil, err
	}
	return client.ToSlice[float32](t.Context(), outs[0])
}

// mapKernel applies f to each element.
func mapKernel(f func(float32) float32) client.KernelFunc {
	return func(call *client.KernelCall) error {
		in, err := client.KernelArg[float32](call, 0)
		if err != nil {
			return err
		}
		out, err := client.KernelResult[float32](call, 0)
		if err != nil {
			return err
		}
		for i := range in.Len() {
			v, err := in.At(i)
			if err := errors.Join(err, out.Set(i, f(v))); err != nil {
				return err
			}
		}
		return nil
	}
}

func twice(v float32) float32 { return 2 * v }

func TestKernelSeesRowMajorArgumentsAndWritesResults(t *testing.T) {
	c := openCPU(t, 1)
	var shapes []string
	registerKernel(t, c, "test", func(call *client.KernelCall) error {
		for i := range call.NumArgs() {
			shape, _ := call.ArgShape(i)
			shapes = append(shapes, shape.String())
		}
		for i := range call.NumResults() {
			shape, _ := call.ResultShape(i)
			shapes = append(shapes, shape.String())
		}
		in, err1 := client.KernelArg[float32](call, 0)
		empty, err2 := client.KernelArg[bool](call, 1)
		flat, err3 := client.KernelResult[float32](call, 0)
		count, err4 := client.KernelResult[int64](call, 1)
		data, err5 := in.ToSlice()
		none, err6 := empty.ToSlice()
		if err := errors.Join(err1, err2, err3, err4, err5, err6); err != nil {
			return err
		}
		*(*int64)(count.UnsafePointer()) = int64(len(data) + len(none))
		return errors.Join(flat.Write(data[:2], 0), flat.Write(unsafe.Slice((*float32)(in.UnsafePointer()), in.Len())[2:], 2))
	})
	exe := compile(t, c, `func.func @main(%x: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<i64>) {
	  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
	  %e = stablehlo.constant dense<> : tensor<0xi1>
	  %r:2 = stablehlo.custom_call @test(%t, %e) {api_version = 4 : i32} : (tensor<3x2xf32>, tensor<0xi1>) -> (tensor<6xf32>, tensor<i64>)
	  return %r#0, %r#1 : tensor<6xf32>, tensor<i64>
	}`)
	outs := ok(exe.Execute(t.Context(), ok(client.FromSlice(c.AddressableDevices()[0], ramp(6), 2, 3))(t)))(t)
	require.Equal(t, []float32{0, 3, 1, 4, 2, 5}, read(t, outs[0]))
	require.Equal(t, []int64{6}, ok(client.ToSlice[int64](t.Context(), outs[1]))(t))
	require.Equal(t, []string{"f32[3,2]", "pred[0]", "f32[6]", "s64[]"}, shapes)
}

func TestKernelReadsAttributes(t *testing.T) {
	c := openCPU(t, 1)
	var got string
	var missing, mistyped, notDictionary error
	registerKernel(t, c, "test", func(call *client.KernelCall) error {
		scale, err1 := client.KernelAttr[float32](call, "scale")
		on, err2 := client.KernelAttr[bool](call, "on")
		depth, err3 := client.KernelAttr[int32](call, "inner", "depth")
		axes, err4 := client.KernelAttrSlice[int64](call, "axes")
		label, err5 := client.KernelAttrString(call, "label")
		got = fmt.Sprintln(scale, on, depth, axes, label)
		_, missing = client.KernelAttr[int32](call, "inner", "width")
		_, mistyped = client.KernelAttr[int64](call, "axes")
		_, notDictionary = client.KernelAttrString(call, "label", "x")
		return errors.Join(err1, err2, err3, err4, err5, mapKernel(func(v float32) float32 { return v * scale })(call))
	})
	exe := compile(t, c, kernelProgram(f32(2), `scale = 1.5 : f32, on = true, inner = {depth = 7 : i32}, axes = array<i64: 3, 1>, label = "loss"`))
	require.Equal(t, []float32{3, 6}, ok(runKernel(t, exe, 2, 4))(t))
	require.Equal(t, "1.5 true 7 [3 1] loss\n", got)
	require.ErrorIs(t, missing, pjrtc.NotFound)
	require.ErrorContains(t, missing, `"inner.width"`)
	require.ErrorContains(t, mistyped, `"axes" is an array of s64, not a scalar of s64`)
	require.ErrorIs(t, notDictionary, pjrtc.NotFound)
}

func TestKernelFailureIsTheExecutionsError(t *testing.T) {
	c := openCPU(t, 1)
	var body client.KernelFunc
	registerKernel(t, c, "test", func(call *client.KernelCall) error { return body(call) })
	exe := compile(t, c, kernelProgram(f32(2), ""))
	for _, test := range []struct {
		code pjrtc.Code
		text string
		body client.KernelFunc
	}{
		{pjrtc.Unknown, "kernel test: no luck", func(*client.KernelCall) error { return errors.New("no luck") }},
		{pjrtc.DataLoss, "kernel test: torn", func(*client.KernelCall) error { return fmt.Errorf("torn: %w", pjrtc.DataLoss) }},
		{pjrtc.Unknown, "code 0", func(*client.KernelCall) error { return pjrtc.Code(0) }},
		{pjrtc.Internal, "kernel test: panic: boom", func(*client.KernelCall) error { panic("boom") }},
		{pjrtc.Internal, "nil pointer", mapKernel(nil)},
		{pjrtc.InvalidArgument, "argument 0 holds f32, not s32", func(call *client.KernelCall) error {
			_, err := client.KernelArg[int32](call, 0)
			return err
		}},
		{pjrtc.InvalidArgument, "there is no result 1", func(call *client.KernelCall) error {
			_, err := client.KernelResult[float32](call, 1)
			return err
		}},
		{pjrtc.InvalidArgument, "out of range", func(call *client.KernelCall) error {
			out, _ := client.KernelResult[float32](call, 0)
			return out.Write([]float32{1, 2}, 1)
		}},
	} {
		body = test.body
		_, err := runKernel(t, exe, 1, 2)
		require.ErrorIs(t, err, test.code, test.text)
		require.ErrorContains(t, err, test.text)
		body = mapKernel(twice)
		require.Equal(t, []float32{2, 4}, ok(runKernel(t, exe, 1, 2))(t))
	}
}

func TestKernelCannotViewPackedTypes(t *testing.T) {
	c := openCPU(t, 1)
	registerKernel(t, c, "test", func(call *client.KernelCall) error {
		_, err := client.KernelArg[dtype.Int4](call, 0)
		return err
	})
	exe := compile(t, c, kernelProgram(dtype.Shape{DType: dtype.S4, Dims: []int{4}}, ""))
	outs, err := exe.Execute(t.Context(), ok(client.FromSlice(c.AddressableDevices()[0], make([]dtype.Int4, 4), 4))(t))
	if err == nil {
		err = outs[0].Await(t.Context())
	}
	require.ErrorIs(t, err, client.ErrUnsupported)
	require.ErrorContains(t, err, "may pack")
}

func TestKernelViewsEndWithTheCall(t *testing.T) {
	c := openCPU(t, 1)
	var kept *client.KernelCall
	var in client.ArgView[float32]
	late := make(chan error)
	registerKernel(t, c, "test", func(call *client.KernelCall) error {
		kept = call
		in, _ = client.KernelArg[float32](call, 0)
		out, err := client.KernelResult[float32](call, 0)
		go func() {
			var err error
			for err == nil {
				err = out.Set(0, 1)
			}
			late <- err
		}()
		return err
	})
	ok(runKernel(t, compile(t, c, kernelProgram(f32(1), `n = 1 : i64`)), 1))(t)
	require.ErrorIs(t, <-late, client.ErrClosed)
	_, err := in.At(0)
	require.ErrorIs(t, err, client.ErrClosed)
	require.Zero(t, uintptr(in.UnsafePointer()))
	_, err = kept.ArgShape(0)
	require.ErrorIs(t, err, client.ErrClosed)
	_, err = client.KernelAttr[int64](kept, "n")
	require.ErrorIs(t, err, client.ErrClosed)
}

func TestKernelKeepsDenormals(t *testing.T) {
	c := openCPU(t, 1)
	registerKernel(t, c, "test", mapKernel(twice))
	got := ok(runKernel(t, compile(t, c, kernelProgram(f32(1), "")), math.Float32frombits(1)))(t)
	require.Equal(t, uint32(2), math.Float32bits(got[0]))
}

func TestKernelRunsOnSeveralDevicesAtOnce(t *testing.T) {
	const devices = 4
	c := openCPU(t, devices)
	// No call returns until all have begun.
	var arrived atomic.Int32
	all := make(chan struct{})
	registerKernel(t, c, "test", func(call *client.KernelCall) error {
		if arrived.Add(1) == devices {
			close(all)
		}
		select {
		case <-all:
			return mapKernel(twice)(call)
		case <-time.After(time.Minute):
			return errors.New("the devices take turns")
		}
	})
	replicas := ok(sharding.NewAssignment(devices, 1, []sharding.DeviceID{0, 1, 2, 3}))(t)
	exe := compile(t, c, kernelProgram(f32(1), ""), client.WithAssignment(replicas))
	var args [][]*client.Buffer
	for i, d := range exe.Devices() {
		args = append(args, []*client.Buffer{ok(client.FromSlice(d, []float32{float32(i)}, 1))(t)})
	}
	for range 100 {
		for i, outs := range ok(exe.ExecuteDevices(t.Context(), client.ExecuteOptions{}, args))(t) {
			require.Equal(t, []float32{float32(2 * i)}, read(t, outs[0]))
		}
	}
	require.EqualValues(t, 100*devices, arrived.Load())
}

func TestKernelNamesReachTheirOwnFunctions(t *testing.T) {
	c := openCPU(t, 1)
	errs := make([]error, 20)
	var registering sync.WaitGroup
	for i := range errs {
		registering.Go(func() {
			var k *client.Kernel
			k, errs[i] = c.RegisterKernel(fmt.Sprint("add", i), mapKernel(func(v float32) float32 { return v + float32(i) }))
			t.Cleanup(func() { _ = k.Close() })
		})
	}
	registering.Wait()
	for i, err := range errs {
		require.NoError(t, err)
		exe := compile(t, c, strings.Replace(kernelProgram(f32(1), ""), "@test", fmt.Sprint("@add", i), 1))
		require.Equal(t, []float32{float32(i)}, ok(runKernel(t, exe, 0))(t))
	}
}

func TestKernelRegistration(t *testing.T) {
	c := openCPU(t, 1)
	_, err := c.RegisterKernel("", mapKernel(twice))
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
	_, err = c.RegisterKernel("test", nil)
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
	_, err = c.Compile(t.Context(), []byte(strings.Replace(kernelProgram(f32(1), ""), "@test", "@absent", 1)))
	require.ErrorContains(t, err, "absent")

	first := registerKernel(t, c, "test", mapKernel(twice))
	_, err = open(t, 1).RegisterKernel("test", mapKernel(twice))
	require.ErrorIs(t, err, pjrtc.AlreadyExists)
	exe := compile(t, c, kernelProgram(f32(1), ""))
	require.NoError(t, first.Close())
	_, err = runKernel(t, exe, 1)
	require.ErrorIs(t, err, pjrtc.NotFound)

	registerKernel(t, c, "test", mapKernel(func(v float32) float32 { return -v }))
	require.NoError(t, first.Close())
	require.Equal(t, []float32{-1}, ok(runKernel(t, exe, 1))(t))
}

// BenchmarkKernel times a step of a loop that adds 1 to a scalar, in XLA's code
// and in a kernel. The difference is what a kernel adds to a call.
func BenchmarkKernel(b *testing.B) {
	c := openCPU(b, 1)
	registerKernel(b, c, "increment", mapKernel(func(v float32) float32 { return v + 1 }))
	inGo := strings.Replace(spin, "stablehlo.add %v, %one : tensor<f32>",
		"stablehlo.custom_call @increment(%v) {api_version = 4 : i32} : (tensor<f32>) -> tensor<f32>", 1)
	for _, variant := range [][2]string{{"XLA", spin}, {"Go", inGo}} {
		b.Run(variant[0], func(b *testing.B) {
			const steps = 10000
			exe, d := compile(b, c, variant[1]), c.AddressableDevices()[0]
			x, n := ok(client.FromSlice(d, []float32{0}))(b), ok(client.FromSlice(d, []int64{steps}))(b)
			before := kernelCPUTime(b)
			for b.Loop() {
				outs := ok(exe.Execute(b.Context(), x, n))(b)
				require.Equal(b, []float32{steps}, read(b, outs[0]))
				require.NoError(b, client.CloseAll(outs...))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*steps), "ns/step")
			b.ReportMetric(float64(kernelCPUTime(b)-before)/float64(b.N*steps), "cpu-ns/step")
		})
	}
}

// kernelCPUTime returns the nanoseconds that all threads have run, which other load changes little.
func kernelCPUTime(b *testing.B) int64 {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}
