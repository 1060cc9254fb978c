package spmd

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

func specs(m *sharding.Mesh, values []models.Value) (shardings []*sharding.Sharding) {
	for _, v := range values {
		shardings = append(shardings, split(m, v.Spec))
	}
	return shardings
}

// step runs a model on JAX's inputs, compares the results with JAX's, and returns them.
func step(t *testing.T, exe *client.Executable, model *models.Model) []*client.Array {
	var arguments []*client.Array
	for i, input := range model.Inputs() {
		p := exe.Parameters()[i]
		arguments = append(arguments, must(client.DistributeBytes(shared, p.Sharding, p.Shape, input)))
	}
	results, err := exe.ExecuteArraysWith(t.Context(), client.ExecuteOptions{Donate: model.Donate}, arguments...)
	closeAtEnd(t, append(arguments, results...)...)
	require.NoError(t, err)
	require.NoError(t, model.Check(gatherAll(t, results)))
	for _, i := range model.Donate {
		require.ErrorContains(t, errorOf(arguments[i].Bytes(t.Context())), "donated")
	}
	return results
}

func gatherAll(t *testing.T, arrays []*client.Array) (all [][]byte) {
	for _, a := range arrays {
		all = append(all, must(a.Bytes(t.Context())))
	}
	return all
}

// requireAsJAX checks shardings and shard shapes against those that JAX had.
func requireAsJAX(t *testing.T, m *sharding.Mesh, want []models.Value, got []client.Value) {
	require.Len(t, got, len(want))
	for i, v := range got {
		require.True(t, want[i].Shape.Equal(v.Shape), "want %s, got %s", want[i].Shape, v.Shape)
		require.Equal(t, fmt.Sprint(want[i].ShardDims), fmt.Sprint(v.ShardShape.Dims))
		requireEquivalent(t, split(m, want[i].Spec), v.Sharding)
	}
}

func TestTransformerStepIsTheSameOnEveryMesh(t *testing.T) {
	plain := models.Get("transformer")
	alone := gatherAll(t, step(t, compile(t, shared, string(plain.Program), client.WithDevice(shared.AddressableDevices()[5])), plain))
	for i := range plain.Results {
		plain.Results[i].Want = alone[i] // From here on, Check compares with the run on one device.
	}
	for _, indices := range [][]int{{0, 1, 2, 3, 4, 5, 6, 7}, {4, 5, 6, 7}, {6, 1, 3, 5}} {
		gspmd, shardy := models.Get(fmt.Sprint("transformer_gspmd", len(indices))), models.Get(fmt.Sprint("transformer_shardy", len(indices)))
		m := mesh(gspmd.Axes, indices...)
		for annotator, model := range map[string]*models.Model{"Go": models.Get("transformer"), "GSPMD": gspmd, "Shardy": shardy} {
			t.Run(fmt.Sprint(annotator, indices), func(t *testing.T) {
				options := []client.CompileOption{client.WithMesh(m)}
				if annotator == "Go" {
					options = append(options,
						client.WithInputShardings(specs(m, model.Parameters)...), client.WithOutputShardings(specs(m, model.Results)...))
				}
				exe := compile(t, shared, string(model.Program), options...)
				require.True(t, exe.HasCollectives())
				requireAsJAX(t, m, gspmd.Parameters, exe.Parameters())
				requireAsJAX(t, m, gspmd.Results, exe.Results())
				results := step(t, exe, model)
				whole := gatherAll(t, results)
				require.NoError(t, plain.Check(whole))
				for i, result := range results {
					requireEquivalent(t, split(m, gspmd.Results[i].Spec), result.Sharding())
					requireHolds(t, result, whole[i])
				}
			})
		}
	}
}

func TestShardMapRunsOnAnyMesh(t *testing.T) {
	for _, name := range []string{"shardmap", "shardmap_gspmd"} {
		model := models.Get(name)
		m := mesh(model.Axes, 6, 1, 3, 5)
		exe := compile(t, shared, string(model.Program), client.WithMesh(m))
		requireAsJAX(t, m, model.Parameters, exe.Parameters())
		requireAsJAX(t, m, model.Results, exe.Results())
		step(t, exe, model)
	}
}

func TestShardingsFromGoApplyToAnHLOProgram(t *testing.T) {
	model, m := models.Get("mlp_hlo"), mesh("data=2,model=2", 6, 1, 3, 5)
	in := specs(m, model.Parameters)
	exe := compile(t, shared, string(model.Program), client.WithInputShardings(in...))
	require.True(t, exe.HasCollectives())
	for i, p := range exe.Parameters() {
		requireEquivalent(t, in[i], p.Sharding)
	}
	step(t, exe, model)
}
