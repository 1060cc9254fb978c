package client

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client/internal/hostmem"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Gather waits for an array and returns the whole of it, row-major. If a process
// of its mesh lacks a tile, all of them must call Gather, and each gets the whole.
func Gather[T dtype.Element](ctx context.Context, a *Array) ([]T, error) {
	if err := a.checkType(dtype.Of[T]()); err != nil {
		return nil, err
	}
	return gatherNew[T](ctx, a)
}

// Bytes is [Gather] for an element type known only at run time.
func (a *Array) Bytes(ctx context.Context) ([]byte, error) { return gatherNew[byte](ctx, a) }

// GatherTo is [Gather] into dst, which has exactly the array's length.
func GatherTo[T dtype.Element](ctx context.Context, dst []T, a *Array) error {
	if err := a.checkType(dtype.Of[T]()); err != nil {
		return err
	}
	return a.ReadInto(ctx, dtype.AsBytes(dst))
}

func (a *Array) checkType(t dtype.DType) error {
	if a.Client() == nil {
		return nilError(opRead, "the array")
	}
	return a.layout.whole.checkType(t)
}

func gatherNew[T dtype.Element](ctx context.Context, a *Array) ([]T, error) {
	data, err := newSlice[T](a.layoutOrZero().whole)
	if err == nil {
		err = a.ReadInto(ctx, dtype.AsBytes(data))
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

// ReadInto is [GatherTo] for an element type known only at run time.
func (a *Array) ReadInto(ctx context.Context, dst []byte) error {
	c, err := a.enter(ctx, opRead)
	if err != nil {
		return err
	}
	defer c.exit()
	l := a.layout
	if err := checkLength(opRead, l.whole, len(dst)); err != nil {
		return err
	}
	if len(l.local) == 0 {
		return invalid(opRead, "this process holds no shard of %s; reshard it onto a mesh that has one of its devices", a)
	}
	if !l.wholeInEachProcess() {
		whole, err := a.Reshard(ctx, sharding.Replicated(l.sharding.Mesh()))
		if err != nil {
			return err
		}
		defer whole.Close()
		return whole.ReadInto(ctx, dst)
	}
	if err := a.await(ctx, opRead); err != nil {
		return err
	}
	return a.eachTile(func(tile sharding.Tile, b *Buffer) error {
		to, element := hostmem.Box{Data: dst, Dims: l.whole.shape.Dims, Start: tile.Start}, l.whole.shape.DType.Size()
		if span, ok := to.Span(tile.Size, element); ok && len(span) == l.shard.bytes {
			return b.copyOut(context.Background(), span)
		}
		data, err := b.contents(ctx)
		if err == nil {
			hostmem.CopyBox(to, hostmem.Box{Data: data, Dims: l.shard.shape.Dims}, tile.Size, element)
		}
		return err
	})
}

// eachTile calls f with one shard for each distinct tile that this process holds,
// as a user of that shard. Accelerators each have a link of their own to the host,
// so for them the calls are concurrent.
func (a *Array) eachTile(f func(sharding.Tile, *Buffer) error) error {
	visit := func(tile sharding.Tile, b *Buffer) error {
		if _, err := b.enter(opRead); err != nil {
			return err
		}
		defer b.exit()
		return f(tile, b)
	}
	var visits errgroup.Group
	seen := map[int]bool{-1: true}
	for _, b := range a.shards {
		tile := a.layout.tile(b.device)
		if seen[tile.Index] {
			continue
		}
		seen[tile.Index] = true
		if !a.layout.client.onHost {
			visits.Go(func() error { return visit(tile, b) })
		} else if err := visit(tile, b); err != nil {
			return err
		}
	}
	return visits.Wait()
}

// wholeInEachProcess reports whether every process of the mesh holds every tile.
// All of them get the same answer.
func (l *layout) wholeInEachProcess() bool {
	if len(l.local) == len(l.all) || l.sharding.IsReplicated() {
		return true
	}
	held := map[[2]int]bool{}
	for _, d := range l.all {
		if index := l.tile(d).Index; index >= 0 {
			held[[2]int{d.info.Process, index}] = true
		}
	}
	return len(held) == len(processesOf(l.all))*tileCount(l.sharding)
}

func tileCount(s *sharding.Sharding) int { return dtype.Shape{Dims: s.Tiles()}.Len() }
