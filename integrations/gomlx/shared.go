package gomlx

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/shapes"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
)

// sharedMemory is memory that GoMLX may write between runs. alias is over it, as
// plain bytes if the elements are packed: then it is uploaded for each use.
type sharedMemory struct {
	*kind
	bytes []byte
	alias *client.Buffer
}

// NewSharedBuffer's contents are arbitrary, as GoMLX expects.
func (b *backend) NewSharedBuffer(device compute.DeviceNum, shape shapes.Shape) (compute.Buffer, any, error) {
	if !b.HasSharedBuffers() {
		return nil, nil, fmt.Errorf("%s devices do not share the host's memory; use BufferFromFlatData", b.client.Platform())
	}
	if b.IsFinalized() {
		return nil, nil, compute.ErrBackendFinalized
	}
	m := b.spares.take(device, shape)
	if m == nil {
		k, err := b.newKind(device, shape)
		if err != nil {
			return nil, nil, err
		}
		m = &sharedMemory{kind: k, bytes: client.AlignedSlice[byte](int(shape.ByteSize()))}
		aliased := k.native()
		if shape.DType.IsPacked() {
			aliased = dtype.Shape{DType: dtype.U8, Dims: []int{len(m.bytes)}}
		}
		if m.alias, err = client.AliasBytes(b.devices[device], aliased, m.bytes); err != nil {
			return nil, nil, b.explain(err)
		}
	}
	return &buffer{kind: m.kind, held: m.alias, shared: m}, m.data(), nil
}

func (m *sharedMemory) data() any { return m.flat(unsafe.Pointer(unsafe.SliceData(m.bytes))) }

// The limits on what a backend keeps of finalized shared buffers.
const (
	spareCount = 16
	spareBytes = 128 << 20
)

// spares keeps the memory of the latest finalized shared buffers. GoMLX makes one
// for every tensor that it sends from the host, so a loop asks for the same shapes
// again and again.
type spares struct {
	mu    sync.Mutex
	kept  []*sharedMemory // oldest first
	bytes int
}

// take returns nil if nothing fits.
func (s *spares) take(device compute.DeviceNum, shape shapes.Shape) *sharedMemory {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, m := range slices.Backward(s.kept) {
		if m.device == device && m.shape.Equal(shape) {
			return s.remove(i)
		}
	}
	return nil
}

func (s *spares) put(m *sharedMemory) {
	if len(m.bytes) > spareBytes || m.backend.IsFinalized() {
		_ = m.alias.Close()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept, s.bytes = append(s.kept, m), s.bytes+len(m.bytes)
	for len(s.kept) > spareCount || s.bytes > spareBytes {
		_ = s.remove(0).alias.Close()
	}
}

// forget drops everything, for a client that closes its buffers itself.
func (s *spares) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept, s.bytes = nil, 0
}

func (s *spares) remove(i int) *sharedMemory {
	m := s.kept[i]
	s.kept, s.bytes = slices.Delete(s.kept, i, i+1), s.bytes-len(m.bytes)
	return m
}
