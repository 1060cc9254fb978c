package collectives

import (
	"context"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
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

// ExecuteWith is Execute with options. The ranks must donate the same arguments
// and serve the same host channels, but each rank's callbacks serve only its own
// device. The step and the launch id are the group's to set.
func (r *Rank) ExecuteWith(ctx context.Context, exe *client.Executable, opts client.ExecuteOptions, args ...*client.Buffer) ([]*client.Buffer, error) {
	if opts.Key == "" {
		return exe.ExecuteWith(ctx, opts, args...)
	}
	return r.group.meet(ctx, r.index, &call{request: request{exe: exe, isProgram: true, opts: opts}, args: args})
}

func (r *Rank) run(ctx context.Context, key string, op emit.Op, operands []*client.Buffer) ([]*client.Buffer, error) {
	return r.group.meet(ctx, r.index, &call{request: request{op: op, opts: client.ExecuteOptions{Key: key}}, args: operands})
}
