package client

import (
	"context"
	"iter"
	"runtime"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// View reads a buffer's elements where they lie, if the client shares host
// memory, and from a copy otherwise. It keeps that memory alive until its own
// Close, whatever becomes of the buffer and the client. It is safe for concurrent
// use.
//
// It hands out no slice, since a slice could outlive the memory.
type View[T dtype.Element] struct {
	data []T
	hold *hold
	stop runtime.Cleanup
}

// A hold is a user of a buffer and of its client, with users of its own.
type hold struct {
	users
	buffer *Buffer
}

func (h *hold) exit() {
	if h.release() {
		h.finish()
	}
}

func (h *hold) shut() {
	if h.close() {
		h.finish()
	}
}

func (h *hold) finish() {
	h.buffer.device.client.views.Add(-1)
	h.buffer.exit()
}

// ViewOf waits for a buffer and returns a view of it. Donating a buffer that has
// an open view costs a copy.
func ViewOf[T dtype.Element](ctx context.Context, b *Buffer) (*View[T], error) {
	if err := b.checkType(dtype.Of[T]()); err != nil {
		return nil, err
	}
	return newView[T](ctx, b)
}

// View is [ViewOf] for an element type known only at run time.
func (b *Buffer) View(ctx context.Context) (*View[byte], error) { return newView[byte](ctx, b) }

func newView[T dtype.Element](ctx context.Context, b *Buffer) (*View[T], error) {
	if b != nil && b.array != nil {
		whole, err := b.array.Buffer(ctx, b.device.client.addressable[0])
		if err != nil {
			return nil, err
		}
		defer whole.Close()
		b = whole
	}
	c, err := b.enterReady(ctx, opRead)
	if err != nil {
		return nil, err
	}
	raw, err := b.contents(ctx)
	if err != nil {
		b.exit()
		return nil, err
	}
	c.views.Add(1)
	v := &View[T]{hold: &hold{buffer: b}}
	if len(raw) > 0 {
		v.data = unsafe.Slice((*T)(unsafe.Pointer(&raw[0])), len(raw)/dtype.Of[T]().Size())
	}
	v.stop = runtime.AddCleanup(v, (*hold).shut, v.hold)
	return v, nil
}

func (v *View[T]) enter() error {
	if v == nil || v.hold == nil {
		return nilError(opRead, "the view")
	}
	if !v.hold.acquire() {
		return closedError(opRead, "the view")
	}
	runtime.KeepAlive(v)
	return nil
}

// Len returns the number of elements.
func (v *View[T]) Len() int { return len(orZero(v).data) }

// At returns the element at row-major index i.
func (v *View[T]) At(i int) (T, error) {
	var element [1]T
	err := v.Read(element[:], i)
	return element[0], err
}

// Read fills dst with the elements from row-major index start on.
func (v *View[T]) Read(dst []T, start int) error {
	if err := v.enter(); err != nil {
		return err
	}
	defer v.hold.exit()
	if start < 0 || start > len(v.data)-len(dst) {
		return invalid(opRead, "%d elements from index %d are out of range: the view has %d", len(dst), start, len(v.data))
	}
	copy(dst, v.data[start:])
	return nil
}

// All yields each index and element. A closed view yields nothing.
func (v *View[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		if v.enter() != nil {
			return
		}
		defer v.hold.exit()
		for i, element := range v.data {
			if !yield(i, element) {
				return
			}
		}
	}
}

// Pointer returns the address of the first element, for [unsafe.Slice], or nil
// if the view is closed. The memory is read-only, and valid while the view is
// both open and reachable.
func (v *View[T]) Pointer() unsafe.Pointer {
	if v.enter() != nil {
		return nil
	}
	defer v.hold.exit()
	return unsafe.Pointer(unsafe.SliceData(v.data))
}

// Close lets go of the memory.
func (v *View[T]) Close() error {
	if v != nil && v.hold != nil {
		v.hold.shut()
		v.stop.Stop()
	}
	return nil
}
