package soak

import (
	"context"
	"flag"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

var (
	duration = flag.Duration("soak.time", 0, "how long to run; with 0, only for the least number of rounds, and without rests")
	load     = flag.Float64("soak.load", 0.3, "the share of one core to use during -soak.time")
	only     = flag.String("soak.only", "", "run only the jobs with these names, separated by commas")
)

// The run is cut into periods, each of at least one round. The first half of them warms up.
const periods = 20

func TestMain(m *testing.M) {
	if err := install.Ensure(context.Background(), "cpu", os.Stderr); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// A gauge is one figure of Usage, and by how much it may rise without a leak.
type gauge struct {
	name  string
	of    func(Usage) int
	slack int
}

var gauges = []gauge{
	{"RSS", func(u Usage) int { return u.RSS }, 24 << 20},
	{"C heap", func(u Usage) int { return u.CHeap }, 2 << 20},
	{"Go heap", func(u Usage) int { return u.GoHeap }, 2 << 20},
	// Go starts a thread when all that it has are in C, and keeps it.
	{"threads", func(u Usage) int { return u.Threads }, 4 + runtime.GOMAXPROCS(0)},
	{"goroutines", func(u Usage) int { return u.Goroutines }, 0},
	{"files", func(u Usage) int { return u.Files }, 0},
}

// grown names the gauges whose floor is higher in the last quarter of a series than
// in the third. A leak lifts the floor, and work that is still in flight does not.
func grown(series []Usage) (names []string) {
	quarter := len(series) / 4
	for _, g := range gauges {
		floor := func(part []Usage) int {
			return g.of(slices.MinFunc(part, func(a, b Usage) int { return g.of(a) - g.of(b) }))
		}
		if floor(series[3*quarter:]) > floor(series[2*quarter:3*quarter])+g.slack {
			names = append(names, g.name)
		}
	}
	return names
}

func cpuTime(t *testing.T) time.Duration {
	var used syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// soak repeats a round for some time, and returns the usage after each period.
func soak(t *testing.T, length time.Duration, round func(n int)) (series []Usage) {
	start, startCPU, rounds := time.Now(), cpuTime(t), 0
	for period := range periods {
		end := start.Add(length * time.Duration(period+1) / periods)
		for more := true; more; more = time.Now().Before(end) {
			round(rounds)
			rounds++
			require.False(t, t.Failed())
			due := start.Add(time.Duration(float64(cpuTime(t)-startCPU) / *load))
			time.Sleep(min(time.Until(due), time.Until(end)))
		}
		u, err := Measure()
		require.NoError(t, err)
		series = append(series, u)
		t.Logf("%6.0f s %6d rounds  RSS %6.1f MB  C heap %7.3f MB  Go heap %6.3f MB  %d threads  %d goroutines  %d files",
			time.Since(start).Seconds(), rounds, float64(u.RSS)/1e6, float64(u.CHeap)/1e6, float64(u.GoHeap)/1e6, u.Threads, u.Goroutines, u.Files)
	}
	return series
}

// In a round all jobs run at once, on one long-lived client.
func TestMixedWorkHoldsTheProcessFlat(t *testing.T) {
	w, chosen := newWorkshop(t), jobs
	if *only != "" {
		chosen = map[string]job{}
		for name := range strings.SplitSeq(*only, ",") {
			require.Contains(t, jobs, name)
			chosen[name] = jobs[name]
		}
	}
	series := soak(t, *duration, func(round int) {
		var running sync.WaitGroup
		for name, j := range chosen {
			running.Go(func() {
				repeats := j.repeats
				if testing.Short() {
					repeats = 1
				}
				for i := range repeats {
					if !assert.NoError(t, j.run(w, t.Context(), round*repeats+i), "%s, in round %d", name, round) {
						return
					}
				}
			})
		}
		running.Wait()
	})
	require.Empty(t, grown(series))
	if *only == "" {
		require.Positive(t, w.cancelled.Load(), "no call was cancelled")
	}
}

// The soak proves nothing unless it notices a leak of each kind.
func TestALeakIsNoticed(t *testing.T) {
	device, stop := newWorkshop(t).client.AddressableDevices()[0], make(chan struct{})
	defer close(stop)
	data := make([]uint8, 8<<20)
	series := soak(t, 0, func(int) {
		buffer, err := client.FromSlice(device, data, len(data))
		require.NoError(t, err)
		file, err := os.Open(os.DevNull)
		require.NoError(t, err)
		kept := make([]byte, 1<<20)
		t.Cleanup(func() {
			runtime.KeepAlive(kept)
			assert.NoError(t, buffer.Close())
			assert.NoError(t, file.Close())
		})
		for range 4 + runtime.GOMAXPROCS(0) {
			go func() {
				runtime.LockOSThread()
				<-stop
			}()
		}
	})
	require.Subset(t, grown(series), []string{"RSS", "Go heap", "threads", "goroutines", "files"})
}
