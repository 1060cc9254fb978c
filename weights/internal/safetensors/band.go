package safetensors

import (
	"context"
	"io"
	"slices"
)

// maxShortRun is about where a system call for each run costs as much as a copy of it.
const maxShortRun = 16 << 10

// Box is one of several tiles of one size, with the memory for its row-major elements.
type Box struct {
	Start []int
	Data  []byte
}

// innermostCut returns the last dimension in which a tile is smaller than the tensor, or 0,
// and the bytes of the tile for each index of the dimensions before that.
func (t *Tensor) innermostCut(size []int) (dim, runBytes int) {
	runBytes = t.Shape.DType.Size()
	for dim = len(size) - 1; dim >= 0; dim-- {
		if runBytes *= size[dim]; size[dim] < t.Shape.Dims[dim] {
			break
		}
	}
	return max(dim, 0), runBytes
}

// Interleaves reports whether tiles of this size take turns in the file in such
// short runs, as columns do, that ReadBoxes is faster than ReadTile for each.
func (t *Tensor) Interleaves(size []int) bool {
	dim, run := t.innermostCut(size)
	return dim > 0 && run <= maxShortRun && !slices.Contains(size, 0)
}

// ReadBoxes fills boxes of a size that Interleaves. Those that follow each other
// both in the list and in the tensor form a band, which is read in one pass.
func (t *Tensor) ReadBoxes(ctx context.Context, file io.ReaderAt, size []int, boxes []Box) error {
	dim, _ := t.innermostCut(size)
	for len(boxes) > 0 {
		n, next := 0, slices.Clone(boxes[0].Start)
		for ; n < len(boxes) && slices.Equal(boxes[n].Start, next); n++ {
			next[dim] += size[dim]
		}
		if err := t.readBand(ctx, file, size, boxes[:n]); err != nil {
			return err
		}
		boxes = boxes[n:]
	}
	return nil
}

// readBand reads rows, each a run of every box, through a window that stays in the processor's cache.
func (t *Tensor) readBand(ctx context.Context, file io.ReaderAt, size []int, band []Box) error {
	if len(band) == 1 {
		return t.ReadTile(ctx, file, band[0].Start, size, band[0].Data)
	}
	dim, run := t.innermostCut(size)
	whole := slices.Clone(size)
	whole[dim] *= len(band)
	r, rowBytes := newRuns(t.Shape.Dims, band[0].Start, whole), run*len(band)
	windowRows := max(windowBytes/rowBytes, 1)
	return inPieces(ctx, len(band[0].Data)/run, max(pieceBytes/run, 1), func(row, end int) error {
		window := make([]byte, min(windowRows, end-row)*rowBytes)
		for row < end {
			rows := window[:min(windowRows, end-row)*rowBytes]
			if err := t.readPiece(file, &r, row*rowBytes/t.Shape.DType.Size(), rows); err != nil {
				return err
			}
			for ; len(rows) > 0; row++ {
				for _, box := range band {
					rows = rows[copy(box.Data[row*run:][:run], rows):]
				}
			}
		}
		return nil
	})
}
