package collectives

import (
	"context"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Rank is one of a group's devices, as the goroutine that drives it sees it. Its
// operations take buffers on that device, and wait for the other ranks to make
// the same call. Several goroutines may use a Rank at once, under different keys.
type Rank struct {
	Operations[*client.Buffer]

	group *Group
	index int
}

// Index returns the rank's place in its group, from 0.
func (r *Rank) Index() int { return r.index }

// Device returns the rank's device.
func (r *Rank) Device() *client.Device { return r.group.devices[r.index] }

// Execute runs this rank's part of a program that was compiled for the group's
// devices, as the next step under key. With an empty key it is an ordinary run,
// which waits for no other rank, and which refuses a program with collectives.
func (r *Rank) Execute(ctx context.Context, key string, exe *client.Executable, args ...*client.Buffer) ([]*client.Buffer, error) {
	return r.ExecuteWith(ctx, exe, client.ExecuteOptions{Key: key}, args...)
}

// ExecuteWith is Execute with options, on which the ranks must agree. The step
// and the launch id are the group's to set.
func (r *Rank) ExecuteWith(ctx context.Context, exe *client.Executable, opts client.ExecuteOptions, args ...*client.Buffer) ([]*client.Buffer, error) {
	if opts.Key == "" {
		return exe.ExecuteWith(ctx, opts, args...)
	}
	return r.group.meet(ctx, r.index, &call{request: request{exe: exe, isProgram: true, opts: opts}, args: args})
}

func (r *Rank) run(ctx context.Context, key string, op emit.Op, operands []*client.Buffer) ([]*client.Buffer, error) {
	return r.group.meet(ctx, r.index, &call{request: request{op: op, opts: client.ExecuteOptions{Key: key}}, args: operands})
}

// request is what to launch: a ready-made operation, or the user's program.
type request struct {
	op        emit.Op
	isProgram bool
	exe       *client.Executable
	opts      client.ExecuteOptions
}

func (r *request) name() string {
	if r.isProgram {
		return "Execute"
	}
	return r.op.String()
}

// call is one rank's share of a step.
type call struct {
	request
	args      []*client.Buffer
	signature []byte // of op and the shapes of args
	step      *step
	results   []*client.Buffer
}

// agrees reports whether two ranks ask for the same launch. Each may have compiled the program for itself.
func (c *call) agrees(o *call) bool {
	if c.isProgram != o.isProgram || !slices.Equal(c.signature, o.signature) || !slices.Equal(c.opts.Donate, o.opts.Donate) {
		return false
	}
	return c.exe == o.exe || c.exe.Fingerprint() != "" && c.exe.Fingerprint() == o.exe.Fingerprint() && slices.Equal(c.exe.Devices(), o.exe.Devices())
}

func (c *call) describe() string {
	text := c.op.String()
	if c.isProgram {
		text = fmt.Sprintf("program %.12s on %v", c.exe.Fingerprint(), c.exe.Devices())
	}
	if text += fmt.Sprintf(" of %v", shapesOf(c.args)); len(c.opts.Donate) > 0 {
		text += fmt.Sprintf(", donating %v", c.opts.Donate)
	}
	return text
}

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
		results, err = g.execute(ctx, first.exe, opts, args)
	} else {
		results, err = g.operate(ctx, first.op, first.signature, opts, args)
	}
	for i := range results {
		calls[i].results = results[i]
	}
	return err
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
