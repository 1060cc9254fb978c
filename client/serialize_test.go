package client_test

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

func TestSerializeAndLoad(t *testing.T) {
	s := shard(t, "3,1", "x=2", "x")
	exe := compile(t, openCPU(t, 4), over(add, f32(3)), client.WithInputShardings(s, s))
	data := ok(exe.Serialize())(t)
	description := ok(client.Describe(data))(t)
	require.True(t, description.Compiled)
	require.Equal(t, s.Mesh().Devices(), description.Devices)

	c := open(t, 4)
	loaded := ok(c.Load(t.Context(), data))(t)
	require.Equal(t, exe.Fingerprint(), loaded.Fingerprint())
	x := ok(client.Distribute(c, s, ramp(3), 3))(t)
	require.Equal(t, []float32{0, 2, 4}, ok(client.Gather[float32](t.Context(), ok(loaded.ExecuteArrays(t.Context(), x, x))(t)[0]))(t))

	_, err := open(t, 2).Load(t.Context(), data)
	require.ErrorContains(t, err, "unknown device id 3")
	_, err = c.Load(t.Context(), data[:len(data)-1])
	require.ErrorIs(t, err, pjrtc.DataLoss)
	_, err = c.Compile(t.Context(), data)
	require.ErrorContains(t, err, "use Load")
	body := data[bytes.Index(data, []byte(`{"platform"`)):]
	for message, edit := range map[string][2]string{
		"compiled for the platform tpu": {`"cpu"`, `"tpu"`},
		"by a plugin of API 9.67":       {`"plugin_api":"0`, `"plugin_api":"9`},
		"[avx9000], which this one":     {`"cpu_features":[`, `"cpu_features":["avx9000",`},
	} {
		_, err = c.Load(t.Context(), client.Seal(bytes.Replace(body, []byte(edit[0]), []byte(edit[1]), 1)))
		require.ErrorContains(t, err, message)
	}
	older := bytes.Replace(body, []byte(`"plugin_api":"0.67",`), nil, 1)
	require.Less(t, len(older), len(body))
	ok(c.Load(t.Context(), client.Seal(older)))(t)
}

func FuzzDescribeSerialized(f *testing.F) {
	f.Add([]byte(`{"platform":"cpu","replicas":1,"devices":[3,1],"axis_names":["x"],"axis_sizes":[2],"parameters":[{"type":11,"dims":[3]}]}` + "\ncode"))
	f.Fuzz(func(t *testing.T, body []byte) {
		if d, err := client.Describe(client.Seal(body)); err == nil {
			require.Positive(t, d.Replicas*d.Partitions)
		}
	})
}

func TestCompileCache(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "caché dir")
	t.Setenv("PJRT_CACHE_DIR", dir)
	var log bytes.Buffer
	_, last := ends(t, client.WithLogger(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
	c := last.Client()
	entries := func() []string { return ok(filepath.Glob(filepath.Join(dir, "*", "*.entry")))(t) }
	hits := func() int { return strings.Count(log.String(), "loaded from the compile cache") }
	program := over(add, f32(2))
	x := ok(client.FromSlice(last, ramp(2), 2))(t)

	var wg sync.WaitGroup
	compiled, errs := make([]*client.Executable, 8), make([]error, 8)
	for i := range compiled {
		wg.Go(func() { compiled[i], errs[i] = c.Compile(t.Context(), []byte(program)) })
	}
	wg.Wait()
	require.Equal(t, 7, hits(), "one goroutine compiles")
	for i, exe := range compiled {
		require.NoError(t, errs[i])
		require.Equal(t, []float32{0, 2}, read(t, ok(exe.Execute(t.Context(), x, x))(t)[0]))
	}

	entry := entries()[0]
	whole := ok(os.ReadFile(entry))(t)
	for _, damaged := range [][]byte{nil, whole[:len(whole)/2], slices.Concat(whole[:100], []byte{^whole[100]}, whole[101:])} {
		require.NoError(t, os.WriteFile(entry, damaged, 0o600))
		compile(t, c, program)
	}
	compile(t, c, program, client.WithDevice(x.Device()))
	compile(t, c, program, client.WithXLAFlags(pjrtc.Bool("xla_cpu_enable_fast_math", true)))
	t.Setenv("XLA_FLAGS", "--xla_cpu_enable_fast_math=false")
	compile(t, c, program)
	require.Equal(t, 7, hits())
	require.Len(t, entries(), 4)

	compile(t, open(t, 1, client.WithCacheDir("")), program)
	require.Len(t, entries(), 4)
}

func BenchmarkCompile(b *testing.B) {
	program := models.Get("transformer").Program
	for name, dir := range map[string]string{"cold": "", "cached": b.TempDir()} {
		b.Run(name, func(b *testing.B) {
			c := open(b, 1, client.WithCacheDir(dir))
			compile(b, c, string(program))
			for b.Loop() {
				require.NoError(b, ok(c.Compile(context.Background(), program))(b).Close())
			}
		})
	}
}

func TestALoadedExecutableStillTakesDonations(t *testing.T) {
	c := open(t, 1)
	serialized := ok(compile(t, c, over(add, f32(64)), client.WithDonatable(0)).Serialize())(t)
	exe := ok(c.Load(t.Context(), serialized))(t)
	dev := c.AddressableDevices()[0]
	x, y := ok(client.FromSlice(dev, ramp(64), 64))(t), ok(client.FromSlice(dev, ramp(64), 64))(t)

	kept := read(t, ok(exe.Execute(t.Context(), x, y))(t)[0])
	require.Equal(t, float32(126), kept[63])
	require.Equal(t, ramp(64), read(t, x))
	donated := ok(exe.ExecuteWith(t.Context(), client.ExecuteOptions{Donate: []int{0}}, x, y))(t)
	require.Equal(t, kept, read(t, donated[0]))
	require.ErrorIs(t, x.Await(t.Context()), client.ErrDonated)
}
