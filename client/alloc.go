package client

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Buffers are allocated in blocks, each with one finalizer, since a finalizer
// costs as much as half a small execution. A dropped buffer is collected only
// with its whole block, so the larger buffers are, the fewer share one.
const (
	blockSize   = 64
	sharedBytes = 512 << 10 // the most that buffers of different calls hold in one block
	smallBytes  = sharedBytes / blockSize
	largeBytes  = 1 << 20 // from here, even the results of one launch have a block each

	handleBytes = 512 // roughly what a plugin spends on a buffer beside its data
)

// scratch is the working memory of one call. It comes from a pool, and carries
// the unused ends of its allocations from call to call.
type scratch struct {
	buffers  []Buffer
	room     int // what is left of sharedBytes for them
	cells    []cell
	pointers []*Buffer

	launch  pjrtc.Launch
	handles []pjrtc.Buffer
	held    []*cell
	claims  int // how many of held are donated
	shards  []*Buffer
	keep    []int64
	donate  []donation
}

func (c *Client) scratch() *scratch {
	if s, ok := c.scratches.Get().(*scratch); ok {
		return s
	}
	return new(scratch)
}

// carve takes n elements from the front of a slab, which it renews if need be.
func carve[T any](slab *[]T, n, slabSize int) []T {
	if len(*slab) < n {
		*slab = make([]T, max(n, slabSize))
	}
	taken := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return taken
}

// resize gives a slice length n, keeping its memory if that is enough.
func resize[T any](s *[]T, n int) []T {
	if cap(*s) < n {
		*s = make([]T, n)
	}
	*s = (*s)[:n]
	return *s
}

// newBlock returns n > 0 buffers that hold nothing yet.
func (c *Client) newBlock(s *scratch, n int) []Buffer {
	buffers, cells := make([]Buffer, n), carve(&s.cells, n, 4*blockSize)
	for i := range buffers {
		buffers[i].cell = &cells[i]
	}
	// The finalizer finds the client through the first buffer, used or not.
	buffers[0].device = c.addressable[0]
	o := c.owner
	o.mu.Lock()
	o.blocks[&cells[0]] = n
	o.mu.Unlock()
	runtime.SetFinalizer(&buffers[0], dropBlock)
	return buffers
}

func dropBlock(first *Buffer) {
	o := first.device.client.owner
	if !o.users.acquire() {
		return // the teardown has it
	}
	defer o.exit()
	o.mu.Lock()
	n := o.blocks[first.cell]
	delete(o.blocks, first.cell)
	o.mu.Unlock()
	_ = o.closeCells(unsafe.Slice(first.cell, n))
}

// newBuffers returns n empty buffers for arrays of at most the given size.
func (c *Client) newBuffers(s *scratch, n, bytes int) []Buffer {
	total := n * bytes
	switch {
	case n == 0:
		return nil
	case total > sharedBytes/2 || n >= blockSize:
		return c.newBlock(s, n)
	case len(s.buffers) < n || s.room < total:
		s.buffers, s.room = c.newBlock(s, sharedBytes/max(bytes, smallBytes)), sharedBytes
	}
	s.room -= total
	return carve(&s.buffers, n, 0)
}

// newBuffer wraps one handle. The caller is a user of the client.
func (c *Client) newBuffer(d *Device, f *form, handle pjrtc.Buffer, ready *pjrtc.Completion) *Buffer {
	s := c.scratch()
	b := &c.newBuffers(s, 1, f.bytes)[0]
	c.scratches.Put(s)
	b.set(d, f, handle, ready)
	c.owner.liveBytes.Add(f.weight())
	d.queue.push(ready)
	return b
}

// pressure decides when the plugin's memory, which Go's collector cannot see,
// warrants a collection: each time it reaches a new height.
type pressure struct {
	mu    sync.Mutex
	limit atomic.Int64 // above minPressure
}

const minPressure = 256 << 20

// makeRoom is called before an allocation on a device.
func (c *Client) makeRoom() {
	if c.owner.liveBytes.Load() > minPressure+c.pressure.limit.Load() {
		c.collect()
	}
}

// retryAfter reports whether err is a lack of memory, and then frees what it can.
func (c *Client) retryAfter(err error) bool {
	if !errors.Is(err, pjrtc.ResourceExhausted) {
		return false
	}
	c.logger.Debug("out of device memory: collecting unreachable buffers")
	c.collect()
	c.staging.Trim()
	return true
}

// collect destroys the buffers that were dropped without a Close.
func (c *Client) collect() {
	c.pressure.mu.Lock()
	defer c.pressure.mu.Unlock()
	// Finalizers run in no set order, so only the second marker shows that those
	// of the first cycle are done. Another package's may block them all.
	for range 2 {
		marker := make(chan struct{})
		runtime.SetFinalizer(new(*byte), func(**byte) { close(marker) })
		runtime.GC()
		select {
		case <-marker:
		case <-time.After(time.Second):
		}
	}
	live := c.owner.liveBytes.Load()
	c.pressure.limit.Store(max(c.pressure.limit.Load(), live+live/2))
}
