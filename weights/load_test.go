package weights

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const fromPython = "testdata/python.safetensors"

func openClient(t testing.TB, options ...client.Option) *client.Client {
	t.Helper()
	require.NoError(t, install.Ensure(t.Context(), "cpu", os.Stderr))
	c, err := client.Open(t.Context(), append([]client.Option{client.WithPlugin("cpu"), client.WithCPUDevices(4)}, options...)...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	return c
}

func openFile(t testing.TB, path string) *File {
	t.Helper()
	f, err := Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	return f
}

// split returns a sharding over all of a client's devices.
func split(t testing.TB, c *client.Client, axesText, specText string) *sharding.Sharding {
	t.Helper()
	axes, err := sharding.ParseAxes(axesText)
	require.NoError(t, err)
	mesh, err := c.Mesh(axes...)
	require.NoError(t, err)
	spec, err := sharding.ParseSpec(specText)
	require.NoError(t, err)
	s, err := sharding.New(mesh, spec)
	require.NoError(t, err)
	return s
}

func ramp(n int) []int32 {
	data := make([]int32, n)
	for i := range data {
		data[i] = int32(i)
	}
	return data
}

// savedRamp saves the tensor "ramp", whose elements count from 0.
func savedRamp(t *testing.T, c *client.Client, dims ...int) string {
	t.Helper()
	b, err := client.FromSlice(c.AddressableDevices()[0], ramp(dtype.Shape{Dims: dims}.Len()), dims...)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "été 1.safetensors")
	require.NoError(t, Save(t.Context(), path, map[string]*client.Buffer{"ramp": b}, nil))
	return path
}

// requirePythonsValues has the plugin convert a tensor of testdata/peer.py, so
// that a wrong type or packing shows.
func requirePythonsValues(t *testing.T, name string, b *client.Buffer) {
	t.Helper()
	shape := b.Shape()
	require.Equal(t, name+"[4,2]", shape.String())
	want := []float32{1, 2, 4, 1, 2, 4, 1, 2}
	if shape.DType == dtype.Pred {
		want = slices.Repeat([]float32{1}, 8)
	}
	exe, err := b.Device().Client().Compile(t.Context(), fmt.Appendf(nil, `func.func @main(%%x: %s) -> tensor<4x2xf32> {
		%%y = stablehlo.convert %%x : (%[1]s) -> tensor<4x2xf32>
		return %%y : tensor<4x2xf32> }`, shape.MLIR()))
	require.NoError(t, err)
	results, err := exe.Execute(t.Context(), b)
	require.NoError(t, err)
	got, err := client.ToSlice[float32](t.Context(), results[0])
	require.NoError(t, err)
	require.Equal(t, want, got, name)
}

func TestLoadsWhatPythonWrote(t *testing.T) {
	d := openClient(t, client.WithCacheDir(t.TempDir())).AddressableDevices()[2]
	for _, path := range []string{fromPython, "testdata/sharded/model.safetensors.index.json", "testdata/sharded"} {
		f := openFile(t, path)
		require.Equal(t, map[string]string{"format": "np", "note": "déjà vu"}, f.Metadata())
		require.Equal(t, Tensor{"bf16", dtype.Shape{DType: dtype.BF16, Dims: []int{4, 2}}}, f.Tensors()[0])
		buffers, err := f.LoadAll(t.Context(), d)
		require.NoError(t, err)
		require.NoError(t, f.Close())
		require.Len(t, buffers, 22)
		for name, b := range buffers {
			require.Same(t, d, b.Device())
			switch name {
			case "empty":
				require.Equal(t, "f32[2,0,3]", b.Shape().String())
			case "scalar <é>":
				got, err := client.ToSlice[float32](t.Context(), b)
				require.NoError(t, err)
				require.Equal(t, []float32{1}, got)
			default:
				requirePythonsValues(t, name, b)
			}
		}
	}
}

func TestLoadSharded(t *testing.T) {
	c := openClient(t)
	for _, dims := range [][]int{{4, 6, 8}, {3, 5, 1}, {0, 2, 2}, {301, 2, 1100}} {
		f := openFile(t, savedRamp(t, c, dims...))
		for _, spec := range []string{"", "x,_,_", "_,_,y+x", "y,_,x", "_,x,y", "_,_,x"} {
			s := split(t, c, "x=2,y=2", spec)
			a, err := f.LoadSharded(t.Context(), c, s, "ramp")
			require.NoError(t, err)
			require.Same(t, s, a.Sharding())
			got, err := client.Gather[int32](t.Context(), a)
			require.NoError(t, err)
			require.True(t, slices.Equal(ramp(a.Shape().Len()), got), "%v as %s", dims, spec)
			require.NoError(t, a.Close())
		}
	}
}

func TestLoadOntoTheVirtualDevice(t *testing.T) {
	c := openClient(t, client.WithSPMD(true))
	b, err := openFile(t, savedRamp(t, c, 5)).Load(t.Context(), c.LogicalDevices()[0], "ramp")
	require.NoError(t, err)
	require.Len(t, b.Array().Shards(), 4)
	got, err := client.ToSlice[int32](t.Context(), b)
	require.NoError(t, err)
	require.Equal(t, ramp(5), got)
}

func TestLoadAllShardedChooses(t *testing.T) {
	c, f := openClient(t), openFile(t, fromPython)
	columns := split(t, c, "x=2,y=2", "_,y")
	arrays, err := f.LoadAllSharded(t.Context(), c, func(tensor Tensor) (*sharding.Sharding, error) {
		if strings.HasPrefix(tensor.Name, "f4") {
			return columns, nil
		}
		return nil, nil
	})
	require.NoError(t, err)
	require.Len(t, arrays, 1)
	got, err := arrays["f4e2m1fn"].Shards()[1].Bytes(t.Context()) // the high halves of the bytes
	require.NoError(t, err)
	require.Equal(t, []byte{4, 2, 6, 4}, got)

	refusal := errors.New("no")
	_, err = f.LoadAllSharded(t.Context(), c, func(Tensor) (*sharding.Sharding, error) { return nil, refusal })
	require.ErrorIs(t, err, refusal)
	_, err = f.LoadAllSharded(t.Context(), c, func(Tensor) (*sharding.Sharding, error) { return columns, nil })
	require.ErrorContains(t, err, "rank")
}

func TestLoadRefusesMistakes(t *testing.T) {
	c := openClient(t)
	d, path := c.AddressableDevices()[0], savedRamp(t, c, 100)
	f := openFile(t, path)
	_, err := f.Load(t.Context(), d, "slope")
	require.ErrorIs(t, err, ErrNoTensor)
	_, err = f.Load(t.Context(), nil, "ramp")
	require.ErrorContains(t, err, "AddressableDevices")
	_, err = f.LoadSharded(t.Context(), nil, nil, "ramp")
	require.ErrorContains(t, err, "nil")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = f.LoadAll(ctx, d)
	require.ErrorIs(t, err, context.Canceled)

	columns := openFile(t, savedRamp(t, c, 4, 4))
	_, err = columns.LoadSharded(ctx, c, split(t, c, "x=4", "_,x"), "ramp")
	require.ErrorIs(t, err, context.Canceled)
	closed := openClient(t)
	s := split(t, closed, "x=4", "_,x")
	require.NoError(t, closed.Close())
	_, err = columns.LoadSharded(t.Context(), closed, s, "ramp")
	require.ErrorIs(t, err, client.ErrClosed)

	require.NoError(t, os.Truncate(path, 100))
	_, err = f.Load(t.Context(), d, "ramp")
	require.ErrorContains(t, err, "shrunk")
	require.NoError(t, f.Close())
	_, err = f.Load(t.Context(), d, "ramp")
	require.ErrorIs(t, err, os.ErrClosed)
}

func TestIndexes(t *testing.T) {
	// As in a download cache, the file is a link that leads out of the folder.
	dir := t.TempDir()
	target, err := filepath.Abs(fromPython)
	require.NoError(t, err)
	require.NoError(t, os.Symlink(target, filepath.Join(dir, "part")))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
	_, err = Open(dir)
	require.ErrorContains(t, err, "holds no *.safetensors")

	index := filepath.Join(dir, "Model.Safetensors.Index.JSON")
	require.NoError(t, os.WriteFile(index, []byte("\ufeff{\r\n\"weight_map\": {\"u8\": \"./part\"}\r\n}\r\n"), 0o600))
	require.Len(t, openFile(t, dir).Tensors(), 1)

	for message, content := range map[string]string{
		"outside the index's folder": `{"weight_map": {"u8": "a/../../part"}}`,
		"which is outside":           fmt.Sprintf(`{"weight_map": {"u8": %q}}`, target),
		"which lacks it":             `{"weight_map": {"u8": "part", "w": "part"}}`,
		"no such file":               `{"weight_map": {"u8": "other"}}`,
		"not a regular file":         `{"weight_map": {"u8": "pipe"}}`,
		"no weight_map":              `{"hidden_size": 768}`,
		"not a safetensors index":    `{"weight_map": `,
		"line 1 is not JSON":         ``,
		"line 3 is not JSON":         "{\r\n\"weight_map\": {},\r\n}\r\n",
	} {
		require.NoError(t, os.WriteFile(index, []byte(content), 0o600))
		_, err := Open(index)
		require.ErrorContains(t, err, message)
	}

	require.NoError(t, os.Symlink(index, filepath.Join(dir, "other.safetensors.index.json")))
	_, err = Open(dir)
	require.ErrorContains(t, err, "name the one to open")
}
