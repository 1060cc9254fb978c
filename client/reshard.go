package client

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/pjrtgo/pjrtgo/client/internal/hostmem"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const opReshard = "reshard"

// Reshard returns a new array with another sharding, on the same mesh or any
// other of the client. The data goes from device to device, and a is unchanged.
// Every process that has a device in either mesh must call it.
func (a *Array) Reshard(ctx context.Context, s *sharding.Sharding) (*Array, error) {
	c, err := a.enter(ctx, opReshard)
	if err != nil {
		return nil, err
	}
	defer c.exit()
	from := a.layout
	to, err := c.newLayout(opReshard, s, from.whole.shape.DType, from.whole.shape.Dims)
	if err != nil {
		return nil, err
	}
	if s.IsManual() {
		return nil, invalid(opReshard, "a manual sharding does not say which device holds what; use NewArray")
	}
	local := len(from.local) == len(from.all) && len(to.local) == len(to.all)
	if local && c.canAlias(from.shard) && a.isReady() {
		return a.reshardInPlace(ctx, to)
	}
	return a.reshardOnDevices(ctx, to)
}

// reshardInPlace cuts the new shards straight from the old ones' memory, which
// needs no program.
func (a *Array) reshardInPlace(ctx context.Context, to *layout) (*Array, error) {
	if err := a.await(ctx, opReshard); err != nil {
		return nil, err
	}
	from, rank := a.layout, len(to.whole.shape.Dims)
	var tiles []sharding.Tile
	var contents [][]byte
	err := a.eachTile(func(tile sharding.Tile, b *Buffer) error {
		data, err := b.contents(ctx)
		tiles, contents = append(tiles, tile), append(contents, data)
		return err
	})
	if err != nil {
		return nil, err
	}
	// A shard can be entered only if it has been open since it was read.
	for _, b := range a.shards {
		if _, err := b.enter(opReshard); err != nil {
			return nil, err
		}
		defer b.exit()
	}
	size, src, dst := make([]int, rank), make([]int, rank), make([]int, rank)
	return to.assemble(func(want sharding.Tile) (source, error) {
		return to.compose(want.Size, func(data []byte) {
			for i, have := range tiles {
				for d := range rank {
					start := max(want.Start[d], have.Start[d])
					size[d] = max(min(want.Start[d]+want.Size[d], have.Start[d]+have.Size[d])-start, 0)
					src[d], dst[d] = start-have.Start[d], start-want.Start[d]
				}
				hostmem.CopyBox(hostmem.Box{Data: data, Dims: to.shard.shape.Dims, Start: dst},
					hostmem.Box{Data: contents[i], Dims: from.shard.shape.Dims, Start: src}, size, to.whole.shape.DType.Size())
			}
		})
	})
}

// reshardOnDevices has two means: move copies whole tiles between any devices, and
// retile cuts new ones among the same devices. Between meshes it moves the tiling
// that both can hold, and retiles before or after.
func (a *Array) reshardOnDevices(ctx context.Context, to *layout) (*Array, error) {
	from := a.layout
	if from.shard.shape.Equal(to.shard.shape) && slices.Equal(from.sharding.Tiles(), to.sharding.Tiles()) || to.whole.bytes == 0 {
		return a.move(ctx, to)
	}
	var between *sharding.Sharding
	var err error
	switch _, mixed := to.sharding.On(from.sharding.Mesh()); {
	case mixed == nil:
		return a.retile(ctx, to)
	case len(to.all)%tileCount(from.sharding) == 0:
		between, err = withTiles(to.sharding.Mesh(), from.sharding.Tiles())
	case len(from.all)%tileCount(to.sharding) == 0:
		between, err = withTiles(from.sharding.Mesh(), to.sharding.Tiles())
	default:
		between = sharding.Replicated(from.sharding.Mesh())
	}
	if err != nil {
		return nil, err
	}
	via, err := to.client.newLayout(opReshard, between, to.whole.shape.DType, to.whole.shape.Dims)
	if err != nil {
		return nil, err
	}
	halfway, err := a.reshardOnDevices(ctx, via)
	if err != nil {
		return nil, err
	}
	defer halfway.Close()
	return halfway.reshardOnDevices(ctx, to)
}

// withTiles returns a sharding over a mesh's devices with these tile counts.
func withTiles(m *sharding.Mesh, tiles []int) (*sharding.Sharding, error) {
	axes := []sharding.Axis{{Name: "copies", Size: m.Size()}}
	var spec sharding.Spec
	for d, n := range tiles {
		name := "d" + strconv.Itoa(d)
		axes[0].Size /= n
		axes, spec = append(axes, sharding.Axis{Name: name, Size: n}), append(spec, []string{name})
	}
	mesh, err := sharding.NewMesh(m.Devices(), axes...)
	if err != nil {
		return nil, err
	}
	return sharding.New(mesh, spec)
}

// retile runs the identity function, for which XLA derives the communication.
func (a *Array) retile(ctx context.Context, to *layout) (*Array, error) {
	if len(to.local) == 0 {
		return &Array{layout: to}, nil
	}
	from := a.layout.sharding
	text := fmt.Sprintf("module @reshard { func.func @main(%%x: %[1]s) -> %[1]s { return %%x : %[1]s } }", to.whole.shape.MLIR())
	e, release, err := to.client.helper(ctx, fmt.Sprintf("%s%v%x%v%x", text, from.Mesh().Devices(), from.Proto(), to.sharding.Mesh().Devices(), to.sharding.Proto()),
		text, WithMesh(to.sharding.Mesh()), WithInputShardings(from), WithOutputShardings(to.sharding))
	if err != nil {
		return nil, err
	}
	defer release()
	results, err := e.ExecuteArraysWith(ctx, ExecuteOptions{}, a)
	if err != nil {
		return nil, err
	}
	shards := results[0].shards
	slices.SortFunc(shards, func(x, y *Buffer) int { return to.slot(x.device) - to.slot(y.device) })
	return &Array{layout: to, shards: shards}, nil
}
