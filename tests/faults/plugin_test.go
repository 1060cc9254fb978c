package faults_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// The other tests prove nothing unless the plugin notices leaks and misuse.
func TestThePluginNoticesMisuse(t *testing.T) {
	type raw struct {
		*pjrtc.API
		plugin  *faults.Plugin
		buffer  pjrtc.Buffer
		destroy func() error
	}
	for want, misuse := range map[string]func(*testing.T, raw) error{
		"destroyed a client before its buffer": func(_ *testing.T, r raw) error { return r.destroy() },
		"destroyed a dead buffer": func(t *testing.T, r raw) error {
			require.NoError(t, r.DestroyBuffer(r.buffer))
			return r.DestroyBuffer(r.buffer)
		},
		"used a dead buffer": func(t *testing.T, r raw) error {
			require.NoError(t, r.DestroyBuffer(r.buffer))
			return r.BufferIsDeleted(&pjrtc.BufferIsDeletedArgs{Buffer: r.buffer})
		},
		"destroyed a buffer that a call is using": func(t *testing.T, r raw) error {
			r.plugin.Block(pjrtc.FuncBufferIsDeleted)
			wait := inBackground(func() error { return r.BufferIsDeleted(&pjrtc.BufferIsDeletedArgs{Buffer: r.buffer}) })
			await(t, 1, r.plugin.Blocked)
			err := r.DestroyBuffer(r.buffer)
			r.plugin.Unblock()
			require.NoError(t, wait())
			return err
		},
	} {
		t.Run(want, func(t *testing.T) {
			p := uncheckedPlugin(t)
			api := ok(pjrtc.Load(p.Path))(t)
			handle, destroy, err := api.CreateClient(t.Context(), nil, nil)
			require.NoError(t, err)
			list := pjrtc.ClientDevicesArgs{Client: handle}
			require.NoError(t, api.ClientDevices(&list))
			buffer, _, err := api.Upload(handle, *list.Devices, pjrtc.BufferTypeU8, []int{1}, []byte{1}, true)
			require.NoError(t, err)
			require.Equal(t, faults.Handles{Clients: 1, Buffers: 1}, p.Live())
			require.Empty(t, p.Violation())

			require.ErrorContains(t, misuse(t, raw{api, p, buffer, destroy}), want)
			require.Equal(t, want, p.Violation())
		})
	}
}
