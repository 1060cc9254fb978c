package collectives

import (
	"context"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// launchCalls launches the calls of all this process's ranks, and gives each its results.
func (g *Group) launchCalls(ctx context.Context, opts client.ExecuteOptions, calls []*call) error {
	first := calls[0]
	args := make([][]*client.Buffer, len(calls))
	for i, c := range calls {
		args[i] = c.args
	}
	var results [][]*client.Buffer
	var err error
	if first.isProgram {
		opts = g.withCallbacks(opts, calls)
		results, err = g.execute(ctx, first.exe, opts, args)
	} else {
		results, err = g.operate(ctx, first.op, first.signature, opts, args)
	}
	for i := range results {
		calls[i].results = results[i]
	}
	return err
}

// withCallbacks gives a launch the host callbacks of all its ranks.
func (g *Group) withCallbacks(opts client.ExecuteOptions, calls []*call) client.ExecuteOptions {
	opts.Send = byRank(g.ranks, calls, func(c *call) map[int64]client.SendFunc { return c.opts.Send })
	opts.Recv = byRank(g.ranks, calls, func(c *call) map[int64]client.RecvFunc { return c.opts.Recv })
	return opts
}

// order returns, for each of a program's devices, its place among this process's ranks.
func (g *Group) order(exe *client.Executable) ([]int, error) {
	devices := exe.Devices()
	order := make([]int, len(devices))
	for i, d := range devices {
		order[i] = slices.IndexFunc(g.ranks, func(r *Rank) bool { return r.Device() == d })
	}
	if len(order) != len(g.ranks) || slices.Contains(order, -1) {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, "Execute",
			"the program runs on %v, and the group is %v: compile it with client.WithAssignment(group.Assignment()), or on a mesh of those devices", devices, g.devices)
	}
	return order, nil
}

// execute runs a program on a list of arguments for each rank, and returns the ranks' results in their place.
func (g *Group) execute(ctx context.Context, exe *client.Executable, opts client.ExecuteOptions, args [][]*client.Buffer) ([][]*client.Buffer, error) {
	order, err := g.order(exe)
	if err != nil {
		return nil, err
	}
	byDevice := make([][]*client.Buffer, len(order))
	for i, rank := range order {
		byDevice[i] = args[rank]
	}
	results, err := exe.ExecuteDevices(ctx, opts, byDevice)
	if err != nil {
		return nil, err
	}
	for i, rank := range order {
		args[rank] = results[i]
	}
	return args, nil
}
