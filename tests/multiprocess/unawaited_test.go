package multiprocess

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// rings is a group, with the devices that each of its devices exchanges with.
type rings struct {
	*collectives.Group
	of map[sharding.DeviceID][]sharding.DeviceID
}

func newRings(c *client.Client, devices []*client.Device, count int) (rings, error) {
	var ids []sharding.DeviceID
	for _, d := range devices {
		ids = append(ids, d.ID())
	}
	mesh, err := sharding.NewMesh(ids, sharding.Axis{Name: "along", Size: len(ids) / count}, sharding.Axis{Name: "across", Size: count})
	if err != nil {
		return rings{}, err
	}
	r := rings{of: map[sharding.DeviceID][]sharding.DeviceID{}}
	for i, id := range ids {
		for j := i % count; j < len(ids); j += count {
			r.of[id] = append(r.of[id], ids[j])
		}
	}
	r.Group, err = collectives.AlongAxes(c, mesh, "along")
	return r, err
}

// sumTwice launches a sum, and a sum of its result. It returns the check of that.
func (r rings) sumTwice(ctx context.Context, rank *collectives.Rank, length, base int) (func() error, error) {
	id := rank.Device().ID()
	x, err := client.FromSlice(rank.Device(), slices.Repeat([]int32{int32(base) + int32(id)}, length), length)
	if err != nil {
		return nil, err
	}
	for range 2 {
		y, err := rank.AllReduce(ctx, collectives.Sum, x)
		if err = errors.Join(err, x.Close()); err != nil {
			return nil, err
		}
		x = y[0]
	}
	var want int32
	for _, other := range r.of[id] {
		want += int32(len(r.of[id])) * (int32(base) + int32(other))
	}
	return func() error {
		defer x.Close()
		got, err := client.ToSlice[int32](ctx, x)
		if err == nil && (slices.Min(got) != want || slices.Max(got) != want) {
			return fmt.Errorf("%s got %d to %d, want %d", rank.Device(), slices.Min(got), slices.Max(got), want)
		}
		return err
	}, nil
}

// unawaited launches small and large sums on groups that share devices and
// connections, in bursts, so that one launch could overtake another.
func unawaited(ctx context.Context, c *client.Client) error {
	d := c.RuntimeDevices()
	var groups []rings
	for _, g := range []struct {
		devices []*client.Device
		rings   int
	}{{d, 1}, {d, 2}, {[]*client.Device{d[1], d[3]}, 1}, {c.AddressableDevices(), 1}} {
		r, err := newRings(c, g.devices, g.rings)
		if err != nil {
			return err
		}
		defer r.Close()
		groups = append(groups, r)
	}
	random := rand.New(rand.NewPCG(1, 2)) // alike in every process
	for burst := range 60 {
		var checks []func() error
		for step := range 4 {
			g, length := groups[random.IntN(len(groups))], []int{1, 1, 1 << 17}[random.IntN(3)]
			added := make([]func() error, len(g.Ranks()))
			var ranks errgroup.Group
			for i, rank := range g.Ranks() {
				ranks.Go(func() (err error) {
					added[i], err = g.sumTwice(ctx, rank, length, 10*burst+step)
					return err
				})
			}
			if err := ranks.Wait(); err != nil {
				return err
			}
			checks = append(checks, added...)
		}
		for _, check := range checks {
			if err := check(); err != nil {
				return fmt.Errorf("burst %d: %w", burst, err)
			}
		}
	}
	return nil
}
