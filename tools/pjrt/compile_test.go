package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

func TestCompiledFileRunsLater(t *testing.T) {
	for name, flags := range map[string][]string{
		"mlp":      {"--topology", "CPU"},
		"shardmap": {"--topology", "cpu:8", "--devices", "7,5,6,4"},
	} {
		m, file, dir := models.Get(name), filepath.Join(t.TempDir(), "step.cpu"), t.TempDir()
		succeed(t, append([]string{"compile", saved(t, "step.mlir", m.Program), "-o", file}, flags...)...)
		output, err := pjrtProcess(t, append([]string{"run", file, "-o", dir}, inputFlags(t, m)...)...).CombinedOutput()
		require.NoError(t, err, "%s", output)
		requireResults(t, m, dir)

		got := pjrt(t, "compile", file, "--topology", "cpu", "-o", file+"2")
		require.Contains(t, got.stderr, "compiled already")
	}
}

func TestCompileExplainsMistakes(t *testing.T) {
	m := models.Get("shardmap")
	program, output := saved(t, "step.mlir", m.Program), saved(t, "earlier", []byte("earlier"))
	for topology, want := range map[string]string{
		"cpu:2":        "4 devices are needed",
		"cpu:0":        "1 to 256 CPU devices",
		"h100":         "a topology is a TPU slice",
		"absent.txtpb": "no such file",
		program:        "must be a GpuTargetConfigProto",
	} {
		got := pjrt(t, "compile", program, "--topology", topology, "-o", output)
		require.NotZero(t, got.code)
		require.Contains(t, got.stderr, want)
	}
	require.Contains(t, pjrt(t, "compile", program, "--topology", "cpu", "-o", program).stderr, "would overwrite the program")
	for path, want := range map[string]string{program: string(m.Program), output: "earlier"} {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, want, string(content))
	}
}

func TestTopologyChoosesThePlugin(t *testing.T) {
	p, err := (&sharedFlags{devices: "5,2"}).placement(client.Description{Replicas: 1, Partitions: 1})
	require.NoError(t, err)
	for _, name := range []string{"v4:2x2x1", "v5e:2x4", "TPU7x:2x2x1"} {
		got, err := parseTopology(name, p)
		require.NoError(t, err)
		require.Equal(t, &topologyFlag{plugin: "tpu", name: strings.ToLower(name)}, got)
	}
	gpu := saved(t, "my gpu.txtpb", []byte(`major: 9 core_count: 1 threads_per_warp: 1 threads_per_block_limit: 1
		threads_per_core_limit: 1 block_dim_limit_x: 1 shared_memory_per_block: 1`))
	require.Contains(t, pjrt(t, "compile", identity(t, f32s()), "--topology", gpu+":1x1x2", "-o", gpu).stderr, "would overwrite the topology")
	for suffix, shape := range map[string]string{"": "1x1x6", ":1x2x8": "1x2x8"} {
		got, err := parseTopology(gpu+suffix, p)
		require.NoError(t, err)
		require.Equal(t, "cuda", got.plugin)
		require.Contains(t, got.options, pjrtc.String("topology", shape))
	}
}
