package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/check"
)

func checkOf(t *testing.T, args ...string) (outcome, checkReport) {
	t.Helper()
	got := pjrt(t, append([]string{"check", "--json"}, args...)...)
	var report checkReport
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report), got.stderr)
	return got, report
}

func TestCheckPassesOnTheCPUPlugin(t *testing.T) {
	got, report := checkOf(t)
	require.Zero(t, got.code, got.stdout)
	require.Equal(t, len(check.All()), report.Passed, got.stdout)
}

func TestCheckStopsAtAPluginThatDoesNotLoad(t *testing.T) {
	got := pjrt(t, "check", "--plugin", saved(t, "broken.so", nil))
	require.Equal(t, exitFailure, got.code)
	require.Regexp(t, `failed +client .*file too short`, got.stdout)
	require.Contains(t, got.stdout, "0 passed, 1 failed, 0 unsupported")
}

func TestCheckRefusesAnUnknownName(t *testing.T) {
	got := pjrt(t, "check", "speed")
	require.Equal(t, exitUsage, got.code)
	require.Contains(t, got.stderr, "transfers")
}
