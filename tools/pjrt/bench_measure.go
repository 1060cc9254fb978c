package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
)

// benchRounds is how many times each figure is taken. The median is reported.
const benchRounds = 5

// nineTensors holds the lengths of a small convnet's gradients, and of its loss.
var nineTensors = []int{250, 10, 5000, 20, 16000, 50, 500, 10, 1}

// sumOverReplicas is the format of a program that sums an s32 vector of some length.
const sumOverReplicas = `func.func @main(%%x: tensor<%[1]dxi32>) -> tensor<%[1]dxi32> {
  %%0 = "stablehlo.all_reduce"(%%x) ({
    ^bb0(%%a: tensor<i32>, %%b: tensor<i32>):
      %%c = stablehlo.add %%a, %%b : tensor<i32>
      stablehlo.return %%c : tensor<i32>
  }) {replica_groups = dense<> : tensor<0x0xi64>} : (tensor<%[1]dxi32>) -> tensor<%[1]dxi32>
  return %%0 : tensor<%[1]dxi32>
}`

// bench times collectives. Every process of a job makes the same calls on its own.
type bench struct {
	client *client.Client
	group  *collectives.Group
	budget time.Duration // for each figure
}

// benchStyle is a way to take some steps. It hands every result to finish, which closes it.
type benchStyle func(ctx context.Context, steps int, finish func(context.Context, *client.Buffer) error) error

func (b *bench) run(ctx context.Context, maxBytes int) (*benchReport, error) {
	report := &benchReport{Platform: b.client.Platform(), Devices: b.group.Size(), Processes: b.client.ProcessCount()}
	for bytes := benchMinBytes; bytes <= maxBytes; bytes *= 4 {
		seconds, err := b.timeSize(ctx, bytes/4)
		if err != nil {
			return nil, fmt.Errorf("all-reduce of %d bytes: %w", bytes, err)
		}
		report.AllReduce = append(report.AllReduce, benchSize{bytes, seconds[0], seconds[1]})
	}
	x, err := b.operands(nineTensors...)
	if err != nil {
		return nil, err
	}
	seconds, err := b.compare(ctx, b.perRank(x, len(nineTensors)), b.perRank(x, 1))
	if err != nil {
		return nil, fmt.Errorf("all-reduce of nine tensors: %w", err)
	}
	report.NineTensors.OneLaunch, report.NineTensors.NineLaunches = seconds[0], seconds[1]
	return report, client.CloseAll(slices.Concat(x...)...)
}

// timeSize times one call for all devices, and then a goroutine for each rank.
func (b *bench) timeSize(ctx context.Context, length int) ([]float64, error) {
	exe, err := b.client.Compile(ctx, fmt.Appendf(nil, sumOverReplicas, length), client.WithAssignment(b.group.Assignment()))
	if err != nil {
		return nil, err
	}
	defer exe.Close()
	x, err := b.operands(length)
	if err != nil {
		return nil, err
	}
	seconds, err := b.compare(ctx, oneCall(exe, x), b.perRank(x, 1))
	return seconds, errors.Join(err, client.CloseAll(slices.Concat(x...)...))
}

// operands returns vectors for each of this process's ranks. Those of rank i hold i+1.
func (b *bench) operands(lengths ...int) ([][]*client.Buffer, error) {
	all := make([][]*client.Buffer, len(b.group.Ranks()))
	for i, r := range b.group.Ranks() {
		for _, n := range lengths {
			x, err := client.FromSlice(r.Device(), slices.Repeat([]int32{int32(r.Index() + 1)}, n), n)
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], x)
		}
	}
	return all, nil
}

func oneCall(exe *client.Executable, x [][]*client.Buffer) benchStyle {
	return func(ctx context.Context, steps int, finish func(context.Context, *client.Buffer) error) error {
		for range steps {
			results, err := exe.ExecuteDevices(ctx, client.ExecuteOptions{}, x)
			for _, y := range results {
				err = errors.Join(err, finish(ctx, y[0]))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// perRank reduces the operands from a goroutine for each rank, so many to a launch.
func (b *bench) perRank(x [][]*client.Buffer, together int) benchStyle {
	return func(ctx context.Context, steps int, finish func(context.Context, *client.Buffer) error) error {
		return b.eachRank(ctx, func(ctx context.Context, i int, r *collectives.Rank) error {
			for range steps {
				for operands := range slices.Chunk(x[i], together) {
					results, err := r.AllReduce(ctx, collectives.Sum, operands...)
					for _, y := range results {
						err = errors.Join(err, finish(ctx, y))
					}
					if err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
}

func (b *bench) eachRank(ctx context.Context, f func(context.Context, int, *collectives.Rank) error) error {
	ranks, ctx := errgroup.WithContext(ctx)
	for i, r := range b.group.Ranks() {
		ranks.Go(func() error { return f(ctx, i, r) })
	}
	return ranks.Wait()
}

// compare checks each style's sums, and returns its seconds for a step. The styles take
// turns, so that a change in the machine's load falls on all of them.
func (b *bench) compare(ctx context.Context, styles ...benchStyle) ([]float64, error) {
	steps := make([]int, len(styles))
	for i, style := range styles {
		err := style(ctx, 1, b.verify)
		if err == nil {
			steps[i], err = b.calibrate(ctx, style)
		}
		if err != nil {
			return nil, err
		}
	}
	rounds := make([][benchRounds]float64, len(styles))
	for round := range benchRounds {
		for i, style := range styles {
			took, err := style.time(ctx, steps[i])
			if err != nil {
				return nil, err
			}
			rounds[i][round] = took.Seconds() / float64(steps[i])
		}
	}
	medians := make([]float64, len(styles))
	for i := range medians {
		medians[i] = slices.Sorted(slices.Values(rounds[i][:]))[benchRounds/2]
	}
	return medians, nil
}

func (s benchStyle) time(ctx context.Context, steps int) (time.Duration, error) {
	start := time.Now()
	err := s(ctx, steps, func(ctx context.Context, y *client.Buffer) error { return errors.Join(y.Await(ctx), y.Close()) })
	return time.Since(start), err
}

func (b *bench) verify(ctx context.Context, y *client.Buffer) error {
	defer y.Close()
	got, err := client.ToSlice[int32](ctx, y)
	if err != nil {
		return err
	}
	want := int32(b.group.Size() * (b.group.Size() + 1) / 2)
	if i := slices.IndexFunc(got, func(v int32) bool { return v != want }); i >= 0 {
		return fmt.Errorf("wrong sum on %s: element %d is %d, want %d", y.Device(), i, got[i], want)
	}
	return nil
}

// calibrate returns how many steps fill a round. The number is the same in every process.
func (b *bench) calibrate(ctx context.Context, style benchStyle) (int, error) {
	round := b.budget / benchRounds
	for steps := 1; ; steps *= 4 {
		took, err := style.time(ctx, steps)
		if err == nil {
			took, err = b.slowest(ctx, took)
		}
		if err != nil {
			return 0, err
		}
		if took > round/4 {
			return max(1, int(float64(steps)*float64(round)/float64(took))), nil
		}
	}
}

// slowest returns the longest of the processes' durations.
func (b *bench) slowest(ctx context.Context, own time.Duration) (time.Duration, error) {
	longest := make([]int64, len(b.group.Ranks()))
	err := b.eachRank(ctx, func(ctx context.Context, i int, r *collectives.Rank) error {
		x, err := client.FromSlice(r.Device(), []int64{int64(own)}, 1)
		if err != nil {
			return err
		}
		defer x.Close()
		y, err := r.AllReduce(ctx, collectives.Max, x)
		if err != nil {
			return err
		}
		defer y[0].Close()
		return client.CopyTo(ctx, longest[i:i+1], y[0])
	})
	return time.Duration(longest[0]), err
}
