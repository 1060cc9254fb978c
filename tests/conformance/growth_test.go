package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/weights"
)

// usual is how many parts a usual input has: operations, functions, devices or tensors.
const usual = 2000

// A reader makes an input of n parts, and returns a function that reads it.
type reader func(t testing.TB, n int) func() error

func describing(program func(n int) string) reader {
	return func(_ testing.TB, n int) func() error {
		code := []byte(program(n))
		return func() error { return errorOf(client.Describe(code)) }
	}
}

// onRing reads a sharding that lists n devices, in an order that has no short form.
func onRing[T any](write func(*sharding.Sharding) T, read func(T, *sharding.Mesh) (*sharding.Sharding, error)) reader {
	return func(t testing.TB, n int) func() error {
		ids, err := sharding.ParseDeviceIDs(fmt.Sprint("0..", n-1))
		require.NoError(t, err)
		mesh, err := sharding.NewMesh(ids, sharding.Axis{Name: "x", Size: n})
		require.NoError(t, err)
		s, err := sharding.ParseHLO(fmt.Sprintf("{devices=[%d]%s0}", n, numbered(n-1, "%[1]d,", 1)), mesh)
		require.NoError(t, err)
		written := write(s)
		return func() error { return errorOf(read(written, mesh)) }
	}
}

var negation = withBody("%y = stablehlo.negate %x : tensor<i32>")

var readers = map[string]reader{
	"operations": describing(func(n int) string {
		return withBody(numbered(n, "%%v%d = stablehlo.negate %%v%d : tensor<i32> loc(\"layer\")\n", 1))
	}),
	"functions": describing(func(n int) string {
		return numbered(n, "func.func private @f%[1]d() { call @main() : () -> () }\n", 1) + negation
	}),
	"aliases": describing(func(n int) string {
		return "!t0 = tensor<i32>\n" + numbered(n, "!t%d = !t%d\n", 1) + "func.func @main(" + numbered(n, "%%a%[1]d: !t%[1]d, ", 1) + "%z: !t0) {}"
	}),
	"resources": describing(func(n int) string {
		return withBody(numbered(n, "%%c%[1]d = stablehlo.constant dense_resource<r%[1]d> : tensor<i32>\n", 1)) +
			"{-# dialect_resources: { builtin: {" + numbered(n, `r%[1]d: "0x0400000001000000",`, 1) + "} } #-}"
	}),
	"bytecode":         describing(func(n int) string { return nestedBytecode{functions: n}.encode() }),
	"HLO":              describing(func(n int) string { return string(nestedHLO(10, n/10)) }),
	"sharding text":    onRing((*sharding.Sharding).HLO, sharding.ParseHLO),
	"sharding message": onRing((*sharding.Sharding).Proto, sharding.FromProto),
	"mesh": func(_ testing.TB, n int) func() error {
		text := fmt.Sprintf(`<["x"=%d], device_ids=[%s0]>`, n, numbered(n-1, "%[1]d, ", 1))
		return func() error { return errorOf(sharding.ParseSDYMesh(text)) }
	},
	"safetensors": func(t testing.TB, n int) func() error {
		header := safetensors("{" + numbered(n, `"layer%d":{"dtype":"U8","shape":[1],"data_offsets":[%d,%[1]d]},`, 1) + `"__metadata__":{}}`)
		path := saved(t, "model.safetensors", header, len(header)+n)
		return func() error {
			file, err := weights.Open(path)
			if err != nil {
				return err
			}
			return file.Close()
		}
	},
}

func TestMemoryGrowsInProportion(t *testing.T) {
	for name, prepare := range readers {
		allocated := func(n int) float64 {
			read := prepare(t, n)
			_, bytes := cost(t, func() { require.NoError(t, read(), name) })
			return float64(bytes)
		}
		// Slices and maps grow in steps, so one size may fill twice as much of its last step as the other.
		assert.Less(t, allocated(10*usual)/allocated(usual), 20.0, name)
	}
}

// BenchmarkReadingGrowth reads inputs of a usual size and of ten times that, in turn. Both ratios should be near 10.
func BenchmarkReadingGrowth(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(readers)) {
		b.Run(name, func(b *testing.B) {
			reads := [2]func() error{readers[name](b, usual), readers[name](b, 10*usual)}
			var times [2]time.Duration
			var bytes [2]uint64
			for b.Loop() {
				for i, read := range reads {
					spent, allocated := cost(b, func() { require.NoError(b, read()) })
					times[i], bytes[i] = times[i]+spent, bytes[i]+allocated
				}
			}
			b.ReportMetric(times[0].Seconds()*1e3/float64(b.N), "usual-cpu-ms")
			b.ReportMetric(float64(times[1])/float64(times[0]), "x-cpu")
			b.ReportMetric(float64(bytes[1])/float64(bytes[0]), "x-bytes")
		})
	}
}

// BenchmarkCompileGrowth compiles a program with a constant of a usual size, and with one ten times that.
// What the binding itself spends on many operations is in BenchmarkGrowth, in client/internal/program.
func BenchmarkCompileGrowth(b *testing.B) {
	c := open(b)
	for _, megabytes := range []int{4, 40} {
		n := megabytes << 18
		program := fmt.Appendf(nil, `func.func @main(%%x: tensor<%dxf32>) -> tensor<%[1]dxf32> {
			%%c = stablehlo.constant dense<"0x%s"> : tensor<%[1]dxf32>
			%%y = stablehlo.add %%x, %%c : tensor<%[1]dxf32>
			return %%y : tensor<%[1]dxf32>
		}`, n, strings.Repeat("0000803F00000040", n/2))
		b.Run(fmt.Sprintf("constant=%dMB", megabytes), func(b *testing.B) {
			b.SetBytes(int64(len(program)))
			b.ReportAllocs()
			for b.Loop() {
				exe, err := c.Compile(b.Context(), program)
				require.NoError(b, err)
				require.NoError(b, exe.Close())
			}
		})
	}
}
