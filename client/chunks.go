package client

import (
	"context"
	"errors"
	"io"
	"runtime"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

const (
	opChunks   = "upload in chunks"
	chunkBytes = 4 << 20
)

// FromReader uploads a row-major array in chunks, so that the host holds at most
// 8 MiB of it. It reads exactly shape.Bytes() bytes from r, each chunk while the
// one before is on its way. ctx and the client's Close end it between two reads.
//
// Chunks go to the device's memory as they are, so an array that the device
// packs, tiles or reorders gives [ErrUnsupported] before anything is read.
func FromReader(ctx context.Context, d *Device, shape dtype.Shape, r io.Reader) (*Buffer, error) {
	if err := checkContext(ctx, opChunks); err != nil {
		return nil, err
	}
	if r == nil {
		return nil, nilError(opChunks, "the reader")
	}
	c, err := d.enter(opChunks)
	if err != nil {
		return nil, err
	}
	defer c.exit()
	f, err := c.formOf(opChunks, shape.DType, shape.Dims)
	switch {
	case err != nil:
		return nil, err
	case f.bytes == 0:
		return c.copyIn(d, f, nil)
	case f.shape.DType.Bits() < 8:
		return nil, pjrtc.Errorf(pjrtc.Unimplemented, opChunks, "devices pack the elements of %s; use FromBytes", f.shape)
	}
	u := chunkedUpload{client: c, form: f}
	defer u.close()
	if err := u.start(d); err != nil {
		return nil, err
	}
	if err := u.fill(ctx, r); err != nil {
		return nil, err
	}
	return c.create(d, f, pjrtc.FuncAsyncHostToDeviceTransferManagerTransferData, func() (handle pjrtc.Buffer, _ error) {
		handle, u.buffer = u.buffer, 0
		return handle, nil
	})
}

// A chunkedUpload is a buffer that is being filled by a user of its client.
type chunkedUpload struct {
	client  *Client
	form    *form
	manager pjrtc.AsyncHostToDeviceTransferManager
	buffer  pjrtc.Buffer
	sending *pjrtc.Completion // the latest chunk
	pins    runtime.Pinner
}

// start allocates the buffer, and makes sure that it can take row-major bytes.
func (u *chunkedUpload) start(d *Device) error {
	c, shape := u.client, u.form.shape
	memory, err := d.DefaultMemory()
	if err != nil {
		return err
	}
	spec := &pjrtc.ShapeSpec{StructSize: pjrtc.SizeofShapeSpec, Dims: int64s(shape.Dims), NumDims: len(shape.Dims), ElementType: pjrtc.BufferType(shape.DType)}
	u.pins.Pin(spec.Dims)
	create := pjrtc.ClientCreateBuffersForAsyncHostToDeviceArgs{Client: c.handle, ShapeSpecs: spec, NumShapeSpecs: 1, Memory: memory.handle}
	c.makeRoom()
	if err = c.api.ClientCreateBuffersForAsyncHostToDevice(&create); err != nil && c.retryAfter(err) {
		err = c.api.ClientCreateBuffersForAsyncHostToDevice(&create)
	}
	if err != nil {
		return err
	}
	u.manager = create.TransferManager
	retrieve := pjrtc.AsyncHostToDeviceTransferManagerRetrieveBufferArgs{TransferManager: u.manager}
	if err := c.api.AsyncHostToDeviceTransferManagerRetrieveBuffer(&retrieve); err != nil {
		return err
	}
	u.buffer = retrieve.BufferOut
	l, err := c.readLayout(u.buffer)
	if err == nil && !l.IsRowMajor() {
		return pjrtc.Errorf(pjrtc.Unimplemented, opChunks, "%s does not hold %s row-major; use FromBytes", d, shape)
	}
	return err
}

// fill sends all of the array, through two chunks of memory in turn.
func (u *chunkedUpload) fill(ctx context.Context, r io.Reader) error {
	c, total := u.client, u.form.bytes
	var chunks [2][]byte
	for offset := 0; offset < total; offset += chunkBytes {
		n, turn := min(chunkBytes, total-offset), offset/chunkBytes%len(chunks)
		if chunks[turn] == nil {
			chunks[turn] = make([]byte, n)
			u.pins.Pin(&chunks[turn][0])
		}
		for got := 0; got < n; {
			if err := checkContext(ctx, opChunks); err != nil {
				return err
			}
			if c.owner.users.state.Load()&closedFlag != 0 {
				return closedError(opChunks, "the client")
			}
			more, err := r.Read(chunks[turn][got:n])
			if got += more; err != nil && got < n {
				if errors.Is(err, io.EOF) {
					err = io.ErrUnexpectedEOF
				}
				return pjrtc.Errorf(pjrtc.CodeOf(err), opChunks, "after %d of the %d bytes of %s: %w", offset+got, total, u.form.shape, err)
			}
		}
		if err := u.wait(); err != nil {
			return err
		}
		args := pjrtc.AsyncHostToDeviceTransferManagerTransferDataArgs{
			TransferManager: u.manager, Data: unsafe.Pointer(&chunks[turn][0]),
			Offset: int64(offset), TransferSize: int64(n), IsLastTransfer: offset+n == total,
		}
		if err := c.api.AsyncHostToDeviceTransferManagerTransferData(&args); err != nil {
			return err
		}
		u.sending = c.api.Watch(pjrtc.FuncAsyncHostToDeviceTransferManagerTransferData, args.DoneWithH2dTransfer)
	}
	return u.wait()
}

// wait waits until the plugin has finished with the latest chunk.
func (u *chunkedUpload) wait() error {
	<-u.sending.Done()
	return u.sending.Err()
}

// close frees what was not handed out. The manager goes first, since it points
// into the buffer, and fails it if it is incomplete.
func (u *chunkedUpload) close() {
	_ = u.wait() // fill has reported this error, or an earlier one
	if u.manager != 0 {
		_ = u.client.api.AsyncHostToDeviceTransferManagerDestroy(&pjrtc.AsyncHostToDeviceTransferManagerDestroyArgs{TransferManager: u.manager})
	}
	if u.buffer != 0 {
		_ = u.client.api.DestroyBuffer(u.buffer)
	}
	u.pins.Unpin()
}
