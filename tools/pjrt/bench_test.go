package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBenchTimesEverySize(t *testing.T) {
	var report benchReport
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "bench", "--json", "--max-bytes", "300", "--time", "5ms")), &report))
	require.Equal(t, 4, report.Devices)
	var sizes []int
	for _, s := range report.AllReduce {
		sizes = append(sizes, s.Bytes)
		require.Positive(t, s.OneCall)
		require.Positive(t, s.PerRank)
	}
	require.Equal(t, []int{16, 64, 256}, sizes)
	require.Positive(t, report.NineTensors.OneLaunch)
	require.Positive(t, report.NineTensors.NineLaunches)
}

func TestBenchReportsOnceForAJob(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	got := pjrt(t, "launch", "-n", "2", "--", self, "bench", "--max-bytes", "16", "--time", "20ms")
	require.Zero(t, got.code, got.stderr)
	require.Contains(t, got.stdout, "[0] All-reduce of s32 on cpu: 4 devices, process count 2")
	require.Equal(t, 1, strings.Count(got.stdout, "Nine tensors:"), got.stdout)
}

func TestBenchRefusesBadLimits(t *testing.T) {
	for _, flag := range []string{"--max-bytes=8", "--max-bytes=1000000000", "--time=0s"} {
		require.Equal(t, exitUsage, pjrt(t, "bench", flag).code, flag)
	}
}
