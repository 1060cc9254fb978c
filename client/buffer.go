package client

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Buffer is an immutable array on one device, perhaps still being computed. It is
// safe for concurrent use.
type Buffer struct {
	cell   *cell
	form   *form
	device *Device
	ready  *pjrtc.Completion
	array  *Array // in place of cell, on the virtual device
}

func (b *Buffer) set(d *Device, f *form, handle pjrtc.Buffer, ready *pjrtc.Completion) {
	b.cell.handle, b.cell.weight = handle, f.weight()
	b.form, b.device, b.ready = f, d, ready
}

// Shape returns the element type and dimensions.
func (b *Buffer) Shape() dtype.Shape { return orZero(orZero(b).form).shape.Clone() }

// Device returns the device that holds the buffer.
func (b *Buffer) Device() *Device { return orZero(b).device }

func (b *Buffer) String() string { return fmt.Sprintf("%s on %s", b.Shape(), b.Device()) }

// unusable says why a buffer took no new user.
func (b *Buffer) unusable(op, what string) error {
	if b.cell.state.Load()&donatedFlag != 0 {
		return pjrtc.Errorf(pjrtc.FailedPrecondition, op, "%s was %w", what, ErrDonated)
	}
	return closedError(op, what)
}

// enter makes the caller a user of a buffer on a runtime device, and of its
// client, until exit.
func (b *Buffer) enter(op string) (*Client, error) {
	switch {
	case b == nil || b.form == nil:
		return nil, nilError(op, "the buffer")
	case b.array != nil:
		return nil, invalid(op, "the buffer is on the virtual device; use the shards of its Array")
	}
	c := b.device.client
	if err := c.enter(op); err != nil {
		return nil, err
	}
	if !b.cell.acquire() {
		c.exit()
		return nil, b.unusable(op, "the buffer")
	}
	runtime.KeepAlive(b)
	return c, nil
}

func (b *Buffer) exit() {
	c := b.device.client
	c.owner.releaseCell(b.cell)
	c.exit()
}

// enterReady is enter for a buffer whose contents are needed.
func (b *Buffer) enterReady(ctx context.Context, op string) (*Client, error) {
	if err := b.await(ctx, op); err != nil {
		return nil, err
	}
	return b.enter(op)
}

// Await waits until the buffer's contents exist, and returns the error of the
// work that should have produced them.
func (b *Buffer) Await(ctx context.Context) error {
	if b != nil && b.array != nil {
		return b.array.Await(ctx)
	}
	return b.await(ctx, "await")
}

// await touches no handle, so it holds none while it waits.
func (b *Buffer) await(ctx context.Context, op string) error {
	if b == nil || b.cell == nil {
		_, err := b.enter(op)
		return err
	}
	c := b.device.client
	if c.owner.users.state.Load()&closedFlag != 0 {
		return closedError(op, "the client")
	}
	if b.cell.state.Load()&(closedFlag|donatedFlag) != 0 {
		return b.unusable(op, "the buffer")
	}
	runtime.KeepAlive(b)
	if err := checkContext(ctx, op); err != nil {
		return err
	}
	return c.wait(ctx, op, b.ready)
}

// IsReady reports whether Await would return at once.
func (b *Buffer) IsReady() bool {
	if b = orZero(b); b.array != nil {
		return b.array.isReady()
	}
	return b.ready.Ready()
}

// Close frees the buffer, once the work that uses it has ended.
func (b *Buffer) Close() error {
	if b == nil || b.cell == nil {
		return orZero(b).array.Close()
	}
	o := b.device.client.owner
	if b.cell.state.Load()&closedFlag != 0 || !o.users.acquire() {
		return nil
	}
	err := o.closeCell(b.cell)
	o.exit()
	return err
}

// CloseAll closes each buffer, and returns the first error. It is faster than a
// Close for each.
func CloseAll(buffers ...*Buffer) (err error) {
	for len(buffers) > 0 {
		n := 0
		for n < len(buffers) && buffers[n] != nil && buffers[n].cell != nil && buffers[n].device.client == buffers[0].device.client {
			n++
		}
		if n < 2 {
			err, n = cmp.Or(err, buffers[0].Close()), 1
		} else {
			err = cmp.Or(err, buffers[0].device.client.closeBuffers(buffers[:n]))
		}
		buffers = buffers[n:]
	}
	return err
}

// closeBuffers closes buffers on the client's runtime devices in one call into C.
func (c *Client) closeBuffers(buffers []*Buffer) (err error) {
	o := c.owner
	if !o.users.acquire() {
		return nil
	}
	defer o.exit()
	s := c.scratch()
	defer c.scratches.Put(s)
	s.handles = s.handles[:0]
	var weight int64
	for _, b := range buffers {
		switch {
		case !b.cell.close():
		case b.cell.loan != nil:
			err = cmp.Or(err, o.destroyCell(b.cell))
		default:
			s.handles, weight = append(s.handles, b.cell.handle), weight+b.cell.weight
		}
	}
	o.liveBytes.Add(-weight)
	return cmp.Or(err, o.api.DestroyBuffers(s.handles))
}

// CopyToDevice starts a copy to an addressable device of the same client, which
// may be the buffer's own.
func (b *Buffer) CopyToDevice(to *Device) (*Buffer, error) {
	const op = "copy to a device"
	if b.Device().IsVirtual() || to.IsVirtual() {
		return b.copyVirtual(op, to)
	}
	c, err := to.enter(op)
	if err != nil {
		return nil, err
	}
	defer c.exit()
	if _, err := b.enter(op); err != nil {
		return nil, err
	}
	defer b.exit()
	if b.device.client != c {
		return nil, invalid(op, "the buffer and the device belong to different clients; go through the host")
	}
	return c.create(to, b.form.movedTo(false), pjrtc.FuncBufferCopyToDevice, func() (pjrtc.Buffer, error) {
		args := pjrtc.BufferCopyToDeviceArgs{Buffer: b.cell.handle, DstDevice: to.handle}
		err := c.api.BufferCopyToDevice(&args)
		return args.DstBuffer, err
	})
}

// create wraps the buffer that call makes, which is ready when the plugin says.
// The caller is a user of the client.
func (c *Client) create(d *Device, f *form, op pjrtc.Func, call func() (pjrtc.Buffer, error)) (*Buffer, error) {
	c.makeRoom()
	handle, err := call()
	if err != nil && c.retryAfter(err) {
		handle, err = call()
	}
	if err != nil {
		return nil, err
	}
	ready := pjrtc.BufferReadyEventArgs{Buffer: handle}
	if err := c.api.BufferReadyEvent(&ready); err != nil {
		_ = c.api.DestroyBuffer(handle)
		return nil, err
	}
	return c.newBuffer(d, f, handle, c.api.Watch(op, ready.Event)), nil
}
