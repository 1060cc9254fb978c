package multiprocess

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/hostref"
)

// workers are what a process of a job can be told to do.
var workers = map[string]func(context.Context, *client.Client) error{
	"operations": operations,
	"arrays":     arrays,
	"sizes":      sizes,
	"unawaited":  unawaited,
	"forever":    forever,
	"once":       func(ctx context.Context, c *client.Client) error { return check(ctx, c.RuntimeDevices(), 1) },
}

// work is the life of one process, with two devices.
func work(name string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	job, err := cluster.Join(ctx)
	if err != nil {
		return err
	}
	defer job.Close()
	c, err := client.Open(ctx, client.WithPlugin("cpu"), client.WithCluster(job), client.WithCPUDevices(2))
	if err != nil {
		return err
	}
	defer c.Close()
	if err := workers[name](ctx, c); err != nil {
		return err
	}
	return job.Barrier(ctx, "done")
}

// check compares up to limit operations on a group with the host's, on small operands and any others.
func check(ctx context.Context, devices []*client.Device, limit int, others ...dtype.Shape) error {
	g, err := collectives.NewGroup(devices...)
	if err != nil {
		return err
	}
	defer g.Close()
	cases := hostref.Cases(g.Size())
	for _, c := range cases[:min(limit, len(cases))] {
		if err := c.Check(ctx, g, append(hostref.Shapes(g.Size(), dtype.F32, dtype.S32), others...)); err != nil {
			return fmt.Errorf("%s on %d ranks: %w", c.Name, g.Size(), err)
		}
	}
	return nil
}

func operations(ctx context.Context, c *client.Client) error {
	d := c.RuntimeDevices()
	if err := check(ctx, d, 100); err != nil {
		return err
	}
	return check(ctx, []*client.Device{d[3], d[0], d[2]}, 100)
}

// sizes has an operand that three processes reduce in two rounds, and whose parts travel singly.
func sizes(ctx context.Context, c *client.Client) error {
	d := c.RuntimeDevices()
	return check(ctx, []*client.Device{d[5], d[0], d[2], d[1], d[4]}, 6, dtype.Shape{DType: dtype.S32, Dims: []int{1, 5 * 13109}})
}

func arrays(ctx context.Context, c *client.Client) error {
	g, err := collectives.NewGroup(c.RuntimeDevices()...)
	if err != nil {
		return err
	}
	defer g.Close()
	var shardings []*sharding.Sharding
	for _, text := range []string{"ranks,_", "_,ranks"} {
		spec, err := sharding.ParseSpec(text)
		if err != nil {
			return err
		}
		s, err := sharding.New(g.Mesh(), spec)
		if err != nil {
			return err
		}
		shardings = append(shardings, s)
	}
	want := make([]int32, 8*12)
	for i := range want {
		want[i] = int32(i)
	}
	rows, err := client.Distribute(c, shardings[0], want, 8, 12)
	if err != nil {
		return err
	}
	columns, err := rows.Reshard(ctx, shardings[1])
	if err != nil {
		return err
	}
	got, err := client.Gather[int32](ctx, columns)
	if err == nil && !slices.Equal(got, want) {
		return fmt.Errorf("gathered %v", got)
	}
	return err
}

// forever reduces until that fails, and says "running" once it has worked.
func forever(ctx context.Context, c *client.Client) error {
	g, err := collectives.NewGroup(c.RuntimeDevices()...)
	if err != nil {
		return err
	}
	defer g.Close()
	var ranks errgroup.Group
	for i, r := range g.Ranks() {
		ranks.Go(func() error {
			for step := 0; ; step++ {
				if err := r.Barrier(ctx); err != nil {
					return err
				}
				if i == 0 && step == 10 {
					fmt.Println("running")
				}
				time.Sleep(time.Millisecond)
			}
		})
	}
	return errors.Join(errors.New("survivor"), ranks.Wait())
}
