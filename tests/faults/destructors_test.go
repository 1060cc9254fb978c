package faults_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// A plugin that cannot destroy executables must be refused before it makes one,
// which would outlive its client.
func TestANullDestructor(t *testing.T) {
	for _, f := range executableDestructors {
		t.Run(f.String(), func(t *testing.T) {
			p := newPlugin(t)
			p.Remove(f)
			require.ErrorContains(t, requireWorksOrRefuses(t, p), f.String())
		})
	}
}
