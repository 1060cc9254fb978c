package gomlx

import (
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/compute/support/backendtest"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/train"
	"github.com/gomlx/gomlx/ml/train/loss"
	"github.com/gomlx/gomlx/ml/train/optimizer"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/peer"
)

// beyondXLA matches the compliance tests of what XLA does not have, and the
// backend does not declare: dynamic shapes and three random generators.
const beyondXLA = "TestCompliance/binary/Add/DynamicShapes|TestCompliance/special/^Dynamic(Reshape|BroadcastInDim|Iota|Pad)$|" +
	"TestCompliance/special/^(Reduce|Concatenate|Slice)$/^Dynamic|TestCompliance/special/RNG/Algorithm/(split_mix64|pcg|cha_cha8)"

// plugin is what the tests run on. Those whose names end in OnCPU need the CPU
// plugin's settings, devices or shared memory, and are left out on any other.
var plugin peer.Plugin

func TestMain(m *testing.M) {
	name := peer.Flag()
	flag.Parse()
	var err error
	if plugin, err = peer.Find(context.Background(), *name); err != nil {
		log.Fatal(err)
	}
	leftOut := []string{beyondXLA}
	if !plugin.IsCPU() {
		log.Printf("running on %s, so without the tests named *OnCPU", plugin.Path)
		leftOut = append(leftOut, "OnCPU$", "TestCompliance/exec/BufferReuse")
	}
	skip := flag.Lookup("test.skip").Value
	if skip.String() != "" {
		leftOut = append(leftOut, skip.String())
	}
	if err := skip.Set(strings.Join(leftOut, "|")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errorOf[T any](_ T, err error) error { return err }

func open(t *testing.T, settings string) compute.Backend {
	t.Helper()
	b, err := compute.NewWithConfig(plugin.Config(peer.Ours) + "," + settings)
	require.NoError(t, err)
	t.Cleanup(b.Finalize)
	return b
}

func f32(dims ...int) shapes.Shape { return shapes.Make(dtypes.Float32, dims...) }

// compile builds a computation whose parameters are named a, b, c and so on.
func compile(t *testing.T, b compute.Backend, body func(f compute.Function, in []compute.Value) []compute.Value, parameters ...shapes.Shape) compute.Executable {
	t.Helper()
	builder := b.Builder(t.Name())
	var in []compute.Value
	for i, shape := range parameters {
		in = append(in, must(builder.Main().Parameter(string(rune('a'+i)), shape, nil)))
	}
	require.NoError(t, builder.Main().Return(body(builder.Main(), in), nil))
	e, err := builder.Compile()
	require.NoError(t, err)
	return e
}

func negate(f compute.Function, in []compute.Value) []compute.Value {
	return []compute.Value{must(f.Neg(in[0]))}
}

// The parts of GoMLX's compliance suite that are left out test fused operations
// and dynamic shapes, and would only skip. tools/suites runs them all.
func TestCompliance(t *testing.T) {
	b := open(t, "")
	for name, test := range map[string]func(*testing.T, compute.Backend){
		"binary": backendtest.TestBinaryOps, "unary": backendtest.TestUnaryOps, "special": backendtest.TestSpecialOps,
		"convert": backendtest.TestConvertDType, "bitcast": backendtest.TestBitcast, "exec": backendtest.TestExec,
		"functions": backendtest.TestFunctions, "dot": backendtest.TestDotGeneral, "barriers": backendtest.TestBarriers,
		"profiling":   backendtest.TestProfiling,
		"convolution": func(t *testing.T, b compute.Backend) { backendtest.TestConvGeneral(t, b, nil) },
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
	backendtest.TestFinalize(t, func() (compute.Backend, error) { return compute.NewWithConfig(plugin.Config(peer.Ours)) })
}

func TestEnvironmentChoosesTheBackendOnCPU(t *testing.T) {
	link := filepath.Join(t.TempDir(), "plugin é=1.so")
	require.NoError(t, os.Symlink(plugin.Path, link))
	t.Setenv("XLA_USE_SPMD", "1")
	for config, devices := range map[string]int{
		"pjrtgo:cpu":                             1,
		"pjrtgo:" + link:                         1,
		"pjrtgo: CPU , CPU_Devices = 3 ,":        3,
		"pjrtgo:cpu,cpu_devices=8,devices=7;5":   2,
		"pjrtgo:cpu,async=false,cpu_devices=2\r": 2,
	} {
		t.Setenv(compute.ConfigEnvVar, config)
		b, err := compute.New()
		require.NoError(t, err, config)
		require.Equal(t, devices, b.NumDevices(), config)
		require.Equal(t, float32(-2), must(graph.CallOnce(b, graph.Neg, float32(2))).Value())
		b.Finalize()
	}
}

func TestBadSettingsOnCPU(t *testing.T) {
	for config, message := range map[string]string{
		"cpu,colour=red":        "async, cache, cpu_devices, devices",
		"cpu,devices=0,1":       "; between device ids",
		"cpu,cpu_devices=x":     "cpu_devices=x",
		"cpu,async=perhaps":     "async=perhaps",
		"cpu,preallocate=false": "preallocate",
		"cpu,devices=9":         "9",
		"/no/such/plugin.so":    "/no/such/plugin.so",
	} {
		b, err := compute.NewWithConfig("pjrtgo:" + config)
		require.ErrorContains(t, err, message)
		require.Nil(t, b)
	}
}

func FuzzParseConfig(f *testing.F) {
	f.Add("cpu,cpu_devices=8,devices=7;5,cache=/tmp/a=b,async=0")
	f.Add("/a=b/plugin.so,,")
	f.Fuzz(func(t *testing.T, config string) {
		options, err := parseConfig(config)
		padded, paddedErr := parseConfig(" " + config + " ,")
		require.Equal(t, err == nil, paddedErr == nil)
		require.Len(t, padded, len(options))
	})
}

// newTrainer returns a small regression with two layers, always from the same start.
func newTrainer(b compute.Backend) *train.Trainer {
	store := model.NewStore()
	must(0, store.SetRNGStateFromSeed(7))
	return train.NewTrainer(b, store, func(scope *model.Scope, _ any, in []*graph.Node) []*graph.Node {
		hidden := graph.Tanh(layers.NewDense(scope.In("hidden"), in[0], 2).WithBias(true).Done())
		return []*graph.Node{layers.NewDense(scope.In("out"), hidden, 1).WithBias(true).Done()}
	}, loss.MeanSquaredError, optimizer.Adam().LearningRate(0.05).Done(), nil, nil)
}

func newBatch() train.Batch {
	return train.Batch{
		Inputs: []*tensors.Tensor{tensors.FromValue([][]float32{{0, 1}, {1, 0}, {1, 1}, {-1, 2}})},
		Labels: []*tensors.Tensor{tensors.FromValue([][]float32{{1}, {-1}, {0}, {2}})},
	}
}

func TestNewEmbeddingOfAPackedType(t *testing.T) {
	lookUp := model.MustNewExec(open(t, ""), model.NewStore(), func(scope *model.Scope, tokens *graph.Node) *graph.Node {
		return layers.Embedding(scope, tokens, dtypes.Uint4, 3, 4)
	})
	require.Equal(t, [][]uint8{{0, 0, 0, 0}, {0, 0, 0, 0}}, must(lookUp.Call([]int32{2, 0}))[0].Value())
}

func TestSecondStartCompilesNothing(t *testing.T) {
	dir := t.TempDir()
	var losses []any
	var entries [][]string
	for range 2 {
		b := open(t, "cache="+dir)
		graph.NewGraph(b, "") // GoMLX's numbering of graphs differs from start to start
		losses = append(losses, must(newTrainer(b).TrainStep(newBatch()))[0].Value())
		entries = append(entries, must(filepath.Glob(filepath.Join(dir, "*", "*"))))
	}
	require.GreaterOrEqual(t, len(entries[0]), 2) // the initializer and the step
	require.Equal(t, entries[0], entries[1])
	require.Equal(t, losses[0], losses[1])
}
