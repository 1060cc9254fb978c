package main

import (
	"context"
	"errors"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// port is a parameter or a result as files hold it. Tokens have none.
type port struct {
	client.Value
	index int
	// stacked says that it has a first dimension with an entry for each replica, as in jax.pmap.
	stacked bool
}

func ports(exe *client.Executable, values []client.Value) ([]port, error) {
	a := exe.Assignment()
	if a.Replicas() > 1 && a.Partitions() > 1 {
		return nil, errors.New("the program has both replicas and partitions; run it from Go with ExecuteDevices")
	}
	var all []port
	for i, v := range values {
		if v.Shape.DType == dtype.Token {
			continue
		}
		p := port{v, i, a.Replicas() > 1}
		if p.stacked {
			mesh, err := sharding.NewMesh(a.Devices(), sharding.Axis{Name: "replica", Size: a.Replicas()})
			if err != nil {
				return nil, err
			}
			if p.Sharding, err = sharding.New(mesh, append(sharding.Spec{{"replica"}}, make(sharding.Spec, len(v.Shape.Dims))...)); err != nil {
				return nil, err
			}
			p.Shape.Dims = append([]int{a.Replicas()}, v.Shape.Dims...)
		}
		all = append(all, p)
	}
	return all, nil
}

// reshape replaces buffers by ones with the same elements and other dimensions.
func reshape(ctx context.Context, buffers []*client.Buffer, dims []int) error {
	for i, b := range buffers {
		data, err := b.Bytes(ctx)
		if err != nil {
			return err
		}
		_ = b.Close()
		if buffers[i], err = client.FromBytes(b.Device(), dtype.Shape{DType: b.Shape().DType, Dims: dims}, data); err != nil {
			return err
		}
	}
	return nil
}

// split returns an argument's buffer for each device.
func (p port) split(ctx context.Context, a *client.Array) (map[*client.Device]*client.Buffer, error) {
	shards := a.Shards()
	if p.stacked {
		if err := reshape(ctx, shards, p.ShardShape.Dims); err != nil {
			return nil, err
		}
	}
	buffers := map[*client.Device]*client.Buffer{}
	for _, b := range shards {
		buffers[b.Device()] = b
	}
	return buffers, nil
}

// join makes an array of a result's buffers.
func (p port) join(ctx context.Context, buffers []*client.Buffer) (*client.Array, error) {
	if p.stacked {
		if err := reshape(ctx, buffers, append([]int{1}, p.ShardShape.Dims...)); err != nil {
			return nil, err
		}
	}
	return client.NewArray(p.Sharding, p.Shape.Dims, buffers)
}

// arguments reads the inputs, and returns a list of buffers for each of the program's devices.
func arguments(ctx context.Context, exe *client.Executable, in *inputs) ([][]*client.Buffer, error) {
	values := exe.Parameters()
	parameters, err := ports(exe, values)
	if err != nil {
		return nil, err
	}
	arrays, err := in.load(ctx, exe.Client(), parameters)
	if err != nil {
		return nil, err
	}
	byParameter := make([]map[*client.Device]*client.Buffer, len(values))
	for i, p := range parameters {
		if byParameter[p.index], err = p.split(ctx, arrays[i]); err != nil {
			return nil, err
		}
	}
	var lists [][]*client.Buffer
	for _, d := range exe.Devices() {
		list := make([]*client.Buffer, len(values))
		for i, buffers := range byParameter {
			if list[i] = buffers[d]; buffers == nil {
				if list[i], err = client.NewToken(d); err != nil {
					return nil, err
				}
			}
		}
		lists = append(lists, list)
	}
	return lists, nil
}

// call runs the program and waits for its results. It consumes the arguments.
func call(ctx context.Context, exe *client.Executable, args [][]*client.Buffer) ([]result, error) {
	returned, err := ports(exe, exe.Results())
	if err != nil {
		return nil, err
	}
	lists, err := exe.ExecuteDevices(ctx, client.ExecuteOptions{Donate: exe.Donatable()}, args)
	if err != nil {
		return nil, err
	}
	for _, b := range slices.Concat(lists...) {
		if err := b.Await(ctx); err != nil {
			return nil, err
		}
	}
	_ = client.CloseAll(slices.Concat(args...)...)
	var results []result
	for _, p := range returned {
		buffers := make([]*client.Buffer, len(lists))
		for d, list := range lists {
			buffers[d] = list[p.index]
		}
		a, err := p.join(ctx, buffers)
		if err != nil {
			return nil, err
		}
		results = append(results, result{a, p.index})
	}
	return results, nil
}
