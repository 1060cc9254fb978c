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

// measureMemory returns the resident set over a million small round trips through the
// binding. It forces no collection, so the figures are what a user's process shows.
func (b *bench) measureMemory() (rows [][]string, err error) {
	t, err := b.newTrial(moving(roundTrip, 1)(16))
	t.name = nameBinding
	defer func() { err = errors.Join(err, t.close()) }()
	if err == nil {
		err = b.ready(&t)
	}
	steps := memorySteps
	if b.plugin.Name != plugins.CPU {
		steps /= 10 // each crosses the bus twice
	}
	rows = [][]string{{"Round trips"}, {"RSS"}}
	for part := 0; err == nil; part++ {
		var resident int
		if resident, err = residentBytes(); err != nil {
			break
		}
		rows[0] = append(rows[0], fmt.Sprint(part*steps/memoryParts))
		rows[1] = append(rows[1], fmt.Sprintf("%.1f MB", float64(resident)/mb))
		if part == memoryParts {
			return rows, t.check()
		}
		_, err = t.run(steps/memoryParts, false)
	}
	return nil, err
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
