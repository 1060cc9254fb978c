package build

import (
	"context"
	"debug/elf"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu/internal/glue"
)

const asInstaller = "BUILD_TEST_AS_INSTALLER"

// TestMain makes the test binary a process that installs, if a test starts it so.
func TestMain(m *testing.M) {
	if os.Getenv(asInstaller) == "" {
		m.Run()
		return
	}
	fmt.Println(Install(context.Background(), nil))
}

// emptyCache moves the user's cache to a new folder.
func emptyCache(t *testing.T) glue.Cache {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", filepath.Join(t.TempDir(), "café cache"))
	cache, err := glue.UserCache()
	require.NoError(t, err)
	return cache
}

// unlinkedCache is emptyCache with all that the user's own build made but the
// plugin, so that an install has only to link. Objects that start with one of
// the given names are left out too.
func unlinkedCache(t *testing.T, without ...string) glue.Cache {
	t.Helper()
	_, err := Install(t.Context(), os.Stderr)
	require.NoError(t, err)
	own, err := glue.UserCache()
	require.NoError(t, err)
	cache := emptyCache(t)
	inject(t, "apt-get", "exit 100") // where that build found no Gloo, the tests do not look for it on the network
	require.NoError(t, os.MkdirAll(cache.Join("objects"), 0o755))
	for _, pattern := range []string{"conda-*", "libraries-*", "debs", "objects/*"} {
		for _, name := range namesIn(t, own, pattern) {
			require.NoError(t, os.Symlink(own.Join(name), cache.Join(name)))
		}
	}
	for _, prefix := range without {
		for _, name := range namesIn(t, cache, "objects/"+prefix+"*") {
			require.NoError(t, os.Remove(cache.Join(name)))
		}
	}
	return cache
}

func namesIn(t *testing.T, cache glue.Cache, pattern string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(string(cache)), pattern)
	require.NoError(t, err)
	return names
}

// inject puts a shell script ahead of a command on PATH, until the returned
// function is called. If the script does not exit, the real command runs. $out
// is the argument after -o or --prefix.
func inject(t *testing.T, command, script string) (remove func()) {
	t.Helper()
	actual, _ := exec.LookPath(command)
	path := filepath.Join(t.TempDir(), command)
	text := fmt.Sprintf("#!/bin/sh\nfor a; do case $last in -o|--prefix) out=$a;; esac; last=$a; done\n%s\nexec '%s' \"$@\"\n", script, actual)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o700))
	t.Setenv("PATH", filepath.Dir(path)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return func() { require.NoError(t, os.Remove(path)) }
}

// stall makes g++ write half its output and hang. The returned function waits for that, and gives its process.
func stall(t *testing.T) (started func() int, remove func()) {
	t.Helper()
	note := filepath.Join(t.TempDir(), "pid")
	remove = inject(t, "g++", fmt.Sprintf(`echo half >"$out"; echo $$ >'%s'; exec sleep 600`, note))
	return func() (pid int) {
		require.Eventually(t, func() bool {
			text, _ := os.ReadFile(note)
			pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
			return pid > 0
		}, time.Minute, 10*time.Millisecond)
		return pid
	}, remove
}

func requireEnds(t *testing.T, pid int) {
	t.Helper()
	require.Eventually(t, func() bool {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return err != nil || strings.Contains(string(status), ") Z ")
	}, time.Minute, 10*time.Millisecond, "the compiler outlives the install")
}

func TestMissingPrerequisitesAreAllNamed(t *testing.T) {
	cache := emptyCache(t)
	t.Setenv("PATH", t.TempDir())
	_, err := Install(t.Context(), nil)
	require.ErrorContains(t, err, "g++ is not on PATH; get it with")
	require.ErrorContains(t, err, "none of micromamba, mamba and conda is on PATH; get one with")
	require.NoDirExists(t, string(cache))
}

func TestCondaIsNeededOnlyOnce(t *testing.T) {
	unlinkedCache(t)
	t.Setenv("PATH", t.TempDir())
	_, err := Install(t.Context(), nil)
	require.ErrorContains(t, err, "g++ is not on PATH")
	require.NotContains(t, err.Error(), "micromamba")
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	cache := emptyCache(t)
	inject(t, "micromamba", `mkdir -p "$out/lib"; echo half >"$out/lib/libtensorflow_cc.so"; echo "connection reset" >&2; exit 1`)
	_, err := Install(t.Context(), nil)
	require.ErrorContains(t, err, "micromamba: exit status 1\nconnection reset")
	require.Equal(t, []string{"install.lock"}, namesIn(t, cache, "*"))
}

func TestFailedCompileLeavesNoObject(t *testing.T) {
	cache := unlinkedCache(t, "unit_runtime")
	inject(t, "g++", `echo half >"$out"; echo "No space left on device" >&2; exit 1`)
	_, err := Install(t.Context(), nil)
	require.ErrorContains(t, err, "g++: exit status 1\nNo space left on device")
	require.Empty(t, namesIn(t, cache, "objects/unit_runtime*"))
	require.NoFileExists(t, cache.Plugin())
	require.NoDirExists(t, cache.Join("scratch"))
}

func TestCancellingEndsTheCompilerAndTheWait(t *testing.T) {
	cache := unlinkedCache(t, "unit_runtime")
	started, _ := stall(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var first errgroup.Group
	first.Go(func() error {
		_, err := Install(ctx, nil)
		return err
	})
	pid := started()

	var progress strings.Builder
	impatient, stop := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer stop()
	_, err := Install(impatient, &progress)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.Equal(t, "cpu plugin: waiting for another process that is installing it\n", progress.String())
	require.DirExists(t, cache.Join("scratch"), "the one that gave up leaves the other's work alone")

	cancel()
	require.ErrorIs(t, first.Wait(), context.Canceled)
	requireEnds(t, pid)
	require.Empty(t, namesIn(t, cache, "objects/unit_runtime*"))
	require.NoDirExists(t, cache.Join("scratch"))
}

func TestAfterAKilledInstallSeveralBuildOnce(t *testing.T) {
	cache := unlinkedCache(t)
	started, remove := stall(t)
	self, err := os.Executable()
	require.NoError(t, err)
	killed := exec.CommandContext(t.Context(), self)
	killed.Env = append(os.Environ(), asInstaller+"=1")
	require.NoError(t, killed.Start())
	pid := started()
	require.NoError(t, killed.Process.Signal(syscall.SIGKILL))
	require.Error(t, killed.Wait())
	requireEnds(t, pid)
	require.FileExists(t, cache.Join("scratch", "plugin.so"))
	require.NoFileExists(t, cache.Plugin())

	remove()
	var group errgroup.Group
	progress := make([]strings.Builder, 4)
	for i := range progress {
		group.Go(func() error {
			_, err := Install(t.Context(), &progress[i])
			return err
		})
	}
	require.NoError(t, group.Wait())
	links := 0
	for i := range progress {
		links += strings.Count(progress[i].String(), "linking")
	}
	require.Equal(t, 1, links)
	require.NoDirExists(t, cache.Join("scratch"))
	_, err = pjrtc.Load(cache.Plugin())
	require.NoError(t, err)
}

func TestUpdateReplacesThePluginOnlyIfItSucceeds(t *testing.T) {
	cache := unlinkedCache(t)
	in := newInstaller(cache, nil)
	require.NoError(t, os.MkdirAll(filepath.Dir(cache.Plugin()), 0o755))
	require.NoError(t, os.WriteFile(cache.Plugin(), []byte("damaged"), 0o600))
	require.NoError(t, os.WriteFile(in.noGlooMarker(), []byte(in.glooSources()), 0o600))

	remove := inject(t, "g++", `echo half >"$out"; exit 1`)
	_, err := Install(t.Context(), nil)
	require.NoError(t, err, "it runs no compiler")
	_, err = Update(t.Context(), nil)
	require.ErrorContains(t, err, "g++: exit status 1")
	kept, err := os.ReadFile(cache.Plugin())
	require.NoError(t, err)
	require.Equal(t, "damaged", string(kept))

	remove()
	var progress strings.Builder
	_, err = Update(t.Context(), &progress)
	require.NoError(t, err)
	plugin, err := elf.Open(cache.Plugin())
	require.NoError(t, err)
	defer plugin.Close()
	needed, err := plugin.ImportedLibraries()
	require.NoError(t, err)
	require.Equal(t, !strings.Contains(strings.Join(needed, " "), "gloo"), exists(in.noGlooMarker()), progress.String())
}
