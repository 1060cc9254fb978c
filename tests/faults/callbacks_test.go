package faults_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

// store runs inside the plugin's PJRT_Client_Create, on a thread of the plugin,
// which puts back what it gets.
type store struct {
	get  func(context.Context) ([]byte, error)
	echo chan string
}

func (s store) Get(ctx context.Context, _ string) ([]byte, error)    { return s.get(ctx) }
func (s store) TryGet(ctx context.Context, _ string) ([]byte, error) { return s.get(ctx) }

func (s store) Put(_ context.Context, _ string, value []byte) error {
	s.echo <- string(value)
	return nil
}

func createWith(ctx context.Context, p *faults.Plugin, s store) error {
	api, err := pjrtc.Load(p.Path)
	if err != nil {
		return err
	}
	_, destroy, err := api.CreateClient(ctx, nil, s)
	if err != nil {
		return err
	}
	return destroy()
}

func TestACallbackThatPanicsGivesAnError(t *testing.T) {
	err := createWith(t.Context(), newPlugin(t), store{get: func(context.Context) ([]byte, error) { panic("no peers") }})
	require.ErrorIs(t, err, pjrtc.Internal)
	require.ErrorContains(t, err, "panic: no peers")
}

func TestACallbackThatBlocksStopsNothingElse(t *testing.T) {
	p, entered := newPlugin(t), make(chan struct{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	wait := inBackground(func() error {
		return createWith(ctx, p, store{get: func(ctx context.Context) ([]byte, error) {
			close(entered)
			<-ctx.Done()
			return nil, ctx.Err()
		}})
	})
	<-entered
	require.NoError(t, session(t, p))
	cancel()
	require.ErrorIs(t, wait(), pjrtc.Canceled)
}

func TestACallbackMayUseAClient(t *testing.T) {
	p, echo := newPlugin(t), make(chan string, 1)
	device := open(t, p).AddressableDevices()[0]
	require.NoError(t, createWith(t.Context(), p, store{echo: echo, get: func(ctx context.Context) ([]byte, error) {
		b, err := client.FromSlice(device, []uint8("a\x00b"), 3)
		if err != nil {
			return nil, err
		}
		data, err := b.Bytes(ctx)
		return data, errors.Join(err, b.Close(), session(t, p))
	}}))
	require.Equal(t, "a\x00b", <-echo)
}
