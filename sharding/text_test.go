package sharding_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// hloTexts maps texts for four devices to the way that they are written back.
var hloTexts = map[string]string{
	" { replicated }\r\n":                                            "{replicated}",
	"{manual shard_as 3}":                                            "{manual}",
	"{maximal device=3}":                                             "{maximal device=3}",
	"{devices=[1,1]<=[1]}":                                           "{replicated}",
	"{devices=[2, 2]0, 2, 1, 3}":                                     "{devices=[2,2]<=[2,2]T(1,0)}",
	"{devices=[4]3,2,1,0}":                                           "{devices=[4]3,2,1,0}",
	"{devices=[4]<=[2,1,2]}":                                         "{devices=[4]<=[4]}",
	"{devices=[1,4]<=[4] last_tile_dim_replicate}":                   "{replicated}",
	"{devices=[1,4]<=[4] last_tile_dims={manual}}":                   "{manual}",
	"{devices=[2,2]1,0,3,2 last_tile_dims={replicated}}":             "{devices=[2,2]<=[4] last_tile_dim_replicate}",
	"{devices=[1,2,2]<=[4] last_tile_dims={replicated, manual}}":     "{devices=[1,2,2]<=[2,2]T(1,0) last_tile_dims={manual, replicated}}",
	`{devices=[4]<=[4] metadata={{op_name="a}\"{"}, {op_name="b"}}}`: "{devices=[4]<=[4]}",
}

func TestHLOText(t *testing.T) {
	for text, want := range hloTexts {
		assert.Equal(t, want, must(sharding.ParseHLO(text, square)).HLO())
	}
	for text, want := range map[string]string{
		"":                              `expected "{" at offset 0`,
		"{replicated":                   "expected a keyword",
		"{replicated} x":                "expected the end",
		"{replicated manual}":           "expected one kind",
		"{replicated devices=[4]<=[4]}": "expected one kind",
		"{maximal}":                     "names 0 devices",
		"{maximal device=7}":            "count positions from 0, not device ids",
		"{devices=[4]7,5,6,4}":          "count positions from 0, not device ids",
		"{devices=[4]0,1,1,2}":          "position 1 twice",
		"{devices=[4]0,1,2}":            "lists 3 devices",
		"{devices=[4]<=[2]}":            "lists 2 devices",
		"{devices=[8]<=[8]}":            "spans 8 devices, but the mesh has 4",
		"{devices=[0,4]<=[4]}":          "each size is at least 1",
		"{devices=[4]<=[2,2]T(1,1)}":    "not a permutation",
		"{{replicated}, {manual}}":      "tuple",
		"{unreduced}":                   "unreduced shardings",
		"{mesh[a=4], [{a}]}":            "named shardings",
		"{devices=[2,2]<=[4] last_tile_dims={unreduced}}": "unreduced shardings",
	} {
		assert.ErrorContains(t, errorOf(sharding.ParseHLO(text, square)), want, text)
	}
	assert.ErrorIs(t, errorOf(sharding.ParseHLO("{unknown shard_like 1}", square)), sharding.ErrUnknown)
}

func TestTuples(t *testing.T) {
	leaves := []string{"{replicated}", `{manual metadata={op_name="},{"}}`, "{devices=[2,2]<=[4] last_tile_dims={manual}}"}
	assert.Equal(t, leaves, must(sharding.SplitHLO("{"+leaves[0]+", {"+leaves[1]+", {}}, /*index=2*/"+leaves[2]+"}")))
	assert.Equal(t, leaves[2:], must(sharding.SplitHLO(leaves[2])))
	assert.Empty(t, must(sharding.SplitHLO("{}")))
	assert.Error(t, errorOf(sharding.SplitHLO("{{replicated}")))

	tuple := []byte("\x08\x02\x2a\x00\x2a\x02\x08\x04")
	assert.Equal(t, [][]byte{{}, {8, 4}}, must(sharding.SplitProto(tuple)))
	assert.Equal(t, [][]byte{{8, 4}}, must(sharding.SplitProto([]byte{8, 4})))
	assert.ErrorContains(t, errorOf(sharding.FromProto(tuple, square)), "tuple")
}

func TestProtoFields(t *testing.T) {
	// Repeated fields that are not packed, metadata, and a field from the future.
	loose := "\x08\x03\x18\x02\x18\x02\x20\x00\x20\x02\x22\x02\x01\x03\x3a\x02\x0a\x00\xfd\x01abcd"
	requireEquivalent(t, split(square, "model,data"), must(sharding.FromProto([]byte(loose), square)))
	for message, want := range map[string]string{
		"\x08\x03\x1a\x05\x02":     "cannot read the OpSharding",
		"\x08\x09":                 "9 is not a type",
		"\x08\x03":                 "lacks dimensions",
		"\x08\x03\x30\x01\x40\x04": "both",
		"\x72\x00":                 "named shardings",
	} {
		assert.ErrorContains(t, errorOf(sharding.FromProto([]byte(message), square)), want)
	}
}

var wide = mesh("0..7", "x=4,y=2")

// sdyTexts maps texts on wide, written as Shardy does, to their HLO text.
var sdyTexts = map[string]string{
	`#sdy.sharding<@mesh, []>`:                                                                     "{replicated}",
	`#sdy.sharding<@mesh, [{?}, {"y", ?}p2]>`:                                                      "{devices=[1,2,4]<=[4,2]T(1,0) last_tile_dim_replicate}",
	`#sdy.sharding<@mesh, [{"x":(2)2}p0], replicated={"x":(1)2, "y"}>`:                             "{devices=[2,4]<=[2,2,2]T(1,0,2) last_tile_dim_replicate}",
	`#sdy.sharding<mesh<[], device_ids=[3]>, []>`:                                                  "{maximal device=3}",
	`#sdy.sharding<mesh<["dim0"=2, "copies"=4], device_ids=[0, 1, 2, 7, 3, 4, 5, 6]>, [{"dim0"}]>`: "{devices=[2,4]0,1,2,7,3,4,5,6 last_tile_dim_replicate}",
}

func TestSDYText(t *testing.T) {
	for text, want := range sdyTexts {
		s := must(sharding.ParseSDY(text, wide))
		assert.Equal(t, want, s.HLO())
		assert.Equal(t, text, must(s.SDY("mesh", len(s.Tiles()))))
	}
	assert.Equal(t, []int{0, 2}, must(sharding.ParseSDY(`<@"m 1", [{?}, {"x"}, {"y", ?}]>`, wide)).OpenDims())
	assert.True(t, must(sharding.ParseSDY("<mesh<[]>, // any device\r\n[{}, {}]>", wide)).IsReplicated())
	assert.Equal(t, `#sdy.sharding<@"a>, b", [{}]>`, must(sharding.Replicated(wide).SDY("a>, b", 1)))
	for text, want := range map[string]string{
		`<@m, [{"z"}]>`:                   `unknown axis "z"`,
		`<@m, [{"x"}, {"x":(1)2}]>`:       `axis "x" is repeated`,
		`<@m, [{"x"}], replicated={"x"}>`: `axis "x" is repeated`,
		`<@m, [{"x":(1)3}]>`:              "does not divide",
		`<@m, [{"x":(0)2}]>`:              "does not divide",
		`<@m, [{?, "x"}]>`:                `after "?"`,
		`<@m, [{}], unreduced={"x"}>`:     "unreduced shardings",
		`<@m, [{"x\q"}]>`:                 "unknown escape",
		`<@m, [{"x\`:                      "closing quote",
		`<mesh<["x"=2]>, [{"x"}]>`:        "spans 2 devices, but the mesh has 8",
		`<mesh<["x"=8], device_ids=[1,2,3,4,5,6,7,8]>, [{}]>`: "names position 8",
	} {
		assert.ErrorContains(t, errorOf(sharding.ParseSDY(text, wide)), want, text)
	}
}

func TestSDYMeshText(t *testing.T) {
	body := `<["data"=2, "model"=2], device_ids=[7, 5, 6, 4]>`
	for _, text := range []string{body, "#sdy.mesh" + body, "mesh" + body, "sdy.mesh @m = " + body + " {stablehlo.mesh = {axes = []}}"} {
		assert.True(t, square.Equal(must(sharding.ParseSDYMesh(text))), text)
	}
	assert.Equal(t, "device 3", must(sharding.ParseSDYMesh("<[], device_ids=[3]>")).String())
	assert.ErrorContains(t, errorOf(sharding.ParseSDYMesh("<[], device_ids=[3, 4]>")), "at most one device")
	assert.ErrorContains(t, errorOf(sharding.ParseSDYMesh(`<["x"=2], device_ids=[3]>`)), "need 2 devices")
}

func TestLimits(t *testing.T) {
	many := strings.Repeat("1,", sharding.MaxDevices) + "1"
	huge := make([]byte, sharding.MaxInputBytes+1)
	for name, err := range map[string]error{
		"devices":       errorOf(sharding.NewMesh(make(ids, sharding.MaxDevices+1))),
		"id list":       errorOf(sharding.ParseDeviceIDs(many)),
		"id range":      errorOf(sharding.ParseDeviceIDs("0..2000000000")),
		"axes":          errorOf(sharding.NewMesh(ids{0}, make([]sharding.Axis, sharding.MaxAxes+1)...)),
		"axis product":  errorOf(sharding.ParseAxes("a=4294967296,b=4294967296")),
		"rank":          errorOf(sharding.New(square, make(sharding.Spec, sharding.MaxRank+1))),
		"spec":          errorOf(sharding.ParseSpec(many)),
		"text size":     errorOf(sharding.ParseHLO(string(huge), square)),
		"message size":  errorOf(sharding.FromProto(huge, square)),
		"message list":  errorOf(sharding.FromProto(bytes.Repeat([]byte{0x18, 1}, 1000), square)),
		"message tuple": errorOf(sharding.SplitProto(bytes.Repeat([]byte{0x2a, 0}, 1<<20+1))),
		"iota":          errorOf(sharding.ParseHLO("{devices=[2000000000,2000000000]<=[4]}", square)),
		"positions":     errorOf(sharding.ParseHLO("{devices=[4]"+many+"}", square)),
		"tuple depth":   errorOf(sharding.SplitHLO(strings.Repeat("{", 1<<20))),
		"metadata":      errorOf(sharding.ParseHLO("{manual metadata="+strings.Repeat("{", 1<<20), square)),
		"sdy mesh":      errorOf(sharding.ParseSDYMesh(`<["x"=2000000000]>`)),
		"sdy rank":      errorOf(sharding.ParseSDY("<@m, ["+strings.Repeat("{},", 1<<20), square)),
	} {
		require.ErrorContains(t, err, "the limit is", name)
		assert.Less(t, len(err.Error()), 500, name)
	}
}

func TestTheLargestMeshWorks(t *testing.T) {
	s := split(mesh("0..1048575", "x=1024,y=1024"), "y,x")
	assert.Equal(t, "{devices=[1024,1024]<=[1024,1024]T(1,0)}", s.HLO())
}
