package client_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func TestProfileHoldsOnlyWhatRanMeanwhile(t *testing.T) {
	c := open(t, 1)
	x := ok(client.FromSlice(c.AddressableDevices()[0], ramp(4), 4))(t)
	unary := func(op string) *client.Executable {
		return compile(t, c, over(`func.func @main(%x: $T) -> $T {
		  %r = stablehlo.`+op+` %x : $T
		  return %r : $T
		}`, f32(4)))
	}
	programs := map[string]*client.Executable{"tanh": unary("tanh"), "negate": unary("negate")}
	dir := t.TempDir()
	for op, other := range map[string]string{"tanh": "negate", "negate": "tanh"} {
		read(t, ok(programs[other].Execute(t.Context(), x))(t)[0])
		profiler := ok(c.StartProfiler())(t)
		read(t, ok(programs[op].Execute(t.Context(), x))(t)[0])
		profile := ok(profiler.Stop())(t)
		// The plane before this one describes every loaded program, whether it ran or not.
		_, events, _ := strings.Cut(string(profile.XSpace), "/host:CPU")
		require.Contains(t, events, op)
		require.NotContains(t, events, other)
		require.Equal(t, profile.XSpace, ok(os.ReadFile(ok(profile.Save(dir))(t)))(t))
	}
	files := ok(filepath.Glob(filepath.Join(dir, "plugins", "profile", "*", "*")))(t)
	require.Len(t, files, 2)
	require.Regexp(t, `_0\.xplane\.pb$`, files[0])
}

func TestProfilerMistakes(t *testing.T) {
	c := open(t, 1)
	profiler := ok(c.StartProfiler())(t)
	_, err := c.StartProfiler()
	require.ErrorIs(t, err, pjrtc.AlreadyExists)

	require.NoError(t, c.Close())
	_, err = c.StartProfiler()
	require.ErrorIs(t, err, client.ErrClosed)
	profile := ok(profiler.Stop())(t)
	_, err = profiler.Stop()
	require.ErrorIs(t, err, client.ErrClosed)
	_, err = new(client.Profiler).Stop()
	require.ErrorIs(t, err, pjrtc.InvalidArgument)

	file := ok(profile.Save(t.TempDir()))(t)
	_, err = profile.Save(file)
	require.ErrorContains(t, err, "not a directory")
}
