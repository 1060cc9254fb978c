package conformance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/tests/testplugin"
)

func TestMain(m *testing.M) { testplugin.Main(m) }

func open(t testing.TB) *client.Client { return testplugin.Open(t, 1, client.WithCPUDevices(2)) }

// array is an array on the host.
type array struct {
	shape dtype.Shape
	data  []byte
}

// run compiles a program, uploads its arguments, and reads its results.
func run(t *testing.T, c *client.Client, program []byte, arguments ...array) []array {
	exe, err := c.Compile(t.Context(), program)
	require.NoError(t, err)
	defer exe.Close()
	inputs := make([]*client.Buffer, len(arguments))
	for i, a := range arguments {
		inputs[i], err = client.FromBytes(c.AddressableDevices()[0], a.shape, a.data)
		require.NoError(t, err)
		defer inputs[i].Close()
	}
	outputs, err := exe.Execute(t.Context(), inputs...)
	require.NoError(t, err)
	defer client.CloseAll(outputs...)
	results := make([]array, len(outputs))
	for i, b := range outputs {
		results[i].shape = b.Shape()
		results[i].data, err = b.Bytes(t.Context())
		require.NoError(t, err)
	}
	return results
}
