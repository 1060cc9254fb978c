package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
)

// testBatch is how many test images a device takes at a time.
const testBatch = 125

// settings say how to train. The batch is that of all devices together.
type settings struct {
	steps, batch, every int
	rate                float64
}

// trainer is what the goroutines of a process share.
type trainer struct {
	settings
	train, test                dataset
	ranks                      int // in all processes
	gradient, update, evaluate *client.Executable
	progress                   io.Writer
}

// train trains on all the runtime devices of c, and reports from the first.
func train(ctx context.Context, c *client.Client, s settings, trainSet, testSet dataset, progress io.Writer) error {
	// Gradients are averaged over the world. The rest stays within this process.
	world, err := collectives.NewGroup(c.RuntimeDevices()...)
	if err != nil {
		return err
	}
	defer world.Close()
	local, err := collectives.NewGroup(c.AddressableDevices()...)
	if err != nil {
		return err
	}
	defer local.Close()
	if s.batch%world.Size() != 0 || s.batch > len(trainSet.labels) {
		return fmt.Errorf("-batch must be a multiple of the %d devices, and at most the %d training images", world.Size(), len(trainSet.labels))
	}

	t := trainer{settings: s, train: trainSet, test: testSet, ranks: world.Size(), progress: progress}
	if t.gradient, err = compile(ctx, c, local, "gradient", s.batch/t.ranks); err != nil {
		return err
	}
	if t.update, err = compile(ctx, c, local, "update", 0); err != nil {
		return err
	}
	if t.evaluate, err = compile(ctx, c, local, "evaluate", testBatch); err != nil {
		return err
	}
	workers, ctx := errgroup.WithContext(ctx)
	for i, rank := range world.Ranks() {
		w := worker{trainer: &t, world: rank, local: local.Ranks()[i]}
		workers.Go(func() error { return w.run(ctx) })
	}
	return workers.Wait()
}

// worker drives one device.
type worker struct {
	*trainer
	world, local *collectives.Rank
	state        []*client.Buffer // parameters, then velocities
}

func (w *worker) run(ctx context.Context) (err error) {
	if w.state, err = initialState(w.local.Device()); err != nil {
		return err
	}
	defer func() { client.CloseAll(w.state...) }()
	// Every rank shuffles alike, and takes its own part of each batch.
	random, share, began := rand.New(rand.NewPCG(2, 2)), w.batch/w.ranks, time.Now()
	var order []int
	for step := 1; step <= w.steps; step++ {
		if len(order) < w.batch {
			order = random.Perm(len(w.train.labels))
		}
		loss, err := w.step(ctx, order[w.world.Index()*share:][:share], w.rate*(1-float64(step-1)/float64(w.steps)))
		if err != nil {
			return err
		}
		if order = order[w.batch:]; step == 1 || step%w.every == 0 {
			w.report("step %d/%d  loss %.4f  %.1fs\n", step, w.steps, loss, time.Since(began).Seconds())
		}
	}
	accuracy, err := w.accuracy(ctx)
	if err == nil {
		w.report("test accuracy %.2f%% (devices: %d)\n", 100*accuracy, w.ranks)
	}
	return err
}

func (w *worker) report(format string, args ...any) {
	if w.world.Index() == 0 {
		fmt.Fprintf(w.progress, format, args...)
	}
}

// step learns from some examples, and returns the loss over all ranks' examples.
func (w *worker) step(ctx context.Context, examples []int, rate float64) (float32, error) {
	own, err := w.apply(ctx, "gradient", w.gradient, w.train.pick(examples))
	if err != nil {
		return 0, err
	}
	defer client.CloseAll(own...)
	// Eight gradients and the loss, in one launch.
	mean, err := w.world.AllReduce(ctx, collectives.Mean, own...)
	if err != nil {
		return 0, err
	}
	defer client.CloseAll(mean...)
	gradients, loss := mean[:len(shapes)], mean[len(shapes)]

	size, err := client.FromSlice(w.local.Device(), []float32{float32(rate)})
	if err != nil {
		return 0, err
	}
	defer size.Close()
	next, err := w.local.Execute(ctx, "update", w.update, slices.Concat(w.state, gradients, []*client.Buffer{size})...)
	if err != nil {
		return 0, err
	}
	client.CloseAll(w.state...)
	w.state = next
	var value [1]float32
	err = client.CopyTo(ctx, value[:], loss)
	return value[0], err
}

// apply runs a program on the parameters and a batch.
func (w *worker) apply(ctx context.Context, key string, exe *client.Executable, batch dataset) ([]*client.Buffer, error) {
	images, err := client.FromSlice(w.local.Device(), batch.images, len(batch.labels), side, side)
	if err != nil {
		return nil, err
	}
	defer images.Close()
	labels, err := client.FromSlice(w.local.Device(), batch.labels, len(batch.labels))
	if err != nil {
		return nil, err
	}
	defer labels.Close()
	return w.local.Execute(ctx, key, exe, append(slices.Clone(w.state[:len(shapes)]), images, labels)...)
}

// accuracy returns the share of the test images that the model gets right.
func (w *worker) accuracy(ctx context.Context) (float64, error) {
	total, examples := 0, make([]int, testBatch)
	for start := 0; start < len(w.test.labels); start += testBatch * w.ranks {
		for i := range examples {
			examples[i] = start + w.world.Index()*testBatch + i
		}
		own, err := w.apply(ctx, "evaluate", w.evaluate, w.test.pick(examples))
		if err != nil {
			return 0, err
		}
		sum, err := w.world.AllReduce(ctx, collectives.Sum, own...)
		client.CloseAll(own...)
		if err != nil {
			return 0, err
		}
		right, err := client.ToSlice[int32](ctx, sum[0])
		client.CloseAll(sum...)
		if err != nil {
			return 0, err
		}
		total += int(right[0])
	}
	return float64(total) / float64(len(w.test.labels)), nil
}
