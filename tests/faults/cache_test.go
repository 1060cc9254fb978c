package faults_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

func TestAStaleCacheEntryIsRecompiled(t *testing.T) {
	dir := t.TempDir()
	// compiles runs the program on a new client, and counts the compilations.
	compiles := func(p *faults.Plugin) int {
		c, before := open(t, p, client.WithCacheDir(dir)), p.Calls(pjrtc.FuncClientCompile)
		exe := ok(c.Compile(t.Context(), double("4")))(t)
		require.NoError(t, readAndClose(t, ramp(4, 2))(only(exe.Execute(t.Context(), upload(t, c)))))
		return p.Calls(pjrtc.FuncClientCompile) - before
	}
	p := newPlugin(t)
	p.Fail(pjrtc.FuncExecutableSerialize, 0, 1, pjrtc.Internal)
	require.Equal(t, 1, compiles(p))
	require.Equal(t, 1, compiles(p), "nothing could be stored")
	require.Equal(t, 0, compiles(p))
	require.Equal(t, 1, compiles(newPlugin(t)), "another file of the plugin")
	p.Fail(pjrtc.FuncExecutableDeserializeAndLoad, 0, 1, pjrtc.Internal)
	require.Equal(t, 1, compiles(p), "the plugin refuses the entry")
}
