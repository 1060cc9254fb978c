package client

import (
	"context"
	"slices"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// A buffer of the virtual device is an Array underneath.

func virtual(a *Array, err error) (*Buffer, error) {
	if err != nil {
		return nil, err
	}
	return &Buffer{array: a, form: a.layout.whole, device: a.layout.client.virtual}, nil
}

// Array returns the array behind a buffer of the virtual device, and nil for any
// other buffer. Closing either closes both.
func (b *Buffer) Array() *Array { return orZero(b).array }

// Virtual returns the array as a buffer of the virtual device, in SPMD mode.
// Closing either closes both.
func (a *Array) Virtual() (*Buffer, error) {
	if !a.Client().IsSPMD() {
		return nil, invalid("place on the virtual device", "the array's client is not in SPMD mode")
	}
	return virtual(a, nil)
}

// Shard returns a copy of a buffer of the virtual device with another sharding.
func (b *Buffer) Shard(ctx context.Context, s *sharding.Sharding) (*Buffer, error) {
	if b.Array() == nil {
		return nil, invalid(opReshard, "the buffer is not on the virtual device; use NewArray and Reshard")
	}
	return virtual(b.array.Reshard(ctx, s))
}

// Buffer returns a copy of the whole array on one addressable runtime device.
// Every process of its mesh must call it.
func (a *Array) Buffer(ctx context.Context, d *Device) (*Buffer, error) {
	c, err := d.enter(opReshard)
	if err != nil {
		return nil, err
	}
	defer c.exit()
	if a.Client() != c {
		return nil, invalid(opReshard, "the array and the device belong to different clients")
	}
	if len(a.layout.local) < len(a.layout.all) {
		if a, err = a.Reshard(ctx, sharding.Replicated(a.Sharding().Mesh())); err != nil {
			return nil, err
		}
		defer a.Close()
		return at(a.shards, 0).CopyToDevice(d)
	}
	whole, err := a.Reshard(ctx, sharding.SingleDevice(d.ID()))
	if err != nil {
		return nil, err
	}
	return whole.shards[0], nil
}

// copyVirtual is CopyToDevice from or to the virtual device. It only launches work,
// but may compile a small program first.
func (b *Buffer) copyVirtual(op string, to *Device) (*Buffer, error) {
	c := b.Device().Client()
	if c == nil || c != to.Client() {
		return nil, invalid(op, "the buffer and the device must belong to one client")
	}
	switch {
	case !to.IsVirtual():
		return b.array.Buffer(c.job, to)
	case b.array != nil:
		return b.Shard(c.job, b.array.Sharding())
	}
	if err := c.enter(op); err != nil {
		return nil, err
	}
	defer c.exit()
	l, err := c.newLayout(op, c.replicated, b.form.shape.DType, b.form.shape.Dims)
	if err != nil {
		return nil, err
	}
	a := &Array{layout: l, shards: make([]*Buffer, len(l.local))}
	for i, d := range l.local {
		if a.shards[i], err = b.CopyToDevice(d); err != nil {
			_ = a.Close()
			return nil, err
		}
	}
	return virtual(a, nil)
}

// executeVirtual reshards the arguments as the program needs, since code written
// against logical devices knows nothing of shardings.
func (e *Executable) executeVirtual(ctx context.Context, s *scratch, options *ExecuteOptions, args []*Buffer) ([]*Buffer, error) {
	arrays := make([]*Array, len(args))
	for i, b := range args {
		if b.Device() != e.client.virtual || !b.form.shape.Equal(e.in[i].whole.shape) {
			if b.Array() != nil {
				return nil, e.checkArray(i, b.array)
			}
			return nil, invalid(opExecute, "argument %d of %s must be a buffer on the virtual device", i, e.name)
		}
		arrays[i] = b.array
		if want := e.in[i].sharding; !b.array.Sharding().Equivalent(want) {
			moved, err := b.array.Reshard(ctx, want)
			if err != nil {
				return nil, err
			}
			defer moved.Close()
			arrays[i] = moved
		}
	}
	results, err := e.executeArrays(ctx, s, options, arrays)
	if err != nil {
		return nil, err
	}
	for i, b := range args {
		if arrays[i] != b.array && slices.Contains(options.Donate, i) {
			b.array.markDonated()
		}
	}
	buffers := make([]*Buffer, len(results))
	for i, a := range results {
		buffers[i], _ = virtual(a, nil)
	}
	return buffers, nil
}

// markDonated closes an array of which a copy was donated.
func (a *Array) markDonated() {
	_ = a.Close()
	for _, b := range a.shards {
		b.cell.state.Or(donatedFlag)
	}
}
