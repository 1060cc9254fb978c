package client

import (
	"slices"
	"sync"

	"github.com/pjrtgo/pjrtgo/client/internal/hostmem"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const opDistribute = "distribute"

// Distribute copies to each addressable device its tile of a whole row-major
// array. The caller may reuse data at once.
func Distribute[T dtype.Element](c *Client, s *sharding.Sharding, data []T, dims ...int) (*Array, error) {
	return distribute(c, s, dtype.Of[T](), dims, dtype.AsBytes(data))
}

// DistributeBytes is [Distribute] for an element type known only at run time.
func DistributeBytes(c *Client, s *sharding.Sharding, shape dtype.Shape, data []byte) (*Array, error) {
	return distribute(c, s, shape.DType, shape.Dims, data)
}

// smallTiles holds memory for tiles that the plugin copies.
var smallTiles = sync.Pool{New: func() any { return new([stagedBytes]byte) }}

// DistributeFunc makes an array of which no process needs the whole. It calls
// fill, on the caller's goroutine, once for each distinct tile that this process
// holds and that is not empty. dst is zeroed and row-major, with the dimensions
// tile.Size. It may become the shard's memory, so fill must not keep it.
func DistributeFunc(c *Client, s *sharding.Sharding, shape dtype.Shape, fill func(tile sharding.Tile, dst []byte) error) (*Array, error) {
	if fill == nil {
		return nil, nilError(opDistribute, "the function")
	}
	if err := c.enter(opDistribute); err != nil {
		return nil, err
	}
	defer c.exit()
	l, err := c.newLayout(opDistribute, s, shape.DType, shape.Dims)
	if err != nil {
		return nil, err
	}
	var small *[stagedBytes]byte
	if l.shard.bytes < stagedBytes {
		small = smallTiles.Get().(*[stagedBytes]byte)
		defer smallTiles.Put(small)
	}
	return l.assemble(func(tile sharding.Tile) (source, error) {
		size := slices.Clone(tile.Size)
		part := dtype.Shape{DType: shape.DType, Dims: size}
		if !hostmem.Fits(l.shard.bytes) {
			return source{}, pjrtc.Errorf(pjrtc.ResourceExhausted, opDistribute, "a shard of %s takes more than this machine's memory", l.shard.shape)
		}
		var data []byte
		if small != nil {
			data = small[:part.Bytes():part.Bytes()]
			clear(data)
		} else {
			data = hostmem.Aligned(part.Bytes())
		}
		if len(data) > 0 && tile.Index >= 0 {
			if err := fill(tile, data); err != nil {
				return source{}, err
			}
		}
		if len(data) == l.shard.bytes && len(data) >= stagedBytes && c.canAlias(l.shard) {
			return source{memory: pinned(data)}, nil
		}
		return l.cut(hostmem.Box{Data: data, Dims: size}, size)
	})
}

func distribute(c *Client, s *sharding.Sharding, t dtype.DType, dims []int, data []byte) (*Array, error) {
	if err := c.enter(opDistribute); err != nil {
		return nil, err
	}
	defer c.exit()
	l, err := c.newLayout(opDistribute, s, t, dims)
	if err != nil {
		return nil, err
	}
	if err := checkLength(opDistribute, l.whole, len(data)); err != nil {
		return nil, err
	}
	return l.assemble(func(tile sharding.Tile) (source, error) {
		return l.cut(hostmem.Box{Data: data, Dims: l.whole.shape.Dims, Start: tile.Start}, tile.Size)
	})
}

// source is a shard on the host: memory that devices alias, or data that they copy.
type source struct {
	memory *hostMemory
	data   []byte
}

// cut makes a shard from a part of a host array.
func (l *layout) cut(from hostmem.Box, size []int) (source, error) {
	element := l.shard.shape.DType.Size()
	if span, ok := from.Span(size, element); ok && len(span) == l.shard.bytes && !l.staged() {
		return source{data: span}, nil
	}
	return l.compose(size, func(dst []byte) {
		hostmem.CopyBox(hostmem.Box{Data: dst, Dims: l.shard.shape.Dims}, from, size, element)
	})
}

func (l *layout) staged() bool { return l.shard.bytes >= stagedBytes && l.client.canAlias(l.shard) }

// compose makes a shard whose corner of the given size is written by write, and
// whose padding is zero.
func (l *layout) compose(size []int, write func(dst []byte)) (source, error) {
	if l.shard.bytes < stagedBytes {
		data := make([]byte, l.shard.bytes)
		write(data)
		return source{data: data}, nil
	}
	m, err := l.client.stage(opDistribute, l.shard.bytes)
	if err != nil {
		return source{}, err
	}
	if !slices.Equal(size, l.shard.shape.Dims) {
		clear(m.data)
	}
	write(m.data)
	return source{memory: m}, nil
}

// assemble makes an array, asking for each distinct tile once. The caller is a
// user of the client.
func (l *layout) assemble(get func(sharding.Tile) (source, error)) (*Array, error) {
	a := &Array{layout: l, shards: make([]*Buffer, len(l.local))}
	whole := false
	defer func() {
		if !whole { // after an error, or a panic in a user's function
			_ = a.Close()
		}
	}()
	tiles := make([]sharding.Tile, len(l.local))
	for i, d := range l.local {
		tiles[i] = l.tile(d)
	}
	for first, tile := range tiles {
		if a.shards[first] != nil {
			continue
		}
		src, err := get(tile)
		for i := first; i < len(tiles) && err == nil; i++ {
			if tiles[i].Index == tile.Index {
				a.shards[i], err = src.uploadTo(l.local[i], l.shard)
			}
		}
		if src.memory != nil {
			src.memory.release()
		}
		if err != nil {
			return nil, err
		}
	}
	whole = true
	return a, nil
}

func (s source) uploadTo(d *Device, f *form) (*Buffer, error) {
	switch c := d.client; {
	case s.memory == nil:
		return c.copyIn(d, f, s.data)
	case c.canAlias(f):
		return c.aliasIn(d, f, s.memory)
	default:
		return c.copyIn(d, f, s.memory.data)
	}
}
