package cache

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

// workerCache makes the test binary a worker, and names its cache.
const workerCache = "PJRT_TEST_WORKER_CACHE"

func TestMain(m *testing.M) {
	ctx := context.Background()
	dir, isWorker := os.LookupEnv(workerCache)
	var err error
	if isWorker {
		err = work(ctx, dir, os.Args[1:])
	} else if err = install.Ensure(ctx, "cpu", os.Stderr); err == nil {
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// report is a line of a worker's output. It says that a program gave the right results.
type report struct {
	Hit     bool
	Compile time.Duration
}

// work compiles, runs and checks programs. A name is a model's, or a number to add.
func work(ctx context.Context, dir string, names []string) error {
	var log strings.Builder // the cache tells of a hit only in its log
	c, err := client.Open(ctx, client.WithPlugin("cpu"), client.WithCPUDevices(1), client.WithSPMD(false), client.WithCacheDir(dir),
		client.WithLogger(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
	if err != nil {
		return err
	}
	defer c.Close()
	for _, name := range names {
		log.Reset()
		m, inputs := load(name)
		start := time.Now()
		exe, err := c.Compile(ctx, m.Program)
		took := time.Since(start)
		if err == nil {
			err = runAndCheck(ctx, exe, m, inputs)
		}
		if err == nil {
			err = json.NewEncoder(os.Stdout).Encode(report{strings.Contains(log.String(), "loaded from the compile cache"), took})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// load returns a model, or for a number a program that adds it and is quick to compile.
func load(name string) (*models.Model, [][]byte) {
	var n byte
	if _, err := fmt.Sscan(name, &n); err != nil {
		m := models.Get(name)
		return m, m.Inputs()
	}
	shape := dtype.Shape{DType: dtype.U8, Dims: []int{2}}
	return &models.Model{
		Name: name,
		Program: fmt.Appendf(nil, `func.func @main(%%x: tensor<2xui8>) -> tensor<2xui8> {
  %%n = stablehlo.constant dense<%d> : tensor<2xui8>
  %%y = stablehlo.add %%x, %%n : tensor<2xui8>
  return %%y : tensor<2xui8>
}`, n),
		Parameters: []models.Value{{Shape: shape}},
		Results:    []models.Value{{Shape: shape, Want: []byte{1 + n, 2 + n}}},
	}, [][]byte{{1, 2}}
}

func runAndCheck(ctx context.Context, exe *client.Executable, m *models.Model, inputs [][]byte) (err error) {
	args := make([]*client.Buffer, len(inputs))
	for i, input := range inputs {
		if args[i], err = client.FromBytes(exe.Devices()[0], m.Parameters[i].Shape, input); err != nil {
			return err
		}
	}
	results, err := exe.ExecuteWith(ctx, client.ExecuteOptions{Donate: m.Donate}, args...)
	if err != nil {
		return err
	}
	got := make([][]byte, len(results))
	for i, result := range results {
		if got[i], err = result.Bytes(ctx); err != nil {
			return err
		}
	}
	return m.Check(got)
}

// worker prepares a process that works on the named programs.
func worker(t testing.TB, dir string, names ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), self, names...)
	cmd.Env, cmd.Stderr = append(os.Environ(), workerCache+"="+dir), os.Stderr
	return cmd
}

// run runs a worker to its end.
func run(t testing.TB, dir string, names ...string) []report {
	t.Helper()
	output, err := worker(t, dir, names...).Output()
	require.NoError(t, err)
	reports := parse(t, string(output))
	require.Len(t, reports, len(names))
	return reports
}

func parse(t testing.TB, output string) (reports []report) {
	t.Helper()
	for line := range strings.Lines(output) {
		var r report
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		reports = append(reports, r)
	}
	return reports
}

func entries(t testing.TB, dir string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.entry"))
	require.NoError(t, err)
	return paths
}
