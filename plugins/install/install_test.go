package install

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/internal/store"
	"github.com/pjrtgo/pjrtgo/plugins/internal/stubtest"
)

// entry is a file of an archive or, with a link, a symbolic link.
type entry struct{ name, content, link string }

func zipOf(t testing.TB, entries ...entry) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate}
		if e.link != "" {
			header.SetMode(os.ModeSymlink | 0o777)
		}
		f, err := w.CreateHeader(header)
		require.NoError(t, err)
		_, err = io.WriteString(f, e.content+e.link)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return b.String()
}

func tarOf(t testing.TB, entries ...entry) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Mode: 0o4755, Size: int64(len(e.content)), Linkname: e.link}
		if e.link != "" {
			header.Typeflag = tar.TypeSymlink
		}
		require.NoError(t, w.WriteHeader(header))
		_, err := io.WriteString(w, e.content)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return b.String()
}

func gzipOf(t testing.TB, content string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := io.WriteString(w, content)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return b.String()
}

func read(t testing.TB, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func write(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o755))
	return path
}

func library(t testing.TB, source string) string {
	return read(t, stubtest.Build(t, filepath.Join(t.TempDir(), "lib.so"), source))
}

func sum(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

// emptyCache gives the test a cache of its own, and returns the folder above it.
func emptyCache(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "my caché"))
	for _, name := range []string{"PJRT_DEVICE", "PJRT_NAMES_AND_LIBRARY_PATHS", "PJRT_PLUGIN_LIBRARY_PATH"} {
		t.Setenv(name, "")
	}
	return dir
}

func TestInstallFromFile(t *testing.T) {
	plugin, helper := library(t, stubtest.Plugin), library(t, "int x;")
	files := []entry{{name: "./pkg/libs/sdk.so", content: helper}, {name: "pkg/plugin.so.1", content: plugin}, {name: "pkg/plugin.so", link: "plugin.so.1"}}
	for name, content := range map[string]string{
		"plugin.so": plugin, "npu-1.0-py3-none-any.whl": zipOf(t, files...), "npu.tar": tarOf(t, files...), "NPU.TGZ": gzipOf(t, tarOf(t, files...)),
		"several.zip": zipOf(t, entry{name: "libpjrt_other.so", content: plugin + "x"}, entry{name: "libpjrt_npu.so", content: plugin}),
	} {
		t.Run(name, func(t *testing.T) {
			emptyCache(t)
			var progress strings.Builder
			path, err := Install(t.Context(), "NPU", Options{From: write(t, name, content), Progress: &progress})
			require.NoError(t, err)
			require.Equal(t, plugin, read(t, path))
			require.Contains(t, progress.String(), "installed")
			info, err := os.Stat(path)
			require.NoError(t, err)
			require.Zero(t, info.Mode()&os.ModeSetuid)

			loaded, err := plugins.Load("npu")
			require.NoError(t, err)
			require.Equal(t, plugins.Location{Name: "npu", Path: path, Source: plugins.SourceCache}, loaded.Location)
			again, err := Install(t.Context(), "npu", Options{})
			require.NoError(t, err)
			require.Equal(t, path, again)
		})
	}
}

func TestBadFilesLeaveTheOldPlugin(t *testing.T) {
	above := emptyCache(t)
	plugin := library(t, stubtest.Plugin)
	old, err := Install(t.Context(), "npu", Options{From: write(t, "old.so", plugin)})
	require.NoError(t, err)
	good, outside := entry{name: "p.so", content: plugin}, filepath.Join(above, "outside")
	whole := gzipOf(t, tarOf(t, good))
	for _, tt := range [][2]string{
		{"lies outside", zipOf(t, good, entry{name: "../../../../../../outside", content: "x"})},
		{"lies outside", tarOf(t, good, entry{name: outside, content: "x"})},
		{"points outside", tarOf(t, good, entry{name: "d", link: above}, entry{name: "d/outside", content: "x"})},
		{"points outside", zipOf(t, good, entry{name: "d", link: "../../../../../.."}, entry{name: "d/outside", content: "x"})},
		{"escapes", tarOf(t, good, entry{name: "a", link: "."}, entry{name: "a/b", link: ".."}, entry{name: "b/outside", content: "x"})},
		{"levels of folders", tarOf(t, entry{name: strings.Repeat("d/", maxDepth+1) + "x"})},
		{"holds no PJRT plugin", zipOf(t, entry{name: "sdk.so", content: library(t, "void GetPjrtApi(void); void f(void) { GetPjrtApi(); }")})},
		{"holds no PJRT plugin", plugin[:len(plugin)/2]},
		{"several plugins", zipOf(t, good, entry{name: "q.so", content: plugin})},
		{"unexpected EOF", whole[:len(whole)/2]},
		{"not a wheel", "<html>Sign in</html>"},
		{"not a wheel", ""},
	} {
		_, err := Install(t.Context(), "npu", Options{From: write(t, "bad", tt[1])})
		require.ErrorContains(t, err, tt[0])
		require.NoFileExists(t, outside)
		require.Equal(t, old, store.Installed("npu"))
		require.NoDirExists(t, filepath.Join(filepath.Dir(old), "..", "scratch"))
	}

	replacement, err := Install(t.Context(), "npu", Options{From: write(t, "new.tgz", whole)})
	require.NoError(t, err)
	require.Equal(t, replacement, store.Installed("npu"))
	require.NoFileExists(t, old)
}

func TestBadRequests(t *testing.T) {
	emptyCache(t)
	for _, tt := range []struct {
		want, name string
		options    Options
	}{
		{"not a plugin's name", "../npu", Options{From: "x.so"}},
		{"have a usual source", "npu", Options{}},
		{"add --from", "cpu", Options{SHA256: sum("")}},
		{"64 hexadecimal digits", "npu", Options{From: "x.so", SHA256: "abc"}},
		{"no such file", "npu", Options{From: "absent.whl"}},
	} {
		_, err := Install(t.Context(), tt.name, tt.options)
		require.ErrorContains(t, err, tt.want)
	}
}

func unpackString(t *testing.T, b *budget, content string) (dir string, err error) {
	file, err := os.Open(write(t, "source", content))
	require.NoError(t, err)
	defer file.Close()
	dir = t.TempDir()
	return dir, unpack(b, file, filepath.Join(dir, "unpacked"), "plugin.so")
}

func TestUnpackingIsBounded(t *testing.T) {
	archive := zipOf(t, entry{name: "a", content: strings.Repeat("0", 600)}, entry{name: "b", content: strings.Repeat("0", 600)})
	_, err := unpackString(t, &budget{t.Context(), 1200, 2}, archive)
	require.NoError(t, err)
	_, err = unpackString(t, &budget{t.Context(), 1199, 2}, archive)
	require.ErrorContains(t, err, "GiB")
	_, err = unpackString(t, &budget{t.Context(), 1200, 1}, archive)
	require.ErrorContains(t, err, "entries")
}

func FuzzUnpack(f *testing.F) {
	files := []entry{{name: "d/a", content: "x"}, {name: "l", link: "d"}, {name: "l/../b", content: "y"}}
	f.Add(zipOf(f, files...))
	f.Add(tarOf(f, files...))
	f.Add(gzipOf(f, tarOf(f, files...)))
	f.Fuzz(func(t *testing.T, content string) {
		dir, _ := unpackString(t, &budget{t.Context(), 1 << 20, 50}, content)
		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, entries, 1)
	})
}

func TestInstallFromURL(t *testing.T) {
	emptyCache(t)
	wheel := zipOf(t, entry{name: "p.so", content: library(t, stubtest.Plugin)})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var requests atomic.Int32
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/npu.whl":
			_, _ = io.WriteString(w, wheel)
		case "/stalls":
			cancel()
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	}))
	defer mock.Close()

	_, err := Install(ctx, "npu", Options{From: mock.URL + "/npu.whl"})
	require.ErrorContains(t, err, "add --sha256")
	require.Zero(t, requests.Load())
	_, err = Install(ctx, "npu", Options{From: mock.URL + "/npu.whl", SHA256: sum("other")})
	require.ErrorContains(t, err, "has SHA-256 "+sum(wheel))
	_, err = Install(ctx, "npu", Options{From: strings.Replace(mock.URL, "//", "//me:secret@", 1) + "/absent?token=secret", SHA256: sum(wheel)})
	require.ErrorContains(t, err, "404")
	require.NotContains(t, err.Error(), "secret")
	_, err = Install(ctx, "npu", Options{From: mock.URL + "/stalls", SHA256: sum(wheel)})
	require.ErrorIs(t, err, context.Canceled)
	require.Empty(t, store.Installed("npu"))

	requests.Store(0)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			path, err := Install(t.Context(), "npu", Options{From: mock.URL + "/npu.whl", SHA256: strings.ToUpper(sum(wheel)) + "\n"})
			assert.NoError(t, err)
			assert.FileExists(t, path)
		})
	}
	group.Wait()
	require.EqualValues(t, 1, requests.Load())
}

// This runs the real pip, with no index and a folder of wheels.
func TestInstallTPUThroughPip(t *testing.T) {
	emptyCache(t)
	wheels, plugin := t.TempDir(), library(t, stubtest.Plugin)
	t.Setenv("PIP_CONFIG_FILE", os.DevNull)
	t.Setenv("PIP_NO_INDEX", "1")
	t.Setenv("PIP_FIND_LINKS", wheels)
	_, err := Install(t.Context(), "tpu", Options{})
	require.ErrorContains(t, err, "No matching distribution found for libtpu")

	offer := func(version string) {
		info := "libtpu-" + version + ".dist-info/"
		require.NoError(t, os.WriteFile(filepath.Join(wheels, "libtpu-"+version+"-py3-none-any.whl"), []byte(zipOf(t,
			entry{name: "libtpu/libtpu.so", content: plugin + version},
			entry{name: info + "METADATA", content: "Metadata-Version: 2.1\nName: libtpu\nVersion: " + version + "\n"},
			entry{name: info + "WHEEL", content: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"},
		)), 0o644))
	}
	for _, step := range []struct {
		offered, want string
		update        bool
	}{{"0.0.1", "0.0.1", false}, {"0.0.2", "0.0.1", false}, {"0.0.2", "0.0.2", true}} {
		offer(step.offered)
		path, err := Install(t.Context(), "tpu", Options{Update: step.update})
		require.NoError(t, err)
		require.Equal(t, "libtpu.so", filepath.Base(path))
		require.Equal(t, plugin+step.want, read(t, path))
	}
}

func TestMissingPrerequisites(t *testing.T) {
	emptyCache(t)
	t.Setenv("PATH", t.TempDir())
	_, err := Install(t.Context(), "tpu", Options{})
	require.ErrorContains(t, err, "apt-get install python3-pip")
	_, err = Install(t.Context(), "cuda", Options{})
	require.ErrorContains(t, err, "none of micromamba")
	require.ErrorContains(t, err, "jax[cuda12]")
}

func TestEnsure(t *testing.T) {
	emptyCache(t)
	stub := write(t, "mine.so", library(t, stubtest.Plugin))
	t.Setenv("PATH", t.TempDir())
	require.ErrorIs(t, Ensure(t.Context(), "npu", nil), plugins.ErrNotInstalled)
	require.ErrorContains(t, Ensure(t.Context(), "CPU", nil), "install the CPU plugin", "it tries, and lacks the tools")

	path, err := Install(t.Context(), "cpu", Options{From: stub})
	require.NoError(t, err)
	require.NoError(t, Ensure(t.Context(), "cpu", nil))
	location, err := plugins.Find("cpu")
	require.NoError(t, err)
	require.Equal(t, path, location.Path)
}
