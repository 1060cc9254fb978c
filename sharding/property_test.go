package sharding_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pjrtgo/pjrtgo/sharding"
)

func drawMesh(t *rapid.T) *sharding.Mesh {
	names := []string{"data", "modèle", `a "b"\`, "x\n"}
	var axes []sharding.Axis
	n := 1
	for i, size := range rapid.SliceOfN(rapid.SampledFrom([]int{2, 3, 4, 1, 6}), 0, 4).Draw(t, "sizes") {
		if n*size <= 48 {
			axes, n = append(axes, sharding.Axis{Name: names[i], Size: size}), n*size
		}
	}
	id := rapid.Custom(func(t *rapid.T) sharding.DeviceID {
		return sharding.DeviceID(rapid.IntRange(0, sharding.MaxDeviceID).Draw(t, "id"))
	})
	return must(sharding.NewMesh(rapid.SliceOfNDistinct(id, n, n, rapid.ID).Draw(t, "ids"), axes...))
}

func drawSpec(t *rapid.T, m *sharding.Mesh, rank int) sharding.Spec {
	spec := make(sharding.Spec, rank)
	for _, axis := range rapid.Permutation(m.Axes()).Draw(t, "axes") {
		if d := rapid.IntRange(0, rank).Draw(t, "dimension"); d < rank {
			spec[d] = append(spec[d], axis.Name)
		}
	}
	return spec
}

// drawShape draws n sizes whose product is total.
func drawShape(t *rapid.T, n, total int) []int {
	shape := slices.Repeat([]int{1}, n)
	for prime := 2; total > 1; prime++ {
		for ; total%prime == 0; total /= prime {
			shape[rapid.IntRange(0, n-1).Draw(t, "factor")] *= prime
		}
	}
	return shape
}

func commas(values []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ",")
}

func drawOrder(t *rapid.T, n int) string {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return commas(rapid.Permutation(order).Draw(t, "order"))
}

// drawSharding draws from specs, and from tilings that no spec may give.
func drawSharding(t *rapid.T, m *sharding.Mesh, rank int) *sharding.Sharding {
	form := rapid.SampledFrom([]string{"spec", "iota", "explicit", "maximal"}).Draw(t, "form")
	text := fmt.Sprintf("{maximal device=%d}", m.Size()/2)
	switch form {
	case "spec":
		return must(sharding.New(m, drawSpec(t, m, rank)))
	case "iota":
		text = fmt.Sprintf("{devices=[%s]<=[%s]T(%s) last_tile_dim_replicate}",
			commas(drawShape(t, rank+1, m.Size())), commas(drawShape(t, 3, m.Size())), drawOrder(t, 3))
	case "explicit":
		text = fmt.Sprintf("{devices=[%s]%s last_tile_dim_replicate}", commas(drawShape(t, rank+1, m.Size())), drawOrder(t, m.Size()))
	}
	return must(sharding.ParseHLO(text, m))
}

func drawDims(t *rapid.T) []int { return rapid.SliceOfN(rapid.IntRange(0, 9), 0, 3).Draw(t, "dims") }

func holdings(s *sharding.Sharding, dims []int) map[sharding.DeviceID]sharding.Tile {
	tiles := map[sharding.DeviceID]sharding.Tile{}
	for _, id := range s.Mesh().Devices() {
		tiles[id] = must(s.Tile(id, dims))
	}
	return tiles
}

// elements lists the row-major indices of a tile's elements.
func elements(tile sharding.Tile, dims []int) []int {
	indices := []int{0}
	for d, dim := range dims {
		var next []int
		for _, outer := range indices {
			for i := range tile.Size[d] {
				next = append(next, outer*dim+tile.Start[d]+i)
			}
		}
		indices = next
	}
	return indices
}

func TestTilesCoverTheArrayOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, dims := drawMesh(t), drawDims(t)
		s := drawSharding(t, m, len(dims))
		shard := must(s.ShardShape(dims))
		distinct, copies := map[int]sharding.Tile{}, map[int]int{}
		var covered []int
		for _, tile := range holdings(s, dims) {
			for d := range dims {
				require.LessOrEqual(t, tile.Size[d], shard[d])
				require.LessOrEqual(t, tile.Start[d]+tile.Size[d], dims[d])
			}
			if copies[tile.Index]++; copies[tile.Index] > 1 {
				require.Equal(t, distinct[tile.Index], tile)
			} else if distinct[tile.Index] = tile; tile.Index >= 0 {
				covered = append(covered, elements(tile, dims)...)
			}
		}
		slices.Sort(covered)
		require.Equal(t, elements(sharding.Tile{Start: make([]int, len(dims)), Size: dims}, dims), covered)
		for index, n := range copies {
			require.True(t, index < 0 || n == copies[0], "tile %d has %d copies, and tile 0 has %d", index, n, copies[0])
		}
		require.NotEmpty(t, must(s.Picture(dims)))
	})
}

func TestConversionsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, rank := drawMesh(t), len(drawDims(t))
		requireRoundTrips(t, drawSharding(t, m, rank), rank)
		require.Equal(t, m.Axes(), must(sharding.ParseSDYMesh(m.SDY())).Axes())
		require.Equal(t, m.Assignment(), must(sharding.AssignmentFromProto(m.Assignment().Proto())))
	})
}

func TestManualSubgroupsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMesh(t)
		types := rapid.SliceOfN(rapid.SampledFrom([]string{"manual", "replicated"}), 1, 3).Draw(t, "types")
		text := fmt.Sprintf("{devices=[%s]%s last_tile_dims={%s}}",
			commas(drawShape(t, 2+len(types), m.Size())), drawOrder(t, m.Size()), strings.Join(types, ", "))
		requireRoundTrips(t, must(sharding.ParseHLO(text, m)), 2)
	})
}

func TestAxisNamesAreRecovered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMesh(t)
		spec := drawSpec(t, m, 3)
		for d := range spec { // An axis of size 1 leaves no trace in the tiles.
			spec[d] = slices.DeleteFunc(spec[d], func(name string) bool {
				return slices.Contains(m.Axes(), sharding.Axis{Name: name, Size: 1})
			})
		}
		s := must(sharding.New(m, spec))
		back := must(sharding.FromProto(s.Proto(), m))
		require.Equal(t, must(s.SDY("m", 3)), must(back.SDY("m", 3)))
		require.Equal(t, s.String(), back.String())
	})
}

func TestOnKeepsTilesAndEquivalentComparesThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, dims := drawMesh(t), []int{144, 144}
		other := must(sharding.NewMesh(rapid.Permutation(m.Devices()).Draw(t, "other")))
		s := drawSharding(t, m, 2)
		moved := must(s.On(other))
		require.True(t, moved.Mesh().Equal(other))
		require.Equal(t, holdings(s, dims), holdings(moved, dims))
		requireEquivalent(t, s, moved)
		requireRoundTrips(t, moved, 2)

		second := drawSharding(t, other, 2)
		require.Equal(t, reflect.DeepEqual(holdings(s, dims), holdings(second, dims)), s.Equivalent(second))
	})
}

func TestGroupsAndSubMeshesAgreeWithTiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMesh(t)
		axes := drawSpec(t, m, 1)[0]
		s := must(sharding.New(m, sharding.Spec{axes}))
		groups := must(m.Groups(axes...))
		require.ElementsMatch(t, m.Devices(), slices.Concat(groups...))
		for _, group := range groups {
			for i, id := range group {
				require.Equal(t, i, must(s.Tile(id, []int{1})).Index)
			}
		}
		for _, axis := range m.Axes() {
			along := must(sharding.New(m, sharding.Spec{{axis.Name}}))
			index := rapid.IntRange(0, axis.Size-1).Draw(t, "index")
			want := slices.DeleteFunc(m.Devices(), func(id sharding.DeviceID) bool { return must(along.Tile(id, []int{1})).Index != index })
			require.Equal(t, want, must(m.Sub(axis.Name, index)).Devices())
		}
	})
}
