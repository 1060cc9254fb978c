package client

import (
	"unsafe"

	"github.com/pjrtgo/pjrtgo/client/internal/hostmem"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// stagedBytes is the size from which an upload to host-side devices goes through
// the client's own memory: that is reused, has huge pages and is filled by
// several cores, whereas the plugin's is fresh and filled by one.
const stagedBytes = 256 << 10

// FromSlice copies row-major data to a device. Without dims the result is a
// scalar. The caller may reuse data at once.
func FromSlice[T dtype.Element](d *Device, data []T, dims ...int) (*Buffer, error) {
	return upload(d, dtype.Of[T](), dims, dtype.AsBytes(data), false)
}

// FromBytes is [FromSlice] for an element type known only at run time.
func FromBytes(d *Device, shape dtype.Shape, data []byte) (*Buffer, error) {
	return upload(d, shape.DType, shape.Dims, data, false)
}

// AlignedSlice returns zeroed Go memory that [Alias] accepts.
func AlignedSlice[T dtype.Element](n int) []T {
	raw := hostmem.Aligned(max(n, 0) * dtype.Of[T]().Size())
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(raw))), max(n, 0))
}

// Alias is [FromSlice] without the copy, where the client shares host memory.
// data comes from [AlignedSlice], and stays alive for as long as either Go or
// the plugin uses it. The plugin never writes to it, even if the buffer is
// donated. Programs see what the caller writes, so write only while none that
// reads the buffer is running.
//
// On other devices, and for elements narrower than a byte, Alias copies.
func Alias[T dtype.Element](d *Device, data []T, dims ...int) (*Buffer, error) {
	return upload(d, dtype.Of[T](), dims, dtype.AsBytes(data), true)
}

// AliasBytes is [Alias] for an element type known only at run time.
func AliasBytes(d *Device, shape dtype.Shape, data []byte) (*Buffer, error) {
	return upload(d, shape.DType, shape.Dims, data, true)
}

// NewToken returns an argument for a parameter of type !stablehlo.token.
func NewToken(d *Device) (*Buffer, error) {
	// A token holds nothing, and plugins take an empty array for one.
	b, err := FromSlice[bool](d, nil, 0)
	if err == nil {
		b.form = newForm(dtype.Shape{DType: dtype.Token}, arrangement{})
	}
	return b, err
}

func checkLength(op string, f *form, bytes int) error {
	if bytes == f.bytes {
		return nil
	}
	if size := f.shape.DType.Size(); size > 0 && bytes%size == 0 {
		return invalid(op, "%s has %d elements, but the slice holds %d", f.shape, f.shape.Len(), bytes/size)
	}
	return invalid(op, "%s takes %d bytes, but the slice holds %d", f.shape, f.bytes, bytes)
}

func upload(d *Device, t dtype.DType, dims []int, data []byte, alias bool) (*Buffer, error) {
	const op = "upload"
	if d.IsVirtual() {
		return virtual(distribute(d.client, d.client.replicated, t, dims, data))
	}
	c, err := d.enter(op)
	if err != nil {
		return nil, err
	}
	defer c.exit()
	f, err := c.formOf(op, t, dims)
	if err != nil {
		return nil, err
	}
	if err := checkLength(op, f, len(data)); err != nil {
		return nil, err
	}
	var m *hostMemory
	switch {
	case alias && c.canAlias(f):
		if !hostmem.IsAligned(data) {
			return nil, invalid(op, "the slice is not aligned to %d bytes; get it from AlignedSlice", hostmem.Alignment)
		}
		m = pinned(data)
	case f.bytes >= stagedBytes && c.canAlias(f):
		if m, err = c.stage(op, f.bytes); err != nil {
			return nil, err
		}
		hostmem.Copy(m.data, data)
	default:
		return c.copyIn(d, f, data)
	}
	defer m.release()
	return c.aliasIn(d, f, m)
}

func (c *Client) canAlias(f *form) bool { return c.onHost && !f.opaque && f.bytes > 0 }

// copyIn lets the plugin copy data.
func (c *Client) copyIn(d *Device, f *form, data []byte) (*Buffer, error) {
	c.makeRoom()
	t := pjrtc.BufferType(f.shape.DType)
	handle, ready, err := c.api.Upload(c.handle, d.handle, t, f.shape.Dims, data, c.onHost)
	if err != nil && c.retryAfter(err) {
		handle, ready, err = c.api.Upload(c.handle, d.handle, t, f.shape.Dims, data, c.onHost)
	}
	if err != nil {
		return nil, err
	}
	return c.newBuffer(d, f, handle, ready), nil
}

// int64s returns the address of values as the C API takes them.
func int64s(values []int) *int64 { return (*int64)(unsafe.Pointer(unsafe.SliceData(values))) }
