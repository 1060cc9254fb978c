// Mnist trains a small convnet on Fashion-MNIST, by Zalando Research, with one
// goroutine for each device. The same program runs in one process or several:
//
//	go build ./examples/mnist
//	./mnist -devices 4
//	pjrt launch -n 2 -- ./mnist -devices 2
//	./mnist -steps 5 -profile traces
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "mnist:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, progress io.Writer) error {
	var s settings
	flags := flag.NewFlagSet("mnist", flag.ExitOnError)
	data := flags.String("data", "/usr/share/datasets/fashion-mnist", "`folder` with the four gzipped IDX files")
	devices := flags.Int("devices", 4, "CPU devices in each process")
	traces := flags.String("profile", "", "`folder` to write a profile in, for XProf; use it with few -steps")
	flags.IntVar(&s.steps, "steps", 400, "training steps")
	flags.IntVar(&s.batch, "batch", 96, "images in a step, over all devices")
	flags.IntVar(&s.every, "every", 50, "steps between lines of progress")
	flags.Float64Var(&s.rate, "rate", 0.05, "learning rate at the start; it falls to zero")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if min(*devices, s.steps, s.batch, s.every) < 1 || flags.NArg() > 0 {
		return errors.New("-devices, -steps, -batch and -every must be at least 1, and there are no other arguments")
	}
	trainSet, err := readDataset(*data, "train")
	if err != nil {
		return err
	}
	testSet, err := readDataset(*data, "t10k")
	if err != nil {
		return err
	}
	if err := install.Ensure(ctx, "", os.Stderr); err != nil {
		return err
	}

	job, err := cluster.Join(ctx, cluster.WithLogger(slog.Default()))
	if err != nil {
		return err
	}
	defer job.Close()
	c, err := client.Open(ctx, client.WithCluster(job), client.WithCPUDevices(*devices), client.WithLogger(slog.Default()))
	if err != nil {
		return err
	}
	defer c.Close()
	if *traces == "" {
		return train(ctx, c, s, trainSet, testSet, progress)
	}

	profiler, err := c.StartProfiler()
	if err != nil {
		return err
	}
	failure := train(ctx, c, s, trainSet, testSet, progress)
	profile, err := profiler.Stop()
	if err == nil {
		_, err = profile.Save(*traces)
	}
	return errors.Join(failure, err)
}
