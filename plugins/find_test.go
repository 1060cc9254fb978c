package plugins

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
	"github.com/pjrtgo/pjrtgo/plugins/internal/pci/pcitest"
	"github.com/pjrtgo/pjrtgo/plugins/internal/store"
)

// sandbox is a machine with no hardware, variables or plugins, whose files lie in dir.
type sandbox struct {
	t    *testing.T
	dir  string
	root fstest.MapFS
}

func newSandbox(t *testing.T) sandbox {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	s := sandbox{t, filepath.Join(dir, "José [x] y"), fstest.MapFS{}}
	for _, name := range []string{
		envDevice, envNamedPaths, envLibraryPath, envTPULibrary, "PYTHONPATH", "VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONUSERBASE", "PATH",
		"CUDA_VISIBLE_DEVICES", "TPU_SKIP_MDS_QUERY", "CPU_NUM_DEVICES", "PJRT_CPU_ASYNC_CLIENT", "CPU_ASYNC_CLIENT", "PJRT_LOCAL_PROCESS_COUNT",
	} {
		t.Setenv(name, "")
		require.NoError(t, os.Unsetenv(name))
	}
	t.Setenv("HOME", s.dir)
	t.Setenv("XDG_CACHE_HOME", filepath.Join(s.dir, "cache"))
	previous := machine
	machine = s.root
	t.Cleanup(func() { machine = previous })
	return s
}

// file creates an empty file and returns its path.
func (s sandbox) file(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.dir, path)
	}
	require.NoError(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(s.t, os.WriteFile(path, nil, 0o755))
	s.root[strings.TrimPrefix(path, "/")] = &fstest.MapFile{}
	return path
}

func (s sandbox) cached(name string) string {
	dir, err := store.Dir(name)
	require.NoError(s.t, err)
	path := s.file(filepath.Join(dir, "label", "plugin.so"))
	require.NoError(s.t, os.Symlink("label/plugin.so", filepath.Join(dir, store.LinkName)))
	return path
}

func (s sandbox) builtCPU() string {
	path, err := cpu.Path()
	require.NoError(s.t, err)
	return s.file(path)
}

func (s sandbox) addTPUs() {
	for name, file := range pcitest.TPUVM(0x0027, 4) {
		s.root[name] = file
	}
}

func (s sandbox) finds(nameOrPath string, want Location) {
	s.t.Helper()
	got, err := Find(nameOrPath)
	require.NoError(s.t, err)
	require.Equal(s.t, want, got)
}

// Each step adds a source that outranks all before it.
func TestSearchOrder(t *testing.T) {
	s := newSandbox(t)
	_, err := Find("tpu")
	require.ErrorIs(t, err, ErrNotInstalled)
	require.ErrorIs(t, err, pjrtc.NotFound)
	require.ErrorContains(t, err, "pjrt plugins install tpu")

	s.finds("tpu", Location{TPU, s.cached(TPU), SourceCache})

	t.Setenv("PATH", filepath.Dir(s.file("python/bin/python3"))+"/")
	s.finds("tpu", Location{TPU, s.file("python/lib/python3.9/dist-packages/libtpu/libtpu.so"), SourcePython})
	s.finds("tpu", Location{TPU, s.file("python/lib/python3.12/site-packages/libtpu/libtpu.so"), SourcePython})
	s.finds("tpu", Location{TPU, s.file(".local/lib/python3.10/site-packages/libtpu/libtpu.so"), SourcePython})
	t.Setenv("VIRTUAL_ENV", filepath.Join(s.dir, "venv"))
	s.finds("tpu", Location{TPU, s.file("venv/lib/python3.11/site-packages/libtpu/libtpu.so"), SourcePython})
	t.Setenv("PYTHONPATH", filepath.Join(s.dir, "extra"))
	s.finds("tpu", Location{TPU, s.file("extra/libtpu/libtpu.so"), SourcePython})

	t.Setenv(envLibraryPath, filepath.Join(s.dir, "absent")+":"+filepath.Join(s.dir, "lib"))
	s.finds("tpu", Location{TPU, s.file("lib/pjrt_c_api_tpu_plugin.so"), envLibraryPath})
	t.Setenv(envTPULibrary, s.file("own.so")+"\r")
	s.finds("TPU", Location{TPU, s.file("own.so"), envTPULibrary})
	t.Setenv(envNamedPaths, "cuda:/elsewhere.so, TPU:"+s.file("named.so")+",")
	s.finds("tpu", Location{TPU, s.file("named.so"), envNamedPaths})

	list, err := List()
	require.NoError(t, err)
	var sources []string
	for _, l := range list {
		sources = append(sources, l.Source)
	}
	require.Equal(t, []string{envNamedPaths, envTPULibrary, envLibraryPath, SourcePython, SourceCache}, sources)
}

func TestChoiceOrder(t *testing.T) {
	s := newSandbox(t)
	_, err := Find("")
	require.ErrorContains(t, err, "pjrt plugins install cpu")
	built := Location{CPU, s.builtCPU(), SourceCache}
	s.finds("", built)

	pcitest.AddGPUs(s.root, 2)
	_, err = Find("")
	require.ErrorIs(t, err, ErrNotInstalled, "no fall to the CPU")
	require.ErrorContains(t, err, "PJRT_DEVICE=cpu")
	gpu := Location{CUDA, s.file(".local/lib/python3.12/site-packages/jax_plugins/xla_cuda12/xla_cuda_plugin.so"), SourcePython}
	s.finds("", gpu)
	t.Setenv("CUDA_VISIBLE_DEVICES", "")
	s.finds("", built)

	s.addTPUs()
	_, err = Find("")
	require.ErrorContains(t, err, "pjrt plugins install tpu")
	name, err := Choose("")
	require.NoError(t, err)
	require.Equal(t, TPU, name)

	t.Setenv(envNamedPaths, "npu:"+s.file("npu.so"))
	s.finds("", Location{"npu", s.file("npu.so"), envNamedPaths})
	t.Setenv(envLibraryPath, s.file("libpjrt_metal.so"))
	s.finds("", Location{"metal", s.file("libpjrt_metal.so"), envLibraryPath})
	t.Setenv(envDevice, "Gpu")
	s.finds("", gpu)
	t.Setenv(envDevice, " CPU\r")
	s.finds("", built)
	s.finds("cuda", gpu)
}

func TestFileOfNoKnownName(t *testing.T) {
	s := newSandbox(t)
	t.Setenv(envLibraryPath, s.file("build.so"))
	s.finds("", Location{"build", s.file("build.so"), envLibraryPath})
	t.Setenv(envDevice, "CPU")
	s.finds("", Location{CPU, s.file("build.so"), envLibraryPath})
	s.finds("cpu", Location{CPU, s.builtCPU(), SourceCache})
}

func TestPaths(t *testing.T) {
	s := newSandbox(t)
	want := Location{TPU, s.file("libtpu.so"), SourcePath}
	t.Chdir(s.dir)
	s.finds("libtpu.so", want)
	s.finds("./libtpu.so", want)
	s.finds(want.Path, want)
}

func TestWorkingFolderIsNotSearched(t *testing.T) {
	s := newSandbox(t)
	s.file("libtpu/libtpu.so")
	s.file("libtpu.so")
	t.Chdir(s.dir)
	t.Setenv("PYTHONPATH", ":.")
	t.Setenv(envLibraryPath, ":")
	_, err := Find("tpu")
	require.ErrorIs(t, err, ErrNotInstalled)
}

func TestFolderOffersOnlyPlugins(t *testing.T) {
	s := newSandbox(t)
	t.Setenv(envLibraryPath, filepath.Dir(s.file("lib/libcuda.so.1")))
	s.file("lib/pjrt_c_api_cuda_plugin.so.sha256")
	_, err := Find("cuda")
	require.ErrorIs(t, err, ErrNotInstalled)
}

func TestBadSettingsNameTheVariable(t *testing.T) {
	for _, tt := range [][3]string{
		{envTPULibrary, "/absent/libtpu.so", "tpu"},
		{envTPULibrary, "/", "tpu"},
		{envNamedPaths, "tpu:/absent/libtpu.so", "tpu"},
		{envNamedPaths, "/absent/libtpu.so", "tpu"},
		{envLibraryPath, "/absent/libtpu.so", ""},
		{envDevice, "tpu,cpu", ""},
	} {
		s := newSandbox(t)
		s.cached(TPU)
		t.Setenv(tt[0], tt[1])
		_, err := Find(tt[2])
		require.ErrorContains(t, err, tt[0])
		require.ErrorContains(t, err, strings.TrimPrefix(tt[1], "tpu:"))
		require.NotErrorIs(t, err, ErrNotInstalled)
	}
}

func TestNameOfFile(t *testing.T) {
	for file, want := range map[string]string{
		"libtpu.so": TPU, "xla_cuda_plugin.so": CUDA, "pjrt_c_api_gpu_plugin.so": CUDA, "pjrt_c_api_cpu_v0.83.1_plugin.so": CPU,
		"libpjrt_cpu.so.1": CPU, "pjrt-plugin-neuron.so": "neuron", "pjrt_c_api_my_npu_plugin.so": "my_npu", "/cpu/output.so": "output",
	} {
		name, _ := nameOfFile(file)
		require.Equal(t, want, name, file)
	}
}

func TestPhysicalDevices(t *testing.T) {
	s := newSandbox(t)
	s.addTPUs()
	pcitest.AddGPUs(s.root, 1)
	devices, err := PhysicalDevices()
	require.NoError(t, err)
	require.Len(t, devices, 5)
	require.Equal(t, []PhysicalDevice{{TPU, "TPU v2/v3", "0000:01:03.0", 2}, {CUDA, "NVIDIA GPU", "0000:03:00.0", 1}}, devices[3:])
}
