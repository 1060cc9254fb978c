package client

import (
	"context"
	"runtime"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/client/internal/hostmem"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

const opRead = "read"

// ToSlice waits for a buffer and returns a copy of its elements, row-major.
func ToSlice[T dtype.Element](ctx context.Context, b *Buffer) ([]T, error) {
	if err := b.checkType(dtype.Of[T]()); err != nil {
		return nil, err
	}
	return readNew[T](ctx, b)
}

// Bytes is [ToSlice] for an element type known only at run time.
func (b *Buffer) Bytes(ctx context.Context) ([]byte, error) { return readNew[byte](ctx, b) }

// CopyTo waits for a buffer and copies it into dst, which has exactly its length.
// ctx ends the wait; a copy that has begun is finished.
func CopyTo[T dtype.Element](ctx context.Context, dst []T, b *Buffer) error {
	if err := b.checkType(dtype.Of[T]()); err != nil {
		return err
	}
	return b.ReadInto(ctx, dtype.AsBytes(dst))
}

// ReadInto is [CopyTo] for an element type known only at run time.
func (b *Buffer) ReadInto(ctx context.Context, dst []byte) error {
	if b != nil && b.array != nil {
		return b.array.ReadInto(ctx, dst)
	}
	if _, err := b.enterReady(ctx, opRead); err != nil {
		return err
	}
	defer b.exit()
	if err := checkLength(opRead, b.form, len(dst)); err != nil {
		return err
	}
	return b.copyOut(context.Background(), dst)
}

func (b *Buffer) checkType(t dtype.DType) error {
	if b == nil || b.form == nil {
		return nilError(opRead, "the buffer")
	}
	return b.form.checkType(t)
}

func (f *form) checkType(t dtype.DType) error {
	if f.shape.DType != t {
		return invalid(opRead, "the data is %s, but the Go type is for %s", f.shape, t)
	}
	return nil
}

// unclearedBytes is above the size from which Go's allocations start on a page, and
// so suit any element type.
const unclearedBytes = 64 << 10

// newSlice allocates the destination of a read, with arbitrary contents. Go ends
// the process if it cannot, so a size that cannot fit is refused first.
func newSlice[T dtype.Element](f *form) ([]T, error) {
	if !hostmem.Fits(f.bytes) {
		return nil, pjrtc.Errorf(pjrtc.ResourceExhausted, opRead, "%s takes %d bytes, more than this machine's memory", f.shape, f.bytes)
	}
	n := f.bytes / dtype.Of[T]().Size()
	if f.bytes < unclearedBytes {
		return make([]T, n), nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&hostmem.Uncleared(f.bytes)[0])), n), nil
}

func readNew[T dtype.Element](ctx context.Context, b *Buffer) ([]T, error) {
	if b != nil && b.array != nil {
		return gatherNew[T](ctx, b.array)
	}
	if _, err := b.enterReady(ctx, opRead); err != nil {
		return nil, err
	}
	defer b.exit()
	data, err := newSlice[T](b.form)
	if err == nil {
		err = b.copyOut(ctx, dtype.AsBytes(data))
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

// inPlace reports whether the buffer's own memory is its row-major host array.
func (b *Buffer) inPlace() bool { return b.device.client.onHost && !b.form.opaque }

// contents returns the elements of a ready buffer, in place if it can. They are
// valid while the caller is a user of the buffer.
func (b *Buffer) contents(ctx context.Context) ([]byte, error) {
	if b.inPlace() && b.form.bytes > 0 {
		data, err := b.device.client.api.BufferData(b.cell.handle)
		return pjrtc.View((*byte)(data), b.form.bytes), err
	}
	data, err := newSlice[byte](b.form)
	if err == nil {
		err = b.transferOut(ctx, data)
	}
	return data, err
}

// copyOut copies a ready buffer, of which the caller is a user. If ctx ends, the
// plugin may go on writing to dst.
func (b *Buffer) copyOut(ctx context.Context, dst []byte) error {
	if !b.inPlace() {
		return b.transferOut(ctx, dst)
	}
	src, err := b.contents(ctx)
	hostmem.Copy(dst, src)
	return err
}

// transferOut is copyOut by the plugin's own transfer.
func (b *Buffer) transferOut(ctx context.Context, dst []byte) error {
	if len(dst) == 0 {
		return nil
	}
	c, rank := b.device.client, len(b.form.shape.Dims)
	order := make([]int64, rank+1)
	for i := range rank {
		order[i] = int64(rank - 1 - i)
	}
	pins := new(runtime.Pinner)
	pins.Pin(&order[0])
	pins.Pin(&dst[0])
	layout := pjrtc.BufferMemoryLayout{StructSize: pjrtc.SizeofBufferMemoryLayout, Type: pjrtc.BufferMemoryLayoutTypeTiled}
	tiled := (*pjrtc.BufferMemoryLayoutTiled)(unsafe.Pointer(&layout.Union))
	tiled.StructSize, tiled.MinorToMajorSize = pjrtc.SizeofBufferMemoryLayoutTiled, rank
	*(*uintptr)(unsafe.Pointer(&tiled.MinorToMajor)) = uintptr(unsafe.Pointer(&order[0])) // a union holds no Go pointer
	args := pjrtc.BufferToHostBufferArgs{Src: b.cell.handle, HostLayout: &layout, Dst: unsafe.Pointer(&dst[0]), DstSize: len(dst)}
	if err := c.api.BufferToHostBuffer(&args); err != nil {
		pins.Unpin()
		return err
	}
	done := c.api.Watch(pjrtc.FuncBufferToHostBuffer, args.Event)
	select {
	case <-done.Done():
		pins.Unpin()
	case <-ctx.Done():
		b.device.queue.push(done)
		go func() {
			<-done.Done()
			pins.Unpin()
		}()
		return pjrtc.ContextError(ctx, opRead)
	}
	widen(b.form.shape.DType, dst)
	return done.Err()
}

// widen gives elements narrower than a byte their ordinary value. Plugins leave
// the upper bits unspecified.
func widen(t dtype.DType, data []byte) {
	spare := 8 - t.Bits()
	if spare <= 0 {
		return
	}
	signed := t.Kind() == dtype.KindSigned
	for i, v := range data {
		if signed {
			data[i] = byte(int8(v<<spare) >> spare)
		} else {
			data[i] = v << spare >> spare
		}
	}
}
