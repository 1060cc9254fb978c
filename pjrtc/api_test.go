package pjrtc_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu/build"
)

func installed(t *testing.T) string {
	path, err := build.Install(t.Context(), os.Stderr)
	require.NoError(t, err)
	return path
}

func TestLoad(t *testing.T) {
	api, err := pjrtc.Load(installed(t))
	require.NoError(t, err)
	link := filepath.Join(t.TempDir(), "plug in é.so")
	require.NoError(t, os.Symlink(api.Path(), link))
	again, err := pjrtc.Load(link)
	require.NoError(t, err)
	require.Same(t, api, again)

	require.Len(t, pjrtc.Funcs(), 138)
	err = api.BufferBitcast(&pjrtc.BufferBitcastArgs{})
	require.ErrorIs(t, err, pjrtc.Unimplemented)
	require.ErrorContains(t, err, "the plugin has PJRT API 0.67 and pjrtgo has 0.114")
	_, err = api.Extension(pjrtc.ExtensionTypeTriton, 0)
	require.ErrorContains(t, err, "the Triton extension")

	_, _, err = api.CreateClient(t.Context(), []pjrtc.NamedValue{pjrtc.String("no_such_option", "x")}, nil)
	require.ErrorIs(t, err, pjrtc.InvalidArgument)
	require.ErrorContains(t, err, "PJRT_Client_Create")
	require.ErrorContains(t, err, "no_such_option")
}

func TestLoadFailures(t *testing.T) {
	library, err := os.ReadFile(installed(t))
	require.NoError(t, err)
	for message, content := range map[string][]byte{"truncated": library[:len(library)/2], "invalid ELF header": make([]byte, 4096)} {
		path := filepath.Join(t.TempDir(), "plugin.so")
		require.NoError(t, os.WriteFile(path, content, 0o600))
		_, err := pjrtc.Load(path)
		require.ErrorContains(t, err, path)
		require.ErrorContains(t, err, message)
	}
	_, err = pjrtc.Load(filepath.Join(t.TempDir(), "absent.so"))
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestNamedValuesRoundTrip(t *testing.T) {
	values := []pjrtc.NamedValue{
		pjrtc.String("s", "a\x00é"), pjrtc.String("", ""), pjrtc.Int64("i", -3), pjrtc.Int64List("l", []int64{1, -2}),
		pjrtc.Float("f", 0.75), pjrtc.Bool("yes", true), pjrtc.Bool("no", false),
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	require.Equal(t, values, pjrtc.DecodeValues(pjrtc.EncodeValues(&pins, values)))
}

func TestContextErrorKeepsItsCause(t *testing.T) {
	cause := errors.New("the user left")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	for _, want := range []error{cause, context.Canceled, pjrtc.Canceled} {
		require.ErrorIs(t, pjrtc.ContextError(ctx, "wait"), want)
	}
}
