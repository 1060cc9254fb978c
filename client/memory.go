package client

import (
	"cmp"
	"fmt"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Memory is a memory space as one device addresses it, such as its own memory or
// pinned host memory. Memories can be compared with ==.
type Memory struct {
	device *Device
	handle pjrtc.Memory
	id     int
	kind   string
}

// ID returns a number that is unique among the client's memory spaces.
func (m Memory) ID() int { return m.id }

// Kind returns the plugin's name for the space, such as "device" or "pinned_host".
func (m Memory) Kind() string { return m.kind }

// Device returns the device that addresses the space.
func (m Memory) Device() *Device { return m.device }

func (m Memory) String() string { return fmt.Sprintf("%s memory of %s", m.kind, m.device) }

// readMemory describes a handle. The caller is a user of the client.
func (d *Device) readMemory(handle pjrtc.Memory) (Memory, error) {
	api := d.client.api
	if handle == 0 {
		return Memory{}, api.Unsupported("memory spaces")
	}
	id, kind := pjrtc.MemoryIDArgs{Memory: handle}, pjrtc.MemoryKindArgs{Memory: handle}
	if err := cmp.Or(api.MemoryID(&id), api.MemoryKind(&kind)); err != nil {
		return Memory{}, err
	}
	return Memory{device: d, handle: handle, id: int(id.ID), kind: pjrtc.GoString(kind.Kind, kind.KindSize)}, nil
}

// Memories returns the memory spaces of an addressable runtime device.
func (d *Device) Memories() ([]Memory, error) {
	c, err := d.enter("list memory spaces")
	if err != nil {
		return nil, err
	}
	defer c.exit()
	args := pjrtc.DeviceAddressableMemoriesArgs{Device: d.handle}
	if err := c.api.DeviceAddressableMemories(&args); err != nil {
		return nil, err
	}
	memories := make([]Memory, args.NumMemories)
	for i, handle := range pjrtc.View(args.Memories, args.NumMemories) {
		if memories[i], err = d.readMemory(handle); err != nil {
			return nil, err
		}
	}
	return memories, nil
}

// DefaultMemory returns the space that uploads to the device go to.
func (d *Device) DefaultMemory() (Memory, error) {
	c, err := d.enter("get the default memory space")
	if err != nil {
		return Memory{}, err
	}
	defer c.exit()
	args := pjrtc.DeviceDefaultMemoryArgs{Device: d.handle}
	if err := c.api.DeviceDefaultMemory(&args); err != nil {
		return Memory{}, err
	}
	return d.readMemory(args.Memory)
}

// Memory returns the space that holds the buffer.
func (b *Buffer) Memory() (Memory, error) {
	c, err := b.enter("get a buffer's memory space")
	if err != nil {
		return Memory{}, err
	}
	defer b.exit()
	args := pjrtc.BufferMemoryArgs{Buffer: b.cell.handle}
	if err := c.api.BufferMemory(&args); err != nil {
		return Memory{}, err
	}
	return b.device.readMemory(args.Memory)
}

// CopyToMemory starts a copy to a memory space of the same client, which may be
// the buffer's own. The copy belongs to the space's device.
func (b *Buffer) CopyToMemory(to Memory) (*Buffer, error) {
	const op = "copy to a memory space"
	c, err := b.enter(op)
	if err != nil {
		return nil, err
	}
	defer b.exit()
	switch {
	case to.device == nil:
		return nil, nilError(op, "the memory space")
	case to.device.client != c:
		return nil, invalid(op, "the buffer and the memory space belong to different clients; go through the host")
	}
	own, err := to.device.DefaultMemory()
	if err != nil {
		return nil, err
	}
	return c.create(to.device, b.form.movedTo(!c.onHost && to != own), pjrtc.FuncBufferCopyToMemory, func() (pjrtc.Buffer, error) {
		args := pjrtc.BufferCopyToMemoryArgs{Buffer: b.cell.handle, DstMemory: to.handle}
		err := c.api.BufferCopyToMemory(&args)
		return args.DstBuffer, err
	})
}

// DeviceMemoryStats is the state of a device's allocator. A figure that the
// plugin does not keep is -1.
type DeviceMemoryStats struct {
	BytesInUse, PeakBytesInUse, BytesLimit                 int64
	Allocations, LargestAllocationBytes                    int64
	BytesReserved, PeakBytesReserved, BytesReservableLimit int64
	LargestFreeBlockBytes                                  int64
	PoolBytes, PeakPoolBytes                               int64
}

// MemoryStats returns the state of the device's allocator. The CPU plugin keeps
// none, and gives [ErrUnsupported].
func (d *Device) MemoryStats() (DeviceMemoryStats, error) {
	c, err := d.enter("get memory statistics")
	if err != nil {
		return DeviceMemoryStats{}, err
	}
	defer c.exit()
	s := pjrtc.DeviceMemoryStatsArgs{Device: d.handle}
	if err := c.api.DeviceMemoryStats(&s); err != nil {
		return DeviceMemoryStats{}, err
	}
	figure := func(value int64, isSet bool) int64 {
		if !isSet {
			return -1
		}
		return value
	}
	return DeviceMemoryStats{
		BytesInUse:             s.BytesInUse,
		PeakBytesInUse:         figure(s.PeakBytesInUse, s.PeakBytesInUseIsSet),
		BytesLimit:             figure(s.BytesLimit, s.BytesLimitIsSet),
		Allocations:            figure(s.NumAllocs, s.NumAllocsIsSet),
		LargestAllocationBytes: figure(s.LargestAllocSize, s.LargestAllocSizeIsSet),
		BytesReserved:          figure(s.BytesReserved, s.BytesReservedIsSet),
		PeakBytesReserved:      figure(s.PeakBytesReserved, s.PeakBytesReservedIsSet),
		BytesReservableLimit:   figure(s.BytesReservableLimit, s.BytesReservableLimitIsSet),
		LargestFreeBlockBytes:  figure(s.LargestFreeBlockBytes, s.LargestFreeBlockBytesIsSet),
		PoolBytes:              figure(s.PoolBytes, s.PoolBytesIsSet),
		PeakPoolBytes:          figure(s.PeakPoolBytes, s.PeakPoolBytesIsSet),
	}, nil
}
