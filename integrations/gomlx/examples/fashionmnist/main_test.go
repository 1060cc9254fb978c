package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/gomlx/compute"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/plugins/install"
)

func TestReaches85Percent(t *testing.T) {
	require.NoError(t, install.Ensure(t.Context(), "cpu", os.Stderr))
	for _, devices := range []int{1, 4} {
		t.Run(fmt.Sprint(devices, " devices"), func(t *testing.T) {
			backend, err := compute.NewWithConfig(fmt.Sprint("pjrtgo:cpu,cpu_devices=", devices))
			require.NoError(t, err)
			defer backend.Finalize()
			accuracy, err := run(backend, defaultData, devices, defaultSteps)
			require.NoError(t, err)
			require.GreaterOrEqual(t, accuracy, float32(0.85))
		})
	}
}
