package sharding_test

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// TestMain seeds the property tests. The same flags, when given, override this.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "3", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errorOf[T any](_ T, err error) error { return err }

func mesh(ids, axes string) *sharding.Mesh {
	return must(sharding.NewMesh(must(sharding.ParseDeviceIDs(ids)), must(sharding.ParseAxes(axes))...))
}

// line returns the devices 0 to n-1 along one axis.
func line(n int) *sharding.Mesh { return mesh(fmt.Sprintf("0..%d", n-1), "") }

func split(m *sharding.Mesh, spec string) *sharding.Sharding {
	return must(sharding.New(m, must(sharding.ParseSpec(spec))))
}

func requireEquivalent(t require.TestingT, want, got *sharding.Sharding) {
	require.True(t, want.Equivalent(got), "want %s, got %s", want, got)
}

// requireRoundTrips checks that each of XLA's forms gives the sharding back.
func requireRoundTrips(t require.TestingT, s *sharding.Sharding, rank int) {
	back := []*sharding.Sharding{
		must(sharding.FromProto(s.Proto(), s.Mesh())),
		must(sharding.ParseHLO(s.HLO(), s.Mesh())),
	}
	if !s.IsManual() {
		// The last starts without axis names, and has to find them.
		back = append(back,
			must(sharding.ParseSDY(must(s.SDY("mesh", rank)), s.Mesh())),
			must(sharding.ParseSDY(must(back[0].SDY("a mesh", rank)), s.Mesh())))
	}
	for _, b := range back {
		requireEquivalent(t, s, b)
		require.Equal(t, s.HLO(), b.HLO())
		require.Equal(t, s.Proto(), b.Proto())
	}
}
