package collectives

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
)

// The CPU plugin makes no host transfers, so the test calls the launch's callbacks itself.
func TestEachRanksCallbacksServeItsOwnDevice(t *testing.T) {
	c, err := client.Open(t.Context(), client.WithPlugin("cpu"), client.WithCPUDevices(3))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	d := c.RuntimeDevices()
	g, err := NewGroup(d[2], d[0], d[1])
	require.NoError(t, err)

	sent := make([][]byte, g.Size())
	var calls []*call
	for i := range g.Size() {
		calls = append(calls, &call{request: request{opts: client.ExecuteOptions{
			Recv: map[int64]client.RecvFunc{1: func(_ *client.Device, data []byte) error { data[0] = byte(10 + i); return nil }},
			Send: map[int64]client.SendFunc{2: func(_ *client.Device, data []byte) error { sent[i] = data; return nil }},
		}}})
	}
	opts := g.withCallbacks(calls[2].opts, calls)
	for _, c := range calls {
		clear(c.opts.Send)
	}
	for _, r := range g.Ranks() {
		data := make([]byte, 1)
		require.NoError(t, opts.Recv[1](r.Device(), data))
		require.NoError(t, opts.Send[2](r.Device(), data))
	}
	assert.Equal(t, [][]byte{{10}, {11}, {12}}, sent)
}
