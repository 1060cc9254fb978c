package check

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
)

// checkMemory tries every part, so that one which the plugin lacks hides no wrong value in another.
func checkMemory(s *session) error {
	var lacking []error
	for _, part := range []func(*session) error{
		checkSpaces, checkLayout, checkAllocator, checkCost, checkPlannedMemory, checkStridedUploads, checkChunkedUpload,
	} {
		if err := part(s); errors.Is(err, client.ErrUnsupported) {
			lacking = append(lacking, err)
		} else if err != nil {
			return err
		}
	}
	return errors.Join(lacking...)
}

func checkSpaces(s *session) error {
	want := numbers(15, 1)
	for _, device := range s.devices {
		memories, errList := device.Memories()
		home, errHome := device.DefaultMemory()
		buffer, errUpload := client.FromSlice(device, want, 3, 5)
		if err := cmp.Or(errList, errHome, errUpload); err != nil {
			return err
		}
		if !slices.Contains(memories, home) {
			return fmt.Errorf("the default, %v, is not among %v", home, memories)
		}
		if err := liesIn(buffer, home); err != nil {
			return err
		}
		for _, memory := range memories {
			copied, err := buffer.CopyToMemory(memory)
			if err != nil {
				return err
			}
			if err := cmp.Or(liesIn(copied, memory), holds(s, fmt.Sprint("the copy in ", memory), copied, want)); err != nil {
				return err
			}
		}
	}
	return nil
}

func liesIn(buffer *client.Buffer, want client.Memory) error {
	got, err := buffer.Memory()
	if err == nil && got != want {
		return fmt.Errorf("a buffer lies in %v, want %v", got, want)
	}
	return err
}

func checkLayout(s *session) error {
	buffer, err := client.FromSlice(s.devices[0], numbers(30, 2), 2, 3, 5)
	if err != nil {
		return err
	}
	layout, err := buffer.Layout()
	if err != nil {
		return err
	}
	return same("the sorted dimensions of a layout", slices.Sorted(slices.Values(layout.MinorToMajor)), []int{0, 1, 2})
}

// checkAllocator accepts a plugin without statistics: one that uses the host's allocator has none.
func checkAllocator(s *session) error {
	const size = 1 << 20
	buffer, err := client.FromSlice(s.devices[0], make([]uint8, size), size)
	if err != nil {
		return err
	}
	defer buffer.Close()
	if err := buffer.Await(s.ctx); err != nil {
		return err
	}
	stats, err := s.devices[0].MemoryStats()
	switch {
	case errors.Is(err, client.ErrUnsupported):
		return nil
	case err == nil && stats.BytesInUse < size:
		return fmt.Errorf("%d bytes are said to be in use, with a buffer of %d alive", stats.BytesInUse, size)
	}
	return err
}

// sumProgram adds two vectors of sumLength elements.
const (
	sumLength  = 1024
	sumProgram = `func.func @main(%a: tensor<1024xf32>, %b: tensor<1024xf32>) -> tensor<1024xf32> {
  %0 = stablehlo.add %a, %b : tensor<1024xf32>
  return %0 : tensor<1024xf32>
}`
)

func checkCost(s *session) error {
	exe, err := s.compile(sumProgram)
	if err != nil {
		return err
	}
	cost, err := exe.Cost()
	if err == nil && cost.Flops < sumLength {
		return fmt.Errorf("%d additions are said to cost %g flops", sumLength, cost.Flops)
	}
	return err
}

// checkPlannedMemory checks lower bounds, since a device may pad its arrays.
func checkPlannedMemory(s *session) error {
	exe, err := s.compile(sumProgram)
	if err != nil {
		return err
	}
	code, format, err := exe.OptimizedProgram()
	if err != nil {
		return err
	}
	if len(code) == 0 || format == "" {
		return fmt.Errorf("the optimized program has %d bytes in the format %q", len(code), format)
	}
	stats, err := exe.MemoryStats()
	if use := stats.Device; err == nil && (use.Arguments < 2*4*sumLength || use.Results < 4*sumLength) {
		return fmt.Errorf("a sum of two f32[%d] is said to need %+v", sumLength, use)
	}
	return err
}

func checkStridedUploads(s *session) error {
	for _, c := range []struct {
		name          string
		dims, strides []int
		want          []float32
	}{
		{"a transpose", []int{3, 2}, []int{1, 3}, []float32{1, 4, 2, 5, 3, 6}},
		{"a column", []int{2}, []int{3}, []float32{1, 4}},
		{"a repeated row", []int{2, 3}, []int{0, 1}, []float32{1, 2, 3, 1, 2, 3}},
	} {
		source := []float32{1, 2, 3, 4, 5, 6}
		buffer, err := client.FromStrided(s.devices[0], source, c.dims, c.strides)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		clear(source) // the upload must not go on reading it
		if err := holds(s, c.name, buffer, c.want); err != nil {
			return err
		}
	}
	return nil
}

func checkChunkedUpload(s *session) error {
	const length = 3<<20 + 5 // several chunks, and a short one
	want := tabulate(length, func(i int) uint32 { return uint32(i+1) * 2654435761 })
	data, err := binary.Append(nil, binary.NativeEndian, want)
	if err != nil {
		return err
	}
	buffer, err := client.FromReader(s.ctx, s.devices[0], dtype.Shape{DType: dtype.U32, Dims: []int{length}}, bytes.NewReader(data))
	if err != nil {
		return err
	}
	return holds(s, "an upload in chunks", buffer, want)
}
