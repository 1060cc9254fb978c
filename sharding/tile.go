package sharding

import (
	"fmt"
	"slices"
)

// Tile is the part of an array that one device holds: Size elements from Start
// along each dimension. Where a dimension does not divide evenly, the last
// tiles are smaller than the shard that holds them, and may be empty.
type Tile struct {
	Start, Size []int
	// Index numbers the tiles row-major, so devices with the same Index hold the
	// same part. It is -1 on the devices that a maximal sharding leaves out.
	Index int
}

// Tiles returns the number of tiles along each dimension, or nil if the array
// is not split.
func (s *Sharding) Tiles() []int {
	if !s.valid() || s.kind != tiled {
		return nil
	}
	return slices.Clone(s.tiles)
}

// ShardShape returns the dimensions of the buffer that each device has for an
// array. As in XLA they are rounded up, so that all shards have one shape.
func (s *Sharding) ShardShape(dims []int) ([]int, error) {
	if err := s.checkDims(dims); err != nil {
		return nil, err
	}
	shard := slices.Clone(dims)
	for i, n := range s.tiles {
		shard[i] = ceilDiv(dims[i], n)
	}
	return shard, nil
}

// Tile returns the part of an array that a device holds.
func (s *Sharding) Tile(id DeviceID, dims []int) (Tile, error) {
	if err := s.checkDims(dims); err != nil {
		return Tile{}, err
	}
	position, ok := s.mesh.Position(id)
	if !ok {
		return Tile{}, fmt.Errorf("unknown device %d; the sharding is %s", id, s)
	}
	return s.tileAt(s.slot(position)/s.groups, dims), nil
}

func (s *Sharding) tileAt(index int, dims []int) Tile {
	rank := len(dims)
	both := make([]int, 2*rank)
	t := Tile{Start: both[:rank:rank], Size: both[rank:], Index: index}
	if index < 0 {
		return t
	}
	copy(t.Size, dims)
	for i, n := range slices.Backward(s.tiles) {
		t.Start[i], t.Size[i] = cut(dims[i], n, index%n)
		index /= n
	}
	return t
}

// cut returns piece i of a dimension in n pieces.
func cut(dim, n, i int) (start, size int) {
	step := ceilDiv(dim, n)
	start = int(min(uint64(i)*uint64(step), uint64(dim)))
	return start, min(step, dim-start)
}

func ceilDiv(a, b int) int { return a/b + min(a%b, 1) }

func (s *Sharding) checkDims(dims []int) error {
	if err := s.checkFits(len(dims)); err != nil {
		return err
	}
	if slices.ContainsFunc(dims, func(d int) bool { return d < 0 }) {
		return fmt.Errorf("shape [%s] has a negative dimension", joinInts(dims, ","))
	}
	return nil
}

func (s *Sharding) checkFits(rank int) error {
	if !s.valid() {
		return errNoSharding
	}
	if len(s.tiles) > 0 && rank != len(s.tiles) {
		return fmt.Errorf("the array has rank %d, but the sharding %s is for rank %d; give an axis or _ for each dimension",
			rank, s, len(s.tiles))
	}
	return checkRank(rank)
}
