package sharding_test

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/sharding"
)

//go:embed testdata/jax.jsonl
var jaxCases []byte

// jaxCase is a line that testdata/generate.py wrote.
type jaxCase struct {
	Kind, Axes, Spec, HLO, Mesh, SDY string
	IDs                              []sharding.DeviceID
	Dims                             []int
	Proto                            []byte
	Tiles                            [][]int
	Replicas                         int
}

func casesFromJAX(t testing.TB, kind string, atLeast int) (cases []jaxCase) {
	for line := range bytes.Lines(jaxCases) {
		var c jaxCase
		require.NoError(t, json.Unmarshal(line, &c))
		if c.Kind == kind {
			cases = append(cases, c)
		}
	}
	require.GreaterOrEqual(t, len(cases), atLeast)
	return cases
}

func (c jaxCase) requireTiles(t *testing.T, s *sharding.Sharding) {
	t.Helper()
	for position, id := range c.IDs {
		tile := must(s.Tile(id, c.Dims))
		ends := []int{}
		for d, start := range tile.Start {
			ends = append(ends, start, start+tile.Size[d])
		}
		require.Equal(t, c.Tiles[position], ends, "device %d of %s", id, s)
	}
}

func TestSpecsAgreeWithJAX(t *testing.T) {
	for _, c := range casesFromJAX(t, "spec", 200) {
		m := must(sharding.NewMesh(c.IDs, must(sharding.ParseAxes(c.Axes))...))
		s := split(m, c.Spec)
		c.requireTiles(t, s)
		require.Equal(t, c.HLO, s.HLO(), s)
		require.Equal(t, c.Proto, s.Proto(), s)
		require.Equal(t, c.Mesh, m.SDY())
		require.Equal(t, c.SDY, must(s.SDY("mesh", len(c.Dims))))
		c.requireTiles(t, must(sharding.ParseHLO(c.HLO, m)))
		c.requireTiles(t, must(sharding.FromProto(c.Proto, m)))
		c.requireTiles(t, must(sharding.ParseSDY(c.SDY, m)))
	}
}

func TestExplicitAssignmentsAgreeWithJAX(t *testing.T) {
	for _, c := range casesFromJAX(t, "explicit", 40) {
		m := must(sharding.NewMesh(c.IDs))
		c.requireTiles(t, must(sharding.ParseHLO(c.HLO, m)))
		c.requireTiles(t, must(sharding.FromProto(c.Proto, m)))
	}
}

func TestSubAxesAndDeviceIDsAgreeWithShardy(t *testing.T) {
	for _, c := range casesFromJAX(t, "subaxes", 30) {
		m := must(sharding.NewMesh(c.IDs))
		s := must(sharding.ParseSDY(strings.Replace(c.SDY, "@mesh", "mesh"+c.Mesh, 1), m))
		c.requireTiles(t, s)
		requireEquivalent(t, must(sharding.ParseHLO(c.HLO, m)), s)

		// Read on its own mesh, the text is written back as it came.
		own := must(sharding.ParseSDY(c.SDY, must(sharding.ParseSDYMesh(c.Mesh))))
		require.Equal(t, c.SDY, must(own.SDY("mesh", 2)))
		require.Equal(t, s.HLO(), must(own.On(line(len(c.IDs)))).HLO())
	}
}

func TestAssignmentsAgreeWithJAX(t *testing.T) {
	for _, c := range casesFromJAX(t, "assignment", 10) {
		a := must(sharding.NewAssignment(c.Replicas, len(c.IDs)/c.Replicas, c.IDs))
		require.Equal(t, c.Proto, a.Proto())
		require.Equal(t, a, must(sharding.AssignmentFromProto(c.Proto)))
	}
}
