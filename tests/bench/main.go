// Command bench times every feature of this binding beside the bare C API, go-xla and JAX
// in one run, and prints a Markdown table. See README.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

// bench is one run.
type bench struct {
	ctx             context.Context
	out, log        io.Writer
	wanted          string // the plugin's name or path
	python          string
	profiles        string // a folder
	only, skip      *regexp.Regexp
	without         []string
	sorted          bool
	sample, rowTime time.Duration

	plugin     *plugins.Plugin
	devices    int    // how many an accelerator has
	home, temp string // this module's folder, and one for the run's files
	opened     map[opening]contender
	results    []result
	failures   []error
}

func main() {
	workIfAsked()
	b := &bench{out: os.Stdout, log: os.Stderr}
	pattern := func(to **regexp.Regexp) func(string) error {
		return func(text string) (err error) {
			*to, err = regexp.Compile(text)
			return err
		}
	}
	flag.StringVar(&b.wanted, "plugin", plugins.CPU, "the plugin's `name` or path")
	flag.StringVar(&b.python, "python", "", "a Python `interpreter` that has JAX; without it JAX is left out")
	flag.Func("run", "measure only the rows whose names match this `regexp`", pattern(&b.only))
	flag.Func("skip", "leave out the rows whose names match this `regexp`", pattern(&b.skip))
	flag.Func("without", "leave out this `peer`, such as go-xla; may be repeated", func(name string) error {
		if !slices.Contains(peers, name) {
			return fmt.Errorf("the peers are %q", peers)
		}
		b.without = append(b.without, name)
		return nil
	})
	flag.BoolVar(&b.sorted, "sort", false, "order the rows by their gap to the goal, worst first")
	flag.StringVar(&b.profiles, "profile", "", "profile each row that is short of the goal, into this `folder`")
	flag.DurationVar(&b.sample, "sample", 5*time.Millisecond, "the length of one sample")
	flag.DurationVar(&b.rowTime, "time", 500*time.Millisecond, "how long to sample each row")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal is not caught
	if err := b.run(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(ctx context.Context) (err error) {
	start := time.Now()
	rows := slices.DeleteFunc(allRows(), func(w workload) bool { return !b.selected(w.Name) })
	if len(rows) == 0 && !b.selected(memoryRow) {
		return fmt.Errorf("no row is selected; rows have names such as %s, %s and %s", hotPath[0], hotPath[3], memoryRow)
	}
	defer func() { err = errors.Join(err, b.retire(nil), os.RemoveAll(b.temp)) }()
	if err := b.open(ctx); err != nil {
		return err
	}
	var leftOut []string
	rows = slices.DeleteFunc(rows, func(w workload) bool {
		if !b.fits(w) {
			leftOut = append(leftOut, w.Name)
		}
		return !b.fits(w)
	})

	var resident [][]string
	if b.selected(memoryRow) { // first, while no memory freed by other rows can hide a leak
		if resident, err = b.measureMemory(); err != nil {
			b.fail(memoryRow, nameBinding, err)
		}
	}
	b.reportHeading(len(rows) > 0)
	for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
		b.failures = append(b.failures, b.retire(rows[i:]))
		b.results = append(b.results, b.measure(rows[i]))
		if b.sorted {
			row(b.log, b.results[i].cells()...)
		} else {
			row(b.out, b.results[i].cells()...)
		}
	}
	b.reportRest(leftOut, resident)
	fmt.Fprintf(b.out, "\nThe run took %.0f s.\n", time.Since(start).Seconds())
	return errors.Join(append(b.failures, ctx.Err())...)
}

func (b *bench) selected(name string) bool {
	return (b.only == nil || b.only.MatchString(name)) && (b.skip == nil || !b.skip.MatchString(name))
}

// open installs the plugin if need be, loads it for all contenders, and finds the run's folders.
func (b *bench) open(ctx context.Context) (err error) {
	// The steps' context cannot end, so that no contender pays for watching it.
	b.ctx, b.opened = context.WithoutCancel(ctx), map[opening]contender{}
	if _, err := os.Stat("tests/bench"); err == nil {
		b.home = "tests/bench"
	}
	if b.home, err = filepath.Abs(b.home); err != nil {
		return err
	}
	if b.python != "" { // some processes start in another folder
		if b.python, err = exec.LookPath(b.python); err == nil {
			b.python, err = filepath.Abs(b.python)
		}
		if err != nil {
			return err
		}
	}
	if b.temp, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	if err := install.Ensure(ctx, b.wanted, b.log); err != nil {
		return err
	}
	if b.plugin, err = plugins.Load(b.wanted); err != nil {
		return err
	}
	c, err := b.contender(nameBinding, workload{Devices: 1})
	if err == nil {
		b.devices = len(c.(binding).AddressableDevices())
	}
	return err
}

// fits reports whether the plugin has what a workload needs.
func (b *bench) fits(w workload) bool {
	return b.plugin.Name == plugins.CPU ||
		w.Devices <= b.devices && w.Processes == 0 && !slices.Contains([]kind{noCopy, kernel, startUp, cli}, w.Kind)
}

// fail records that a contender failed on a row. The run goes on, and fails at its end.
func (b *bench) fail(row, name string, err error) {
	err = fmt.Errorf("%s: %s: %w", row, name, err)
	fmt.Fprintln(b.log, "bench:", err)
	b.failures = append(b.failures, err)
}
