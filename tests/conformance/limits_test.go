package conformance

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// maxNesting is the limit that docs/limits.md states.
const maxNesting = 256

// nestings makes programs that nest n deep, each in one of the ways in which the compiler recurses.
var nestings = map[string]func(n int) string{
	"attributes": func(n int) string {
		return withBody("%y = stablehlo.negate %x {a = " + strings.Repeat("[", n) + strings.Repeat("]", n) + "} : tensor<i32>")
	},
	"regions": func(n int) string {
		// Each region opens two brackets.
		return withBody("%y = " + strings.Repeat(`"stablehlo.case"(%x) ({ %r = `, n/2) + "stablehlo.negate %x : tensor<i32>\n" +
			strings.Repeat("stablehlo.return %r : tensor<i32> }) : (tensor<i32>) -> tensor<i32>\n", n/2))
	},
	"locations": func(n int) string {
		n = min(n*16, max(n, 5000)) // their limit is 16 times as high
		return "#l0 = loc(unknown)\n" + numbered(n, "#l%d = loc(\"f\"(#l%d))\n", 2) + withBody(fmt.Sprintf("%%y = stablehlo.negate %%x : tensor<i32> loc(#l%d)", n/2))
	},
	"calls": func(n int) string {
		const call = "%%y = call @f%d(%%x) : (tensor<i32>) -> tensor<i32>"
		return withBody(fmt.Sprintf(call, n)) + strings.Replace(withBody("%y = stablehlo.negate %x : tensor<i32>"), "@main", "private @f0", 1) +
			numbered(n, "func.func private @f%d(%%x: tensor<i32>) -> tensor<i32> { "+call+"\nreturn %%y : tensor<i32> }\n", 1)
	},
}

// numbered repeats a line that refers to the one before it, until lines of some depth add up to n.
func numbered(n int, line string, depth int) string {
	var text strings.Builder
	for i := range n / depth {
		fmt.Fprintf(&text, line, i+1, i)
	}
	return text.String()
}

func withBody(body string) string {
	return "func.func @main(%x: tensor<i32>) -> tensor<i32> {\n" + body + "\nreturn %y : tensor<i32>\n}\n"
}

func TestNestingAtTheLimitRuns(t *testing.T) {
	c, shape := open(t), dtype.Shape{DType: dtype.S32}
	for name, program := range nestings {
		t.Run(name, func(t *testing.T) {
			got := run(t, c, []byte(program(maxNesting-4)), array{shape, dtype.AsBytes([]int32{7})})
			assert.Equal(t, dtype.AsBytes([]int32{-7}), got[0].data)
		})
	}
}

// The refusals run in a process of their own, whose memory is capped. With -v it prints how long each took.
func TestRefusalPastTheLimits(t *testing.T) {
	const capped = "CONFORMANCE_CAPPED"
	if os.Getenv(capped) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), capped+"=1")
		output, err := child.CombinedOutput()
		t.Logf("%s", output)
		require.NoError(t, err)
		require.Contains(t, string(output), "--- PASS")
		return
	}
	c := open(t)
	// A mapping that cannot be written takes no memory.
	huge, err := unix.Mmap(-1, 0, 1<<31, unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	require.NoError(t, err)
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: 2e9, Max: 2e9}))
	refused := func(name string, program []byte, want string) {
		start := time.Now()
		_, err := c.Compile(t.Context(), program)
		t.Logf("%s: %d bytes refused in %v", name, len(program), time.Since(start))
		assert.ErrorContains(t, err, want, name)
	}
	refused("size", huge, "the limit is 2 GiB")
	for name, program := range nestings {
		refused(name, []byte(program(maxNesting+2)), "nests too deeply")
		refused(name, []byte(program(100_000)), "nests too deeply")
	}
	for typ, want := range map[string]string{
		"tensor<" + strings.Repeat("1x", 65) + "f32>": "the limit is 64",
		"tensor<1000000x1000000x1000000xf32>":         "the limit is 2^48 bytes",
	} {
		refused("shape", []byte(strings.ReplaceAll(withBody(""), "tensor<i32>", typ)), want)
	}
	refused("partitions", []byte("module attributes {mhlo.num_partitions = 2000000000 : i32} {"+mainFunction+"}"), "must be from 1 to")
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
