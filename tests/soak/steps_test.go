//go:build !race && !forcegc

package soak

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
)

// The race detector empties the client's pools at random, and the heap's size then swings.
func TestAMillionStepsHoldTheProcessFlat(t *testing.T) {
	const steps = 1_000_000
	c := newWorkshop(t).client
	exe, err := c.Compile(t.Context(), times(-1), client.WithDonatable(0))
	require.NoError(t, err)
	x, err := client.FromSlice(exe.Devices()[0], square(1), side, side)
	require.NoError(t, err)
	donate := client.ExecuteOptions{Donate: []int{0}}
	series := soak(t, 0, func(int) {
		for range steps / periods {
			results, err := exe.ExecuteWith(t.Context(), donate, x)
			if err != nil {
				t.Fatal(err)
			}
			x = results[0]
		}
	})
	require.Empty(t, grown(series))
	require.NoError(t, check(t.Context(), x, square(1)))
}
