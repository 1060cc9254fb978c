package conformance

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/weights"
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
	"attributes in bytecode": func(n int) string { return nestedBytecode{attributes: n}.encode() },
	"types in bytecode":      func(n int) string { return nestedBytecode{types: n}.encode() },
	"text in bytecode":       func(n int) string { return nestedBytecode{brackets: n}.encode() },
	"regions in bytecode":    func(n int) string { return nestedBytecode{regions: n}.encode() },
	"locations in bytecode":  func(n int) string { return nestedBytecode{locations: min(n*16, max(n, 5000))}.encode() },
	"calls in bytecode":      func(n int) string { return nestedBytecode{calls: n}.encode() },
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

// cost returns the CPU time that the process spends during f, and the bytes that Go allocates.
func cost(t testing.TB, f func()) (time.Duration, uint64) {
	now := func() (time.Duration, uint64) {
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		var clock unix.Timespec
		require.NoError(t, unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &clock))
		return time.Duration(clock.Nano()), memory.TotalAlloc
	}
	startTime, startBytes := now()
	f()
	endTime, endBytes := now()
	return endTime - startTime, endBytes - startBytes
}

func errorOf[T any](_ T, err error) error { return err }

// A refusal is an input past a limit, and a part of its error.
type refusal struct {
	name, want string
	read       func() error
}

// zeros returns bytes that cannot be written, and so take no memory.
func zeros(t *testing.T, n int) []byte {
	mapped, err := unix.Mmap(-1, 0, n, unix.PROT_READ, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	require.NoError(t, err)
	return mapped
}

func programRefusals(t *testing.T) []refusal {
	c := open(t)
	compiling := func(name, want string, program []byte) refusal {
		return refusal{name, want, func() error { return errorOf(c.Compile(t.Context(), program)) }}
	}
	taking := func(typ string) []byte { return []byte(strings.ReplaceAll(withBody(""), "tensor<i32>", typ)) }
	all := []refusal{
		compiling("program", "the limit is 2 GiB", zeros(t, 1<<31)),
		compiling("dimensions", "the limit is 64", taking("tensor<"+strings.Repeat("1x", 65)+"f32>")),
		compiling("array", "the limit is 2^48 bytes", taking("tensor<1000000x1000000x1000000xf32>")),
		compiling("partitions", "must be from 1 to", []byte("module attributes {mhlo.num_partitions = 2000000000 : i32} {"+mainFunction+"}")),
	}
	for _, n := range []int{maxNesting + 2, 100_000} {
		for name, program := range nestings {
			all = append(all, compiling(fmt.Sprint(n, " ", name), "nests too deeply", []byte(program(n))))
		}
		all = append(all, compiling(fmt.Sprint(n, " computations in HLO"), "nests too deeply", nestedHLO(n, 1)))
	}
	return all
}

func shardingRefusals(t *testing.T) (all []refusal) {
	mesh := sharding.SingleDevice(0).Mesh()
	ids, huge := strings.Repeat("1,", sharding.MaxDevices)+"1", zeros(t, sharding.MaxInputBytes+1)
	braces, dimensions, elements := strings.Repeat("{", 1<<20), strings.Repeat("1,", 128)+"1", bytes.Repeat([]byte{0x2a, 0}, 1<<20+1)
	for name, read := range map[string]func() error{
		"sharding text":    func() error { return errorOf(sharding.ParseHLO(unsafe.String(&huge[0], len(huge)), mesh)) },
		"sharding message": func() error { return errorOf(sharding.FromProto(huge, mesh)) },
		"device list":      func() error { return errorOf(sharding.ParseDeviceIDs(ids)) },
		"device range":     func() error { return errorOf(sharding.ParseDeviceIDs("0..2000000000")) },
		"mesh":             func() error { return errorOf(sharding.ParseSDYMesh(`<["x"=2000000000]>`)) },
		"axes": func() error {
			return errorOf(sharding.NewMesh(mesh.Devices(), make([]sharding.Axis, sharding.MaxAxes+1)...))
		},
		"tiles":           func() error { return errorOf(sharding.ParseHLO("{devices=[2000000000,2000000000]<=[4]}", mesh)) },
		"tile dimensions": func() error { return errorOf(sharding.ParseHLO("{devices=["+dimensions+"]<=[1]}", mesh)) },
		"tuple nesting":   func() error { return errorOf(sharding.SplitHLO(braces)) },
		"tuple elements":  func() error { return errorOf(sharding.SplitProto(elements)) },
	} {
		all = append(all, refusal{name, "the limit is", read})
	}
	return all
}

// saved writes a file, which zeros that take no room bring up to a size.
func saved(t testing.TB, name string, contents []byte, size int) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, contents, 0o600))
	require.NoError(t, os.Truncate(path, int64(max(size, len(contents)))))
	return path
}

func safetensors(header string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
}

func weightsRefusals(t *testing.T) []refusal {
	opening := func(name, want string, contents []byte, size int) refusal {
		path := saved(t, name, contents, size)
		return refusal{name, want, func() error { return errorOf(weights.Open(path)) }}
	}
	tensor := func(shape, more string) []byte {
		return safetensors(`{"w":{"dtype":"U8","shape":[` + shape + `],"data_offsets":[0,3000000000]` + more + `}}`)
	}
	return []refusal{
		opening("header.safetensors", "the limit is 100000000", append(binary.LittleEndian.AppendUint64(nil, 3e9), '{'), 4e9),
		opening("m.safetensors.index.json", "the limit for an index is 100000000", []byte("{"), 4e9),
		opening("entry.safetensors", "the limit is 16384", tensor(strings.Repeat("1,", 1<<20)+"1", ""), 0),
		opening("nesting.safetensors", "exceeded max depth", tensor("1", `,"a":`+strings.Repeat("[", 1<<20)), 0),
		opening("dimensions.safetensors", "the limit is 64", tensor(strings.Repeat("1,", 64)+"1", ""), 0),
		opening("data.safetensors", "3000000000 bytes of data, but 0 follow", tensor("3000000000", ""), 0),
	}
}

// The refusals run in a process of their own, whose memory is capped. With -v it prints what each cost.
func TestRefusalPastTheLimits(t *testing.T) {
	const capped, memoryCap = "CONFORMANCE_CAPPED", 2e9
	if os.Getenv(capped) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), capped+"=1")
		output, err := child.CombinedOutput()
		t.Logf("%s", output)
		require.NoError(t, err)
		require.Contains(t, string(output), "--- PASS")
		return
	}
	refusals := slices.Concat(programRefusals(t), shardingRefusals(t), weightsRefusals(t))
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: memoryCap, Max: memoryCap}))
	_, err := unix.Mmap(-1, 0, memoryCap, unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	require.ErrorIs(t, err, unix.ENOMEM, "the cap does not hold")
	for _, r := range refusals {
		runtime.GC() // so that the garbage of one does not count against the next
		spent, allocated := cost(t, func() { err = r.read() })
		t.Logf("%s: %v of CPU time, %d bytes", r.name, spent.Round(time.Microsecond), allocated)
		assert.ErrorContains(t, err, r.want, r.name)
		assert.Less(t, allocated, uint64(memoryCap/8), r.name)
	}
}
