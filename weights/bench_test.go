package weights

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// measure returns how long f takes from an empty heap, and how far it raises the resident set.
func measure(b *testing.B, f func()) (seconds, peakBytes float64) {
	status := func(field string) (kilobytes float64) {
		text, err := os.ReadFile("/proc/self/status")
		require.NoError(b, err)
		_, rest, _ := strings.Cut(string(text), field)
		_, err = fmt.Sscan(rest, &kilobytes)
		require.NoError(b, err)
		return kilobytes * 1024
	}
	debug.FreeOSMemory()
	require.NoError(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) // resets VmHWM
	before, start := status("VmRSS:"), time.Now()
	f()
	return time.Since(start).Seconds(), status("VmHWM:") - before
}

// BenchmarkLoad loads 2 GiB from the page cache onto 4 devices. It compares the
// time with that of reading the file into memory (x-read) and of reading it
// without keeping it (x-scan), and the peak memory with the file's size (x-size).
func BenchmarkLoad(b *testing.B) {
	const tensors, size = 32, 2 << 30
	values := map[string]zeros{}
	for i := range tensors {
		values[fmt.Sprint("layer", i)] = zeros{dtype.Shape{DType: dtype.F32, Dims: []int{4096, 4096}}, succeed}
	}
	path := filepath.Join(b.TempDir(), "large.safetensors")
	require.NoError(b, Save(b.Context(), path, values, nil))
	c := openClient(b)
	for _, layout := range [][2]string{{"rows", "x,_"}, {"columns", "_,x"}, {"replicated", ""}} {
		b.Run(layout[0], func(b *testing.B) {
			s := split(b, c, "x=4", layout[1])
			var load, read, scan, peak float64
			for b.Loop() {
				seconds, _ := measure(b, func() {
					_, err := os.ReadFile(path)
					require.NoError(b, err)
				})
				read += seconds
				seconds, _ = measure(b, func() {
					file, err := os.Open(path)
					require.NoError(b, err)
					defer file.Close()
					for memory := make([]byte, 1<<20); err == nil; {
						_, err = file.Read(memory)
					}
					require.ErrorIs(b, err, io.EOF)
				})
				scan += seconds
				var arrays map[string]*client.Array
				seconds, grown := measure(b, func() {
					var err error
					arrays, err = openFile(b, path).LoadAllSharded(b.Context(), c, func(Tensor) (*sharding.Sharding, error) { return s, nil })
					require.NoError(b, err)
					for _, a := range arrays {
						require.NoError(b, a.Await(b.Context()))
					}
				})
				load, peak = load+seconds, max(peak, grown)
				for _, a := range arrays {
					require.NoError(b, a.Close())
				}
			}
			b.ReportMetric(load*1e9/float64(b.N), "ns/op")
			b.ReportMetric(load/read, "x-read")
			b.ReportMetric(load/scan, "x-scan")
			b.ReportMetric(peak/size, "x-size")
		})
	}
}
