package main

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/tests/models"
)

func TestInspectAgreesWithJAXOnShards(t *testing.T) {
	type value struct {
		DType      string `json:"dtype"`
		Shape      []int  `json:"shape"`
		ShardShape []int  `json:"shard_shape"`
		Donatable  bool   `json:"donatable"`
	}
	described := func(values []models.Value, donated []int) (all []value) {
		for i, v := range values {
			all = append(all, value{v.Shape.DType.String(), v.Shape.Dims, v.ShardDims, slices.Contains(donated, i)})
		}
		return all
	}
	for _, name := range []string{"transformer_shardy8", "transformer_gspmd4", "mixed", "mlp_bytecode"} {
		m := models.Get(name)
		var got struct {
			Partitions          int
			Parameters, Results []value
		}
		require.NoError(t, json.Unmarshal([]byte(succeed(t, "inspect", "--json", saved(t, name, m.Program))), &got))
		require.Equal(t, m.Devices, got.Partitions)
		require.Equal(t, described(m.Parameters, m.Donate), got.Parameters)
		require.Equal(t, described(m.Results, nil), got.Results)
	}
}

func TestInspectDrawsTilesWithGlobalIDs(t *testing.T) {
	got := succeed(t, "inspect", identity(t, f32s(4, 6)), "--devices", "7,5,6,4", "--mesh", "data=2,model=2", "--in-sharding", "0=data,model")
	require.Contains(t, got, "parameter 0  f32[4,6]  shards f32[2,3]  [data,model] over data=2,model=2 on devices 7,5,6,4\n")
	require.Contains(t, got, "| device 7   | device 5   |\n| [0:2, 0:3] | [0:2, 3:6] |\n")
}

func TestInspectReportsCostAndMemory(t *testing.T) {
	program := saved(t, "product.mlir", []byte(`func.func @main(%a: tensor<8x16xf32>, %b: tensor<16x4xf32>) -> tensor<8x4xf32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x4xf32>) -> tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}`))
	var got struct{ Cost, Memory map[string]float64 }
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "inspect", "--json", program)), &got))
	require.EqualValues(t, 2*8*16*4, got.Cost["flops"])
	require.EqualValues(t, 4*(8*16+16*4), got.Memory["arguments"])
	require.EqualValues(t, 4*8*4, got.Memory["results"])

	text := succeed(t, "inspect", program)
	require.Contains(t, text, "Cost per device: 1024 flops")
	require.Regexp(t, `Memory per device: \d+ bytes \(arguments 768, results 128,`, text)
}
