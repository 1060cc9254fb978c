package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/pjrtgo/pjrtgo/plugins"
)

// The contenders' names, which head the columns.
const (
	nameBinding = "pjrtgo"
	nameC       = "bare C"
	nameGoXLA   = "go-xla"
	nameJAX     = "JAX"
)

var (
	peers      = []string{nameC, nameGoXLA, nameJAX}
	contenders = append([]string{nameBinding}, peers...)
)

// A row is sampled for its time, and for minRounds unless those take overtime times as long.
const (
	minRounds = 5
	overtime  = 16
)

// result has a row's figures for each contender that took part.
type result struct {
	row         string
	seconds     map[string]float64 // the median time of a launch, or of a step that is no launch
	allocations map[string]float64
	failed      map[string]bool
	spent       *spending // if the row was profiled
}

// speedup is how many times faster the binding is, or 0 if either took no part.
func (r result) speedup(peer string) float64 {
	if r.seconds[nameBinding] == 0 {
		return 0
	}
	return r.seconds[peer] / r.seconds[nameBinding]
}

// gap is how many times faster the binding must get to be twice as fast as the best of go-xla and
// JAX, or within 15% of bare C, whichever is nearer. Up to 1 the goal is met. It is 0 with no peer.
func (r result) gap() float64 {
	best := math.Inf(1)
	for _, peer := range []string{nameGoXLA, nameJAX} {
		if s := r.speedup(peer); s > 0 {
			best = min(best, s)
		}
	}
	nearer := 1.15 * r.speedup(nameC)
	if !math.IsInf(best, 1) {
		nearer = max(nearer, best/2)
	}
	if nearer == 0 {
		return 0
	}
	return 1 / nearer
}

// measure checks each contender and then samples them in rounds of random order, so
// that other load, and what one leaves to the collector, falls on all alike.
func (b *bench) measure(w workload) result {
	r := result{row: w.Name, seconds: map[string]float64{}, allocations: map[string]float64{}, failed: map[string]bool{}}
	survives := func(name string, err error) bool {
		if err != nil && !errors.Is(err, errCannot) {
			b.fail(w.Name, name, err)
			r.failed[name] = true
		}
		return err == nil
	}
	blank, err := b.newTrial(w)
	defer func() { survives(nameBinding, os.RemoveAll(blank.dir)) }()
	if !survives(nameBinding, err) {
		return r
	}
	var trials []*trial
	for _, name := range contenders {
		t := blank
		t.name = name
		defer func() { survives(name, t.close()) }()
		if survives(name, b.ready(&t)) {
			trials = append(trials, &t)
		}
	}
	runtime.GC()
	for start := time.Now(); len(trials) > 0 && b.goesOn(len(trials[0].samples), time.Since(start)); {
		rand.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
		trials = slices.DeleteFunc(trials, func(t *trial) bool { return !survives(t.name, t.sample(b.sample)) })
	}
	for _, t := range trials {
		r.seconds[t.name] = median(t.samples) / float64(w.launches())
	}
	for _, t := range trials {
		family, _, _ := strings.Cut(w.Name, "/")
		if (family == "execute" || family == "sharded") && (t.name == nameBinding || t.name == nameGoXLA) {
			if n, err := t.allocations(); survives(t.name, err) {
				r.allocations[t.name] = n
			}
		}
		if t.name == nameBinding && b.profiles != "" && r.gap() > 1 {
			r.spent, err = b.profile(t)
			survives(t.name, err)
		}
	}
	return r
}

func (b *bench) goesOn(rounds int, spent time.Duration) bool {
	return rounds == 0 || spent < b.rowTime || rounds < minRounds && spent < overtime*b.rowTime
}

// newTrial makes the host memory and the files that a row's contenders share.
func (b *bench) newTrial(w workload) (t trial, err error) {
	t = trial{w: w, h: w.newHost()}
	if t.h.slack = 1; b.plugin.Name != plugins.CPU {
		t.h.slack = 500 // accelerators multiply matrices at a lower precision
	}
	if t.dir, err = os.MkdirTemp(b.temp, "row"); err != nil {
		return t, err
	}
	switch w.Kind {
	case load:
		err = writeWeights(w, t.h, t.dir)
	case startUp, cli:
		err = writeStartUp(w, t.h, t.dir)
	}
	return t, err
}

// ready prepares a trial, checks it and warms it up. A slow step times only itself, so its check is the first sample.
func (b *bench) ready(t *trial) error {
	if err := b.prepare(t); err != nil {
		return err
	}
	if err := t.check(); err != nil || t.w.slow() {
		return err
	}
	err := t.sample(b.sample)
	if err == nil && t.steps > 1 {
		err = t.sample(b.sample)
	}
	t.samples = nil
	return err
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
