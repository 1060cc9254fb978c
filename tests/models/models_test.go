package models

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func wanted(m *Model) [][]byte {
	var results [][]byte
	for _, r := range Get(m.Name).Results {
		results = append(results, r.Want)
	}
	return results
}

func TestCheckNoticesAnyWeightThatWasNotTrained(t *testing.T) {
	for _, name := range []string{"transformer", "mlp"} {
		m := Get(name)
		require.NoError(t, m.Check(wanted(m)))
		for i, input := range m.Inputs()[:len(m.Results)-1] {
			results := wanted(m)
			results[i] = input
			require.ErrorContains(t, m.Check(results), "and JAX's", "%s, weight %d", name, i)
		}
	}
}

func TestCheckNoticesAChangeInEveryType(t *testing.T) {
	m := Get("mixed")
	for i := range m.Results {
		results := wanted(m)
		results[i][len(results[i])-1] ^= 0x40
		require.Error(t, m.Check(results), m.Results[i].Shape)
	}
}
