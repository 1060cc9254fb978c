package faults_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// columnMajorResult makes the real compiler choose f32[2,3]{0,1} for a result, as
// an accelerator's may. It returns double("2x3") and its result on ramp(6, 1).
func columnMajorResult(t *testing.T, p *faults.Plugin) (*client.Executable, *client.Buffer) {
	field := func(n protowire.Number, parts ...[]byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, n, protowire.BytesType), slices.Concat(parts...))
	}
	const buildOptions, resultLayout = 3, 2
	const elementType, dimensions, layout, minorToMajor = 2, 3, 5, 1
	f32 := protowire.AppendVarint(protowire.AppendTag(nil, elementType, protowire.VarintType), uint64(pjrtc.BufferTypeF32))
	p.AddCompileOptions(field(buildOptions, field(resultLayout, f32, field(dimensions, []byte{2, 3}), field(layout, field(minorToMajor, []byte{0, 1})))))

	c := open(t, p)
	exe := ok(c.Compile(t.Context(), double("2x3")))(t)
	return exe, ok(exe.Execute(t.Context(), ok(client.FromSlice(c.AddressableDevices()[0], ramp(6, 1), 2, 3))(t)))(t)[0]
}

func TestAColumnMajorResultIsReadRowMajor(t *testing.T) {
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		exe, y := columnMajorResult(t, p)
		require.Equal(t, ramp(6, 2), ok(client.ToSlice[float32](t.Context(), y))(t))
		require.Equal(t, 1, p.Calls(pjrtc.FuncBufferToHostBuffer), "a row-major result would be read in place")

		view, seen := ok(client.ViewOf[float32](t.Context(), y))(t), make([]float32, 6)
		require.NoError(t, view.Read(seen, 0))
		require.NoError(t, view.Close())
		require.Equal(t, ramp(6, 2), seen)
		require.NoError(t, readAndClose(t, ramp(6, 2))(y.CopyToDevice(exe.Client().AddressableDevices()[1])))
	})
}
