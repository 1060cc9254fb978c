package gomlx

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/lower"
	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/packed"
)

// viewBytes is the size above which reading in place is quicker than copying.
const viewBytes = 2 << 10

var errFinalized = errors.New("the buffer was finalized or donated")

// kind is what the buffers of one result share from run to run.
type kind struct {
	backend *backend
	device  compute.DeviceNum
	shape   shapes.Shape
}

// native returns the shape for the client. Both number element types as PJRT does.
func (k *kind) native() dtype.Shape {
	return dtype.Shape{DType: dtype.DType(k.shape.DType), Dims: k.shape.Dimensions}
}

// flat returns data as the slice that GoMLX uses for the element type.
func (k *kind) flat(data unsafe.Pointer) any {
	if k.shape.IsZeroSize() {
		return dtypes.MakeAnySlice(k.shape.DType, 0)
	}
	return dtypes.UnsafeAnySliceFromBytes(data, k.shape.DType, k.shape.Size())
}

func (k *kind) upload(raw []byte) (*client.Buffer, error) {
	if k.shape.DType.IsPacked() {
		raw = packed.Unpack(k.shape.DType, raw, k.shape.Size())
	}
	held, err := client.FromBytes(k.backend.devices[k.device], k.native(), raw)
	return held, k.backend.explain(err)
}

type buffer struct {
	*kind
	held *client.Buffer
	view atomic.Pointer[client.View[byte]] // set by Data

	shared  *sharedMemory // if not nil, held is its alias
	readers atomic.Int32  // the runs that are reading shared
	retired atomic.Bool   // shared may be another buffer's by now
}

func (b *backend) newKind(device compute.DeviceNum, shape shapes.Shape) (*kind, error) {
	if _, err := b.device(device); err != nil {
		return nil, err
	}
	if !slices.Contains(lower.DTypes, shape.DType) {
		return nil, fmt.Errorf("a buffer of shape %s: %w", shape, compute.ErrNotImplemented)
	}
	k := &kind{b, device, shape.Clone()}
	return k, k.native().Check()
}

// bytesOf returns the memory of flat, which must suit the shape.
func bytesOf(flat any, shape shapes.Shape) ([]byte, error) {
	if flat == nil && shape.IsZeroSize() {
		return nil, nil
	}
	return dtypes.CheckAnySlice(flat, shape.DType, shape.Size())
}

func (b *backend) BufferFromFlatData(device compute.DeviceNum, flat any, shape shapes.Shape) (compute.Buffer, error) {
	k, err := b.newKind(device, shape)
	if err != nil {
		return nil, err
	}
	raw, err := bytesOf(flat, shape)
	if err != nil {
		return nil, err
	}
	held, err := k.upload(raw)
	if err != nil {
		return nil, err
	}
	return &buffer{kind: k, held: held}, nil
}

func (b *buffer) Backend() compute.Backend              { return b.backend }
func (b *buffer) Shape() (shapes.Shape, error)          { return b.shape, b.alive() }
func (b *buffer) DeviceNum() (compute.DeviceNum, error) { return b.device, b.alive() }

func (b *buffer) alive() error {
	if b.backend.IsFinalized() {
		return compute.ErrBackendFinalized
	}
	return nil
}

// owned returns an error unless a shared buffer's memory is still its own.
func (b *buffer) owned() error {
	if b.retired.Load() {
		return errFinalized
	}
	return b.alive()
}

func (b *buffer) Finalize() error {
	if b.shared == nil {
		return b.discard()
	}
	if b.retired.Swap(true) {
		return nil
	}
	if b.readers.Load() > 0 {
		return b.held.Close()
	}
	b.backend.spares.put(b.shared)
	return nil
}

// discard is Finalize for a buffer that the client may have consumed.
func (b *buffer) discard() error {
	if b.shared != nil && b.retired.Swap(true) {
		return nil
	}
	b.closeView()
	return b.held.Close()
}

func (b *buffer) closeView() {
	if b.view.Load() != nil {
		_ = b.view.Swap(nil).Close() // it cannot fail
	}
}

// resident returns a shared buffer's contents on the device. If that is not
// b.held, the caller closes it.
func (b *buffer) resident() (*client.Buffer, error) {
	if err := b.owned(); err != nil {
		return nil, err
	}
	if b.shape.DType.IsPacked() {
		return b.upload(b.shared.bytes)
	}
	return b.held, nil
}

func (b *buffer) ToFlatData(flat any) error {
	raw, err := bytesOf(flat, b.shape)
	if err != nil {
		return err
	}
	if b.shared != nil {
		if err := b.owned(); err != nil {
			return err
		}
		copy(raw, b.shared.bytes)
		return nil
	}
	if !b.shape.DType.IsPacked() {
		return b.backend.explain(b.held.ReadInto(context.Background(), raw))
	}
	elements, err := b.held.Bytes(context.Background())
	if err == nil {
		packed.Pack(b.shape.DType, raw, elements)
	}
	return b.backend.explain(err)
}

// Data may be written to only for a buffer from NewSharedBuffer.
func (b *buffer) Data() (any, error) {
	if b.shared != nil {
		if err := b.owned(); err != nil {
			return nil, err
		}
		return b.shared.data(), nil
	}
	if b.shape.ByteSize() <= viewBytes || b.shape.DType.IsPacked() {
		flat := dtypes.MakeAnySlice(b.shape.DType, b.shape.Size())
		return flat, b.ToFlatData(flat)
	}
	if b.view.Load() == nil {
		view, err := b.held.View(context.Background())
		if err != nil {
			return nil, b.backend.explain(err)
		}
		if !b.view.CompareAndSwap(nil, view) {
			_ = view.Close()
		}
	}
	data := b.view.Load().Pointer()
	if data == nil {
		return nil, errFinalized
	}
	return b.flat(data), b.alive()
}

func (b *buffer) CopyToDevice(device compute.DeviceNum) (compute.Buffer, error) {
	k, err := b.backend.newKind(device, b.shape)
	if err != nil {
		return nil, err
	}
	var held *client.Buffer
	if b.shared == nil {
		held, err = b.held.CopyToDevice(b.backend.devices[device])
	} else if err = b.owned(); err == nil {
		held, err = k.upload(b.shared.bytes) // done by the time GoMLX can write again
	}
	if err != nil {
		return nil, b.backend.explain(err)
	}
	return &buffer{kind: k, held: held}, nil
}
