package main

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var loss = regexp.MustCompile(`loss (\S+)`)

func losses(t *testing.T, devices string) (values []float64) {
	t.Helper()
	var progress strings.Builder
	require.NoError(t, run(t.Context(), []string{"-devices", devices, "-steps", "30", "-every", "5"}, &progress))
	for _, match := range loss.FindAllStringSubmatch(progress.String(), -1) {
		value, err := strconv.ParseFloat(match[1], 64)
		require.NoError(t, err)
		values = append(values, value)
	}
	require.Len(t, values, 7, progress.String())
	return values
}

func TestTheLossOnFourDevicesFollowsThatOnOne(t *testing.T) {
	one := losses(t, "1")
	require.Less(t, one[len(one)-1], 0.9*one[0])
	require.InEpsilonSlice(t, one, losses(t, "4"), 0.02)
}
