package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAgreesWithJAX(t *testing.T) {
	text, err := os.ReadFile("testdata/jax.json")
	require.NoError(t, err)
	var jax struct {
		Classes     []int
		Confidences []float64
	}
	require.NoError(t, json.Unmarshal(text, &jax))
	var want, got strings.Builder
	for i, class := range jax.Classes {
		fmt.Fprintf(&want, "picture %d: %s (%.0f%%)\n", i, names[class], 100*jax.Confidences[i])
	}

	require.NoError(t, run(t.Context(), &got))
	require.Equal(t, want.String(), got.String())
}
