package hostmem

import (
	"runtime"
	"slices"
	"sync"
)

// shareBytes is the least work that pays for waking another core, and maxShares
// about what saturates memory.
const (
	shareBytes = 1 << 20
	maxShares  = 8
)

// split calls f on ranges that cover [0, n), on several cores if the work, which
// moves the given bytes in all, is large enough.
func split(n, bytes int, f func(start, end int)) {
	shares := min(n, bytes/shareBytes, maxShares)
	if shares > 1 {
		shares = min(shares, runtime.GOMAXPROCS(0))
	}
	if shares < 2 {
		f(0, n)
		return
	}
	var wg sync.WaitGroup
	for i := 1; i < shares; i++ {
		wg.Go(func() { f(n*i/shares, n*(i+1)/shares) })
	}
	f(0, n/shares)
	wg.Wait()
}

// Copy copies src to the start of dst.
func Copy(dst, src []byte) {
	if len(src) < 2*shareBytes {
		copy(dst, src)
		return
	}
	split(len(src), len(src), func(start, end int) { copyChunks(dst[start:end], src[start:end]) })
}

// copyChunks keeps each move short, since the runtime cannot preempt one.
func copyChunks(dst, src []byte) {
	const chunk = 4 << 20
	for i := 0; i < len(src); i += chunk {
		copy(dst[i:], src[i:min(i+chunk, len(src))])
	}
}

// Box is a corner of a row-major array.
type Box struct {
	Data  []byte
	Dims  []int
	Start []int // nil for the origin
}

// strides returns the byte offset of the corner, and each dimension's stride.
func (b Box) strides(room []int, element int) (offset int, strides []int) {
	strides = append(room[:0], b.Dims...)
	for d := len(b.Dims) - 1; d >= 0; d-- {
		strides[d] = element
		if b.Start != nil {
			offset += b.Start[d] * element
		}
		element *= b.Dims[d]
	}
	return offset, strides
}

// Span returns the part of the given size as one slice, if it is contiguous and
// not empty.
func (b Box) Span(size []int, element int) ([]byte, bool) {
	offset, bytes, partial := 0, element, false
	for d := len(size) - 1; d >= 0; d-- {
		if size[d] == 0 || partial && size[d] > 1 {
			return nil, false
		}
		partial = partial || size[d] < b.Dims[d]
		if b.Start != nil {
			offset += b.Start[d] * element
		}
		bytes *= size[d]
		element *= b.Dims[d]
	}
	return b.Data[offset : offset+bytes], true
}

// CopyBox copies a part of the given size from one array to another.
func CopyBox(dst, src Box, size []int, element int) {
	bytes := element
	for _, n := range size {
		bytes *= n
	}
	if bytes == 0 {
		return
	}
	var room [2][8]int
	to, toStrides := dst.strides(room[0][:], element)
	from, fromStrides := src.strides(room[1][:], element)
	// Inner dimensions that are contiguous on both sides make one run.
	run, outer := element, len(size)
	for outer > 0 && (size[outer-1] == 1 || toStrides[outer-1] == run && fromStrides[outer-1] == run) {
		outer--
		run *= size[outer]
	}
	switch dst, src := dst.Data[to:], src.Data[from:]; {
	case outer == 0:
		Copy(dst, src[:run])
	case bytes < 2*shareBytes:
		copyRuns(dst, src, size[:outer], toStrides, fromStrides, run, 0, bytes/run)
	default: // with copies, so that the small case allocates nothing
		size, toStrides, fromStrides, run := slices.Clone(size[:outer]), slices.Clone(toStrides), slices.Clone(fromStrides), run
		split(bytes/run, bytes, func(start, end int) { copyRuns(dst, src, size, toStrides, fromStrides, run, start, end) })
	}
}

// copyRuns copies the runs from start to end, of which there is one for each index within size.
func copyRuns(dst, src []byte, size, toStrides, fromStrides []int, run, start, end int) {
	last := len(size) - 1
	for start < end {
		to, from := 0, 0
		for d, rest := last, start; d >= 0; d-- {
			to += rest % size[d] * toStrides[d]
			from += rest % size[d] * fromStrides[d]
			rest /= size[d]
		}
		n := min(end-start, size[last]-start%size[last])
		for range n {
			copy(dst[to:to+run], src[from:from+run])
			to, from = to+toStrides[last], from+fromStrides[last]
		}
		start += n
	}
}
