//go:build gpu

package gpu

import (
	"log"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/tests/testplugin"
)

func TestMain(m *testing.M) {
	if name := os.Getenv(workerVariable); name != "" {
		if err := work(name); err != nil {
			log.Fatal(err)
		}
		return
	}
	testplugin.Main(m)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func open(t *testing.T, options cuda.Options) (*client.Client, *client.Device) {
	c := testplugin.Open(t, 1, client.WithPluginOptions(options.Values()...))
	require.Equal(t, "cuda", c.Platform(), "set PJRT_DEVICE=cuda")
	return c, c.AddressableDevices()[0]
}

const double = `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.add %x, %x : tensor<4xf32>
  return %r : tensor<4xf32>
}`

func vector(d *client.Device) *client.Buffer {
	return must(client.FromSlice(d, []float32{1, 2, 3, 4}, 4))
}

func requireDoubles(t *testing.T, exe *client.Executable) {
	t.Helper()
	results := must(exe.Execute(t.Context(), vector(exe.Devices()[0])))
	require.Equal(t, []float32{2, 4, 6, 8}, must(client.ToSlice[float32](t.Context(), results[0])))
}
