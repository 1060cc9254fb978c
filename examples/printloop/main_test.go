package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEachStepIsPrintedInOrder(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), &out))
	require.Equal(t, `estimate 2.000000000
estimate 1.500000000
estimate 1.416666667
estimate 1.414215686
root 1.414213562
`, out.String())
}
