package client

import (
	"slices"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Layout is the order of an array's elements in a device's memory. Reads give
// row-major data whatever it is.
type Layout struct {
	MinorToMajor []int   // the dimensions, starting with the one that varies fastest
	Tiles        [][]int // the dimensions of each level of tiling, outermost first
}

// IsRowMajor reports whether the elements lie in the order of a Go array.
func (l Layout) IsRowMajor() bool {
	for i, d := range l.MinorToMajor {
		if d != len(l.MinorToMajor)-1-i {
			return false
		}
	}
	return len(l.Tiles) == 0
}

// Layout returns how the buffer's elements lie on its device.
func (b *Buffer) Layout() (Layout, error) {
	const op = "get a buffer's layout"
	c, err := b.enter(op)
	if err != nil {
		return Layout{}, err
	}
	defer b.exit()
	if b.form.shape.DType == dtype.Token {
		return Layout{}, invalid(op, "a token has no layout")
	}
	return c.readLayout(b.cell.handle)
}

func (c *Client) readLayout(handle pjrtc.Buffer) (Layout, error) {
	args := pjrtc.BufferGetMemoryLayoutArgs{Buffer: handle}
	if err := c.api.BufferGetMemoryLayout(&args); err != nil {
		return Layout{}, err
	}
	if args.Layout.Type != pjrtc.BufferMemoryLayoutTypeTiled {
		return Layout{}, c.api.Unsupported("a layout as an order of dimensions")
	}
	tiled := (*pjrtc.BufferMemoryLayoutTiled)(unsafe.Pointer(&args.Layout.Union))
	l := Layout{MinorToMajor: copyInts(tiled.MinorToMajor, 0, tiled.MinorToMajorSize)}
	start := 0
	for _, rank := range pjrtc.View(tiled.TileDimSizes, tiled.NumTiles) {
		l.Tiles = append(l.Tiles, copyInts(tiled.TileDims, start, start+rank))
		start += rank
	}
	return l, nil
}

// copyInts copies part of an array out of the plugin's memory.
func copyInts(data *int64, start, end int) []int {
	return slices.Clone(pjrtc.View((*int)(unsafe.Pointer(data)), end)[start:])
}
