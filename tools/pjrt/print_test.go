package main

import (
	"math"
	"testing"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/stretchr/testify/require"
)

func formatted[T dtype.Element](data []T, dims ...int) string {
	return formatArray(dtype.Shape{DType: dtype.Of[T](), Dims: dims}, dtype.AsBytes(data))
}

func TestFormatArray(t *testing.T) {
	long := make([]int32, 1001)
	long[2], long[998] = 2, 998
	for _, c := range [][2]string{
		{"0.1", formatted([]float32{0.1})},
		{"[]", formatted([]float32{}, 2, 0)},
		{"[true, false]", formatted([]bool{true, false}, 2)},
		{"[[1, -2],\n [3, 4]]", formatted([]int16{1, -2, 3, 4}, 2, 2)},
		{"[[[-8]],\n\n [[7]]]", formatted([]dtype.Int4{-8, 7}, 2, 1, 1)},
		{"18446744073709551615", formatted([]uint64{math.MaxUint64})},
		{"[NaN, -Inf]", formatted([]float64{math.NaN(), math.Inf(-1)}, 2)},
		{"[1+2i, 0.5-1i]", formatted([]complex64{1 + 2i, 0.5 - 1i}, 2)},
		{"-1.5", formatted([]dtype.BFloat16{dtype.NewBFloat16(-1.5)})},
		{"[0, 0, 2, ..., 998, 0, 0]", formatted(long, 1001)},
	} {
		require.Equal(t, c[0], c[1])
	}
}
