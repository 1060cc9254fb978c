package main

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

// scalars saves a safetensors file whose tensors hold their places in names.
func scalars(t *testing.T, names ...string) string {
	t.Helper()
	var entries []string
	var data []float32
	for i, name := range names {
		entries = append(entries, fmt.Sprintf(`%q:{"dtype":"F32","shape":[],"data_offsets":[%d,%d]}`, name, 4*i, 4*i+4))
		data = append(data, float32(i))
	}
	header := "{" + strings.Join(entries, ",") + "}"
	file := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	return saved(t, "a:b.safetensors", append(file, dtype.AsBytes(data)...))
}

func TestOrderOfTensors(t *testing.T) {
	program := identity(t, f32s(), f32s(), f32s())
	for want, flags := range map[string][]string{
		"201": {"-i", scalars(t, "b", "c", "a")},
		"210": {"-i", scalars(t, "10", "9", "0")},
		"102": {"-i", scalars(t, "layer10", "layer2", "layer3") + ":layer2, layer10,layer3"},
		"710": {"-i", savedArray(t, "x.npy", []float32{7}), "-i", scalars(t, "x", "y:0,z") + ":y:0,z", "-i", filepath.Dir(scalars(t, "w"))},
	} {
		printed := fmt.Sprintf("result 0: f32[]\n%c\nresult 1: f32[]\n%c\nresult 2: f32[]\n%c\n", want[0], want[1], want[2])
		assert.Equal(t, printed, succeed(t, append([]string{"run", program}, flags...)...))
	}
}

func TestResultsInSafetensorsFeedTheNextRun(t *testing.T) {
	shapes := []dtype.Shape{{DType: dtype.BF16, Dims: []int{2}}, {DType: dtype.F8E4M3FN, Dims: []int{2}}}
	program, file := identity(t, shapes...), filepath.Join(t.TempDir(), "new", "out.SafeTensors")
	succeed(t, "run", program, "-o", file,
		"-i", savedArray(t, "a.npy", []dtype.BFloat16{0x3fc0, 0xc000}, 2), "-i", savedArray(t, "b.npy", []dtype.Float8E4M3FN{0x38, 0x7e}, 2))
	require.Equal(t, "result 0: bf16[2]\n[1.5, -2]\nresult 1: f8e4m3fn[2]\n[1, 448]\n",
		succeed(t, "run", program, "-i", file, "--mesh", "x=2", "--in-sharding", "0=x"))
}

func TestRunExplainsMistakes(t *testing.T) {
	program, x := identity(t, f32s(2), f32s(2)), savedArray(t, "x.npy", []float32{1, 2}, 2)
	good := []string{program, "-i", x, "-i", x}
	with := func(flags ...string) []string { return append(flags, good...) }
	second := func(file string) []string { return []string{program, "-i", x, "-i", file} }
	for _, c := range []struct {
		code    int
		message string
		args    []string
	}{
		{exitFailure, "y.npy, for parameter 1: the program takes f32[2], but the file holds f64[2]; convert", second(savedArray(t, "y.npy", []float64{1, 2}, 2))},
		{exitFailure, "y.npy, for parameter 1: the program takes f32[2], but the file holds f32[1,2]; check", second(savedArray(t, "y.npy", []float32{1, 2}, 1, 2))},
		{exitFailure, ".safetensors:w, for parameter 1: the program takes f32[2], but the file holds f32[]", second(scalars(t, "w"))},
		{exitFailure, "y.npy, for parameter 1: the .npy header says f32[1000000000000]", second(saved(t, "y.npy", npyBytes(t, f32s(1e12), nil)))},
		{exitFailure, "y.npy, for parameter 1: this is not an .npy file", second(saved(t, "y.npy", []byte("1.0,2.0\n3.0,4.0\n")))},
		{exitFailure, "y.csv: this is neither an .npy nor a safetensors file", second(saved(t, "y.csv", []byte("1.0,2.0\n3.0,4.0\n")))},
		{exitFailure, "such as an .npz file", second(saved(t, "y.npz", []byte("PK\x03\x04 and so on")))},
		{exitFailure, "missing.npy: no such file", second("missing.npy")},
		{exitFailure, `no such tensor: "v"`, second(scalars(t, "w") + ":v")},
		{exitFailure, `whether "layer10" or "layer2" comes first`, []string{program, "-i", scalars(t, "layer2", "layer10")}},
		{exitFailure, "takes 2 arrays, but -i gives 1\n  parameter 0, f32[2]: " + x + "\n  parameter 1, f32[2]: nothing", good[:3]},
		{exitFailure, "keep_unused", with("-i", x)},
		{exitFailure, "x.npy: ", []string{x}},
		{exitFailure, "-o takes a folder", with("-o", program)},
		{exitUsage, "writes no .npz", with("-o", filepath.Join(t.TempDir(), "out.npz"))},
		{exitUsage, "needs an -i of its own", with(x)},
		{exitFailure, "npu", with("--plugin", "npu")},
		{exitFailure, "parameter 0", with("--mesh", "x=2", "--in-sharding", "0=x,_")},
		{exitFailure, "2 parameters", with("--mesh", "x=2", "--in-sharding", "2=x")},
		{exitFailure, "no device 131072", with("--devices", "131072")},
		{exitUsage, "--devices names 3 devices, but --mesh has 4", with("--devices", "0,1,2", "--mesh", "x=4")},
		{exitUsage, "--devices: ", with("--devices", "1,1")},
		{exitUsage, "--mesh: ", with("--mesh", "x")},
		{exitUsage, "as in 0=data,_", with("--in-sharding", "data")},
		{exitUsage, "twice for parameter 0", with("--in-sharding", "0=x", "--in-sharding", "0=_")},
		{exitUsage, "--in-sharding 0=y: ", with("--mesh", "x=2", "--in-sharding", "0=y")},
		{exitUsage, "holds one array", second(x + ":name")},
		{exitUsage, "name the PROGRAM", nil},
	} {
		got := pjrt(t, append([]string{"run"}, c.args...)...)
		t.Log(got.stderr)
		assert.Equal(t, c.code, got.code, got.stderr)
		assert.Contains(t, got.stderr, c.message)
		assert.Empty(t, got.stdout)
	}

	t.Setenv("CPU_NUM_DEVICES", "3")
	assert.Contains(t, pjrt(t, "run", saved(t, "p", models.Get("shardmap").Program)).stderr, "4 devices are needed, but there are 3; on CPU, raise or unset CPU_NUM_DEVICES")
	assert.Contains(t, pjrt(t, "run", program, "--mesh", "x=2").stderr, "choose among them with --devices")
}
