//go:build gpu

package gpu

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
)

// exchange sends its argument on channel 1, and adds to it what it receives on channel 2.
const exchange = `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %t = stablehlo.create_token : !stablehlo.token
  %sent = "stablehlo.send"(%x, %t) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}
    : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %got:2 = "stablehlo.recv"(%sent) {channel_handle = #stablehlo.channel_handle<handle = 2, type = 3>, is_host_transfer = true}
    : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  %r = stablehlo.add %x, %got#0 : tensor<4xf32>
  return %r : tensor<4xf32>
}`

func TestHostTransfers(t *testing.T) {
	c, d := open(t, cuda.Options{})
	exe := must(c.Compile(t.Context(), []byte(exchange)))
	run := func(send client.SendFunc, recv client.RecvFunc) ([]float32, error) {
		var options client.ExecuteOptions
		if send != nil {
			options.Send, options.Recv = map[int64]client.SendFunc{1: send}, map[int64]client.RecvFunc{2: recv}
		}
		results, err := exe.ExecuteWith(t.Context(), options, vector(d))
		if err != nil {
			return nil, err
		}
		return client.ToSlice[float32](t.Context(), results[0])
	}
	sent := make(chan []byte, 100)
	keep := func(_ *client.Device, data []byte) error { sent <- data; return nil }
	give := func(_ *client.Device, data []byte) error {
		copy(data, dtype.AsBytes([]float32{10, 20, 30, 40}))
		return nil
	}
	works := func(t *testing.T) {
		require.Equal(t, []float32{11, 22, 33, 44}, must(run(keep, give)))
		require.Equal(t, dtype.AsBytes([]float32{1, 2, 3, 4}), <-sent)
	}
	mine := errors.New("mine")
	fail := func(*client.Device, []byte) error { return mine }

	t.Run("values", works)
	t.Run("a failed recv", func(t *testing.T) {
		_, err := run(keep, fail)
		require.ErrorIs(t, err, mine)
		works(t)
	})
	t.Run("a failed send", func(t *testing.T) {
		_, err := run(fail, give)
		require.ErrorIs(t, err, mine)
		works(t)
	})
	t.Run("no callbacks", func(t *testing.T) {
		_, err := run(nil, nil)
		require.Error(t, err)
		t.Log(err)
		works(t)
	})
}
