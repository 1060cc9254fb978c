package tpu

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// box numbers devices as libtpu does: by core, then x, y, z and slice.
func box(chips [3]int, cores, sliceCount int) (ids []sharding.DeviceID, places []Place) {
	perSlice := cores * chips[0] * chips[1] * chips[2]
	for i := range perSlice * sliceCount {
		chip := i % perSlice / cores
		ids = append(ids, sharding.DeviceID(i))
		places = append(places, Place{[3]int{chip % chips[0], chip / chips[0] % chips[1], chip / chips[0] / chips[1]}, i % cores, i / perSlice})
	}
	return ids, places
}

func axesOf(sizes ...int) (axes []sharding.Axis) {
	for i, size := range sizes {
		axes = append(axes, sharding.Axis{Name: fmt.Sprint("a", i), Size: size})
	}
	return axes
}

func groups(t *testing.T, ids []sharding.DeviceID, axes []sharding.Axis, axis int) [][]sharding.DeviceID {
	mesh, err := sharding.NewMesh(ids, axes...)
	require.NoError(t, err)
	g, err := mesh.Groups(axes[axis].Name)
	require.NoError(t, err)
	return g
}

func hops(a, b Place) (n int) {
	for d := range a.Coords {
		n += max(a.Coords[d]-b.Coords[d], b.Coords[d]-a.Coords[d])
	}
	return n
}

// Where JAX lays a ring, ours is the same. Elsewhere each axis joins the same devices.
func TestOrderAgreesWithJAX(t *testing.T) {
	data, err := os.ReadFile("testdata/meshes.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, data)
	for line := range strings.Lines(string(data)) {
		var jax struct {
			Kind  string
			Chips [3]int
			Cores int
			Shape []int
			Ring  bool
			Order []sharding.DeviceID
		}
		require.NoError(t, json.Unmarshal([]byte(line), &jax))
		t.Run(fmt.Sprint(jax.Kind, jax.Chips, jax.Shape), func(t *testing.T) {
			ids, places := box(jax.Chips, jax.Cores, 1)
			axes := axesOf(jax.Shape...)
			got := Order(ids, places, axes)
			if jax.Ring {
				require.Equal(t, jax.Order, got)
			}
			sets := func(order []sharding.DeviceID, axis int) [][]sharding.DeviceID {
				g := groups(t, order, axes, axis)
				for _, group := range g {
					slices.Sort(group)
				}
				return g
			}
			if axis := len(axes) - 1; jax.Cores > 1 {
				// JAX only reshapes its ring here, so the earlier axes may pair up differently.
				require.ElementsMatch(t, sets(jax.Order, axis), sets(got, axis))
				return
			}
			for axis := range axes {
				require.ElementsMatch(t, sets(jax.Order, axis), sets(got, axis))
			}
		})
	}
}

func TestOrderFollowsLinks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		chips := [3]int{1 + random.IntN(6), 1 + random.IntN(6), 1 + random.IntN(4)}
		ids, places := box(chips, 1+random.IntN(2), 1)
		last := gcd(len(ids), 1+random.IntN(2*len(ids)))
		axes := axesOf(len(ids)/last, last)
		got := Order(ids, places, axes)
		require.ElementsMatch(t, ids, got)

		for _, group := range groups(t, got, axes, 1) {
			seen := map[[3]int]bool{}
			var spans [3]bool
			for i, id := range group {
				seen[places[id].Coords] = true
				for d := range spans {
					spans[d] = spans[d] || places[id].Coords[d] != places[group[0]].Coords[d]
				}
				if i > 0 {
					require.LessOrEqual(t, hops(places[group[i-1]], places[id]), 1, "chips %v, axes %v", chips, axes)
				}
			}
			if planar := spans[0] && spans[1] || spans[2] && (spans[0] || spans[1]); planar && len(seen)%2 == 0 {
				require.Equal(t, 1, hops(places[group[0]], places[group[len(group)-1]]), "no ring: chips %v, axes %v", chips, axes)
			}
		}

		// The order depends on places alone, not on how the devices were listed.
		shuffledIDs, shuffled := slices.Clone(ids), slices.Clone(places)
		random.Shuffle(len(ids), func(i, j int) {
			shuffledIDs[i], shuffledIDs[j] = shuffledIDs[j], shuffledIDs[i]
			shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
		})
		require.Equal(t, got, Order(shuffledIDs, shuffled, axes))
	}
}

func TestSlicesGoToTheFirstAxis(t *testing.T) {
	ids, places := box([3]int{2, 2, 1}, 1, 2)
	require.Equal(t, []sharding.DeviceID{0, 1, 3, 2, 4, 5, 7, 6}, Order(ids, places, axesOf(2, 4)))
	require.Equal(t, []sharding.DeviceID{0, 1, 2, 3, 4, 5, 6, 7}, Order(ids, places, axesOf(4, 2)))
}

func TestOrderOfPartOfASlice(t *testing.T) {
	ids, places := box([3]int{2, 2, 4}, 1, 1)
	require.Equal(t, []sharding.DeviceID{8, 9, 11, 10}, Order(ids[8:12], places[8:12], axesOf(4)))
	require.Equal(t, ids[:3], Order(ids[:3], places[:3], axesOf(3)), "a hole")
	require.Equal(t, ids, Order(ids, places, axesOf(4, 5)), "a mesh of another size")
}

func TestPlaceOf(t *testing.T) {
	p, ok := PlaceOf([]pjrtc.NamedValue{pjrtc.Int64("slice_index", 2), pjrtc.Int64List("coords", []int64{3, 1, 0}), pjrtc.Int64("core_on_chip", 1)})
	require.True(t, ok)
	require.Equal(t, Place{[3]int{3, 1, 0}, 1, 2}, p)
	_, ok = PlaceOf([]pjrtc.NamedValue{pjrtc.String("coords", "3,1,0")})
	require.False(t, ok)
}
