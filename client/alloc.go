package client

import (
	"errors"

	"github.com/pjrtgo/pjrtgo/pjrtc"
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

// minPressure is the least of the plugin's memory, which Go's collector cannot see,
// that warrants a collection. After that, each new height does.
const minPressure = 256 << 20

// makeRoom is called before an allocation on a device.
func (c *Client) makeRoom() {
	if c.owner.liveBytes.Load() > minPressure+c.height.Load() {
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
	c.owner.closeDropped(true)
	live := c.owner.liveBytes.Load()
	c.height.Store(max(c.height.Load(), live+live/2))
}
