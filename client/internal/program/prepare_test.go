package program

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// square is a mesh whose ids are not its positions.
var square, _ = sharding.NewMesh([]sharding.DeviceID{7, 5, 6, 4}, sharding.Axis{Name: "a", Size: 2}, sharding.Axis{Name: "b", Size: 2})

// specs returns shardings on square; nil for "-".
func specs(t testing.TB, texts ...string) []*sharding.Sharding {
	all := make([]*sharding.Sharding, len(texts))
	for i, text := range texts {
		if text != "-" {
			spec, err := sharding.ParseSpec(text)
			require.NoError(t, err)
			all[i], err = sharding.New(square, spec)
			require.NoError(t, err)
		}
	}
	return all
}

func assertShardings(t *testing.T, got []*sharding.Sharding, want ...string) {
	t.Helper()
	require.Len(t, got, len(want))
	for i, s := range specs(t, want...) {
		assert.True(t, s == got[i] || s.Equivalent(got[i]), "%d: want %s, got %s", i, s, got[i])
	}
}

func mustPrepare[T string | []byte](t *testing.T, code T, r Request) *Prepared {
	t.Helper()
	prepared, err := mustParse(t, code).Prepare(r)
	require.NoError(t, err)
	return prepared
}

func TestNoCopyWithoutAChange(t *testing.T) {
	for name, r := range map[string]Request{
		"loop.gspmd.mlir":          {Mesh: square},
		"manual.gspmd.pb":          {Mesh: square, Shardy: true},
		"manual.sdy.mlir":          {Mesh: square, Shardy: true, Parameters: specs(t, "a,_")},
		"manual.sdy.pb":            {Mesh: square, Shardy: true},
		"constraints.gspmd.mlirbc": {Mesh: square},
		"constraints.sdy.mlirbc":   {Mesh: square, Shardy: true},
		"one_device.mlir":          {Shardy: true},
	} {
		code := fixture(t, name)
		prepared := mustPrepare(t, code, r)
		assert.Same(t, &code[0], &prepared.Code[0], name)
		assert.Equal(t, !strings.Contains(name, "gspmd"), prepared.UseShardy, name)
	}
}

// What Prepare writes must read back as the program's own.
func TestShardingsFromGoReadBack(t *testing.T) {
	const f32 = "tensor<8x4xf32>"
	for name, code := range map[string]string{
		"custom":        "func.func @f(%a: T {x.y} loc(unknown), %b: T) -> (T, T {}) { return %a, %b : T, T }",
		"generic":       `"func.func"() <{function_type = (T, T) -> (T, T), sym_name = "f"}> ({}) : () -> ()`,
		"generic lists": `"func.func"() <{arg_attrs = [{x.y}, {}], function_type = (T, T) -> (T, T), res_attrs = [{}, {}], sym_name = "main"}> ({}) : () -> ()`,
		"one device":    string(fixture(t, "one_device.mlir")),
		"HLO":           string(fixture(t, "plain.pb")),
	} {
		t.Run(name, func(t *testing.T) {
			if name != "HLO" && name != "one device" {
				code = strings.ReplaceAll(code, "T", f32)
			}
			first := mustPrepare(t, code, Request{Mesh: square, Shardy: true, Parameters: specs(t, "b,a"), Results: specs(t, "", "a+b,_"), Donatable: []int{1}})
			p := mustParse(t, first.Code)
			assert.Equal(t, 4, p.Partitions())
			assert.Equal(t, []bool{false, true}, []bool{p.parameters[0].donor, p.parameters[1].donor})
			second := mustPrepare(t, first.Code, Request{Mesh: square, Shardy: true, Donatable: []int{1}})
			assert.Equal(t, first.Code, second.Code)
			for _, prepared := range []*Prepared{first, second} {
				assert.False(t, prepared.UseShardy)
				assertShardings(t, prepared.Parameters, "b,a", "")
				assertShardings(t, prepared.Results, "", "a+b,_")
			}
		})
	}
}

func TestResultThatIsTheParameter(t *testing.T) {
	for _, code := range []string{identity("tensor<8x4xf32>"), string(fixture(t, "identity.pb"))} {
		prepared := mustPrepare(t, code, Request{Mesh: square, Parameters: specs(t, "a,_"), Results: specs(t, "_,b")})
		again := mustPrepare(t, prepared.Code, Request{Mesh: square})
		assertShardings(t, again.Parameters, "a,_")
		assertShardings(t, again.Results, "_,b")
	}
}

func TestGoShardingsJoinAnSDYProgram(t *testing.T) {
	const program = `sdy.mesh @m = <["x"=2, "y"=2]%s>
		func.func @main(%%a: tensor<8x4xf32>, %%b: tensor<4xf32>) {}`
	for ids, want := range map[string]string{"": `[{"y"}, {"x"}]`, ", device_ids=[0, 2, 1, 3]": `[{"x"}, {"y"}]`} {
		prepared := mustPrepare(t, fmt.Sprintf(program, ids), Request{Mesh: square, Shardy: true, Parameters: specs(t, "b,a")})
		assert.True(t, prepared.UseShardy)
		assert.Contains(t, string(prepared.Code), `tensor<8x4xf32> {sdy.sharding = #sdy.sharding<@m, `+want+`>}, %b: tensor<4xf32> {sdy.sharding = #sdy.sharding<@m, [{}]>}`)
		assertShardings(t, mustPrepare(t, prepared.Code, Request{Mesh: square}).Parameters, "b,a", "")
	}
	// The program's axes cannot express this order of devices.
	twisted, err := sharding.ParseHLO("{devices=[4]1,0,2,3}", square)
	require.NoError(t, err)
	prepared := mustPrepare(t, fmt.Sprintf(program, ""), Request{Mesh: square, Shardy: true, Parameters: []*sharding.Sharding{nil, twisted}})
	assert.False(t, prepared.UseShardy)
	assert.Contains(t, string(prepared.Code), `"{devices=[4]1,0,2,3}"`)
}

func TestTranslationAgreesWithJAX(t *testing.T) {
	for _, name := range []string{"constraints", "manual", "partial", "nested", "loop"} {
		theirs := mustParse(t, fixture(t, name+".gspmd.mlir"))
		for _, form := range []string{".sdy.mlir", ".generic.mlir", ".sdy.pb"} {
			t.Run(name+form, func(t *testing.T) {
				prepared := mustPrepare(t, fixture(t, name+form), Request{Mesh: square})
				assert.False(t, prepared.UseShardy)
				assertShardings(t, prepared.Parameters, "a,_", "_,b")
				assertShardings(t, prepared.Results[:1], "a,b")
				ours := mustParse(t, prepared.Code)
				assert.False(t, ours.marks.shardy())
				for want := range theirs.marks.gspmd {
					assert.True(t, slices.ContainsFunc(allShardings(t, ours), func(s *sharding.Sharding) bool {
						leaves, err := readGSPMD(want, square)
						return err == nil && leaves[0].Equivalent(s)
					}), "JAX's own program for GSPMD has %s", want)
				}
			})
		}
	}
}

func allShardings(t *testing.T, p *Program) (all []*sharding.Sharding) {
	for s := range p.marks.gspmd {
		leaves, err := readGSPMD(s, square)
		require.NoError(t, err)
		all = append(all, leaves...)
	}
	return all
}

// inMain returns a program in the sdy dialect with some operations on %a.
func inMain(operations string) string {
	return strings.ReplaceAll(`sdy.mesh @m = <["x"=2, "y"=2]>
		sdy.mesh @one = <[], device_ids=[3]>
		func.func @main(%a: $) {`+operations+"\nreturn }", "$", "tensor<8xf32>")
}

func TestTranslatedOperations(t *testing.T) {
	for operation, want := range map[string]string{
		`%0 = sdy.reshard %a <@m, [{"y", "x"}p1]> : $`:                                              `@Sharding(%a) {backend_config = "", mhlo.sharding = "{devices=[4]<=[2,2]T(1,0)}"}`,
		`%0 = sdy.sharding_constraint %a <mesh<["z"=4]>, [{"z":(1)2, ?}]> : $`:                      `{backend_config = "unspecified_dims=[0]", mhlo.sharding = "{devices=[2,2]<=[4] last_tile_dim_replicate}"}`,
		`%0 = sdy.sharding_constraint %a <@m, [{}], replicated={"x"}> : $ loc("sdy.x")`:             `"{replicated}"} : (tensor<8xf32>) -> tensor<8xf32> loc("sdy.x")`,
		`sdy.sharding_group %a group_id=7 : $`:                                                      `"{unknown shard_as 7}"`,
		`%0 = sdy.constant dense<1.0> : $`:                                                          `%0 = stablehlo.constant dense<1.0>`,
		`%0 = x.y %a {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=8}>} : $`:           `x.y %a {} :`,
		`%0 = x.y %a {k, sdy.sharding = #sdy.sharding_per_value<[<@m, [{?}]>]>} : $`:                `x.y %a {k} :`,
		`x.y {sdy.sharding = #sdy.sharding_per_value<[<@one, []>]>} : $`:                            `{mhlo.sharding = "{maximal device=3}"}`,
		`%0:2 = x.y {sdy.sharding = #sdy.sharding_per_value<[<@m, [{"x", "y"}]>, <@m, [{}]>]>} : $`: `"{{devices=[4]<=[4]}, {replicated}}"`,
	} {
		assert.Contains(t, string(mustPrepare(t, inMain(operation), Request{Mesh: square}).Code), want)
	}
}

func TestPrepareRefusals(t *testing.T) {
	plain, pair := identity("tensor<8x4xf32>"), specs(t, "a,_")[0].Mesh()
	pair, err := pair.Sub("a", 0)
	require.NoError(t, err)
	on := func(parameters ...string) Request { return Request{Mesh: square, Parameters: specs(t, parameters...)} }
	file := func(name string) string { return string(fixture(t, name)) }
	for _, c := range []struct {
		code    string
		request Request
		want    string
	}{
		{file("manual.sdy.mlir"), on("b,_"), "given the sharding [b,_] over a=2,b=2 on devices 7,5,6,4, but the program annotates it with [a,_]"},
		{file("manual.gspmd.pb"), on("b,_"), "but the program annotates it with [a,_]"},
		{file("manual.sdy.mlir"), Request{}, "made for 4 partitions, but is to run on 1"},
		{file("constraints.gspmd.mlirbc"), Request{Mesh: pair}, "made for 4 partitions, but is to run on 2"},
		{file("constraints.sdy.mlirbc"), on(), "bytecode cannot be translated"},
		{file("too_new.mlirbc"), on("a,_"), "shardings cannot be added to bytecode"},
		{file("too_new.mlirbc"), Request{Donatable: []int{0}}, "donate_argnums"},
		{plain, on("a"), "parameter 0"},
		{plain, on("-", "a,_"), "given for parameter 1, but the program has 1"},
		{plain, Request{Mesh: pair, Results: specs(t, "a,_")}, "result 0"},
		{plain, Request{Parameters: specs(t, "a,_")}, "parameter 0"},
		{plain, Request{Donatable: []int{1}}, "parameter 1 cannot be donatable"},
		{`func.func @main() { x.y {mhlo.sharding = "{device=[4]<=[4]}"} }`, on(), "the program's sharding"},
		{`func.func @main(%a: tensor<4xf32> {mhlo.sharding = "{devices=[2,2]<=[4]}"}) {}`, on(), "parameter 0"},
		{inMain(`%0 = sdy.all_gather [{"x"}] %a out_sharding=<@m, [{}]> : $`), on(), "sdy.all_gather has no counterpart"},
		{inMain(`%0 = sdy.reshard %a <@m, [{}], unreduced={"x"}> : $`), on(), "unreduced"},
		{inMain(`%0 = sdy.reshard %a <@other, [{}]> : $`), on(), "no mesh @other"},
		{inMain(`%0 = sdy.reshard %a <@m, [{"z"}]> : $`), on(), `"z"`},
		{inMain(`%0 = sdy.reshard %a <@m, [{"x"}, {}]> : $`), on(), "2 dimensions"},
		{inMain(`sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}]>] out_shardings=[] manual_axes={"x"} (%b: $) { sdy.return } : ($) -> ()`),
			on(), "shards of f32[4], but its body has f32[8]"},
	} {
		_, err := mustParse(t, c.code).Prepare(c.request)
		assert.ErrorContains(t, err, c.want)
	}
}
