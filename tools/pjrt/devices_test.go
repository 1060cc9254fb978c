package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDevices(t *testing.T) {
	t.Setenv("CPU_NUM_DEVICES", "3")
	for spmd, logical := range map[string]int{"0": 3, "1": 1} {
		t.Setenv("XLA_USE_SPMD", spmd)
		var lists struct{ Physical, Runtime, Logical []struct{ ID int } }
		require.NoError(t, json.Unmarshal([]byte(succeed(t, "devices", "--json")), &lists))
		require.NotNil(t, lists.Physical)
		require.Equal(t, []struct{ ID int }{{0}, {1}, {2}}, lists.Runtime)
		require.Len(t, lists.Logical, logical)
	}
	require.Contains(t, succeed(t, "devices"), "Runtime devices: 3, on platform cpu")
}

func TestDevicesWithoutLoading(t *testing.T) {
	broken := saved(t, "libtpu.so", nil)
	require.Equal(t, exitFailure, pjrt(t, "devices", "--plugin", broken).code)
	require.Contains(t, succeed(t, "devices", "--plugin", broken, "--no-load"), "Physical devices:")
}

func TestDevicesShowsPlaces(t *testing.T) {
	core := listedDevice{ID: 7, Kind: "TPU v3", Attributes: map[string]any{"core_on_chip": 1, "coords": []int64{1, 1, 0}}}
	var text strings.Builder
	require.NoError(t, deviceReport{"tpu", []physicalDevice{{"tpu", "TPU v2/v3", "0000:00:04.0", 2}}, []listedDevice{core}, []listedDevice{core}}.print(&text))
	require.Contains(t, text.String(), "0000:00:04.0  TPU v2/v3  runtime devices: 2")
	require.Contains(t, text.String(), "7  TPU v3  process 0  coords=[1 1 0]  core_on_chip=1")
}
