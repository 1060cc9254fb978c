package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/pjrtgo/pjrtgo/plugins"
)

const (
	memoryRow   = "memory/rss"
	memorySteps = 1_000_000
	memoryParts = 5
)

// reportMemory prints the resident set over a million small round trips through the
// binding. It forces no collection, so the figures are what a user's process shows.
func (b *bench) reportMemory() (err error) {
	w := moving(roundTrip, 16, 1)
	t := &trial{name: nameBinding}
	defer func() { err = errors.Join(err, t.close()) }()
	if err := b.ready(t, w, w.newHost()); err != nil {
		return err
	}
	steps := memorySteps
	if b.plugin.Name != plugins.CPU {
		steps /= 10 // each crosses the bus twice
	}
	b.heading(fmt.Sprintf("Resident memory of %s over %s", nameBinding, w), "Steps", "RSS")
	for part := 0; ; part++ {
		resident, err := residentBytes()
		if err != nil {
			return err
		}
		b.row(fmt.Sprint(part*steps/memoryParts), fmt.Sprintf("%.1f MB", float64(resident)/mb))
		if part == memoryParts {
			return t.check()
		}
		if _, err := t.run(steps / memoryParts); err != nil {
			return err
		}
	}
}

func residentBytes() (int, error) {
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var mapped, resident int
	_, err = fmt.Sscan(string(text), &mapped, &resident)
	return resident * os.Getpagesize(), err
}
