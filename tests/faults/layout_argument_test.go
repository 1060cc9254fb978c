package faults_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Either the values are right or the argument is refused.
func TestAColumnMajorResultIsNeverRunAsRowMajor(t *testing.T) {
	exe, y := columnMajorResult(t, newPlugin(t))
	if err := readAndClose(t, ramp(6, 4))(only(exe.Execute(t.Context(), y))); err != nil {
		require.ErrorIs(t, err, pjrtc.InvalidArgument)
	}
}
