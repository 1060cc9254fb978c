package sharding_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// exercise reads an input against meshes of several sizes, and checks that
// whatever is accepted can be used and written back.
func exercise[T any](t *testing.T, read func(T, *sharding.Mesh) (*sharding.Sharding, error), input T) {
	for _, m := range fuzzMeshes {
		s, err := read(input, m)
		if err != nil {
			continue
		}
		require.NotEmpty(t, s.String())
		rank := 0 // A replicated sharding may be for one rank and have no tiles to tell it by.
		for errorOf(s.ShardShape(make([]int, rank))) != nil {
			rank++
			require.LessOrEqual(t, rank, sharding.MaxRank)
		}
		requireRoundTrips(t, s, rank)
		require.NotEmpty(t, must(s.Picture(slices.Repeat([]int{5}, rank))))
	}
}

var fuzzMeshes = []*sharding.Mesh{line(1), square, wide, mesh("0..11", "x=6,y=2")}

func FuzzHLO(f *testing.F) {
	for text := range hloTexts {
		f.Add(text)
		f.Add("{" + text + ", /*index=1*/" + text + "}")
	}
	f.Fuzz(func(t *testing.T, text string) {
		exercise(t, sharding.ParseHLO, text)
		leaves, _ := sharding.SplitHLO(text)
		for _, leaf := range leaves {
			require.Equal(t, []string{leaf}, must(sharding.SplitHLO(leaf)))
		}
	})
}

func FuzzSDY(f *testing.F) {
	for text := range sdyTexts {
		f.Add(text)
	}
	f.Add(`sdy.mesh @m = <["x\22"=2, "y"=1], device_ids=[3, 1]> {a = "}"}`)
	f.Fuzz(func(t *testing.T, text string) {
		exercise(t, sharding.ParseSDY, text)
		if m, err := sharding.ParseSDYMesh(text); err == nil {
			require.Equal(t, m.Axes(), must(sharding.ParseSDYMesh(m.SDY())).Axes())
		}
	})
}

func FuzzProto(f *testing.F) {
	for text := range hloTexts {
		f.Add(must(sharding.ParseHLO(text, square)).Proto())
	}
	f.Add(must(sharding.NewAssignment(2, 2, square.Devices())).Proto())
	f.Fuzz(func(t *testing.T, message []byte) {
		exercise(t, sharding.FromProto, message)
		elements, _ := sharding.SplitProto(message)
		for _, element := range elements {
			exercise(t, sharding.FromProto, element)
		}
		if a, err := sharding.AssignmentFromProto(message); err == nil {
			require.Equal(t, a, must(sharding.AssignmentFromProto(a.Proto())))
		}
	})
}

func FuzzLists(f *testing.F) {
	for _, text := range []string{"data,_,x+y", "x=2, y=4", "7,5,0..3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if spec, err := sharding.ParseSpec(text); err == nil {
			require.Equal(t, spec, must(sharding.ParseSpec(spec.String())))
			exercise(t, func(spec sharding.Spec, m *sharding.Mesh) (*sharding.Sharding, error) { return sharding.New(m, spec) }, spec)
		}
		if axes, err := sharding.ParseAxes(text); err == nil {
			n := 1
			for _, axis := range axes {
				n *= axis.Size
			}
			require.NoError(t, errorOf(sharding.NewMesh(line(n).Devices(), axes...)))
		}
		if devices, err := sharding.ParseDeviceIDs(text); err == nil && len(devices) > 0 {
			require.NoError(t, errorOf(sharding.NewMesh(devices)))
		}
	})
}
