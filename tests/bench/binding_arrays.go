package main

import (
	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/sharding"
)

type arrays = []*client.Array

// prepareArrays prepares the workloads that have several devices.
func (b binding) prepareArrays(t *trial) error {
	w, h := t.w, t.h
	var ids []sharding.DeviceID
	for _, d := range b.RuntimeDevices()[:w.Devices] {
		ids = append(ids, d.ID())
	}
	mesh, err := sharding.NewMesh(ids, sharding.Axis{Name: "x", Size: w.Devices})
	if err != nil {
		return err
	}
	split, err := sharding.New(mesh, sharding.Spec{{"x"}, nil}[:len(w.Args[0].Dims)])
	if err != nil {
		return err
	}
	d, dims := b.arrays(mesh), w.whole(w.Args[0]).Dims
	if w.Kind == distribute {
		d.create(t, func() (arrays, error) {
			a, err := client.Distribute(b.Client, split, as[float32](h.in), dims...)
			return arrays{a}, err
		})
		return nil
	}
	args := make(arrays, len(w.Args))
	for i := range args {
		if args[i], err = client.Distribute(b.Client, split, as[float32](h.args[i]), dims...); err != nil {
			return err
		}
		t.later(args[i].Close)
	}
	switch w.Kind {
	case gather:
		t.repeat(func(keep bool) error {
			whole, err := client.Gather[float32](b.ctx, args[0])
			if keep {
				copy(as[float32](h.out), whole)
			}
			return err
		})
	case gatherInto:
		t.repeat(func(bool) error { return client.GatherTo(b.ctx, as[float32](h.out), args[0]) })
	case reshard:
		to, err := sharding.New(mesh, map[string]sharding.Spec{allToAll: {nil, {"x"}}, allGather: {nil, nil}}[w.Op])
		d.create(t, func() (arrays, error) {
			a, err := args[0].Reshard(b.ctx, to)
			return arrays{a}, err
		})
		return err
	case execute:
		exe, err := b.Compile(b.ctx, w.shardedProgram(), client.WithMesh(mesh))
		if err != nil {
			return err
		}
		t.later(exe.Close)
		d.launch = func(args arrays) (arrays, error) { return exe.ExecuteArrays(b.ctx, args...) }
		d.execute(t, args)
	default:
		return b.prepareCollective(t, mesh, args[0])
	}
	return nil
}

func (b binding) arrays(mesh *sharding.Mesh) driver[*client.Array] {
	return driver[*client.Array]{
		wait: func(a *client.Array) error { return a.Await(b.ctx) },
		read: func(a *client.Array, to []byte) (err error) {
			for _, shard := range a.Shards() {
				position, _ := mesh.Position(shard.Device().ID())
				err = first(err, shard.ReadInto(b.ctx, part(to, position, mesh.Size())))
			}
			return err
		},
		free: func(all ...*client.Array) (err error) {
			for _, a := range all {
				err = first(err, a.Close())
			}
			return err
		},
	}
}

func (b binding) prepareCollective(t *trial, mesh *sharding.Mesh, x *client.Array) error {
	group, err := collectives.AlongAxes(b.Client, mesh, "x")
	if err != nil {
		return err
	}
	t.later(group.Close)
	if t.w.Kind == ranks {
		b.prepareRanks(t, group.Ranks(), x.Shards())
		return nil
	}
	var ring []collectives.Pair
	for i := range group.Size() {
		ring = append(ring, collectives.Pair{From: i, To: (i + 1) % group.Size()})
	}
	sum := func() (arrays, error) { return group.AllReduce(b.ctx, collectives.Sum, x) }
	d := b.arrays(mesh)
	if t.w.Op == barrier {
		t.repeat(func(keep bool) error {
			if err := group.Barrier(b.ctx); err != nil || !keep {
				return err
			}
			// A barrier has no result, so the check is that the ranks are still in step.
			sums, err := sum()
			if err != nil {
				return err
			}
			return first(d.keep(t, sums), d.free(sums...))
		})
		return nil
	}
	d.create(t, map[string]func() (arrays, error){
		allReduce:     sum,
		reduceScatter: func() (arrays, error) { return group.ReduceScatter(b.ctx, collectives.Sum, 0, x) },
		allGather:     func() (arrays, error) { return group.AllGather(b.ctx, 0, x) },
		allToAll:      func() (arrays, error) { return group.AllToAll(b.ctx, 0, 0, x) },
		broadcast:     func() (arrays, error) { return group.Broadcast(b.ctx, 0, x) },
		permute:       func() (arrays, error) { return group.Permute(b.ctx, ring, x) },
	}[t.w.Op])
	return nil
}

// prepareRanks has a goroutine for each rank do all the steps of an all-reduce.
func (b binding) prepareRanks(t *trial, ranks []*collectives.Rank, operands []*client.Buffer) {
	t.loop(func(n int, keep bool) error {
		return together(len(ranks), func(i int) (err error) {
			for range n {
				sums, failed := ranks[i].AllReduce(b.ctx, collectives.Sum, operands[i])
				if failed != nil {
					return failed
				}
				err = first(err, sums[0].Await(b.ctx))
				if keep {
					err = first(err, sums[0].ReadInto(b.ctx, part(t.h.results[0], i, len(ranks))))
				}
				err = first(err, sums[0].Close())
			}
			return err
		})
	})
}
