package gomlx

import (
	"math"
	"testing"
	"unsafe"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/compute/support/testutil"
	"github.com/stretchr/testify/require"
)

type val = compute.Value

// These are the cases that the compliance suite leaves out.
func TestOperations(t *testing.T) {
	b := open(t, "")
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, c := range map[string]struct {
		inputs []any
		body   func(f compute.Function, in []val) []val
		want   []any
	}{
		"unsigned": {[]any{[]uint8{0, 200}}, func(f compute.Function, in []val) []val {
			return []val{must(f.Abs(in[0])), must(f.Sign(in[0])), must(f.Neg(in[0])), must(f.ReduceBitwiseAnd(must(f.BitwiseNot(in[0]))))}
		}, []any{[]uint8{0, 200}, []uint8{0, 1}, []uint8{0, 56}, uint8(55)}},

		"complex": {[]any{[]float32{3, 0}, float32(4)}, func(f compute.Function, in []val) []val {
			z := must(f.Complex(in[0], in[1]))
			return []val{must(f.Conj(z)), must(f.Abs(z)), must(f.ConvertDType(z, dtypes.Int32)), must(f.Imag(in[0])), must(f.ReduceProduct(z))}
		}, []any{[]complex64{3 - 4i, -4i}, []float32{5, 4}, []int32{3, 0}, []float32{0, 0}, complex64(-16 + 12i)}},

		"transform": {[]any{[]float32{1, 2, 3, 4}}, func(f compute.Function, in []val) []val {
			spectrum := must(f.FFT(in[0], compute.FFTForwardReal, []int{4}))
			return []val{spectrum, must(f.FFT(spectrum, compute.FFTInverseReal, []int{4}))}
		}, []any{[]complex64{10, -2 + 2i, -2}, []float32{1, 2, 3, 4}}},

		"first NaN or first extreme": {[]any{[][]float32{{1, nan, inf, nan}, {2, 7, 7, 2}, {-inf, -inf, -inf, -inf}}}, func(f compute.Function, in []val) []val {
			return []val{must(f.ArgMinMax(in[0], 1, dtypes.Int32, false)), must(f.ArgMinMax(in[0], 1, dtypes.Uint8, true))}
		}, []any{[]int32{1, 1, 0}, []uint8{1, 0, 0}}},

		"first true or first false": {[]any{[][]bool{{false, true, true}, {true, true, false}, {false, false, false}}}, func(f compute.Function, in []val) []val {
			return []val{must(f.ArgMinMax(in[0], 1, dtypes.Int16, false)), must(f.ArgMinMax(in[0], 1, dtypes.Int16, true))}
		}, []any{[]int16{1, 0, 0}, []int16{0, 2, 0}}},

		"total order": {[]any{[]float32{nan, float32(math.Copysign(0, -1))}, []float32{inf, 0}}, func(f compute.Function, in []val) []val {
			return []val{must(f.LessThanTotalOrder(in[0], in[1])), must(f.GreaterThanTotalOrder(in[0], in[1])), must(f.LessThan(in[0], in[1]))}
		}, []any{[]bool{false, true}, []bool{true, false}, []bool{false, false}}},

		"batch normalization": {[]any{[][]float32{{1}, {5}}, []float32{3}, []float32{10}}, func(f compute.Function, in []val) []val {
			y, mean, variance, err := f.BatchNormForTraining(in[0], in[1], in[2], 12, 1)
			must(y, err)
			_, dScale, dOffset, err := f.BatchNormGradient(in[0], in[1], mean, variance, in[0], 12, 1)
			return []val{y, must(f.BatchNormForInference(in[0], in[1], in[2], mean, variance, 12, 1)), must(dScale, err), dOffset}
		}, []any{[][]float32{{8.5}, {11.5}}, [][]float32{{8.5}, {11.5}}, []float32{2}, []float32{6}}},

		"indices of mixed types": {[]any{[][]int32{{1, 2}, {3, 4}}, uint8(1), []int64{0}}, func(f compute.Function, in []val) []val {
			return []val{must(f.DynamicSlice(in[0], in[1:], []int{1, 1}))}
		}, []any{[][]int32{{3}}}},

		"constants keep every bit": {nil, func(f compute.Function, _ []val) []val {
			odd := must(f.Constant([]float32{math.Float32frombits(0x7fc12345), math.Float32frombits(0x80000001)}, 2))
			return []val{must(f.Bitcast(odd, dtypes.Uint32)), must(f.Constant([]complex128{1 - 2i})), must(f.Constant([]bool{true, false, true}, 3))}
		}, []any{[]uint32{0x7fc12345, 0x80000001}, 1 - 2i, []bool{true, false, true}}},

		"names are only text": {nil, func(f compute.Function, _ []val) (out []val) {
			for i, name := range []string{"a\"} b\n", "a___b_", "é"} {
				g := must(f.Builder().NewFunction(name))
				out = append(out, must(f.Call(must(g, g.Return([]val{must(g.Constant([]int32{int32(i)}))}, nil))))...)
			}
			return out
		}, []any{int32(0), int32(1), int32(2)}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := testutil.Exec(b, c.inputs, func(f compute.Function, in []val) ([]val, error) { return c.body(f, in), nil })
			require.NoError(t, err)
			same, difference := testutil.IsInDelta(c.want, got, 1e-5)
			require.True(t, same, difference)
		})
	}
}

// A bitcast changes no byte, whether the compiler folds it or the device runs it.
func TestBitcastsOfPackedTypes(t *testing.T) {
	b := open(t, "")
	raw := []byte{0xf0, 0x77, 0x0f, 0x9c, 0xe4, 0x93, 0x01, 0x3a}
	for _, pair := range [][2]dtypes.DType{
		{dtypes.Uint8, dtypes.Int4}, {dtypes.Int8, dtypes.Uint2}, {dtypes.Float32, dtypes.Uint4}, {dtypes.Int64, dtypes.Int2},
		{dtypes.Int4, dtypes.Uint4}, {dtypes.Int4, dtypes.Int2},
	} {
		wide := shapes.Make(pair[0], 8*len(raw)/pair[0].Bits())
		x := must(b.BufferFromFlatData(0, dtypes.UnsafeAnySliceFromBytes(unsafe.Pointer(&raw[0]), wide.DType, wide.Size()), wide))
		e := compile(t, b, func(f compute.Function, in []val) (out []val) {
			for _, v := range []val{in[0], must(f.ConstantFromBuffer(x, false))} {
				narrow := must(f.Bitcast(v, pair[1]))
				out = append(out, narrow, must(f.Bitcast(narrow, pair[0])))
			}
			return out
		}, wide)
		for i, result := range must(e.Execute([]compute.Buffer{x}, nil, 0)) {
			require.Equal(t, pair[1-i%2], must(result.Shape()).DType)
			require.Equal(t, raw, dtypes.UnsafeByteSliceFromAny(must(result.Data())), "result %d for %v", i, pair)
		}
	}
}

func TestBadOperationsAreErrors(t *testing.T) {
	b := open(t, "")
	builder := b.Builder("bad")
	f := builder.Main()
	x, y := must(f.Parameter("x", f32(2, 3), nil)), must(f.Parameter("y", f32(3), nil))
	inner := must(f.Closure())
	for message, err := range map[string]error{
		"Add: shapes":           errorOf(f.Add(x, y)),
		"is not from":           errorOf(f.Neg(must(b.Builder("other").Main().Constant([]int32{1})))),
		"operand 0 (a <nil>)":   errorOf(f.Neg(nil)),
		"not an ancestor":       errorOf(must(f.Closure()).Neg(must(inner.Constant([]int32{1})))),
		"Transpose: ":           errorOf(f.Transpose(x, 0, 7)),
		"Reshape: ":             errorOf(f.Reshape(x, -2, -3)),
		"Constant: slice":       errorOf(f.Constant([]int32{1}, 2)),
		"0 start indices":       errorOf(f.DynamicSlice(x, nil, []int{1, 1})),
		"Return before":         errorOf(f.While(inner, inner, x)),
		"not a kind of":         errorOf(f.ReduceWindow(x, compute.ReduceOpUndefined, nil, nil, nil, nil, nil)),
		"has not called Return": errorOf(builder.Compile()),
		"needs a name":          errorOf(builder.NewFunction("main")),
	} {
		require.ErrorContains(t, err, message)
	}
	require.ErrorIs(t, errorOf(f.FusedSoftmax(x, 0)), compute.ErrNotImplemented)
	require.ErrorIs(t, errorOf(f.Parameter("z", shapes.Make(dtypes.F8E5M2), nil)), compute.ErrNotImplemented)

	// Refused operations leave the computation sound.
	require.NoError(t, f.Return([]val{must(f.Neg(y))}, nil))
	require.NoError(t, errorOf(builder.Compile()))
	require.ErrorContains(t, errorOf(f.Neg(y)), "already called Return")
}
