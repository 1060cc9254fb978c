package collectives

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Execute runs a program on the group's devices as the next step under key, for
// all this process's ranks at once. With an empty key it is an ordinary run.
func (g *Group) Execute(ctx context.Context, key string, exe *client.Executable, args ...*client.Array) (results []*client.Array, err error) {
	if key == "" {
		return exe.ExecuteArrays(ctx, args...)
	}
	err = g.launchAlone(ctx, "Execute", key, func(opts client.ExecuteOptions) error {
		if _, err := g.order(exe); err != nil {
			return err
		}
		results, err = exe.ExecuteArraysWith(ctx, opts, args...)
		return err
	})
	return results, err
}

// launchAlone takes a step for all this process's ranks, so there is nobody to meet.
func (g *Group) launchAlone(ctx context.Context, op, key string, start func(client.ExecuteOptions) error) error {
	g.mu.Lock()
	closed, s := g.closed, g.sequence(key)
	g.mu.Unlock()
	if closed {
		return pjrtc.Errorf(pjrtc.FailedPrecondition, op, "%w", errClosed)
	}
	return g.launch(ctx, s, client.ExecuteOptions{}, start)
}

func (g *Group) runArrays(ctx context.Context, key string, op emit.Op, arrays []*client.Array) ([]*client.Array, error) {
	var shards [][]*client.Buffer
	err := g.launchAlone(ctx, "collective", key, func(opts client.ExecuteOptions) (err error) {
		if shards, err = g.shardsOf(arrays); err != nil {
			return pjrtc.Errorf(pjrtc.InvalidArgument, op.String(), "%w", err)
		}
		shards, err = g.operate(ctx, op, signature(op, shards[0]), opts, shards)
		return err
	})
	if err != nil {
		return nil, err
	}
	results := make([]*client.Array, len(shards[0]))
	for i := range results {
		s := sharding.Manual(g.mesh)
		if i < len(arrays) {
			s = g.resultSharding(op, arrays[i].Sharding(), len(shards[0][i].Shape().Dims))
		}
		if results[i], err = assemble(s, shards, i); err != nil {
			return nil, errors.Join(err, client.CloseAll(slices.Concat(shards...)...))
		}
	}
	return results, nil
}

// shardsOf returns each local rank's shards of the arrays.
func (g *Group) shardsOf(arrays []*client.Array) ([][]*client.Buffer, error) {
	shards := make([][]*client.Buffer, len(g.ranks))
	for i, a := range arrays {
		s := a.Sharding()
		if s.Mesh().Size() != g.Size() || slices.ContainsFunc(g.devices, func(d *client.Device) bool {
			_, ok := s.Mesh().Position(d.ID())
			return !ok
		}) {
			return nil, fmt.Errorf("operand %d is sharded %s, and the group is %s: reshard it onto the group's devices", i, s, g.mesh)
		}
		dims := a.Shape().Dims
		for d, tiles := range s.Tiles() {
			if dims[d]%tiles != 0 {
				return nil, fmt.Errorf("operand %d, %s, does not divide into %d along dimension %d, so its shards hold padding: pad it yourself", i, a.Shape(), tiles, d)
			}
		}
		own := a.Shards()
		for r, rank := range g.ranks {
			at := slices.IndexFunc(own, func(b *client.Buffer) bool { return b.Device() == rank.Device() })
			if at < 0 {
				return nil, fmt.Errorf("operand %d is closed, or belongs to another client", i)
			}
			shards[r] = append(shards[r], own[at])
		}
	}
	return shards, nil
}

// assemble makes an array of each rank's result i.
func assemble(s *sharding.Sharding, results [][]*client.Buffer, i int) (*client.Array, error) {
	shards := make([]*client.Buffer, len(results))
	for r := range results {
		shards[r] = results[r][i]
	}
	dims := shards[0].Shape().Dims
	for d, tiles := range s.Tiles() {
		dims[d] *= tiles
	}
	return client.NewArray(s, dims, shards)
}
