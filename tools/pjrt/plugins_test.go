package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/plugins/install"
)

func TestPluginsInstallListAndPath(t *testing.T) {
	require.NoError(t, install.Ensure(t.Context(), "cpu", t.Output()))
	built := strings.TrimSpace(succeed(t, "plugins", "path"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("PJRT_NAMES_AND_LIBRARY_PATHS", "cpu:"+built)
	require.Contains(t, pjrt(t, "plugins", "path", "mine").stderr, `no plugin named "mine"`)

	installed := succeed(t, "plugins", "install", "mine", "--from", built)
	require.Equal(t, installed, succeed(t, "plugins", "path", "MINE"))
	require.Equal(t, outcome{stdout: installed}, pjrt(t, "plugins", "install", "mine"), "at once, and in silence")

	got := pjrt(t, "plugins", "install", "cpu", "--from", built)
	require.Contains(t, got.stderr, "The name cpu still means "+built)
	var rows []listedPlugin
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "plugins", "--json")), &rows))
	require.Subset(t, rows, []listedPlugin{
		{"cpu", built, "PJRT_NAMES_AND_LIBRARY_PATHS", true, false},
		{"cpu", strings.TrimSpace(got.stdout), "cache", false, true},
		{"mine", strings.TrimSpace(installed), "cache", false, false},
	})
	require.Contains(t, succeed(t, "plugins"), "cpu (default)")
}
