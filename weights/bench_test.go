package weights

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// usage is what a call took: seconds by the clock and of CPU, and how far it raised the resident set.
type usage struct{ wall, cpu, peakBytes float64 }

// measure calls f with an empty heap, so that all the memory that it fills is new.
func measure(b *testing.B, f func()) usage {
	status := func(field string) (kilobytes float64) {
		text, err := os.ReadFile("/proc/self/status")
		require.NoError(b, err)
		_, rest, _ := strings.Cut(string(text), field)
		_, err = fmt.Sscan(rest, &kilobytes)
		require.NoError(b, err)
		return kilobytes * 1024
	}
	cpu := func() float64 {
		var u syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &u))
		return time.Duration(u.Utime.Nano() + u.Stime.Nano()).Seconds()
	}
	runtime.GC() // lets go of what the last call's buffers had pinned
	debug.FreeOSMemory()
	require.NoError(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) // resets VmHWM
	resident, spent, start := status("VmRSS:"), cpu(), time.Now()
	f()
	return usage{time.Since(start).Seconds(), cpu() - spent, status("VmHWM:") - resident}
}

// readWhole reads a file into the kind of memory that a load fills, in blocks of a shard's size.
func readWhole(b *testing.B, path string, block, goroutines int) {
	file, size, err := openRegular(path)
	require.NoError(b, err)
	defer file.Close()
	blocks := make([][]byte, (int(size)+block-1)/block)
	var group errgroup.Group
	group.SetLimit(goroutines)
	for i := range blocks {
		group.Go(func() error {
			blocks[i] = client.AlignedSlice[byte](min(block, int(size)-i*block))
			_, err := file.ReadAt(blocks[i], int64(i*block))
			return err
		})
	}
	require.NoError(b, group.Wait())
	runtime.KeepAlive(blocks)
}

// BenchmarkLoad loads 256 MiB from the page cache onto 4 devices. Each round
// also reads the file into memory, and the sides take turns to go first. The
// figures are medians over the rounds, so ask for enough: -benchtime 30x.
//
//	x-read           the time, over that of reading with one goroutine
//	x-parallel-read  the time, over that of reading with all cores
//	x-read-cpu       the CPU time, over that of reading with one goroutine
//	x-size           the peak memory, over the file's size
func BenchmarkLoad(b *testing.B) {
	const tensors = 4
	shape := dtype.Shape{DType: dtype.F32, Dims: []int{4096, 4096}}
	values := map[string]zeros{}
	for i := range tensors {
		values[fmt.Sprint("layer", i)] = zeros{shape, succeed}
	}
	path := filepath.Join(b.TempDir(), "large.safetensors")
	require.NoError(b, Save(b.Context(), path, values, nil)) // synced, so no writeback runs beside the rounds
	c := openClient(b)
	for _, layout := range [][2]string{{"rows", "x,_"}, {"columns", "_,x"}, {"replicated", ""}} {
		b.Run(layout[0], func(b *testing.B) {
			s := split(b, c, "x=4", layout[1])
			shard, err := s.ShardShape(shape.Dims)
			require.NoError(b, err)
			block := dtype.Shape{DType: shape.DType, Dims: shard}.Bytes()
			var load, read, parallel usage
			sides := []func(){
				func() { load = measureLoad(b, c, s, path) },
				func() { read = measure(b, func() { readWhole(b, path, block, 1) }) },
				func() { parallel = measure(b, func() { readWhole(b, path, block, runtime.GOMAXPROCS(0)) }) },
			}
			round := func() {
				for _, side := range sides {
					side()
				}
				sides = append(sides[1:], sides[0])
			}
			round() // The first use of an address range is cheaper: Go need not clear it.
			figures := map[string][]float64{}
			for b.Loop() {
				round()
				for unit, figure := range map[string]float64{
					"ns/op":           load.wall * 1e9,
					"x-read":          load.wall / read.wall,
					"x-parallel-read": load.wall / parallel.wall,
					"x-read-cpu":      load.cpu / read.cpu,
					"x-size":          load.peakBytes / float64(tensors*shape.Bytes()),
				} {
					figures[unit] = append(figures[unit], figure)
				}
			}
			for unit, all := range figures {
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2], unit)
			}
		})
	}
}

func measureLoad(b *testing.B, c *client.Client, s *sharding.Sharding, path string) usage {
	var arrays map[string]*client.Array
	took := measure(b, func() {
		file, err := Open(path)
		require.NoError(b, err)
		defer file.Close()
		arrays, err = file.LoadAllSharded(b.Context(), c, func(Tensor) (*sharding.Sharding, error) { return s, nil })
		require.NoError(b, err)
		for _, a := range arrays {
			require.NoError(b, a.Await(b.Context()))
		}
	})
	for _, a := range arrays {
		require.NoError(b, a.Close())
	}
	return took
}
