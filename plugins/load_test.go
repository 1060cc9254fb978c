package plugins

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu/build"
	"github.com/pjrtgo/pjrtgo/plugins/internal/pci/pcitest"
	"github.com/pjrtgo/pjrtgo/plugins/internal/stubtest"
)

// The failures are the real loader's, on files made for the purpose.
func TestLoadFailures(t *testing.T) {
	newSandbox(t)
	// needing builds a plugin against a library that has a symbol of the given version.
	needing := func(t *testing.T, path, library, version string) (rebuild func(source, version string)) {
		dir := filepath.Dir(path)
		rebuild = func(source, version string) {
			script := filepath.Join(dir, "versions")
			require.NoError(t, os.WriteFile(script, []byte(version+" { global: *; };"), 0o644))
			stubtest.Build(t, filepath.Join(dir, library), source, "-Wl,--version-script="+script, "-Wl,-soname,"+library)
		}
		rebuild("void f(void) {}", version)
		stubtest.Build(t, path, "void f(void); void GetPjrtApi(void) { f(); }", filepath.Join(dir, library), "-Wl,-rpath,$ORIGIN")
		return rebuild
	}
	edit := func(t *testing.T, path string, change func([]byte) []byte) {
		content, err := os.ReadFile(stubtest.Build(t, path, stubtest.Plugin))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, change(content), 0o755))
	}
	for _, tt := range []struct {
		name, words, fix string
		make             func(t *testing.T, path string)
	}{
		{"no file", "no such file", "give the path", func(*testing.T, string) {}},
		{"missing library", "libgone.so: cannot open shared object file", "needs libgone.so. Install it", func(t *testing.T, path string) {
			needing(t, path, "libgone.so", "V1")
			require.NoError(t, os.Remove(filepath.Join(filepath.Dir(path), "libgone.so")))
		}},
		{"old glibc", "version `GLIBC_2.99' not found", "needs glibc 2.99", func(t *testing.T, path string) {
			needing(t, path, "liboldc.so", "GLIBC_2.99")("void f(void) {}", "GLIBC_2.17")
		}},
		{"old libstdc++", "version `CXXABI_1.3.99' not found", "LD_PRELOAD", func(t *testing.T, path string) {
			needing(t, path, "liboldcxx.so", "CXXABI_1.3.99")("void f(void) {}", "CXXABI_1.3")
		}},
		{"library of another version", "undefined symbol: f", "another version", func(t *testing.T, path string) {
			needing(t, path, "libother.so", "V1")("void g(void) {}", "V1")
		}},
		{"a wheel", "invalid ELF header", "--from FILE", func(t *testing.T, path string) {
			edit(t, path, func(b []byte) []byte { return append([]byte("PK\x03\x04"), b...) })
		}},
		{"empty", "file too short", "not a shared object", func(t *testing.T, path string) {
			edit(t, path, func([]byte) []byte { return nil })
		}},
		{"truncated", "truncated", "install it again", func(t *testing.T, path string) {
			edit(t, path, func(b []byte) []byte { return b[:len(b)/3] })
		}},
		{"another processor", "cannot open shared object file", "that it is built for", func(t *testing.T, path string) {
			edit(t, path, func(b []byte) []byte { b[18] = 21; return b }) // e_machine: PowerPC
		}},
		{"no plugin", "undefined symbol: GetPjrtApi", "not a PJRT plugin", func(t *testing.T, path string) {
			stubtest.Build(t, path, "int x;")
		}},
		{"held libtpu lock", "already in use by process with pid 77", "sudo lsof", func(t *testing.T, path string) {
			stubtest.Build(t, path, stubtest.Plugin, `-DFAILURE="The TPU is already in use by process with pid 77."`)
		}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "plugin.so")
			tt.make(t, path)
			_, err := Load(path)
			require.ErrorContains(t, err, path)
			require.ErrorContains(t, err, tt.words)
			require.ErrorContains(t, err, tt.fix)
			require.NotEqual(t, pjrtc.Unknown, pjrtc.CodeOf(err))
		})
	}
}

func loadStub(t *testing.T, file string, flags ...string) *Plugin {
	p, err := Load(stubtest.Build(t, filepath.Join(t.TempDir(), file), stubtest.Plugin, flags...))
	require.NoError(t, err)
	return p
}

func optionsOf(t *testing.T, p *Plugin, s Settings) []string {
	values, err := p.ClientOptions(s)
	require.NoError(t, err)
	var texts []string
	for _, v := range values {
		texts = append(texts, v.String())
	}
	return texts
}

func TestRealCPUPluginUnderAnyName(t *testing.T) {
	location, err := Find(CPU)
	if err != nil {
		location.Path, err = build.Install(t.Context(), os.Stderr)
	}
	require.NoError(t, err)
	_, err = Load(location.Path)
	require.NoError(t, err)
	link := filepath.Join(newSandbox(t).dir, "..", "anything.so")
	require.NoError(t, os.Symlink(location.Path, link))
	p, err := Load(link)
	require.NoError(t, err)
	require.Equal(t, CPU, p.Name)
	t.Setenv("CPU_NUM_DEVICES", "3")
	require.Subset(t, optionsOf(t, p, Settings{ProcessIndex: 1, ProcessCount: 2}), []string{"cpu_device_count=3", "process_id=1"})
}

func TestUpstreamCPUGetsOnlyWhatItKnows(t *testing.T) {
	newSandbox(t)
	p := loadStub(t, "pjrt_c_api_cpu_plugin.so")
	require.Equal(t, []string{"cpu_device_count=4", "asynchronous=true"}, optionsOf(t, p, Settings{CPUDevices: 4, Host: "127.0.0.1"}))
	_, err := p.ClientOptions(Settings{ProcessCount: 2})
	require.ErrorIs(t, err, pjrtc.Unimplemented)
}

func TestUnknownPluginGetsNoOptions(t *testing.T) {
	newSandbox(t)
	require.Empty(t, optionsOf(t, loadStub(t, "vendor.so"), Settings{CPUDevices: 4}))
}

func TestCUDAOptions(t *testing.T) {
	s := newSandbox(t)
	p := loadStub(t, "renamed.so", `-DATTRIBUTE="cuda_version"`)
	require.Empty(t, optionsOf(t, p, Settings{CPUDevices: 4}))
	job := Settings{ProcessIndex: 3, ProcessCount: 4}
	require.Equal(t, []string{"node_id=3", "num_nodes=4"}, optionsOf(t, p, job))

	pcitest.AddGPUs(s.root, 4)
	t.Setenv("PJRT_LOCAL_PROCESS_INDEX", "1")
	t.Setenv("PJRT_LOCAL_PROCESS_COUNT", "2")
	require.Contains(t, optionsOf(t, p, job), "visible_devices=[2 3]")
	t.Setenv("PJRT_LOCAL_PROCESS_COUNT", "8")
	_, err := p.ClientOptions(job)
	require.ErrorContains(t, err, "8 processes on this host need a GPU each, and it has 4")
	t.Setenv("CUDA_VISIBLE_DEVICES", "1") // as a scheduler sets it for each process
	require.Len(t, optionsOf(t, p, job), 2)
	t.Setenv("PJRT_LOCAL_PROCESS_INDEX", "first")
	_, err = p.ClientOptions(job)
	require.ErrorContains(t, err, "PJRT_LOCAL_PROCESS_INDEX")
}

func TestTPUOptionsAndEnvironment(t *testing.T) {
	s := newSandbox(t)
	s.addTPUs()
	p := loadStub(t, "libtpu.so")
	require.Empty(t, os.Getenv("TPU_SKIP_MDS_QUERY"))
	options := optionsOf(t, p, Settings{CPUDevices: 4, ProcessCount: 2})
	require.Len(t, options, 3)
	require.Subset(t, options, []string{"ml_framework_name=pjrtgo", "max_inflight_computations=32"})
	held := p.Explain(pjrtc.Errorf(pjrtc.Aborted, "create", "open(/dev/vfio/0): Device or resource busy"))
	require.ErrorIs(t, held, pjrtc.Aborted)
	require.ErrorContains(t, held, "sudo lsof")

	newSandbox(t)
	p = loadStub(t, "libtpu.so")
	require.Equal(t, "1", os.Getenv("TPU_SKIP_MDS_QUERY"), "no chips, so libtpu must not look for metadata")
	require.ErrorContains(t, p.Explain(pjrtc.Unknown), "this machine has no TPU")
	require.NoError(t, p.Explain(nil))
}
