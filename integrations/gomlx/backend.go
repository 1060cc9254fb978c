// Package gomlx is a backend for the GoMLX framework. A blank import registers
// it, and GOMLX_BACKEND chooses it:
//
//	GOMLX_BACKEND=pjrtgo:cpu
//	GOMLX_BACKEND=pjrtgo:cpu,cpu_devices=8,devices=4;5;6;7,cache=/var/cache/model
//
// After the colon come a plugin's name or path, and the settings async, cache,
// cpu_devices, devices and, for CUDA, preallocate. [Open] takes any option of
// package client instead.
//
// GoMLX's interfaces carry no context, so nothing that they wait for can be cancelled.
package gomlx

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/profile"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/lower"
)

// backend is safe for concurrent use, as are its buffers and executables.
type backend struct {
	client       *client.Client
	devices      []*client.Device // by compute.DeviceNum
	capabilities compute.Capabilities
	spares       spares
	finalized    atomic.Bool
	session      atomic.Pointer[profile.Session] // nil unless GoMLX's profiler runs
}

// Open returns a backend on a client of its own. GoMLX numbers that client's
// addressable devices from 0.
func Open(ctx context.Context, options ...client.Option) (compute.Backend, error) {
	// GoMLX places its own shards, so it has no use for the virtual device.
	c, err := client.Open(ctx, append(slices.Clip(options), client.WithSPMD(false))...)
	if err != nil {
		return nil, err
	}
	b := &backend{client: c, devices: c.AddressableDevices(), capabilities: compute.Capabilities{
		Operations:          lower.Operations(),
		Profiling:           profiling,
		Functions:           true,
		DTypes:              map[dtypes.DType]bool{},
		RNGAlgorithms:       map[compute.RNGAlgorithm]bool{},
		DefaultRNGAlgorithm: lower.DefaultGenerator,
	}}
	for _, t := range lower.DTypes {
		// Packed types work, but told so, GoMLX makes variables of them that it then
		// initializes with bytes. Otherwise it packs them into bytes itself.
		b.capabilities.DTypes[t] = !t.IsPacked()
	}
	for algorithm := range lower.Generators {
		b.capabilities.RNGAlgorithms[algorithm] = true
	}
	return b, nil
}

func (*backend) Name() string                         { return Name }
func (*backend) String() string                       { return Name }
func (b *backend) NumDevices() int                    { return len(b.devices) }
func (b *backend) Capabilities() compute.Capabilities { return b.capabilities }
func (b *backend) HasSharedBuffers() bool             { return b.client.SharesHostMemory() }
func (b *backend) IsFinalized() bool                  { return b.finalized.Load() }

func (b *backend) Description() string {
	return fmt.Sprintf("%s:%s on devices %v", Name, b.client.Platform(), b.devices)
}

func (b *backend) DeviceDescription(n compute.DeviceNum) string {
	d, err := b.device(n)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s (%s)", d, d.Kind())
}

func (b *backend) device(n compute.DeviceNum) (*client.Device, error) {
	if n < 0 || int(n) >= len(b.devices) {
		return nil, fmt.Errorf("there is no device number %d: the backend has 0 to %d", n, len(b.devices)-1)
	}
	return b.devices[n], nil
}

func (b *backend) Builder(name string) compute.Builder {
	builder := &builder{backend: b, name: name, count: 1}
	builder.Module = lower.NewModule(builder)
	return builder
}

func (b *backend) Finalize() {
	b.finalized.Store(true)
	b.spares.forget()
	if err := b.client.Close(); err != nil {
		b.client.Logger().Warn("finalizing the GoMLX backend", "error", err)
	}
}

// explain marks the client's error, if any, as GoMLX expects after Finalize.
func (b *backend) explain(err error) error {
	if err != nil && b.IsFinalized() {
		return fmt.Errorf("%w: %w", compute.ErrBackendFinalized, err)
	}
	return err
}
