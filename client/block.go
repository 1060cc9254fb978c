package client

import (
	"runtime"
	"slices"
	"weak"
)

// Buffers are allocated in blocks, each with one weak pointer, since that costs as
// much as a quarter of a small execution. A dropped buffer is collected only with
// its whole block, so the larger buffers are, the fewer share one.
//
// Finalizers would keep every buffer, closed or not, for one more collection. The
// heap's goal would count them as live, and so grow from cycle to cycle.
const (
	blockSize   = 64
	sharedBytes = 512 << 10 // the most that buffers of different calls hold in one block
	smallBytes  = sharedBytes / blockSize
	largeBytes  = 1 << 20 // from here, even the results of one launch have a block each
)

// A block is what an owner knows of some buffers.
type block struct {
	buffers weak.Pointer[Buffer]
	cells   []cell // from the first that may be open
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
		for i := range s.buffers {
			s.buffers[i].cell.close()
		}
		s.buffers, s.room = c.newBlock(s, sharedBytes/max(bytes, smallBytes)), sharedBytes
	}
	s.room -= total
	return carve(&s.buffers, n, 0)
}

// newBlock returns n > 0 buffers that hold nothing yet.
func (c *Client) newBlock(s *scratch, n int) []Buffer {
	buffers, cells := make([]Buffer, n), carve(&s.cells, n, 4*max(n, blockSize))
	for i := range buffers {
		buffers[i].cell = &cells[i]
	}
	o, b := c.owner, block{weak.Make(&buffers[0]), cells}
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.blocks) >= o.forgetAt {
		o.forgetClosed()
	}
	o.blocks = append(o.blocks, b)
	return buffers
}

// forgetClosed drops the blocks that hold nothing any more. The caller holds mu.
func (o *owner) forgetClosed() {
	for i := range o.blocks {
		b := &o.blocks[i]
		for len(b.cells) > 0 && b.cells[0].state.Load()&closedFlag != 0 {
			b.cells = b.cells[1:]
		}
	}
	o.blocks = slices.DeleteFunc(o.blocks, func(b block) bool { return len(b.cells) == 0 })
	o.forgetAt = 2*len(o.blocks) + 8
}

// closeDropped closes the buffers that the last collection found unreachable, or,
// with collect, that a new one does. The caller is a user of o.
func (o *owner) closeDropped(collect bool) {
	// Looking at a weak pointer during a collection would save its block from it.
	o.reaping.Lock()
	defer o.reaping.Unlock()
	if collect {
		runtime.GC()
	}
	var dropped [][]cell
	o.mu.Lock()
	o.blocks = slices.DeleteFunc(o.blocks, func(b block) bool {
		gone := b.buffers.Value() == nil
		if gone {
			dropped = append(dropped, b.cells)
		}
		return gone
	})
	o.mu.Unlock()
	o.users.state.Load() // The calls that filled those cells wrote this as they left.
	for _, cells := range dropped {
		_ = o.closeCells(cells)
	}
}

// closeDroppedLater calls closeDropped after each collection, until o is closed.
func (o *owner) closeDroppedLater() {
	runtime.AddCleanup(new(*byte), func(o *owner) {
		if o.users.acquire() {
			defer o.exit()
			o.closeDroppedLater()
			o.closeDropped(false)
		}
	}, o)
}
