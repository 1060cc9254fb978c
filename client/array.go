package client

import (
	"context"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// placement is a sharding resolved against a client's devices.
type placement struct {
	client   *Client
	sharding *sharding.Sharding
	all      []*Device // in the mesh's order
	local    []*Device // those of them that this process drives
	slots    []int     // for each position, its index in local, or -1
}

func (c *Client) place(op string, s *sharding.Sharding) (*placement, error) {
	if s == nil || s.Mesh() == nil || s.Mesh().Size() == 0 {
		return nil, nilError(op, "the sharding")
	}
	if p := c.lastPlacement.Load(); p != nil && p.sharding == s {
		return p, nil
	}
	all, err := c.site().lookUp(op, s.Mesh().Devices())
	if err != nil {
		return nil, err
	}
	p := &placement{client: c, sharding: s, all: all, slots: make([]int, len(all))}
	for i, d := range all {
		if p.slots[i] = -1; d.handle != 0 {
			p.slots[i], p.local = len(p.local), append(p.local, d)
		}
	}
	c.lastPlacement.Store(p)
	return p, nil
}

// slot returns the index of a device in local, or -1.
func (p *placement) slot(d *Device) int {
	if position, ok := p.sharding.Mesh().Position(d.ID()); ok && p.all[position] == d {
		return p.slots[position]
	}
	return -1
}

// layout is all of an array but its data.
type layout struct {
	*placement
	whole, shard *form
}

func (c *Client) newLayout(op string, s *sharding.Sharding, t dtype.DType, dims []int) (*layout, error) {
	p, err := c.place(op, s)
	if err != nil {
		return nil, err
	}
	l := &layout{placement: p}
	if l.whole, err = c.formOf(op, t, dims); err != nil {
		return nil, err
	}
	shardDims, err := s.ShardShape(l.whole.shape.Dims)
	if err != nil {
		return nil, invalid(op, "%w", err)
	}
	l.shard, err = c.formOf(op, t, shardDims)
	return l, err
}

// tile returns the part that a device of the mesh holds.
func (l *layout) tile(d *Device) sharding.Tile {
	tile, _ := l.sharding.Tile(d.info.ID, l.whole.shape.Dims) // the device and the rank have been checked
	return tile
}

// Array is an immutable array sharded over a mesh. It owns this process's shards,
// of which there may be none. It is safe for concurrent use.
//
// All shards have one shape. Where a dimension does not divide evenly, the last
// ones end in padding.
type Array struct {
	layout *layout
	shards []*Buffer // one for each of layout.local
}

// NewArray takes over one buffer for each addressable device of the sharding, in
// any order, as the shards of an array with these global dimensions.
func NewArray(s *sharding.Sharding, dims []int, shards []*Buffer) (*Array, error) {
	const op = "make an array"
	if len(shards) == 0 {
		return nil, invalid(op, "there are no shards")
	}
	c, err := shards[0].enter(op)
	if err != nil {
		return nil, err
	}
	defer shards[0].exit()
	l, err := c.newLayout(op, s, shards[0].form.shape.DType, dims)
	if err != nil {
		return nil, err
	}
	if len(shards) != len(l.local) {
		return nil, invalid(op, "%s has %d addressable devices, but there are %d shards", s, len(l.local), len(shards))
	}
	a := &Array{layout: l, shards: make([]*Buffer, len(shards))}
	for i, b := range shards {
		if _, err := b.enter(op); err != nil {
			return nil, err
		}
		b.exit()
		switch slot := l.slot(b.device); {
		case slot < 0:
			return nil, invalid(op, "shard %d is on %s, which is not among this client's devices in %s", i, b.device, s)
		case a.shards[slot] != nil:
			return nil, invalid(op, "two shards are on %s", b.device)
		case !b.form.shape.Equal(l.shard.shape):
			return nil, invalid(op, "shard %d must be %s, but is %s", i, l.shard.shape, b.form.shape)
		default:
			a.shards[slot] = b
		}
	}
	return a, nil
}

var noLayout = &layout{placement: new(placement), whole: new(form), shard: new(form)}

func (a *Array) layoutOrZero() *layout {
	if a == nil || a.layout == nil {
		return noLayout
	}
	return a.layout
}

// Shape returns the element type and the global dimensions.
func (a *Array) Shape() dtype.Shape { return a.layoutOrZero().whole.shape.Clone() }

// Sharding returns which device holds which tile.
func (a *Array) Sharding() *sharding.Sharding { return a.layoutOrZero().sharding }

// Client returns the client whose devices hold the array.
func (a *Array) Client() *Client { return a.layoutOrZero().client }

// Shards returns this process's shards in the mesh's order. They still belong to
// the array.
func (a *Array) Shards() []*Buffer { return slices.Clone(orZero(a).shards) }

func (a *Array) String() string { return fmt.Sprintf("%s sharded as %s", a.Shape(), a.Sharding()) }

// Await is [Buffer.Await] for this process's shards.
func (a *Array) Await(ctx context.Context) error {
	if a.Client() == nil {
		return nilError("await", "the array")
	}
	return a.await(ctx, "await")
}

func (a *Array) await(ctx context.Context, op string) error {
	for _, b := range a.shards {
		if err := b.await(ctx, op); err != nil {
			return err
		}
	}
	return nil
}

func (a *Array) isReady() bool {
	return !slices.ContainsFunc(a.shards, func(b *Buffer) bool { return !b.ready.Ready() })
}

// Close closes the shards.
func (a *Array) Close() error { return CloseAll(orZero(a).shards...) }

// enter makes the caller a user of the array's client.
func (a *Array) enter(ctx context.Context, op string) (*Client, error) {
	c := a.Client()
	if c == nil {
		return nil, nilError(op, "the array")
	}
	if err := checkContext(ctx, op); err != nil {
		return nil, err
	}
	if a.layout.sharding.IsManual() {
		return nil, pjrtc.Errorf(pjrtc.FailedPrecondition, op, "the shards of a manually sharded array do not make up a whole; use Shards")
	}
	return c, c.enter(op)
}

// ExecuteArrays is [Executable.Execute] for sharded arrays. Every process that
// has one of the program's devices must call it.
func (e *Executable) ExecuteArrays(ctx context.Context, args ...*Array) ([]*Array, error) {
	return e.ExecuteArraysWith(ctx, ExecuteOptions{}, args...)
}

// ExecuteArraysWith is [Executable.ExecuteArrays] with options.
func (e *Executable) ExecuteArraysWith(ctx context.Context, options ExecuteOptions, args ...*Array) ([]*Array, error) {
	s, err := e.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer e.end(s)
	return e.executeArrays(ctx, s, &options, args)
}

func (e *Executable) executeArrays(ctx context.Context, s *scratch, options *ExecuteOptions, args []*Array) ([]*Array, error) {
	if err := e.checkCount(len(args)); err != nil {
		return nil, err
	}
	if e.outline.assignment.Replicas() > 1 {
		return nil, invalid(opExecute, "%s has replicas, whose arguments do not make up arrays; use ExecuteDevices", e.name)
	}
	if e.outline.portable && len(args) > 0 && args[0].Client() == e.client {
		if l := args[0].layout; len(l.all) == 1 && len(l.local) == 1 {
			e = e.on(l.local[0])
		}
	}
	n := len(args)
	shards := resize(&s.shards, n*len(e.devices))
	for i, a := range args {
		if err := e.checkArray(i, a); err != nil {
			return nil, err
		}
		for d, device := range e.devices {
			slot := d
			if a.layout.local[d] != device {
				slot = a.layout.slot(device)
			}
			shards[d*n+i] = a.shards[slot]
		}
	}
	flat, err := e.launch(ctx, s, options, e.devices, shards, true)
	if err != nil {
		return nil, err
	}
	results := make([]*Array, len(e.out))
	block := make([]Array, e.blocked)
	for r, l := range e.out {
		own := carve(&flat, len(e.devices), 0)
		if e.blocked < len(e.out) {
			own = slices.Clone(own) // so that no array keeps another's large shards reachable
		}
		if l.shard.bytes < largeBytes {
			results[r] = &carve(&block, 1, 0)[0]
		} else {
			results[r] = new(Array)
		}
		if !slices.Equal(e.devices, l.local) {
			slices.SortFunc(own, func(a, b *Buffer) int { return l.slot(a.device) - l.slot(b.device) })
		}
		*results[r] = Array{layout: l, shards: own}
	}
	return results, nil
}

func (e *Executable) checkArray(i int, a *Array) error {
	want, got := e.in[i], a.layoutOrZero()
	if got.client == e.client && (got.whole.key == want.whole.key || got.whole.shape.Equal(want.whole.shape)) && got.sharding.Equivalent(want.sharding) {
		return nil
	}
	what := fmt.Sprintf("argument %d of %s", i, e.name)
	switch {
	case got.client == nil:
		return nilError(opExecute, what)
	case got.client != e.client:
		return invalid(opExecute, "%s belongs to another client", what)
	case !got.whole.shape.Equal(want.whole.shape):
		return invalid(opExecute, "%s must be %s, but is %s", what, want.whole.shape, got.whole.shape)
	default:
		return invalid(opExecute, "%s must have the sharding %s, but has %s; use Reshard", what, want.sharding, got.sharding)
	}
}
