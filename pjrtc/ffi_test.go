package pjrtc

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMissingExtensionsAreUnsupported(t *testing.T) {
	// The second has both extensions, from before they had the functions used here.
	short := &ExtensionBase{StructSize: 24, Type: ExtensionTypeFFI, Next: &ExtensionBase{StructSize: 24, Type: ExtensionTypeProfiler}}
	for _, a := range []*API{{}, {extensions: short}} {
		_, err := a.RegisterHandler("test", func(CallFrame) error { return nil })
		require.ErrorIs(t, err, Unimplemented)
		require.ErrorContains(t, err, "FFI extension")
		_, err = a.NewProfiler(nil)
		require.ErrorIs(t, err, Unimplemented)
		require.ErrorContains(t, err, "Profiler extension")
	}
}
