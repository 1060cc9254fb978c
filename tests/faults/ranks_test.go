package faults_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
)

func TestEachRankIsServedByItsOwnCallbacks(t *testing.T) {
	c := open(t, threadedPlugin(t))
	g := ok(collectives.NewGroup(c.RuntimeDevices()[1], c.RuntimeDevices()[0]))(t)
	exe := ok(c.Compile(t.Context(), double("4"), client.WithAssignment(g.Assignment())))(t)
	names, got := []string{"rank one", "rank two"}, make([]string, 2)
	var ranks errgroup.Group
	for i, r := range g.Ranks() {
		x := ok(client.FromSlice(r.Device(), ramp(4, 1), 4))(t)
		ranks.Go(func() error {
			_, err := r.ExecuteWith(t.Context(), exe, client.ExecuteOptions{
				Key:  "k",
				Recv: recvs{1: func(_ *client.Device, data []byte) error { copy(data, names[i]); return nil }},
				Send: sends{2: func(_ *client.Device, data []byte) error { got[i] = string(data); return nil }},
			}, x)
			return err
		})
	}
	require.NoError(t, ranks.Wait())
	require.Equal(t, names, got)
}
