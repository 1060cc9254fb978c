package weights

import (
	"context"
	"maps"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/weights/internal/safetensors"
)

// maxInterleavedBytes bounds the tiles that are on the host together.
const maxInterleavedBytes = 1 << 30

// interleaved is this process's tiles of a tensor, where they lie so finely mixed
// in the file that reading them one by one would take a system call for each row.
type interleaved struct {
	shard dtype.Shape
	tiles map[int]sharding.Tile // by Index
	index map[*client.Device]int
}

// findInterleaved returns nil unless there are several such tiles, none with padding.
// It leaves a wrong client or sharding for DistributeFunc to report.
func (t *stored) findInterleaved(c *client.Client, s *sharding.Sharding) *interleaved {
	if c == nil || s == nil {
		return nil
	}
	size, err := s.ShardShape(t.Shape.Dims)
	if err != nil || !t.Interleaves(size) {
		return nil
	}
	in := &interleaved{dtype.Shape{DType: t.Shape.DType, Dims: size}, map[int]sharding.Tile{}, map[*client.Device]int{}}
	for _, id := range s.Mesh().Devices() {
		d, err := c.Device(id)
		if err != nil {
			return nil
		}
		if !d.IsAddressable() {
			continue
		}
		tile, err := s.Tile(id, t.Shape.Dims)
		if err != nil || !slices.Equal(tile.Size, size) {
			return nil
		}
		in.tiles[tile.Index], in.index[d] = tile, tile.Index
	}
	if len(in.tiles) < 2 || len(in.tiles)*in.shard.Bytes() > maxInterleavedBytes {
		return nil
	}
	return in
}

// loadInterleaved reads all the tiles in one pass.
func (t *stored) loadInterleaved(ctx context.Context, s *sharding.Sharding, in *interleaved) (a *client.Array, err error) {
	var boxes []safetensors.Box
	data := map[int][]byte{}
	for _, i := range slices.Sorted(maps.Keys(in.tiles)) {
		data[i] = client.AlignedSlice[byte](in.shard.Bytes())
		boxes = append(boxes, safetensors.Box{Start: in.tiles[i].Start, Data: data[i]})
	}
	if err := t.ReadBoxes(ctx, t.part, in.shard.Dims, boxes); err != nil {
		return nil, err
	}
	var shards []*client.Buffer
	defer func() {
		if err != nil {
			_ = client.CloseAll(shards...)
		}
	}()
	for d, i := range in.index {
		shard, err := client.AliasBytes(d, in.shard, data[i])
		if err != nil {
			return nil, err
		}
		shards = append(shards, shard)
	}
	return client.NewArray(s, t.Shape.Dims, shards)
}
