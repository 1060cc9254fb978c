package dtype

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNames(t *testing.T) {
	for _, element := range All() {
		parsed, err := Parse(strings.ToUpper(element.String()))
		require.NoError(t, err)
		require.Equal(t, element, parsed)
		require.Equal(t, element, FromPrimitive(element.traits().primitive))
		if element.MLIR() != "" {
			require.Equal(t, element, FromMLIR(element.MLIR()))
		}
	}
	_, err := Parse("float")
	require.ErrorContains(t, err, "f32")
	require.Equal(t, BF16, Of[BFloat16]())
	require.Equal(t, "tensor<2x0xui8>", Shape{U8, []int{2, 0}}.MLIR())
}

func TestSmallFloats(t *testing.T) {
	// The largest finite value of each format, from its specification.
	for element, largest := range map[DType]float64{
		F16: 65504, BF16: 0x1.fep127, F8E5M2: 57344, F8E4M3: 240, F8E3M4: 15.5, F8E4M3FN: 448, F8E4M3B11FNUZ: 30,
		F8E5M2FNUZ: 57344, F8E4M3FNUZ: 240, F8E8M0FNU: 0x1p127, F4E2M1FN: 6, F6E2M3FN: 7.5, F6E3M2FN: 28,
	} {
		seen := 0.0
		for bits := range 1 << element.Bits() {
			v := element.Decode(uint16(bits))
			if math.IsNaN(v) {
				require.True(t, math.IsNaN(element.Decode(element.Encode(v))), element)
				continue
			}
			if got := element.Encode(v); got != uint16(bits) {
				t.Fatalf("%s: %#x is %g, which encodes as %#x", element, bits, v, got)
			}
			if !math.IsInf(v, 0) {
				seen = max(seen, v)
			}
		}
		require.Equal(t, largest, seen, element)
	}
	require.Equal(t, Float16(0x3c00), NewFloat16(1+0x1p-11), "a tie goes to even")
	require.Equal(t, Float16(0x3c02), NewFloat16(1+0x3p-11))
	require.Equal(t, Float16(0x7c00), NewFloat16(65520))
	require.Equal(t, float32(0x1p-24), Float16(1).Float32())

	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		bits := random.Uint32()
		if v := math.Float32frombits(bits); !math.IsNaN(float64(v)) {
			require.Equal(t, BFloat16((bits+0x7fff+bits>>16&1)>>16), NewBFloat16(v))
		}
	}
}
