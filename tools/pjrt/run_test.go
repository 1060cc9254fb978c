package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/tests/models"
	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/npy"
)

// saved writes a file under a path with a space and an accent.
func saved(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "café "+name)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func npyBytes(t *testing.T, shape dtype.Shape, data []byte) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, npy.Write(&file, shape, data))
	return file.Bytes()
}

func savedArray[T dtype.Element](t *testing.T, name string, data []T, dims ...int) string {
	t.Helper()
	return saved(t, name, npyBytes(t, dtype.Shape{DType: dtype.Of[T](), Dims: dims}, dtype.AsBytes(data)))
}

// inputFlags saves a model's inputs.
func inputFlags(t *testing.T, m *models.Model) (flags []string) {
	t.Helper()
	for i, data := range m.Inputs() {
		flags = append(flags, "-i", saved(t, "input.npy", npyBytes(t, m.Parameters[i].Shape, data)))
	}
	return flags
}

// requireResults compares the files in a folder with JAX's results.
func requireResults(t *testing.T, m *models.Model, dir string) {
	t.Helper()
	var results [][]byte
	for i, want := range m.Results {
		file, err := os.Open(filepath.Join(dir, strconv.Itoa(i)+".npy"))
		require.NoError(t, err)
		defer file.Close()
		header, err := npy.ReadHeader(file, sizeOf(file), want.Shape.DType)
		require.NoError(t, err)
		require.Equal(t, want.Shape.String(), header.Shape.String())
		data, err := header.ReadData(file)
		require.NoError(t, err)
		results = append(results, data)
	}
	require.NoError(t, m.Check(results))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, len(results))
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := pjrt(t, args...)
	require.Zero(t, got.code, got.stderr)
	return got.stdout
}

func runModel(t *testing.T, m *models.Model, flags ...string) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "new", "résultats")
	succeed(t, slices.Concat([]string{"run", saved(t, m.Name, m.Program), "-o", out}, inputFlags(t, m), flags)...)
	requireResults(t, m, out)
}

// shardingFlags shards a model's parameters as its specs say.
func shardingFlags(m *models.Model) (flags []string) {
	for i, p := range m.Parameters {
		flags = append(flags, "--in-sharding", fmt.Sprintf("%d=%s", i, p.Spec))
	}
	return flags
}

// identity returns a program that returns its arguments.
func identity(t *testing.T, shapes ...dtype.Shape) string {
	t.Helper()
	var parameters, names, types []string
	for i, s := range shapes {
		names, types = append(names, fmt.Sprintf("%%a%d", i)), append(types, s.MLIR())
		parameters = append(parameters, names[i]+": "+types[i])
	}
	return saved(t, "identity.mlir", fmt.Appendf(nil, "func.func @main(%s) -> (%s) {\n  return %s : %[2]s\n}\n",
		strings.Join(parameters, ", "), strings.Join(types, ", "), strings.Join(names, ", ")))
}

func f32s(dims ...int) dtype.Shape { return dtype.Shape{DType: dtype.F32, Dims: dims} }

func TestRunGivesJAXsResultsWithoutFlags(t *testing.T) {
	for _, m := range models.All() {
		t.Run(m.Name, func(t *testing.T) { runModel(t, m) })
	}
}

func TestRunOnAMesh(t *testing.T) {
	plain, hlo := models.Get("transformer"), models.Get("mlp_hlo")
	runModel(t, plain, append(shardingFlags(plain), "--mesh", "data=2,model=2", "--devices", "7,5,6,4")...)
	runModel(t, hlo, append(shardingFlags(hlo), "--mesh", "data=2,model=2")...)
	runModel(t, models.Get("mlp"), "--devices", "0..2", "--in-sharding", "4=devices,_") // 8 rows on 3 devices
	runModel(t, models.Get("mlp"), "--devices", "3")
	runModel(t, models.Get("mlp"), "--in-sharding", "4=devices,_") // on one device
	runModel(t, models.Get("shardmap"), "--devices", "6,1,3,5")
	t.Setenv("XLA_USE_SPMD", "1")
	t.Setenv("CPU_NUM_DEVICES", "6")
	runModel(t, models.Get("shardmap"))
	runModel(t, models.Get("mlp"))
}

func TestRunPrints(t *testing.T) {
	program := identity(t, f32s(2, 2), dtype.Shape{DType: dtype.Token}, f32s(0), dtype.Shape{DType: dtype.S4})
	got := succeed(t, "run", program, "-i", savedArray(t, "x.NPY", []float32{1, 2.5, 3, 4}, 2, 2),
		"-i", savedArray(t, "empty", []float32{}, 0), "-i", savedArray(t, "s4.npy", []dtype.Int4{-3}))
	require.Equal(t, "result 0: f32[2,2]\n[[1, 2.5],\n [3, 4]]\nresult 2: f32[0]\n[]\nresult 3: s4[]\n-3\n", got)
	require.Empty(t, succeed(t, "run", saved(t, "nothing.mlir", []byte("func.func @main() { return }"))))
}

const replicaSum = `module @sum attributes {mhlo.num_replicas = 2 : i32} {
  func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
    %0 = "stablehlo.all_reduce"(%x) ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %s = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %s : tensor<f32>
    }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
    return %0, %x : tensor<2xf32>, tensor<2xf32>
  }
}`

func TestRunStacksReplicas(t *testing.T) {
	args := []string{"run", saved(t, "sum.mlir", []byte(replicaSum)), "-i", savedArray(t, "x.npy", []float32{1, 2, 10, 20}, 2, 2)}
	const want = "result 0: f32[2,2]\n[[11, 22],\n [11, 22]]\nresult 1: f32[2,2]\n[[1, 2],\n [10, 20]]\n"
	require.Equal(t, want, succeed(t, args...))
	require.Equal(t, want, succeed(t, append(args, "--devices", "2,1")...))
}

func TestRunReadsPipes(t *testing.T) {
	cmd := pjrtProcess(t, "run", identity(t, f32s()), "-i", "/dev/stdin")
	cmd.Stdin = bytes.NewReader(npyBytes(t, f32s(), dtype.AsBytes([]float32{7})))
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Equal(t, "result 0: f32[]\n7\n", string(out))
}

func TestRunTakesACompiledFile(t *testing.T) {
	m := models.Get("shardmap")
	runModel(t, m) // installs the plugin
	c, err := client.Open(t.Context(), client.WithCPUDevices(8))
	require.NoError(t, err)
	defer c.Close()
	p, err := (&sharedFlags{devices: "7,2,3,0"}).placement(client.Description{})
	require.NoError(t, err)
	mesh, err := p.mesh(deviceIDs(c.RuntimeDevices()))
	require.NoError(t, err)
	exe, err := c.Compile(t.Context(), m.Program, client.WithMesh(mesh))
	require.NoError(t, err)
	m.Program, err = exe.Serialize()
	require.NoError(t, err)

	runModel(t, m)
	got := pjrt(t, "run", saved(t, "compiled", m.Program), "--devices", "0..3")
	require.Equal(t, exitUsage, got.code)
	require.Contains(t, got.stderr, "give --devices, --mesh and --in-sharding to pjrt compile")
}

func TestRunUnderLaunch(t *testing.T) {
	launch := func(n int, args ...string) string {
		out, err := pjrtProcess(t, slices.Concat([]string{"launch", "-n", strconv.Itoa(n), "--"}, pjrtProcess(t, args...).Args)...).CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	m, dir, file := models.Get("shardmap"), t.TempDir(), filepath.Join(t.TempDir(), "out.safetensors")
	run := append([]string{"run", saved(t, m.Name, m.Program)}, inputFlags(t, m)...)
	require.Empty(t, launch(2, append(run, "-o", dir)...))
	requireResults(t, m, dir)

	// Of three processes with two devices each, the last sits out.
	launch(3, append(run, "-o", file)...)
	dir = t.TempDir()
	succeed(t, "run", identity(t, m.Results[0].Shape, m.Results[1].Shape), "-i", file, "-o", dir)
	requireResults(t, m, dir)

	printed := launch(2, "run", saved(t, "sum.mlir", []byte(replicaSum)), "-i", savedArray(t, "x.npy", []float32{1, 2, 10, 20}, 2, 2))
	require.Contains(t, printed, "[0]  [10, 20]]")
	require.NotContains(t, printed, "[1]")
}

func TestRunCachesUnlessToldNotTo(t *testing.T) {
	plugin := strings.TrimSpace(succeed(t, "plugins", "install", "cpu"))
	home := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("PJRT_CACHE_DIR", "")
	entries := func() []string {
		found, err := filepath.Glob(filepath.Join(home, "pjrtgo", "programs", "*", "*"))
		require.NoError(t, err)
		return found
	}
	m := models.Get("scan")
	runModel(t, m, "--plugin", plugin, "--no-cache")
	require.Empty(t, entries())
	runModel(t, m, "--plugin", plugin)
	require.Len(t, entries(), 1)
	require.NoError(t, os.Truncate(entries()[0], 100))
	runModel(t, m, "--plugin", plugin)

	t.Setenv("XDG_CACHE_HOME", saved(t, "no folder", nil))
	runModel(t, m, "--plugin", plugin)
}

func TestFailedRunKeepsEarlierResults(t *testing.T) {
	plugin, out := strings.TrimSpace(succeed(t, "plugins", "install", "cpu")), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(out, "0.npy"), []byte("earlier"), 0o600))
	cmd := pjrtProcess(t, "run", identity(t, f32s(), f32s(10_000)), "--plugin", plugin, "--no-cache", "-o", out,
		"-i", savedArray(t, "small.npy", []float32{1}), "-i", savedArray(t, "large.npy", make([]float32, 10_000), 10_000))
	// A limit on the size of files stands in for a full disk.
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 8; exec "$@"`, "sh"}, cmd.Args...)
	message, err := cmd.CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(message), "result 1: ")
	entries, err := os.ReadDir(out)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	kept, err := os.ReadFile(filepath.Join(out, "0.npy"))
	require.NoError(t, err)
	require.Equal(t, "earlier", string(kept))
}
