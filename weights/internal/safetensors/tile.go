package safetensors

import (
	"context"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"
)

const (
	// pieceBytes is how much of a tile one goroutine reads.
	pieceBytes = 4 << 20
	// Runs at most maxGap bytes apart are read together, through a window of
	// windowBytes: skipping so little costs more in system calls than it saves.
	maxGap      = 2 << 10
	windowBytes = 128 << 10
)

// runs describes where the elements of a tile lie in its tensor: in stretches
// of equal length, one for each index of the outer dimensions.
type runs struct {
	first, length int
	outer         []dimension // innermost first
}

type dimension struct{ size, stride int }

func newRuns(dims, start, size []int) runs {
	r, stride := runs{length: 1}, 1
	for d := len(dims) - 1; d >= 0; d-- {
		r.first += start[d] * stride
		if r.length == stride {
			r.length *= size[d]
		} else if size[d] > 1 {
			r.outer = append(r.outer, dimension{size[d], stride})
		}
		stride *= dims[d]
	}
	return r
}

// locate returns the index in the tensor of the tile's element i.
func (r *runs) locate(i int) int {
	at, run := r.first+i%r.length, i/r.length
	for _, d := range r.outer {
		at += run % d.size * d.stride
		run /= d.size
	}
	return at
}

// ReadTile fills dst with the row-major elements of a box within the tensor,
// reading from several goroutines. dst must be just the size of the box.
func (t *Tensor) ReadTile(ctx context.Context, file io.ReaderAt, start, size []int, dst []byte) error {
	r, width := newRuns(t.Shape.Dims, start, size), t.Shape.DType.Size()
	return inPieces(ctx, len(dst), pieceBytes, func(from, to int) error { return t.readPiece(file, &r, from/width, dst[from:to]) })
}

// inPieces cuts the range from 0 to n into pieces, and reads them on all cores.
func inPieces(ctx context.Context, n, piece int, read func(from, to int) error) error {
	if 0 < n && n <= piece && ctx.Err() == nil {
		return read(0, n)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for at := 0; at < n && ctx.Err() == nil; at += piece {
		group.Go(func() error { return read(at, min(at+piece, n)) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// readPiece fills dst with the tile's elements from i on.
func (t *Tensor) readPiece(file io.ReaderAt, r *runs, i int, dst []byte) error {
	width := t.Shape.DType.Size()
	end := i + len(dst)/width
	dense := len(r.outer) > 0 && (r.outer[0].stride-r.length)*width <= maxGap && r.length*width <= windowBytes/4
	var window []byte
	var windowStart int
	for i < end {
		at, n := r.locate(i), min(r.length-i%r.length, end-i)
		run := dst[:n*width]
		if !dense {
			if err := t.readElements(file, at, run); err != nil {
				return err
			}
		} else {
			if (at+n-windowStart)*width > len(window) {
				// The window stops where a larger gap may begin.
				block := r.length * r.outer[0].size
				last := min((i/block+1)*block, end) - 1
				window = append(window[:0], make([]byte, min((r.locate(last)+1-at)*width, windowBytes))...)
				windowStart = at
				if err := t.readElements(file, at, window); err != nil {
					return err
				}
			}
			copy(run, window[(at-windowStart)*width:])
		}
		i, dst = i+n, dst[len(run):]
	}
	return nil
}
