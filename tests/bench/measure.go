package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

// The contenders' names, which head the columns.
const (
	nameBinding = "pjrtgo"
	nameC       = "bare C"
	nameGoXLA   = "go-xla"
	nameJAX     = "JAX"
	nameMemcpy  = "memcpy"
)

// errCannot says that a contender has no way to do a workload.
var errCannot = errors.New("not offered")

// A contender is one way to do the work, on a fixed number of devices.
type contender interface {
	io.Closer
	// prepare fills in t. What it leaves for t to release is released even if it fails.
	prepare(t *trial, w workload, h host) error
}

// trial is a workload that one contender has compiled and uploaded.
type trial struct {
	name string
	// run times n steps.
	run func(n int) (time.Duration, error)
	// check does one step and verifies all its results.
	check    func() error
	releases []func() error

	steps   int // in a sample
	samples []float64
}

func (t *trial) later(release func() error) { t.releases = append(t.releases, release) }

func (t *trial) close() (err error) {
	for _, release := range slices.Backward(t.releases) {
		err = errors.Join(err, release())
	}
	return err
}

// loop sets run and check from one function, so that the code that is checked is
// the code that is timed. With keep, steps must leave the results in h.out.
func (t *trial) loop(w workload, h host, steps func(n int, keep bool) error) {
	t.run = func(n int) (time.Duration, error) {
		start := time.Now()
		err := steps(n, false)
		return time.Since(start), err
	}
	t.check = func() error {
		clear(h.out)
		if err := steps(1, true); err != nil {
			return err
		}
		return w.verify(h)
	}
}

// repeat is loop for a single step written in Go.
func (t *trial) repeat(w workload, h host, step func(keep bool) error) {
	t.loop(w, h, func(n int, keep bool) error {
		for range n {
			if err := step(keep); err != nil {
				return err
			}
		}
		return nil
	})
}

// calibrate warms the trial up and finds how many steps fill a sample.
func (t *trial) calibrate(sample time.Duration) error {
	for n := 1; ; n *= 4 {
		took, err := t.run(n)
		if err != nil {
			return err
		}
		if took >= sample/4 {
			t.steps = max(1, int(time.Duration(n)*sample/took))
			return nil
		}
	}
}

// allocations returns the Go allocations of a step, averaged over a sample.
func (t *trial) allocations() (float64, error) {
	var before, after runtime.MemStats
	n := max(t.steps, 20)
	runtime.ReadMemStats(&before)
	_, err := t.run(n)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(n), err
}

// result has a workload's figures for each contender that took part.
type result struct {
	seconds     map[string]float64 // the median time of a step
	allocations map[string]float64
	failed      map[string]bool
}

const minRounds = 5

// measure checks each contender and then samples them in rounds of random order, so
// that other load, and what one leaves to the collector, falls on all alike.
func (b *bench) measure(w workload, names []string) result {
	h := w.newHost()
	r := result{map[string]float64{}, map[string]float64{}, map[string]bool{}}
	survives := func(t *trial, err error) bool {
		if err != nil && !errors.Is(err, errCannot) {
			b.fail(w.String(), t.name, err)
			r.failed[t.name] = true
		}
		return err == nil
	}
	var trials []*trial
	for _, name := range names {
		t := &trial{name: name}
		defer func() { survives(t, t.close()) }()
		if survives(t, b.ready(t, w, h)) {
			trials = append(trials, t)
		}
	}
	runtime.GC()
	for round, start := 0, time.Now(); len(trials) > 0 && (round < minRounds || time.Since(start) < b.rowTime); round++ {
		rand.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
		trials = slices.DeleteFunc(trials, func(t *trial) bool {
			took, err := t.run(t.steps)
			t.samples = append(t.samples, took.Seconds()/float64(t.steps))
			return !survives(t, err)
		})
	}
	for _, t := range trials {
		r.seconds[t.name] = median(t.samples)
		if w.Kind == execute && (t.name == nameBinding || t.name == nameGoXLA) {
			if n, err := t.allocations(); survives(t, err) {
				r.allocations[t.name] = n
			}
		}
	}
	return r
}

func (b *bench) ready(t *trial, w workload, h host) error {
	c, err := b.contender(t.name, w.Devices)
	if err != nil {
		return err
	}
	if err := c.prepare(t, w, h); err != nil {
		return err
	}
	if err := t.check(); err != nil {
		return fmt.Errorf("checking the results: %w", err)
	}
	return t.calibrate(b.sample)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
