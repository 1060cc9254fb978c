// Command bench times this binding against the bare C API, go-xla, JAX and memcpy
// in one run, and prints Markdown tables. See README.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

// bench is one run.
type bench struct {
	ctx             context.Context
	out             io.Writer
	python, profile string
	wanted          string // the plugin's name or path
	without         []string
	filter          *regexp.Regexp
	sample, rowTime time.Duration

	plugin   *plugins.Plugin
	devices  int // how many an accelerator has
	failures []error
	leftOut  []string
	opened   map[opening]contender
	results  map[workload]result
}

type opening struct {
	name    string
	devices int
}

func main() {
	b := &bench{ctx: context.Background(), out: os.Stdout, filter: regexp.MustCompile("")}
	flag.StringVar(&b.python, "python", "", "a Python `interpreter` that has JAX; without it JAX is left out")
	flag.StringVar(&b.wanted, "plugin", plugins.CPU, "the plugin's `name` or path")
	flag.Func("without", "leave out this `peer`, such as go-xla; may be repeated", func(name string) error {
		if !slices.Contains(allPeers, name) {
			return fmt.Errorf("the peers are %q", allPeers)
		}
		b.without = append(b.without, name)
		return nil
	})
	flag.Func("run", "measure only the rows whose names match this `regexp`", func(pattern string) (err error) {
		b.filter, err = regexp.Compile(pattern)
		return err
	})
	flag.DurationVar(&b.sample, "sample", 5*time.Millisecond, "the length of one sample")
	flag.DurationVar(&b.rowTime, "time", 500*time.Millisecond, "how long to sample each row")
	flag.StringVar(&b.profile, "profile", "", "write a CPU profile of the run to this `file`")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run() (err error) {
	memory := b.filter.MatchString(memoryRow)
	if !memory && !slices.ContainsFunc(tables, func(t table) bool { return len(b.selected(t.rows)) > 0 }) {
		return fmt.Errorf("no row matches %q; rows have names such as %s, %s and %s", b.filter, hotPath[0], hotPath[3], memoryRow)
	}
	if err := b.open(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.close()) }()

	if b.profile != "" {
		file, err := os.Create(b.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	start := time.Now()
	fmt.Fprintf(b.out, "# Speed on the %s plugin\n\n%s, %s/%s, %d cores. Times are medians for one step. A ratio above 1 means that %s is faster.\n",
		b.plugin.Name, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), nameBinding)
	// First, while no memory freed by other rows can hide a leak.
	if memory {
		if err := b.reportMemory(); err != nil {
			b.fail(memoryRow, nameBinding, err)
		}
	}
	for _, t := range tables {
		b.reportTimes(t)
	}
	b.reportDerived()
	if len(b.leftOut) > 0 {
		fmt.Fprintf(b.out, "\nLeft out, as they need more than %d device(s) or memory that the host can address: %s.\n",
			b.devices, strings.Join(b.leftOut, ", "))
	}
	fmt.Fprintf(b.out, "\nThe run took %.0f s.\n", time.Since(start).Seconds())
	return errors.Join(b.failures...)
}

// fail records that a contender failed on a row. The run goes on, and fails at its end.
func (b *bench) fail(row, name string, err error) {
	err = fmt.Errorf("%s: %s: %w", row, name, err)
	fmt.Fprintln(os.Stderr, "bench:", err)
	b.failures = append(b.failures, err)
}

// fits reports whether the plugin has what a workload needs.
func (b *bench) fits(w workload) bool {
	return b.plugin.Name == plugins.CPU || w.Devices <= b.devices && w.Kind != noCopy
}

// open installs the plugin if need be, and loads and initializes it for all contenders.
func (b *bench) open() (err error) {
	if err := install.Ensure(b.ctx, b.wanted, os.Stderr); err != nil {
		return err
	}
	if b.plugin, err = plugins.Load(b.wanted); err != nil {
		return err
	}
	b.opened, b.results = map[opening]contender{}, map[workload]result{}
	c, err := b.contender(nameBinding, 1)
	if err == nil {
		b.devices = len(c.(binding).AddressableDevices())
	}
	return err
}

func (b *bench) close() (err error) {
	for _, c := range b.opened {
		err = errors.Join(err, c.Close())
	}
	return err
}

// contender opens each contender once for each number of devices.
func (b *bench) contender(name string, devices int) (c contender, err error) {
	if slices.Contains(b.without, name) {
		return nil, errCannot
	}
	if b.plugin.Name != plugins.CPU {
		devices = 1 // one client has all of an accelerator's devices
	}
	if c, ok := b.opened[opening{name, devices}]; ok {
		return c, nil
	}
	switch name {
	case nameBinding:
		c, err = openBinding(b.ctx, b.plugin, devices)
	case nameC:
		c, err = openBare(b.plugin, devices)
	case nameGoXLA:
		c, err = openGoXLA(b.plugin)
	case nameJAX:
		if b.python == "" {
			return nil, errCannot
		}
		c, err = openJAX(b.ctx, b.python, b.plugin.Name, devices)
	case nameMemcpy:
		c = memcpy{}
	}
	if err != nil {
		return nil, err
	}
	b.opened[opening{name, devices}] = c
	return c, nil
}
