//go:build cuda

package cuda

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

// The plugin checks the names and types of its options before it looks for a GPU.
func TestOpenSaysThereIsNoGPU(t *testing.T) {
	inJob, err := plugin.ClientOptions(plugins.Settings{ProcessIndex: 1, ProcessCount: 2})
	require.NoError(t, err)
	typed := cuda.Options{Allocator: cuda.AllocatorAsync, MemoryFraction: 0.5, OnDemand: true, VisibleDevices: []int{0}}
	for _, options := range [][]pjrtc.NamedValue{
		nil, inJob, typed.Values(), cuda.Options{Allocator: cuda.AllocatorBFC}.Values(), cuda.Options{Allocator: cuda.AllocatorPlatform}.Values(),
	} {
		_, err := client.Open(t.Context(), client.WithPlugin(plugin.Path), client.WithCPUDevices(4), client.WithPluginOptions(options...))
		require.ErrorIs(t, err, pjrtc.FailedPrecondition)
		require.ErrorContains(t, err, "no GPU")
	}
	_, err = client.Open(t.Context(), client.WithPlugin(plugin.Path), client.WithPluginOptions(pjrtc.Int64("cpu_device_count", 4)))
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
}

func openTopology(t *testing.T) *client.Topology {
	// As an editor on Windows would save it.
	options, err := cuda.Topology{Target: "\ufeff" + strings.ReplaceAll(h100, "\n", "\r\n"), GPUs: 4}.Values()
	require.NoError(t, err)
	topology, err := client.OpenTopology(t.Context(), "", client.WithPlugin(plugin.Path), client.WithPluginOptions(options...))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, topology.Close()) })
	require.Len(t, topology.RuntimeDevices(), 4)
	return topology
}

// product multiplies [8,16] by [16,32], with a declaration and an attribute for each matrix.
func product(declaration, a, b, result string) string {
	return fmt.Sprintf(`module {
		%s
		func.func @main(%%a: tensor<8x16xf32> %s, %%b: tensor<16x32xf32> %s) -> (tensor<8x32xf32> %s) {
			%%p = stablehlo.dot_general %%a, %%b, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32>
			return %%p : tensor<8x32xf32>
		}
	}`, declaration, a, b, result)
}

func shardShapes(compiled *client.Compiled) (shapes [][]int) {
	for _, value := range append(compiled.Parameters(), compiled.Results()...) {
		shapes = append(shapes, value.ShardShape.Dims)
	}
	return shapes
}

func TestCompileAheadOfTime(t *testing.T) {
	topology := openTopology(t)
	mesh, err := topology.Mesh(sharding.Axis{Name: "x", Size: 2}, sharding.Axis{Name: "y", Size: 2})
	require.NoError(t, err)
	rows, err := sharding.New(mesh, sharding.Spec{{"x"}, nil})
	require.NoError(t, err)
	columns, err := sharding.New(mesh, sharding.Spec{nil, {"y"}})
	require.NoError(t, err)
	gspmd := func(text string) string { return fmt.Sprintf("{mhlo.sharding = %q}", text) }
	shardy := func(dims string) string { return "{sdy.sharding = #sdy.sharding<@mesh, " + dims + ">}" }
	const sdyMesh = `sdy.mesh @mesh = <["x"=2, "y"=2]>`
	split := [][]int{{4, 16}, {16, 16}, {4, 16}}

	for _, tt := range []struct {
		name, program string
		options       []client.CompileOption
		want          [][]int
		collectives   bool
	}{
		{"plain", product("", "", "", ""), nil, [][]int{{8, 16}, {16, 32}, {8, 32}}, false},
		{"GSPMD", product("", gspmd("{devices=[1,4]<=[4]}"), gspmd("{devices=[4,1]<=[4]}"), gspmd("{replicated}")), nil, [][]int{{8, 4}, {4, 32}, {8, 32}}, true},
		{"GSPMD on arguments only", product("", gspmd("{devices=[4,1]<=[4]}"), gspmd("{replicated}"), ""), nil, [][]int{{2, 16}, {16, 32}, {2, 32}}, false},
		{"Shardy", product(sdyMesh, shardy(`[{"x"}, {}]`), shardy(`[{}, {"y"}]`), shardy(`[{"x"}, {"y"}]`)), nil, split, false},
		{"Shardy on arguments only", product(sdyMesh, shardy(`[{"x"}, {}]`), shardy(`[{}, {"y"}]`), ""), nil, split, false},
		{"sharded from Go", product("", "", "", ""), []client.CompileOption{client.WithInputShardings(rows, columns)}, split, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			compiled, err := topology.Compile(t.Context(), []byte(tt.program), tt.options...)
			require.NoError(t, err)
			require.Equal(t, tt.want, shardShapes(compiled))
			require.Equal(t, tt.collectives, compiled.HasCollectives())
			serialized, err := compiled.Serialize()
			require.NoError(t, err)
			description, err := client.Describe(serialized)
			require.NoError(t, err)
			require.Equal(t, "cuda", description.Platform)
		})
	}
}

// The two plugins hold different versions of XLA, Abseil and protobuf.
func TestBesideTheCPUPlugin(t *testing.T) {
	require.NoError(t, install.Ensure(t.Context(), plugins.CPU, t.Output()))
	c, err := client.Open(t.Context(), client.WithPlugin(plugins.CPU))
	require.NoError(t, err)
	defer c.Close()
	program := []byte(product("", "", "", ""))
	_, err = c.Compile(t.Context(), program)
	require.NoError(t, err)

	compiled, err := openTopology(t).Compile(t.Context(), program)
	require.NoError(t, err)
	serialized, err := compiled.Serialize()
	require.NoError(t, err)
	_, err = c.Load(t.Context(), serialized)
	require.ErrorContains(t, err, "compiled for the platform cuda")
}

// JAX exported these, and recorded the shape of each shard.
func TestModelsGetJAXsShardShapes(t *testing.T) {
	topology := openTopology(t)
	for _, name := range []string{"mlp_bytecode", "mlp_hlo", "transformer_shardy4", "shardmap", "shardmap_gspmd"} {
		t.Run(name, func(t *testing.T) {
			model := models.Get(name)
			compiled, err := topology.Compile(t.Context(), model.Program)
			require.NoError(t, err)
			got := shardShapes(compiled)
			require.Len(t, got, len(model.Parameters)+len(model.Results))
			for i, value := range append(model.Parameters, model.Results...) {
				require.Equal(t, fmt.Sprint(value.ShardDims), fmt.Sprint(got[i]), "value %d", i)
			}
		})
	}
}
