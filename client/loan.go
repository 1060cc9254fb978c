package client

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/client/internal/hostmem"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// hostMemory is memory that buffers alias. Its creator is its first user.
type hostMemory struct {
	data   []byte
	others atomic.Int32
	pins   runtime.Pinner // of memory on the Go heap
	pool   *hostmem.Pool  // of any other
	first  loan
}

func (m *hostMemory) release() {
	switch {
	case m.others.Add(-1) >= 0:
	case m.pool != nil:
		m.pool.Put(m.data)
	default:
		m.pins.Unpin()
	}
}

func pinned(data []byte) *hostMemory {
	m := &hostMemory{data: data}
	m.pins.Pin(unsafe.SliceData(data))
	return m
}

// stage returns memory with arbitrary contents. It is outside the Go heap, so no
// user's code may see it.
func (c *Client) stage(op string, bytes int) (*hostMemory, error) {
	c.makeRoom()
	pool := c.staging
	data, err := pool.Get(bytes)
	if err != nil && c.retryAfter(pjrtc.ResourceExhausted) {
		data, err = pool.Get(bytes)
	}
	if err != nil {
		return nil, pjrtc.Errorf(pjrtc.ResourceExhausted, op, "allocating %d bytes: %w", bytes, err)
	}
	return &hostMemory{data: data, pool: pool}, nil
}

// A loan is host memory that the plugin holds for one buffer.
type loan struct {
	memory   *hostMemory
	returned pjrtc.Event
}

// aliasIn makes a buffer over m, which it holds until the plugin gives it back.
// The caller is m's creator.
func (c *Client) aliasIn(d *Device, f *form, m *hostMemory) (*Buffer, error) {
	c.makeRoom()
	t := pjrtc.BufferType(f.shape.DType)
	handle, returned, err := c.api.Lend(c.handle, d.handle, t, f.shape.Dims, m.data)
	if err != nil && c.retryAfter(err) {
		handle, returned, err = c.api.Lend(c.handle, d.handle, t, f.shape.Dims, m.data)
	}
	if err != nil {
		return nil, err
	}
	l := &m.first
	if l.memory != nil {
		l = new(loan)
	}
	*l = loan{m, returned}
	m.others.Add(1)
	b := c.newBuffer(d, f, handle, nil)
	b.cell.loan = l
	return b, nil
}

// destroyLent destroys a buffer over lent memory, and frees that memory once no
// launch reads it. Usually none does, and then nothing calls back into Go.
func (o *owner) destroyLent(c *cell) error {
	l := c.loan
	c.loan = nil
	returned, err := o.api.DestroyLent(c.handle, l.returned)
	if returned.Ready() {
		l.memory.release()
		return err
	}
	o.loans.Add(1)
	returned.OnDone(func() {
		l.memory.release()
		o.loans.Done()
	})
	return err
}
