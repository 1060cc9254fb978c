package spmd

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

const (
	sdyMesh   = `sdy.mesh @mesh = <["x"=2, "y"=2]>` + "\n"
	sdyRows   = `sdy.sharding = #sdy.sharding<@mesh, [{"y", "x"}, {}]>`
	gspmdRows = `mhlo.sharding = "{devices=[4,1]0,2,1,3}"`
)

// constrained negates an s32[8,4] that only an operation inside asks to split.
func constrained(operation string) string {
	return `func.func @main(%x: tensor<8x4xi32>) -> tensor<8x4xi32> {
  %n = stablehlo.negate %x : tensor<8x4xi32>
  %y = ` + operation + `
  return %y : tensor<8x4xi32>
}`
}

// Handed to a plugin as they are, these programs compile without a word into a
// copy of the whole on every device, or fail, depending on the plugin's age and
// on the partitioner that the options choose.
func TestNoAnnotationIsDropped(t *testing.T) {
	m := mesh("x=2,y=2", 6, 1, 3, 5)
	rows, whole := split(m, "y+x,_"), sharding.Replicated(m)
	for name, c := range map[string]struct {
		program   string
		parameter *sharding.Sharding
	}{
		"mhlo.sharding throughout": {`func.func @main(%x: tensor<8x4xi32> {` + gspmdRows + `}) -> (tensor<8x4xi32> {` + gspmdRows + `}) {
  %y = stablehlo.negate %x {` + gspmdRows + `} : tensor<8x4xi32>
  return %y : tensor<8x4xi32>
}`, rows},
		"mhlo.sharding on arguments only":   {negate(gspmdRows), rows},
		"mhlo.sharding beside an sdy mesh":  {sdyMesh + negate(gspmdRows), rows},
		"sdy.sharding attributes":           {sdyMesh + negate(sdyRows), rows},
		"sdy.sharding in a declared module": {"module attributes {mhlo.num_partitions = 4 : i32} {\n" + sdyMesh + negate(sdyRows) + "}", rows},
		"sdy.sharding with sub-axes": {
			`sdy.mesh @mesh = <["a"=4]>` + "\n" + negate(`sdy.sharding = #sdy.sharding<@mesh, [{"a":(2)2, "a":(1)2}, {}]>`), rows},
		"sdy.sharding with device_ids": {
			`sdy.mesh @mesh = <["a"=4], device_ids=[0, 2, 1, 3]>` + "\n" + negate(`sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>`), rows},
		"sdy.sharding_constraint": {sdyMesh + constrained(`sdy.sharding_constraint %n <@mesh, [{"y", "x"}, {}]> : tensor<8x4xi32>`), whole},
		"GSPMD's constraint": {
			constrained(`stablehlo.custom_call @Sharding(%n) {` + gspmdRows + `} : (tensor<8x4xi32>) -> tensor<8x4xi32>`), whole},
	} {
		t.Run(name, func(t *testing.T) {
			exe := compile(t, shared, c.program, client.WithMesh(m))
			requireEquivalent(t, c.parameter, exe.Parameters()[0].Sharding)
			result := run(t, exe, distribute(t, shared, c.parameter, 8, 4))[0]
			requireEquivalent(t, rows, result.Sharding())
			require.Equal(t, []int{2, 4}, result.Shards()[0].Shape().Dims)
			requireHolds(t, result, negated())
		})
	}
}

func TestAnnotationsThatCannotHoldAreErrors(t *testing.T) {
	m := mesh("x=2,y=2", 6, 1, 3, 5)
	on := client.WithMesh(m)
	for want, c := range map[string]struct {
		program string
		option  client.CompileOption
	}{
		"cannot read the sharding":     {negate(`mhlo.sharding = "{devices=[4,1]<=[4] replicate}"`), on},
		"positions from 0":             {negate(`mhlo.sharding = "{devices=[4,1]4,5,6,7}"`), on},
		"rank":                         {negate(`mhlo.sharding = "{devices=[4]<=[4]}"`), on},
		`unknown axis "z"`:             {sdyMesh + negate(`sdy.sharding = #sdy.sharding<@mesh, [{"z"}, {}]>`), on},
		"made for 4 partitions":        {sdyMesh + negate(sdyRows), client.WithMesh(mesh("x=2", 0, 1))},
		"is to run on 1":               {negate(gspmdRows), client.WithDevice(shared.AddressableDevices()[0])},
		"but the program annotates it": {negate(gspmdRows), client.WithInputShardings(split(m, "_,x"))},
		"cannot be added to bytecode":  {string(models.Get("mlp_bytecode").Program), client.WithInputShardings(split(m, "x,_"))},
	} {
		require.ErrorContains(t, errorOf(shared.Compile(t.Context(), []byte(c.program), c.option)), want)
	}
}

func TestAMaximalShardingNamesAPosition(t *testing.T) {
	m := mesh("x=4", 6, 1, 3, 5)
	exe := compile(t, shared, negate(`mhlo.sharding = "{maximal device=2}"`), client.WithMesh(m), client.WithOutputShardings(split(m, "x,_")))
	requireHolds(t, run(t, exe, distribute(t, shared, exe.Parameters()[0].Sharding, 8, 4))[0], negated())
}

func TestASerializedExecutableKeepsItsShardings(t *testing.T) {
	rows := split(mesh("x=2,y=2", 6, 1, 3, 5), "y+x,_")
	exe := must(shared.Load(t.Context(), must(compile(t, shared, negate(""), client.WithInputShardings(rows)).Serialize())))
	defer exe.Close()
	requireEquivalent(t, rows, exe.Parameters()[0].Sharding)
	requireHolds(t, run(t, exe, distribute(t, shared, rows, 8, 4))[0], negated())
}
