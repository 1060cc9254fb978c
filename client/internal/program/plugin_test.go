package program_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// These tests prove on the real plugin what the others check on paper.

func read(t *testing.T, name string) []byte {
	code, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return code
}

// open returns a client, and a mesh whose ids are not its positions.
func open(t *testing.T) (*client.Client, *sharding.Mesh) {
	require.NoError(t, install.Ensure(t.Context(), "cpu", os.Stderr))
	c, err := client.Open(t.Context(), client.WithPlugin("cpu"), client.WithCPUDevices(8))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.Close()) })
	mesh, err := sharding.NewMesh([]sharding.DeviceID{6, 1, 3, 5}, sharding.Axis{Name: "x", Size: 2}, sharding.Axis{Name: "y", Size: 2})
	require.NoError(t, err)
	return c, mesh
}

// input is the array A or B of testdata/generate.py.
func input(i int) []float32 {
	values := make([]float32, 32)
	for at := range values {
		values[at] = float32(at % (7 - 2*i))
	}
	return values
}

func execute(t *testing.T, c *client.Client, exe *client.Executable) (results [][]float32) {
	var arguments []*client.Array
	for i, p := range exe.Parameters() {
		a, err := client.Distribute(c, p.Sharding, input(i), 8, 4)
		require.NoError(t, err)
		arguments = append(arguments, a)
	}
	outputs, err := exe.ExecuteArrays(t.Context(), arguments...)
	require.NoError(t, err)
	for _, a := range outputs {
		values, err := client.Gather[float32](t.Context(), a)
		require.NoError(t, err)
		results = append(results, values)
	}
	return results
}

func TestAnnotatedProgramsGiveJAXsResults(t *testing.T) {
	c, mesh := open(t)
	var expected map[string][][]float32
	require.NoError(t, json.Unmarshal(read(t, "expected.json"), &expected))
	entries, err := os.ReadDir("testdata")
	require.NoError(t, err)
	for _, entry := range entries {
		name, form, _ := strings.Cut(entry.Name(), ".")
		if expected[name] == nil || strings.HasSuffix(form, "mlirbc") {
			continue
		}
		t.Run(entry.Name(), func(t *testing.T) {
			exe, err := c.Compile(t.Context(), read(t, entry.Name()), client.WithMesh(mesh))
			require.NoError(t, err)
			assert.Equal(t, []int{4, 4}, exe.Parameters()[0].ShardShape.Dims)
			assert.Equal(t, []int{8, 2}, exe.Parameters()[1].ShardShape.Dims)
			assert.Equal(t, []int{2, 2}, exe.Results()[0].Sharding.Tiles())
			assert.Equal(t, expected[name], execute(t, c, exe))
			// Only the constraint, or the group, gives the second result its sharding.
			if name == "constraints" && strings.HasSuffix(form, "mlir") {
				assert.Equal(t, []int{1, 2}, exe.Results()[1].Sharding.Tiles())
			} else if name == "groups" && strings.HasSuffix(form, "mlir") {
				assert.True(t, exe.Results()[0].Sharding.Equivalent(exe.Results()[1].Sharding), exe.Results()[1].Sharding)
			}
		})
	}
}

func TestShardingsFromGo(t *testing.T) {
	c, mesh := open(t)
	rows, err := sharding.New(mesh, sharding.Spec{{"y", "x"}, nil})
	require.NoError(t, err)
	columns, err := sharding.New(mesh, sharding.Spec{nil, {"x"}})
	require.NoError(t, err)
	for _, name := range []string{"plain.pb", "identity.pb", "one_device.mlir"} {
		t.Run(name, func(t *testing.T) {
			single, err := c.Compile(t.Context(), read(t, name))
			require.NoError(t, err)
			exe, err := c.Compile(t.Context(), read(t, name), client.WithMesh(mesh),
				client.WithInputShardings(rows), client.WithOutputShardings(columns), client.WithDonatable(0))
			require.NoError(t, err)
			assert.Equal(t, []int{2, 4}, exe.Parameters()[0].ShardShape.Dims)
			assert.Equal(t, []int{8, 2}, exe.Results()[0].ShardShape.Dims)
			assert.Equal(t, execute(t, c, single), execute(t, c, exe))
		})
	}
}

func TestFailuresNameTheWayOut(t *testing.T) {
	c, _ := open(t)
	calling := func(operation string) []byte {
		return []byte("func.func @main(%x: tensor<f32>) -> tensor<f32> { %y = " + operation + " : (tensor<f32>) -> tensor<f32>\nreturn %y : tensor<f32> }")
	}
	for want, code := range map[string][]byte{
		"compile the program's text instead":        read(t, "too_new.mlirbc"),
		"lapack_spotrf_ffi is a linear algebra":     read(t, "lapack.mlir"),
		"no custom call named my_typed":             calling("stablehlo.custom_call @my_typed(%x) {api_version = 4 : i32}"),
		"calls back into Python":                    calling("stablehlo.custom_call @xla_ffi_python_cpu_callback(%x) {api_version = 4 : i32}"),
		"an operation that this plugin does not kn": calling(`"stablehlo.novel"(%x)`),
		"lower it to StableHLO":                     calling("tosa.abs %x"),
	} {
		_, err := c.Compile(t.Context(), code)
		assert.ErrorContains(t, err, want)
	}

	// A custom call of the older kind is looked up only when it runs.
	exe, err := c.Compile(t.Context(), calling("stablehlo.custom_call @my_untyped(%x)"))
	require.NoError(t, err)
	x, err := client.FromSlice(exe.Devices()[0], []float32{1})
	require.NoError(t, err)
	results, err := exe.Execute(t.Context(), x)
	require.NoError(t, err)
	assert.ErrorContains(t, results[0].Await(t.Context()), "no custom call named my_untyped")
}
