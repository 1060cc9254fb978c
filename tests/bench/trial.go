package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"
)

// errCannot says that a contender has no way to do a workload.
var errCannot = errors.New("not offered")

// A contender is one way to do the work, on a fixed number of devices.
type contender interface {
	io.Closer
	// prepare sets t.run. What it leaves for t to release is released even if it fails.
	prepare(t *trial) error
}

// trial is a workload that one contender has compiled and uploaded.
type trial struct {
	w    workload
	h    host
	dir  string // for the row's files
	name string
	// run times n steps. With keep, it leaves the results in h.out, so the code that
	// is checked is the code that is timed.
	run func(n int, keep bool) (time.Duration, error)
	// profiled, if the steps run in other processes, runs n of them and has the first write a CPU profile.
	profiled func(n int, path string) (time.Duration, error)
	releases []func() error

	steps   int       // in a sample
	samples []float64 // seconds for a step
}

func (t *trial) later(release func() error) { t.releases = append(t.releases, release) }

func (t *trial) close() (err error) {
	for _, release := range slices.Backward(t.releases) {
		err = errors.Join(err, release())
	}
	t.releases = nil
	return err
}

// loop sets run to a function that does n steps, on each of the workload's threads.
func (t *trial) loop(steps func(n int, keep bool) error) {
	t.run = func(n int, keep bool) (took time.Duration, err error) {
		start := time.Now()
		if threads := t.w.Threads; threads > 0 {
			err = together(threads, func(i int) error { return steps(n*launchesTogether/threads, keep && i == 0) })
		} else {
			err = steps(n, keep)
		}
		return time.Since(start), err
	}
}

// repeat is loop for a single step written in Go.
func (t *trial) repeat(step func(keep bool) error) {
	t.loop(func(n int, keep bool) error {
		for range n {
			if err := step(keep); err != nil {
				return err
			}
		}
		return nil
	})
}

// timeEach sets run to a step that times a part of itself.
func (t *trial) timeEach(step func(keep bool) (time.Duration, error)) {
	t.run = func(n int, keep bool) (total time.Duration, err error) {
		for range n {
			took, err := step(keep)
			if err != nil {
				return 0, err
			}
			total += took
		}
		return total, nil
	}
}

// compiling sets run to time build alone. To check what was built, prepare has it execute once.
func compiling[E any](t *trial, build func() (E, error), free func(E) error, prepare func(*trial, E) error) {
	t.timeEach(func(keep bool) (time.Duration, error) {
		start := time.Now()
		exe, err := build()
		took := time.Since(start)
		if err != nil {
			return 0, err
		}
		if keep {
			once := &trial{w: t.w, h: t.h}
			if err = prepare(once, exe); err == nil {
				_, err = once.run(1, true)
			}
			err = errors.Join(err, once.close())
		}
		return took, errors.Join(err, free(exe))
	})
}

// check does one step, which is also a sample, and verifies its results.
func (t *trial) check() error {
	clear(t.h.out)
	took, err := t.run(1, true)
	if err != nil {
		return err
	}
	t.samples = append(t.samples, took.Seconds())
	if err := t.w.verify(t.w, t.h); err != nil {
		return fmt.Errorf("wrong result: %w", err)
	}
	return nil
}

// sample times some steps, and sets how many the next sample has from the fastest so far.
func (t *trial) sample(length time.Duration) error {
	n := max(t.steps, 1)
	took, err := t.run(n, false)
	if err != nil {
		return err
	}
	t.samples = append(t.samples, took.Seconds()/float64(n))
	t.steps = max(1, int(length.Seconds()/max(slices.Min(t.samples), 1e-7)))
	return nil
}

// allocations returns the Go allocations of a step, averaged over a sample.
func (t *trial) allocations() (float64, error) {
	var before, after runtime.MemStats
	n := max(t.steps, 20)
	runtime.ReadMemStats(&before)
	_, err := t.run(n, false)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(n), err
}

func together(n int, f func(i int) error) error {
	var group sync.WaitGroup
	errs := make([]error, n)
	for i := range n {
		group.Go(func() { errs[i] = f(i) })
	}
	group.Wait()
	return errors.Join(errs...)
}

// first is errors.Join for timed code: it is inlined, and keeps one error.
func first(a, b error) error {
	if a != nil {
		return a
	}
	return b
}
