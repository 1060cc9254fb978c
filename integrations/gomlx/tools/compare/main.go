// Command compare times GoMLX's XLA backend and this one in one run, on the same
// CPU plugin, and prints a table. It stops if their results differ.
//
//	go run ./tools/compare [-rounds N] [-run REGEXP]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/gomlx/compute"
	"github.com/gomlx/go-xla/compute/xla"

	_ "github.com/pjrtgo/pjrtgo/integrations/gomlx"
	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/peer"
)

var (
	rounds = flag.Int("rounds", 21, "how many turns each backend takes at each workload; the median is shown")
	match  = flag.String("run", "", "time only the rows that match this `regexp`")
	role   = flag.String("role", "", "set by the command for the processes that it starts")
)

var backends = [2]string{peer.Theirs, peer.Ours}

func main() {
	log.SetFlags(0)
	flag.Parse()
	wanted, err := regexp.Compile(*match)
	if err != nil || *rounds < 1 {
		log.Fatal("-run takes a regular expression, and -rounds a positive number")
	}
	compute.Register(xla.BackendName, func(config string) (compute.Backend, error) {
		return xla.NewWithOptions(config, map[string]any{"cpu_device_count": int64(4)})
	})
	switch *role {
	case "start":
		manyVariables(compute.MustNew())(1)
	case "steady":
		steady(wanted)
	default:
		conduct(wanted)
	}
}

// conduct times in other processes, since go-xla reads the environment as it starts.
func conduct(wanted *regexp.Regexp) {
	dir := must(os.MkdirTemp("", "compare"))
	defer os.RemoveAll(dir)
	env := must(peer.Environment(context.Background(), dir))
	spawn := func(role string, more ...string) time.Duration {
		cmd := exec.Command(must(os.Executable()), append([]string{"-role", role}, os.Args[1:]...)...)
		cmd.Env, cmd.Stdout, cmd.Stderr = slices.Concat(env, more), os.Stdout, os.Stderr
		return timed(func() { check(cmd.Run()) })
	}

	fmt.Printf("%-46s %12s %12s %8s\n", "", backends[0], backends[1], "speed-up")
	spawn("steady")

	// From starting a process to its exit, after one step of the first workload.
	// Each round has a new cache folder, which GoMLX's backend does not use.
	starts := [2]string{"time to first step, first start", "time to first step, second start"}
	if !slices.ContainsFunc(starts[:], wanted.MatchString) {
		return
	}
	var times [2][2][]time.Duration
	for round := range min(*rounds, 3) {
		cache := "PJRT_CACHE_DIR=" + filepath.Join(dir, fmt.Sprint("cache", round))
		for start := range starts {
			for i, backend := range backends {
				times[start][i] = append(times[start][i], spawn("start", cache, compute.ConfigEnvVar+"="+backend))
			}
		}
	}
	for start, name := range starts {
		row(name, times[start])
	}
}

// steady lets the backends take short turns, so that both meet the same noise.
func steady(wanted *regexp.Regexp) {
	opened := [2]compute.Backend{must(compute.NewWithConfig(backends[0])), must(compute.NewWithConfig(backends[1]))}
	for _, w := range workloads {
		if !wanted.MatchString(w.name) {
			continue
		}
		work := [2]func(int) float32{w.prepare(opened[0]), w.prepare(opened[1])}
		if a, b := float64(work[0](3)), float64(work[1](3)); !(math.Abs(a-b) <= 1e-3*math.Abs(a)) {
			log.Fatalf("%s: %s gives %v, but %s gives %v", w.name, backends[0], a, backends[1], b)
		}
		n := 1
		for timed(func() { work[0](n); work[1](n) }) < 150*time.Millisecond {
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
}

func timed(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}

func row(name string, times [2][]time.Duration) {
	var micros [2]float64
	for i, samples := range times {
		slices.Sort(samples)
		micros[i] = samples[len(samples)/2].Seconds() * 1e6
	}
	fmt.Printf("%-46s %9.1f µs %9.1f µs %7.2fx\n", name, micros[0], micros[1], micros[0]/micros[1])
}
