package faults_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// session opens a client, uses it and closes it, up to the first error.
func session(t *testing.T, p *faults.Plugin) (err error) {
	c, err := tryOpen(t.Context(), p)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shutdown(c)) }()
	devices := c.AddressableDevices()
	x, err := client.FromSlice(devices[0], ramp(4, 1), 4)
	if err != nil {
		return err
	}
	if err := readAndClose(t, ramp(4, 1))(x.CopyToDevice(devices[1])); err != nil {
		return err
	}
	exe, err := c.Compile(t.Context(), double("4"), client.WithDevice(devices[0]))
	if err != nil {
		return err
	}
	if _, err := exe.Serialize(); err != nil {
		return err
	}
	return readAndClose(t, ramp(4, 2))(only(exe.Execute(t.Context(), x)))
}

// sessionFuncs returns the functions that a session calls, in the table's order.
func sessionFuncs(t *testing.T) []pjrtc.Func {
	p := newPlugin(t)
	require.NoError(t, session(t, p))
	return slices.DeleteFunc(pjrtc.Funcs(), func(f pjrtc.Func) bool { return p.Calls(f) == 0 })
}

func requireBothVersions(t *testing.T, err error, major, minor int) {
	t.Helper()
	require.ErrorContains(t, err, fmt.Sprintf("PJRT API %d.%d", major, minor))
	require.ErrorContains(t, err, fmt.Sprintf("pjrtgo has %d.%d", pjrtc.MajorVersion, pjrtc.MinorVersion))
}

const oldMinor = 54

// requireWorksOrRefuses runs a session on an old plugin that lacks a function.
func requireWorksOrRefuses(t *testing.T, p *faults.Plugin) error {
	t.Helper()
	p.SetVersion(pjrtc.MajorVersion, oldMinor)
	err := session(t, p)
	if err != nil {
		require.ErrorIs(t, err, client.ErrUnsupported)
		requireBothVersions(t, err, pjrtc.MajorVersion, oldMinor)
	}
	return err
}

// executableDestructors differ from the rest in that a session needs them only as it ends.
var executableDestructors = []pjrtc.Func{pjrtc.FuncExecutableDestroy, pjrtc.FuncLoadedExecutableDestroy}

func TestANullSlot(t *testing.T) {
	// The binding does without these.
	optional := []pjrtc.Func{pjrtc.FuncPluginAttributes, pjrtc.FuncBufferOpaqueDeviceMemoryDataPointer}
	funcs := append(sessionFuncs(t), pjrtc.FuncErrorDestroy, pjrtc.FuncErrorMessage, pjrtc.FuncErrorGetCode, pjrtc.FuncEventAwait)
	for _, f := range slices.DeleteFunc(funcs, func(f pjrtc.Func) bool { return slices.Contains(executableDestructors, f) }) {
		t.Run(f.String(), func(t *testing.T) {
			p := newPlugin(t)
			p.Remove(f)
			if f == pjrtc.FuncPluginAttributes { // by which the binding knows that it can ask for two devices
				require.NoError(t, readAndClose(t, ramp(4, 1))(upload(t, open(t, p)), nil))
				return
			}
			if err := requireWorksOrRefuses(t, p); slices.Contains(optional, f) {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, f.String())
			}
		})
	}
}

func TestAShortTable(t *testing.T) {
	used := sessionFuncs(t)
	for _, end := range append(used, pjrtc.FuncErrorDestroy) {
		t.Run("without "+strings.TrimPrefix(end.String(), "PJRT_"), func(t *testing.T) {
			p := newPlugin(t)
			p.Truncate(end)
			if err := requireWorksOrRefuses(t, p); end <= pjrtc.FuncBufferReadyEvent {
				require.Error(t, err)
			}
		})
	}
	t.Run("with all that is used", func(t *testing.T) {
		p := newPlugin(t)
		p.Truncate(slices.Max(used) + 1)
		require.NoError(t, requireWorksOrRefuses(t, p))
	})
}

func TestAnotherMajorVersion(t *testing.T) {
	p := newPlugin(t)
	p.SetVersion(pjrtc.MajorVersion+1, 3)
	err := session(t, p)
	require.ErrorIs(t, err, client.ErrUnsupported)
	requireBothVersions(t, err, pjrtc.MajorVersion+1, 3)
	require.Empty(t, callCounts(p), "nothing in its table can be trusted")
}

func TestANewerMinorVersion(t *testing.T) {
	p := newPlugin(t)
	p.SetVersion(pjrtc.MajorVersion, pjrtc.MinorVersion+50)
	require.NoError(t, session(t, p))
}

func TestARejectedStructSize(t *testing.T) {
	for _, f := range []pjrtc.Func{
		pjrtc.FuncPluginInitialize, pjrtc.FuncClientCreate, pjrtc.FuncClientBufferFromHostBuffer,
		pjrtc.FuncClientCompile, pjrtc.FuncLoadedExecutableExecute,
	} {
		t.Run(f.String(), func(t *testing.T) {
			p := newPlugin(t)
			p.SetVersion(pjrtc.MajorVersion, pjrtc.MinorVersion+50)
			p.RejectSize(f)
			err := session(t, p)
			require.ErrorIs(t, err, pjrtc.InvalidArgument)
			requireBothVersions(t, err, pjrtc.MajorVersion, pjrtc.MinorVersion+50)
		})
	}
}
