// Command compare times GoMLX's XLA backend and this one in one run, on the same
// plugin, and prints a table. It fails if their results differ.
//
//	go run ./tools/compare [-plugin NAME_OR_PATH] [-rounds N] [-run REGEXP] [-cputime]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/gomlx/compute"
	"github.com/gomlx/go-xla/compute/xla"

	_ "github.com/pjrtgo/pjrtgo/integrations/gomlx"
	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/peer"
)

var (
	pluginName = peer.Flag()
	rounds     = flag.Int("rounds", 21, "how many turns each backend takes at each workload; the median is shown")
	match      = flag.String("run", "", "time only the rows that match this `regexp`")
	cpuTime    = flag.Bool("cputime", false, "count processor time, which a busy machine disturbs less than the clock")
	startOn    = flag.String("start", "", "take one step on this `backend` and exit; the command sets it for the processes that it times")
)

var backends = [2]string{peer.Theirs, peer.Ours}

// turn is the least time that the two backends' turns take together.
const turn = 120 * time.Millisecond

func main() {
	log.SetFlags(0)
	flag.Parse()
	wanted, err := regexp.Compile(*match)
	if err != nil || *rounds < 1 {
		log.Fatal("-run takes a regular expression, and -rounds a positive number")
	}
	plugin, err := peer.Find(context.Background(), *pluginName)
	if err != nil {
		log.Fatal(err)
	}
	if *startOn != "" {
		manyVariables(open(plugin, *startOn, 1))(1)
		return
	}
	fmt.Printf("%s\n%-46s %12s %12s %8s\n", plugin.Path, "", backends[0], backends[1], "speed-up")
	agree := steady(plugin, wanted)
	starts(wanted)
	if !agree {
		log.Fatal("the backends' results differ")
	}
}

// open returns a backend on the plugin. Only the CPU's devices can be counted out.
func open(plugin peer.Plugin, backend string, cpuDevices int) compute.Backend {
	switch config := plugin.Config(backend); {
	case !plugin.IsCPU():
		return must(compute.NewWithConfig(config))
	case backend == peer.Theirs:
		return must(xla.NewWithOptions(plugin.Path+",shared_buffers", map[string]any{"cpu_device_count": int64(cpuDevices)}))
	default:
		return must(compute.NewWithConfig(fmt.Sprint(config, ",cpu_devices=", cpuDevices)))
	}
}

// steady lets the backends take short turns, so that both meet the same noise.
// It says whether their results agree.
func steady(plugin peer.Plugin, wanted *regexp.Regexp) (agree bool) {
	opened := [2]compute.Backend{open(plugin, backends[0], 4), open(plugin, backends[1], 4)}
	agree = true
	for _, w := range workloads {
		if !wanted.MatchString(w.name) {
			continue
		}
		if n := opened[1].NumDevices(); n < w.devices {
			fmt.Printf("%-46s not timed: the plugin has %d\n", w.name, n)
			continue
		}
		work := [2]func(int) float32{w.prepare(opened[0]), w.prepare(opened[1])}
		if a, b := float64(work[0](3)), float64(work[1](3)); !(math.Abs(a-b) <= 1e-3*math.Abs(a)) {
			log.Printf("%s: %s gives %v, but %s gives %v", w.name, backends[0], a, backends[1], b)
			agree = false
		}
		n := 1
		for timed(func() { work[0](n); work[1](n) }) < turn {
			n *= 2
		}
		var times [2][]time.Duration
		for round := range *rounds {
			for _, i := range []int{round % 2, 1 - round%2} {
				runtime.GC()
				times[i] = append(times[i], timed(func() { work[i](n) })/time.Duration(n))
			}
		}
		row(w.name, times)
	}
	for _, backend := range opened {
		backend.Finalize()
	}
	return agree
}

// starts times processes that take one step of the first workload, from launch
// to exit. They share a compile cache, which the XLA backend has no use for. The
// first start is timed once, and the second again while that takes little time.
func starts(wanted *regexp.Regexp) {
	names := [2]string{"time to first step, first start", "time to first step, second start"}
	if !slices.ContainsFunc(names[:], wanted.MatchString) {
		return
	}
	cache := must(os.MkdirTemp("", "compare"))
	defer os.RemoveAll(cache)
	for start, repeats := range []int{1, *rounds} {
		var times [2][]time.Duration
		for i, backend := range backends {
			for since := time.Now(); len(times[i]) < repeats && time.Since(since) < 3*time.Second; {
				cmd := exec.Command(must(os.Executable()), "-start", backend, "-plugin", *pluginName)
				cmd.Env, cmd.Stderr = append(os.Environ(), "PJRT_CACHE_DIR="+cache), os.Stderr
				times[i] = append(times[i], timed(func() { check(cmd.Run()) }))
			}
		}
		row(names[start], times)
	}
}

func timed(do func()) time.Duration {
	start := now()
	do()
	return now() - start
}

var began = time.Now()

// now returns the time that has passed or, with -cputime, that this process and its children have used.
func now() (used time.Duration) {
	if !*cpuTime {
		return time.Since(began)
	}
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		check(syscall.Getrusage(who, &usage))
		used += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return used
}

func row(name string, times [2][]time.Duration) {
	var micros [2]float64
	for i, samples := range times {
		slices.Sort(samples)
		micros[i] = samples[len(samples)/2].Seconds() * 1e6
	}
	fmt.Printf("%-46s %9.1f µs %9.1f µs %7.2fx\n", name, micros[0], micros[1], micros[0]/micros[1])
}
