package client

import (
	"unsafe"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// A kernelSide is the arguments of a call, or its results.
type kernelSide struct {
	op, noun string
	buffer   func(pjrtc.CallFrame, int) (pjrtc.FrameBuffer, bool)
}

var (
	kernelArgs    = &kernelSide{"read", "argument", pjrtc.CallFrame.Arg}
	kernelResults = &kernelSide{"write", "result", pjrtc.CallFrame.Result}
)

// find needs the caller to have entered k.
func (s *kernelSide) find(k *KernelCall, i int) (pjrtc.FrameBuffer, error) {
	b, found := s.buffer(k.frame, i)
	if !found {
		return b, invalid(s.op, "there is no %s %d: the call has %d arguments and %d results", s.noun, i, k.args, k.results)
	}
	return b, nil
}

func (s *kernelSide) shape(k *KernelCall, i int) (dtype.Shape, error) {
	if err := k.enter(s.op); err != nil {
		return dtype.Shape{}, err
	}
	defer k.exit()
	b, err := s.find(k, i)
	if err != nil {
		return dtype.Shape{}, err
	}
	shape := dtype.Shape{DType: dtype.FromPrimitive(b.Primitive)}
	for _, d := range b.Dims {
		shape.Dims = append(shape.Dims, int(d))
	}
	return shape, nil
}

// ArgShape returns the shape of argument i on this device.
func (k *KernelCall) ArgShape(i int) (dtype.Shape, error) { return kernelArgs.shape(k, i) }

// ResultShape returns the shape of result i on this device.
func (k *KernelCall) ResultShape(i int) (dtype.Shape, error) { return kernelResults.shape(k, i) }

// kernelView is what both kinds of view have. It hands out no slice, since a
// slice could outlive the memory.
type kernelView[T dtype.Element] struct {
	call *KernelCall
	// data is not a pointer, so that the collector never follows a stale one.
	data uintptr
	len  int
}

func newKernelView[T dtype.Element](k *KernelCall, s *kernelSide, i int) (v kernelView[T], err error) {
	if err := k.enter(s.op); err != nil {
		return v, err
	}
	defer k.exit()
	b, err := s.find(k, i)
	if err != nil {
		return v, err
	}
	switch has, want := dtype.FromPrimitive(b.Primitive), dtype.Of[T](); {
	case want != dtype.Pred && want.Bits() < 8:
		return v, pjrtc.Errorf(pjrtc.Unimplemented, s.op, "%s %d cannot be viewed as %s, which XLA may pack; convert it in the program", s.noun, i, want)
	case has != want:
		return v, invalid(s.op, "%s %d holds %s, not %s", s.noun, i, has, want)
	}
	v = kernelView[T]{k, uintptr(b.Data), 1}
	for _, d := range b.Dims {
		v.len *= int(d)
	}
	return v, nil
}

func (v kernelView[T]) pointer() unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&v.data)) }

// enter returns n elements from start on. Unless it fails, the caller must exit the call.
func (v kernelView[T]) enter(op string, start, n int) ([]T, error) {
	if start < 0 || start > v.len-n {
		return nil, invalid(op, "%d elements from index %d are out of range: the view has %d", n, start, v.len)
	}
	if err := v.call.enter(op); err != nil {
		return nil, err
	}
	return unsafe.Slice((*T)(v.pointer()), v.len)[start : start+n], nil
}

// Len returns the number of elements.
func (v kernelView[T]) Len() int { return v.len }

// UnsafePointer returns the address of the first element, for [unsafe.Slice], or
// nil once the kernel has returned. Nothing may use the address after that, nor
// write through that of an argument.
func (v kernelView[T]) UnsafePointer() unsafe.Pointer {
	if v.call.enter(opRead) != nil {
		return nil
	}
	defer v.call.exit()
	return v.pointer()
}

// ArgView reads an argument of a kernel where it lies. Indexes are row-major,
// unless the custom call states another layout.
type ArgView[T dtype.Element] struct{ kernelView[T] }

// KernelArg returns a view of argument i, whose elements must be of type T.
func KernelArg[T dtype.Element](call *KernelCall, i int) (ArgView[T], error) {
	v, err := newKernelView[T](call, kernelArgs, i)
	return ArgView[T]{v}, err
}

// At returns the element at index i.
func (v ArgView[T]) At(i int) (T, error) {
	var element [1]T
	err := v.Read(element[:], i)
	return element[0], err
}

// Read fills dst with the elements from index start on.
func (v ArgView[T]) Read(dst []T, start int) error {
	src, err := v.enter(kernelArgs.op, start, len(dst))
	if err != nil {
		return err
	}
	defer v.call.exit()
	copy(dst, src)
	return nil
}

// ToSlice returns a copy of all the elements.
func (v ArgView[T]) ToSlice() ([]T, error) {
	dst := make([]T, v.len)
	if err := v.Read(dst, 0); err != nil {
		return nil, err
	}
	return dst, nil
}

// ResultView writes a result of a kernel where it lies. Indexes are row-major,
// unless the custom call states another layout.
type ResultView[T dtype.Element] struct{ kernelView[T] }

// KernelResult returns a view of result i, whose elements must be of type T.
func KernelResult[T dtype.Element](call *KernelCall, i int) (ResultView[T], error) {
	v, err := newKernelView[T](call, kernelResults, i)
	return ResultView[T]{v}, err
}

// Set stores the element at index i.
func (v ResultView[T]) Set(i int, element T) error { return v.Write([]T{element}, i) }

// Write stores src from index start on.
func (v ResultView[T]) Write(src []T, start int) error {
	dst, err := v.enter(kernelResults.op, start, len(src))
	if err != nil {
		return err
	}
	defer v.call.exit()
	copy(dst, src)
	return nil
}
