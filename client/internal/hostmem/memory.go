// Package hostmem allocates and copies large arrays on the host.
package hostmem

import (
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Alignment is what XLA's CPU kernels ask of memory that they read in place.
const Alignment = 64

const hugePage = 2 << 20

func padding(data []byte, alignment uintptr) int {
	return int(-uintptr(unsafe.Pointer(unsafe.SliceData(data))) % alignment)
}

// IsAligned reports whether data starts at a multiple of [Alignment].
func IsAligned(data []byte) bool { return padding(data, Alignment) == 0 }

// Aligned returns zeroed, aligned memory on the Go heap.
//
//go:noinline
func Aligned(n int) []byte {
	data := make([]byte, n+Alignment) // not inlined, so never on a stack, which moves
	PreferHugePages(data)
	return data[padding(data, Alignment):][:n:n]
}

// Uncleared returns n > 0 bytes on the Go heap with arbitrary contents, for a caller
// that overwrites all of them. Clearing would cost as much again.
func Uncleared(n int) []byte {
	var b strings.Builder // the standard library's one way to such memory
	b.Grow(n)
	b.WriteByte(0)
	data := unsafe.Slice(unsafe.StringData(b.String()), n)
	PreferHugePages(data)
	return data
}

// PreferHugePages asks for memory that is about to be filled to be faulted in by
// the huge page, which is several times faster.
func PreferHugePages(data []byte) {
	if len(data) >= 2*hugePage {
		data = data[padding(data, hugePage):]
		_ = unix.Madvise(data[:len(data)&^(hugePage-1)], unix.MADV_HUGEPAGE) // only a hint
	}
}

var machineBytes = sync.OnceValue(func() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info) // fails only on a bad address
	return (info.Totalram + info.Totalswap) * uint64(info.Unit)
})

// Fits reports whether n bytes are less than the machine's memory and swap.
func Fits(n int) bool { return n < hugePage || uint64(n) < machineBytes() }

// maxIdle bounds the memory that a Pool keeps for reuse.
const maxIdle = 1 << 30

// Pool hands out page-aligned memory outside the Go heap, and reuses it to spare
// page faults. The zero Pool is ready, and it is safe for concurrent use.
type Pool struct {
	mu        sync.Mutex
	idle      [][]byte // oldest first
	idleBytes int
}

// sizeClass rounds n up by at most a sixteenth. Untouched pages cost nothing.
func sizeClass(n int) int {
	step := max(1<<max(bits.Len(uint(n))-5, 0), 4<<10)
	if n >= hugePage {
		step = max(step, hugePage) // the kernel aligns such mappings
	}
	return (n + step - 1) &^ (step - 1)
}

// Get returns n > 0 bytes with arbitrary contents.
func (p *Pool) Get(n int) ([]byte, error) {
	size := sizeClass(n)
	p.mu.Lock()
	for i, data := range slices.Backward(p.idle) {
		if len(data) == size {
			p.idle, p.idleBytes = slices.Delete(p.idle, i, i+1), p.idleBytes-size
			p.mu.Unlock()
			return data[:n], nil
		}
	}
	p.mu.Unlock()
	data, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, err
	}
	// Not the last, partly used huge page, which would waste up to half the memory.
	_ = unix.Madvise(data[:n&^(hugePage-1)], unix.MADV_HUGEPAGE)
	return data[:n], nil
}

// Put takes back what Get returned.
func (p *Pool) Put(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle, p.idleBytes = append(p.idle, data[:cap(data)]), p.idleBytes+cap(data)
	p.shrink(maxIdle, 256)
}

// Trim returns all idle memory to the system.
func (p *Pool) Trim() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shrink(0, 0)
}

func (p *Pool) shrink(bytes, count int) {
	for p.idleBytes > bytes || len(p.idle) > count {
		p.idleBytes -= len(p.idle[0])
		_ = unix.Munmap(p.idle[0]) // fails only on memory that Get did not map
		p.idle = p.idle[1:]
	}
}
