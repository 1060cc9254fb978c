package cache

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestEightProcessesShareACacheWhileSomeAreKilled(t *testing.T) {
	const survivors, victims, programs = 5, 3, 12
	dir, names := t.TempDir(), []string{"mlp"}
	for n := range programs - 1 {
		names = append(names, strconv.Itoa(n))
	}
	// Processes start at different programs, so each reads what others write.
	from := func(i int) []string { return slices.Concat(names[i:], names[:i]) }

	var processes [survivors + victims]*exec.Cmd
	var outputs [survivors]strings.Builder
	for i := range survivors {
		processes[i] = worker(t, dir, from(i/2*4)...)
		processes[i].Stdout = &outputs[i]
		require.NoError(t, processes[i].Start())
	}
	for i := range victims {
		// A victim has far more work than it lives to do.
		victim := worker(t, dir, slices.Repeat(from(1+4*i), 500)...)
		processes[survivors+i] = victim
		stdout, err := victim.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, victim.Start())
		go func() {
			_, _ = bufio.NewReader(stdout).ReadString('\n')
			time.Sleep(time.Duration(i) * 15 * time.Millisecond)
			_ = victim.Process.Kill()
		}()
	}
	for i, p := range processes {
		if err := p.Wait(); i >= survivors {
			require.EqualError(t, err, "signal: killed")
		} else {
			require.NoError(t, err)
			require.Len(t, parse(t, outputs[i].String()), programs)
		}
	}
	require.Len(t, entries(t, dir), programs)
	for i, r := range run(t, dir, names...) {
		require.True(t, r.Hit, "the entry of %s is not whole", names[i])
	}
}

// A kill seldom lands inside a write, so this leaves what such a kill would.
func TestAPartialFileIsIgnoredAndRemovedWhenOld(t *testing.T) {
	dir := t.TempDir()
	entry, whole := fill(t, dir, "1")
	partial := entry + ".123"
	require.NoError(t, os.Rename(entry, partial))
	require.NoError(t, os.Truncate(partial, int64(len(whole)/2)))
	requireRecompiles(t, dir, "1")
	require.FileExists(t, partial, "its writer may be alive")

	require.NoError(t, os.Chtimes(partial, time.Time{}, time.Now().Add(-2*time.Hour)))
	run(t, dir, "2")
	require.NoFileExists(t, partial)
}

func TestABadEntryIsRecompiledAndReplaced(t *testing.T) {
	dir := t.TempDir()
	entry, whole := fill(t, dir, "1")
	_, other := fill(t, t.TempDir(), "2")
	tag := whole[:bytes.IndexByte(whole, '\n')+1]
	payload := whole[len(tag)+sha256.Size:]
	// seal gives a payload a right checksum, so that it is the plugin that must refuse it.
	seal := func(payload []byte) []byte {
		key, err := hex.DecodeString(strings.TrimSuffix(filepath.Base(entry), ".entry"))
		require.NoError(t, err)
		sum := sha256.Sum256(slices.Concat([]byte{byte(len(key))}, key, binary.AppendUvarint(nil, uint64(len(payload))), payload))
		return slices.Concat(tag, sum[:], payload)
	}
	require.Equal(t, whole, seal(payload), "the format of an entry has changed")

	for name, contents := range map[string][]byte{
		"one byte short":          whole[:len(whole)-1],
		"zeros after a power cut": slices.Concat(whole[:len(whole)/2], make([]byte, len(whole)-len(whole)/2)),
		"of another program":      other,
		"of another format":       slices.Concat([]byte("pjrtgo cache 0\n"), whole[len(tag):]),
		"that the plugin rejects": seal([]byte("the executable of another plugin")),
	} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, os.WriteFile(entry, contents, 0o600))
			requireRecompiles(t, dir, "1")
		})
	}
	t.Run("that others may write", func(t *testing.T) {
		require.NoError(t, os.Chmod(entry, 0o666))
		requireRecompiles(t, dir, "1")
	})
}

func TestACachedTrainingStepTakesDonations(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, "transformer_donate")
	require.True(t, run(t, dir, "transformer_donate")[0].Hit)
}

// fill compiles a program into an empty cache, and returns its entry.
func fill(t testing.TB, dir, name string) (path string, contents []byte) {
	t.Helper()
	require.False(t, run(t, dir, name)[0].Hit)
	paths := entries(t, dir)
	require.Len(t, paths, 1)
	contents, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	return paths[0], contents
}

func requireRecompiles(t *testing.T, dir, name string) {
	t.Helper()
	reports := run(t, dir, name, name)
	require.False(t, reports[0].Hit, "the entry was used")
	require.True(t, reports[1].Hit, "the entry was not replaced")
}

// BenchmarkWarmStart times the first Compile of a fresh process, with the cache off
// and with the program in it, and reports the medians.
func BenchmarkWarmStart(b *testing.B) {
	for _, name := range []string{"transformer", "transformer_donate"} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			fill(b, dir, name)
			var cold, warm []float64
			for b.Loop() {
				compiled, cached := run(b, "", name)[0], run(b, dir, name)[0]
				require.True(b, cached.Hit)
				cold, warm = append(cold, compiled.Compile.Seconds()*1e3), append(warm, cached.Compile.Seconds()*1e3)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(cold), "compile-ms")
			b.ReportMetric(median(warm), "hit-ms")
			b.ReportMetric(median(cold)/median(warm), "x-faster")
		})
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
