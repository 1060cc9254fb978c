package client

import (
	"unsafe"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// FromStrided is [FromSlice] for data that is not row-major, such as a transpose
// or a window: element (i, j, ...) is data[i*strides[0] + j*strides[1] + ...].
// Strides count elements. They are not negative, and 0 repeats an element.
func FromStrided[T dtype.Element](d *Device, data []T, dims, strides []int) (*Buffer, error) {
	return FromStridedBytes(d, dtype.Shape{DType: dtype.Of[T](), Dims: dims}, dtype.AsBytes(data), strides)
}

// FromStridedBytes is [FromStrided] for an element type known only at run time.
// Strides still count elements.
func FromStridedBytes(d *Device, shape dtype.Shape, data []byte, strides []int) (*Buffer, error) {
	const op = "upload with strides"
	c, err := d.enter(op)
	if err != nil {
		return nil, err
	}
	defer c.exit()
	f, err := c.formOf(op, shape.DType, shape.Dims)
	if err != nil {
		return nil, err
	}
	steps, err := byteStrides(op, f.shape, strides, len(data))
	if err != nil {
		return nil, err
	}
	if f.shape.Len() <= 1 {
		return c.copyIn(d, f, data[:f.bytes])
	}
	return c.create(d, f, pjrtc.FuncClientBufferFromHostBuffer, func() (pjrtc.Buffer, error) {
		args := pjrtc.ClientBufferFromHostBufferArgs{
			Client: c.handle, Device: d.handle, Data: unsafe.Pointer(&data[0]),
			Type: pjrtc.BufferType(f.shape.DType), Dims: int64s(f.shape.Dims), NumDims: len(f.shape.Dims),
			ByteStrides: int64s(steps), NumByteStrides: len(steps),
			HostBufferSemantics: pjrtc.HostBufferSemanticsImmutableOnlyDuringCall,
		}
		if err := c.api.ClientBufferFromHostBuffer(&args); err != nil {
			return 0, err
		}
		d.queue.push(c.api.Watch(pjrtc.FuncClientBufferFromHostBuffer, args.DoneWithHostBuffer))
		return args.Buffer, nil
	})
}

// byteStrides converts strides, and checks that they stay within the given bytes.
func byteStrides(op string, shape dtype.Shape, strides []int, bytes int) ([]int, error) {
	if len(strides) != len(shape.Dims) {
		return nil, invalid(op, "%s needs %d strides, not %d", shape, len(shape.Dims), len(strides))
	}
	size, empty := shape.DType.Size(), shape.Len() == 0
	steps := make([]int, len(strides))
	room := bytes/size - 1 // elements after the furthest one so far
	for i, stride := range strides {
		switch last := shape.Dims[i] - 1; {
		case stride < 0:
			return nil, invalid(op, "the strides %v have a negative one", strides)
		case empty || last == 0:
			steps[i] = size // never taken
		case stride > room/last:
			room = -1
		default:
			steps[i], room = stride*size, room-stride*last
		}
	}
	if room < 0 && !empty {
		return nil, invalid(op, "%s with the strides %v reaches past the %d elements of the slice", shape, strides, bytes/size)
	}
	return steps, nil
}
