package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var loss = regexp.MustCompile(`loss (\S+)`)

func losses(t *testing.T, flags ...string) (values []float64) {
	t.Helper()
	var progress strings.Builder
	require.NoError(t, run(t.Context(), append(flags, "-steps", "30", "-every", "5"), &progress))
	for _, match := range loss.FindAllStringSubmatch(progress.String(), -1) {
		value, err := strconv.ParseFloat(match[1], 64)
		require.NoError(t, err)
		values = append(values, value)
	}
	require.Len(t, values, 7, progress.String())
	return values
}

func TestTheLossOnFourDevicesFollowsThatOnOne(t *testing.T) {
	one := losses(t, "-devices", "1")
	require.Less(t, one[len(one)-1], 0.9*one[0])
	traces := t.TempDir()
	require.InEpsilonSlice(t, one, losses(t, "-devices", "4", "-profile", traces), 0.02)

	files, err := filepath.Glob(filepath.Join(traces, "plugins", "profile", "*", "*.xplane.pb"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	profile, err := os.ReadFile(files[0])
	require.NoError(t, err)
	require.True(t, bytes.Contains(profile, []byte("all-reduce")), "the profile shows the collectives")
}
