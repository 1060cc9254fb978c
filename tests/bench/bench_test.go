package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pjrtgo/pjrtgo/plugins"
)

func TestMain(m *testing.M) {
	workIfAsked()
	os.Exit(m.Run())
}

func quick(out io.Writer, pattern string) *bench {
	return &bench{out: out, log: io.Discard, wanted: plugins.CPU, only: regexp.MustCompile(pattern), sample: 100 * time.Microsecond}
}

func named(t *testing.T, name string) workload {
	t.Helper()
	rows := allRows()
	i := slices.IndexFunc(rows, func(w workload) bool { return w.Name == name })
	if i < 0 {
		t.Fatalf("there is no row %s", name)
	}
	return rows[i]
}

// costly matches the rows that take seconds. Each has a small sibling that runs the same code.
const costly = `^(compile|cache|train)/large$|256MB|4000-to-4000|^job/32$`

// runOnce runs the selected rows, and wants each timed for the contenders that can do it.
// A run fails on a wrong result.
func runOnce(t *testing.T, b *bench, out *strings.Builder) {
	t.Helper()
	if err := b.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	table, _, _ := strings.Cut(out.String(), "\n## ")
	for i, w := range slices.DeleteFunc(allRows(), func(w workload) bool { return !b.selected(w.Name) }) {
		peered := b.without == nil && w.Processes == 0 && w.Kind != kernel
		for name, want := range map[string]bool{nameBinding: true, nameC: peered, nameGoXLA: peered && w.Kind != cached, nameJAX: false} {
			if timed := b.results[i].seconds[name] > 0; timed != want {
				t.Errorf("%s: %s was timed: %v", w.Name, name, timed)
			}
		}
		if n := strings.Count(table, "\n| "+w.Name+" |"); n != 1 {
			t.Errorf("the table has %s %d times", w.Name, n)
		}
	}
}

func TestCheapRowsWithPeers(t *testing.T) {
	var out strings.Builder
	b := quick(&out, "")
	b.skip = regexp.MustCompile(costly)
	runOnce(t, b, &out)
	for _, want := range []string{"geometric mean", "Go allocations", "Resident memory"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}

func TestCostlyRowsAlone(t *testing.T) {
	var out strings.Builder
	b := quick(&out, costly)
	b.without = peers
	runOnce(t, b, &out)
}

func TestCheckRefusesAStepThatDoesNothing(t *testing.T) {
	for _, name := range []string{"gather-into/1KB", "pipelined/16B", "permute/1KB", "reshard/to-columns/1KB", "train/small", "decode/small"} {
		w := named(t, name)
		idle := trial{w: w, h: w.newHost()}
		idle.h.slack = 1
		copy(idle.h.out, idle.h.in) // for gather-into, the right result left by an earlier contender
		idle.repeat(func(bool) error { return nil })
		if idle.check() == nil {
			t.Errorf("%s: the check passed", name)
		}
	}
}

func TestRunGoesOnAfterAContenderFails(t *testing.T) {
	var out strings.Builder
	b := quick(&out, "^execute/(1|32)-to-1$")
	b.python = "false"
	err := b.run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "execute/32-to-1: JAX: ") {
		t.Errorf("got %v, want an error that names the row and the contender", err)
	}
	if n := strings.Count(out.String(), "s | failed |"); n != 2 {
		t.Errorf("%d rows show a time beside the failure, want 2:\n%s", n, &out)
	}
}

func TestGap(t *testing.T) {
	for _, c := range []struct{ binding, bare, goXLA, jax, want float64 }{
		{1.15, 1, 1, 1, 1},    // by bare C
		{2, 1, 8, 4, 1},       // by the faster peer
		{4, 1, 0, 4, 2},       // the peer is nearer
		{2.3, 1, 1, 9, 2},     // bare C is nearer
		{1, 0, 0, 4, 0.5},     // no bare C
		{1, 0, 0, 0, 0},       // nothing to compare with
		{0, 1, 1, 1, 0},       // the binding failed
		{1.15, 2, 0, 0, 0.50}, // only bare C
	} {
		r := result{seconds: map[string]float64{nameBinding: c.binding, nameC: c.bare, nameGoXLA: c.goXLA, nameJAX: c.jax}}
		if got := r.gap(); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%+v: the gap is %v", c, got)
		}
	}
}

func TestSortPutsTheWorstFirst(t *testing.T) {
	var out strings.Builder
	b := &bench{out: &out, sorted: true}
	for name, seconds := range map[string]float64{"good": 1, "worst": 4.6, "bad": 2.3} {
		b.results = append(b.results, result{row: name, seconds: map[string]float64{nameBinding: seconds, nameC: 1}})
	}
	b.reportRest(nil, nil)
	if !regexp.MustCompile(`(?s)^\| worst .* 4.0\dx short .*\| bad .* 2.0\dx short .*\| good .* met .*met in 1 of 3 rows`).MatchString(out.String()) {
		t.Errorf("got\n%s", &out)
	}
}

func TestProfile(t *testing.T) {
	b := quick(io.Discard, "")
	b.profiles, b.rowTime = t.TempDir(), 100*time.Millisecond
	defer func() {
		if err := first(b.retire(nil), os.RemoveAll(b.temp)); err != nil {
			t.Error(err)
		}
	}()
	if err := b.open(t.Context()); err != nil {
		t.Fatal(err)
	}
	row, err := b.newTrial(named(t, "execute/32-to-32"))
	row.name = nameBinding
	if err := first(err, b.ready(&row)); err != nil {
		t.Fatal(err)
	}
	if err := row.sample(b.sample); err != nil {
		t.Fatal(err)
	}
	spent, err := b.profile(&row)
	if err := first(err, row.close()); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(b.profiles, "execute_32-to-32.pprof")); err != nil || spent.calls == 0 {
		t.Errorf("the file: %v; the time: %+v", err, spent)
	}
}

func TestFilterThatMatchesNothing(t *testing.T) {
	err := quick(io.Discard, "nothing").run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "execute/1-to-1") {
		t.Errorf("got %v, want an error that names a row", err)
	}
}
