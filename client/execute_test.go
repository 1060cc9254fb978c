package client_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

func TestJAXPrograms(t *testing.T) {
	c := open(t, 1)
	for _, name := range []string{"mlp", "mlp_bytecode", "mlp_hlo", "scan", "mixed", "decode", "transformer_donate"} {
		t.Run(name, func(t *testing.T) {
			m := models.Get(name)
			exe := compile(t, c, string(m.Program))
			var args []*client.Buffer
			for i, data := range m.Inputs() {
				require.Equal(t, m.Parameters[i].Shape.String(), exe.Parameters()[i].Shape.String())
				args = append(args, ok(client.FromBytes(c.AddressableDevices()[0], m.Parameters[i].Shape, data))(t))
			}
			// The first run must leave its arguments alone, whatever the program allows.
			for _, donate := range [][]int{nil, m.Donate} {
				var results [][]byte
				for _, b := range ok(exe.ExecuteWith(t.Context(), client.ExecuteOptions{Donate: donate}, args...))(t) {
					results = append(results, ok(b.Bytes(t.Context()))(t))
				}
				require.NoError(t, m.Check(results))
			}
		})
	}
}

func TestArgumentsAreChecked(t *testing.T) {
	c := open(t, 2)
	devices := c.AddressableDevices()
	exe := compile(t, c, "module @sum {"+over(add, f32(4))+"}")
	x := ok(client.FromSlice(devices[0], ramp(4), 4))(t)
	for message, args := range map[string][]*client.Buffer{
		"sum takes 2 arguments, but got 1":                          {x},
		"argument 1 of sum must be f32[4], but is s32[4]":           {x, ok(client.FromSlice(devices[0], make([]int32, 4), 4))(t)},
		"argument 0 of sum must be f32[4], but is f32[2,2]":         {ok(client.FromSlice(devices[0], ramp(4), 2, 2))(t), x},
		"argument 1 of sum must be on device 0, but is on device 1": {x, ok(x.CopyToDevice(devices[1]))(t)},
		"argument 1 of sum belongs to another client":               {x, ok(client.FromSlice(open(t, 1).AddressableDevices()[0], ramp(4), 4))(t)},
		"argument 0 of sum is nil":                                  {nil, x},
		"argument 1 of sum is nil":                                  {x, {}},
	} {
		_, err := exe.Execute(t.Context(), args...)
		require.ErrorIs(t, err, pjrtc.InvalidArgument)
		require.ErrorContains(t, err, message)
	}
}

func TestProgramsRunWhereTheirArgumentsAre(t *testing.T) {
	c := open(t, 3)
	devices := c.AddressableDevices()
	anywhere, pinned := compile(t, c, over(add, f32(2))), compile(t, c, over(add, f32(2)), client.WithDevice(devices[2]))
	for _, d := range devices {
		x := ok(client.FromSlice(d, ramp(2), 2))(t)
		out := ok(anywhere.Execute(t.Context(), x, x))(t)[0]
		require.Same(t, d, out.Device())
		require.Equal(t, []float32{0, 2}, read(t, out))
		_, err := pinned.Execute(t.Context(), x, x)
		require.Equal(t, d == devices[2], err == nil, err)

		single := sharding.SingleDevice(d.ID())
		a := ok(client.Distribute(c, single, ramp(2), 2))(t)
		sum := ok(anywhere.ExecuteArrays(t.Context(), a, a))(t)[0]
		require.True(t, sum.Sharding().Equivalent(single))
		require.Equal(t, []float32{0, 2}, ok(client.Gather[float32](t.Context(), sum))(t))
	}
}

func TestNoArgumentsNoResultsAndTokens(t *testing.T) {
	c := open(t, 1)
	require.Empty(t, ok(compile(t, c, `func.func @main() { return }`).Execute(t.Context()))(t))

	exe := compile(t, c, `func.func @main(%t: !stablehlo.token) -> (!stablehlo.token, tensor<f32>) {
	  %c = stablehlo.constant dense<7.0> : tensor<f32>
	  return %t, %c : !stablehlo.token, tensor<f32>
	}`)
	token := ok(client.NewToken(c.AddressableDevices()[0]))(t)
	for range 2 {
		outs := ok(exe.Execute(t.Context(), token))(t)
		require.Equal(t, []float32{7}, read(t, outs[1]))
		token = outs[0]
		require.Empty(t, ok(token.Bytes(t.Context()))(t))
	}
}

func TestDonation(t *testing.T) {
	c := open(t, 1)
	dev, ctx := c.AddressableDevices()[0], t.Context()
	exe := compile(t, c, over(add, f32(64)), client.WithDonatable(0))
	require.Equal(t, []int{0}, exe.Donatable())
	first := client.ExecuteOptions{Donate: []int{0}}
	x, y := ok(client.FromSlice(dev, ramp(64), 64))(t), ok(client.FromSlice(dev, ramp(64), 64))(t)

	_, err := exe.ExecuteWith(ctx, first, x, x)
	require.ErrorContains(t, err, "a donated buffer may appear only once")
	_, err = exe.ExecuteWith(ctx, client.ExecuteOptions{Donate: []int{0, 2}}, x, y)
	require.ErrorContains(t, err, "cannot donate argument 2")
	require.Equal(t, float32(126), read(t, ok(exe.Execute(ctx, x, x))(t)[0])[63])
	require.Equal(t, ramp(64), read(t, x), "neither a refusal nor an ordinary run takes the buffer")

	view := ok(client.ViewOf[float32](ctx, x))(t)
	address := view.Pointer()
	require.NoError(t, view.Close())
	sum := ok(exe.ExecuteWith(ctx, first, x, y))(t)[0]
	view = ok(client.ViewOf[float32](ctx, sum))(t)
	if c.SharesHostMemory() {
		require.Equal(t, address, view.Pointer(), "the result reuses the memory")
	}
	require.ErrorIs(t, x.Await(ctx), client.ErrDonated)
	_, err = x.Bytes(ctx)
	require.ErrorIs(t, err, client.ErrDonated)
	_, err = exe.Execute(ctx, y, x)
	require.ErrorIs(t, err, client.ErrDonated)
	require.NoError(t, x.Close())

	require.Equal(t, float32(189), read(t, ok(exe.ExecuteWith(ctx, first, sum, y))(t)[0])[63])
	require.Equal(t, float32(126), ok(view.At(63))(t), "an open view keeps its memory")
	require.NoError(t, view.Close())
}

func TestExecutionIsAsynchronous(t *testing.T) {
	for _, async := range []string{"TRUE", "false"} {
		t.Setenv("CPU_ASYNC_CLIENT", async)
		c := openCPU(t, 1)
		dev, exe := c.AddressableDevices()[0], compile(t, c, spin)
		x := ok(client.FromSlice(dev, []float32{0}))(t)
		// Longer and longer loops, so that no figure depends on the machine's speed.
		pending := false
		for n := int64(1 << 16); n <= 1<<24 && !pending; n *= 4 {
			out := ok(exe.Execute(t.Context(), x, ok(client.FromSlice(dev, []int64{n}))(t)))(t)[0]
			brief, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			if pending = !out.IsReady(); pending {
				err := out.Await(brief)
				if pending = err != nil; pending {
					require.ErrorIs(t, err, context.DeadlineExceeded)
					require.ErrorIs(t, err, pjrtc.DeadlineExceeded)
				}
			}
			cancel()
			require.Equal(t, []float32{float32(n)}, read(t, out))
			if async == "false" && n >= 1<<20 {
				break
			}
		}
		require.Equal(t, async == "TRUE", pending)
	}
}

func TestLongPipeline(t *testing.T) {
	c := open(t, 1)
	dev, exe := c.AddressableDevices()[0], compile(t, c, spin, client.WithDonatable(0))
	x, n := ok(client.FromSlice(dev, []float32{0}))(t), ok(client.FromSlice(dev, []int64{2000}))(t)
	for range 200 {
		x = ok(exe.ExecuteWith(t.Context(), client.ExecuteOptions{Donate: []int{0}}, x, n))(t)[0]
	}
	require.NoError(t, exe.Close())
	require.Equal(t, []float32{400_000}, read(t, x))
}

func TestCompileErrors(t *testing.T) {
	c := open(t, 2)
	program := []byte(over(add, f32(4)))
	for message, options := range map[string][]client.CompileOption{
		"unknown device id 5": {client.WithInputShardings(shard(t, "0,5", "x=2", "x"))},
		"mixed meshes":        {client.WithInputShardings(shard(t, "0,1", "x=2", "x"), sharding.SingleDevice(0))},
		"another client":      {client.WithDevice(open(t, 1).AddressableDevices()[0])},
		"the mesh is nil":     {client.WithMesh(nil)},
		"xla_no_such_flag":    {client.WithXLAFlags(pjrtc.Bool("xla_no_such_flag", false))},
	} {
		_, err := c.Compile(t.Context(), program, options...)
		require.ErrorContains(t, err, message)
	}
	compile(t, c, string(program), client.WithXLAFlags(pjrtc.Bool("xla_cpu_enable_fast_math", false), pjrtc.Int64("xla_backend_optimization_level", 0)))

	_, err := c.Compile(t.Context(), models.Get("transformer_shardy4").Program)
	require.ErrorContains(t, err, "needs 4 devices, but there are 2")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = c.Compile(cancelled, program)
	require.ErrorIs(t, err, context.Canceled)
}

// fan returns a program that negates each of its first results arguments.
func fan(arguments, results int, tensor string) string {
	var parameters, body, names []string
	for i := range arguments {
		parameters = append(parameters, fmt.Sprintf("%%a%d: %s", i, tensor))
	}
	for i := range results {
		names = append(names, fmt.Sprintf("%%r%d", i))
		body = append(body, fmt.Sprintf("%s = stablehlo.negate %%a%d : %s", names[i], i, tensor))
	}
	types := strings.TrimSuffix(strings.Repeat(tensor+", ", results), ", ")
	return fmt.Sprintf("func.func @main(%s) -> (%s) {\n%s\nreturn %s : %[2]s\n}",
		strings.Join(parameters, ", "), types, strings.Join(body, "\n"), strings.Join(names, ", "))
}

// stepper returns a function that executes, awaits and closes.
func stepper(t testing.TB, arguments, results, elements int) func() {
	c := open(t, 1)
	exe := compile(t, c, fan(arguments, results, f32(elements).MLIR()))
	args := make([]*client.Buffer, arguments)
	for i := range args {
		args[i] = ok(client.FromSlice(c.AddressableDevices()[0], ramp(elements), elements))(t)
	}
	ctx := context.Background()
	return func() {
		outs, err := exe.Execute(ctx, args...)
		if err == nil {
			err = outs[0].Await(ctx)
		}
		if err != nil || client.CloseAll(outs...) != nil {
			t.Fatal(err)
		}
	}
}

func BenchmarkExecute(b *testing.B) {
	for _, size := range [][3]int{{1, 1, 4}, {48, 48, 4}, {400, 1, 4}, {1, 1, 1 << 14}} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			step := stepper(b, size[0], size[1], size[2])
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
		})
	}
}
