package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// times multiplies a row by a square matrix.
func times(row, matrix []float32) []float32 {
	product := make([]float32, width)
	for i, v := range matrix {
		product[i%width] += row[i/width] * v
	}
	return product
}

func TestPipelineAgreesWithTheHost(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), &out))

	want := "stage 0 takes [data,_] over data=2,model=2 on devices 0,1,2,3\n" +
		"stage 1 takes [data,model] over data=2,model=2 on devices 4,5,6,7\n"
	for i := range microBatches {
		var scores []float32
		for row := range slices.Chunk(microBatch(i), width) {
			hidden := times(row, weights(0))
			for j, v := range hidden {
				hidden[j] = max(v, 0)
			}
			scores = append(scores, slices.Max(times(hidden, weights(1))))
		}
		want += fmt.Sprintln(scores)
	}
	require.Equal(t, want, out.String())
}
