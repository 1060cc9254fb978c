package main

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func quick(t *testing.T, out *strings.Builder, pattern string) *bench {
	return &bench{ctx: t.Context(), out: out, wanted: "cpu", filter: regexp.MustCompile(pattern), sample: 100 * time.Microsecond}
}

// A run fails on a wrong result, so this checks every kind of step but JAX's.
func TestSmallRows(t *testing.T) {
	var out strings.Builder
	b := quick(t, &out, `/(1-to-1|32-to-32|512-to-1|200-to-200|16B|1KB)$`)
	if err := b.run(); err != nil {
		t.Fatal(err)
	}
	for _, table := range tables {
		for _, w := range b.selected(table.rows) {
			for _, name := range append([]string{nameBinding}, table.peers...) {
				if timed := b.results[w].seconds[name] > 0; timed != (name != nameJAX) {
					t.Errorf("%s: %s was timed: %v", w, name, timed)
				}
			}
		}
	}
	for _, want := range []string{"geometric mean", "| sharded/200-to-200 |", "| gather-into/1KB |", "Go allocations"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}

func TestCheckRefusesAStepThatDoesNothing(t *testing.T) {
	w := moving(gatherInto, kb, meshDevices)
	h := w.newHost()
	copy(h.out, h.in) // the right result, left by an earlier contender
	var idle trial
	idle.repeat(w, h, func(bool) error { return nil })
	if idle.check() == nil {
		t.Error("the check passed")
	}
}

func TestFilterThatMatchesNothing(t *testing.T) {
	err := quick(t, new(strings.Builder), "nothing").run()
	if err == nil || !strings.Contains(err.Error(), "execute/1-to-1") {
		t.Errorf("got %v, want an error that names a row", err)
	}
}
