package client_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/testplugin"
)

func TestMain(m *testing.M) { testplugin.Main(m) }

// ok returns a function that fails the test if err is set, and otherwise gives v.
func ok[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		require.NoError(t, err)
		return v
	}
}

var open, openCPU = testplugin.Open, testplugin.OpenCPU

// ends returns a client's first and last device, which differ unless an accelerator has only one.
func ends(t testing.TB, options ...client.Option) (first, last *client.Device) {
	devices := open(t, 1, append(options, client.WithCPUDevices(2))...).AddressableDevices()
	return devices[0], devices[len(devices)-1]
}

func compile(t testing.TB, c *client.Client, program string, options ...client.CompileOption) *client.Executable {
	t.Helper()
	return ok(c.Compile(t.Context(), []byte(program), options...))(t)
}

func f32(dims ...int) dtype.Shape { return dtype.Shape{DType: dtype.F32, Dims: dims} }

// over returns a program with each $T replaced by a shape.
func over(program string, shape dtype.Shape) string {
	return strings.ReplaceAll(program, "$T", shape.MLIR())
}

const (
	identity = `func.func @main(%x: $T) -> $T { return %x : $T }`
	add      = `func.func @main(%x: $T, %y: $T) -> $T {
	  %r = stablehlo.add %x, %y : $T
	  return %r : $T
	}`
	// spin adds 1 to x, n times.
	spin = `func.func @main(%x: tensor<f32>, %n: tensor<i64>) -> tensor<f32> {
	  %zero = stablehlo.constant dense<0> : tensor<i64>
	  %r:2 = stablehlo.while(%i = %zero, %v = %x) : tensor<i64>, tensor<f32>
	  cond {
	    %go = stablehlo.compare LT, %i, %n : (tensor<i64>, tensor<i64>) -> tensor<i1>
	    stablehlo.return %go : tensor<i1>
	  } do {
	    %step = stablehlo.constant dense<1> : tensor<i64>
	    %one = stablehlo.constant dense<1.0> : tensor<f32>
	    %j = stablehlo.add %i, %step : tensor<i64>
	    %w = stablehlo.add %v, %one : tensor<f32>
	    stablehlo.return %j, %w : tensor<i64>, tensor<f32>
	  }
	  return %r#1 : tensor<f32>
	}`
)

func ramp(n int) []float32 {
	data := make([]float32, n)
	for i := range data {
		data[i] = float32(i)
	}
	return data
}

func read(t testing.TB, b *client.Buffer) []float32 {
	t.Helper()
	return ok(client.ToSlice[float32](t.Context(), b))(t)
}

// shard returns a sharding from the command line's notation.
func shard(t testing.TB, ids, axes, spec string) *sharding.Sharding {
	t.Helper()
	mesh := ok(sharding.NewMesh(ok(sharding.ParseDeviceIDs(ids))(t), ok(sharding.ParseAxes(axes))(t)...))(t)
	return ok(sharding.New(mesh, ok(sharding.ParseSpec(spec))(t)))(t)
}
