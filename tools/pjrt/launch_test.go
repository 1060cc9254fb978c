package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func launchScript(t *testing.T, n int, script string, args ...string) outcome {
	t.Helper()
	t.Setenv("PJRT_DEVICE", "cpu")
	return pjrt(t, append([]string{"launch", "-n", strconv.Itoa(n), "--grace", "200ms", "--", "sh", "-c", script, "sh"}, args...)...)
}

func outputLines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func TestLaunchPrefixesOutputAndLeavesNothing(t *testing.T) {
	got := launchScript(t, 2, `echo "$PJRT_PROCESS_INDEX of $PJRT_PROCESS_COUNT, $1"; test -S "${PJRT_ETCD_ENDPOINTS#unix://}" && printf %s "$PJRT_ETCD_ENDPOINTS" >&2`, "a $b; -n")
	require.Zero(t, got.code, got.stderr)
	assert.ElementsMatch(t, []string{"[0] 0 of 2, a $b; -n", "[1] 1 of 2, a $b; -n"}, outputLines(got.stdout))
	_, socket, found := strings.Cut(outputLines(got.stderr)[0], "] unix://")
	require.True(t, found, got.stderr)
	assert.NoDirExists(t, filepath.Dir(socket))
}

func TestLaunchEndsTheJobWhenAProcessFails(t *testing.T) {
	for ending, want := range map[string]outcome{
		"exit 7":        {code: 7, stderr: "pjrt launch: process 2 exited with status 7\n"},
		"kill -KILL $$": {code: 137, stderr: "pjrt launch: process 2 was ended by SIGKILL\n"},
	} {
		// Process 0 ignores the request to end, and each leaves a child behind.
		got := launchScript(t, 3, `trap "" TERM; sleep 600 & echo $!; touch "$1/$PJRT_PROCESS_INDEX"
			case $PJRT_PROCESS_INDEX in
			1) trap - TERM; wait;;
			2) until test -e "$1/0" -a -e "$1/1"; do sleep 0.01; done; `+ending+`;;
			*) wait;;
			esac`, t.TempDir())
		assert.Equal(t, want.code, got.code)
		assert.Equal(t, want.stderr, got.stderr)
		require.Len(t, outputLines(got.stdout), 3)
		for _, line := range outputLines(got.stdout) {
			assert.Eventually(t, func() bool {
				stat, err := os.ReadFile("/proc/" + line[len("[0] "):] + "/stat")
				return err != nil || strings.Contains(string(stat), ") Z ")
			}, time.Minute, time.Millisecond, "the child of %s lives on", line)
		}
	}
}

func TestLaunchForwardsSignals(t *testing.T) {
	dir := t.TempDir()
	go func() {
		assert.Eventually(t, func() bool { ready, _ := os.ReadDir(dir); return len(ready) == 2 }, time.Minute, time.Millisecond)
		assert.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGUSR1))
	}()
	got := launchScript(t, 2, `trap "echo saved; exit" USR1; sleep 600 & touch "$1/$PJRT_PROCESS_INDEX"; wait`, dir)
	assert.ElementsMatch(t, []string{"[0] saved", "[1] saved"}, outputLines(got.stdout))
}

func TestLaunchOnSeveralHosts(t *testing.T) {
	t.Setenv("PJRT_DEVICE", "cpu")
	t.Setenv("PJRT_ETCD_PASSWORD", "secret")
	got := pjrt(t, "launch", "-n", "2", "--hosts", "3", "--host-index", "2", "--etcd", "http://127.0.0.1:1", "--job", "run 7", "--interface", "lo", "--etcd-user", "me",
		"sh", "-c", `echo $PJRT_PROCESS_COUNT $PJRT_LOCAL_PROCESS_INDEX $PJRT_JOB $PJRT_INTERFACE $PJRT_ETCD_ENDPOINTS $PJRT_ETCD_USER $PJRT_ETCD_PASSWORD`)
	assert.ElementsMatch(t, []string{"[4] 6 0 run 7 lo http://127.0.0.1:1 me secret", "[5] 6 1 run 7 lo http://127.0.0.1:1 me secret"}, outputLines(got.stdout), got.stderr)
}

func TestLaunchRefusesBadFlags(t *testing.T) {
	t.Setenv("PJRT_DEVICE", "cpu")
	for want, args := range map[string]string{
		"at least 1":            "-n 0 true",
		"at most 4096":          "-n 5000 true",
		"less than --hosts":     "--host-index 1 true",
		"needs --etcd, --job":   "--hosts 2 true",
		"for an existing etcd":  "--etcd-user me true",
		`interface "nonesuch0"`: "-n 2 --interface nonesuch0 true",
		"at least 1 arg":        "-n 2",
	} {
		got := pjrt(t, append([]string{"launch"}, strings.Fields(args)...)...)
		assert.Equal(t, exitUsage, got.code, args)
		assert.Contains(t, got.stderr, want)
	}
	got := pjrt(t, "launch", "-n", "2", "./nonesuch")
	assert.Equal(t, 127, got.code)
	assert.Contains(t, got.stderr, "./nonesuch")
}

func TestLaunchGivesEachProcessATPUChip(t *testing.T) {
	root := fstest.MapFS{}
	for chip := range 4 {
		for name, value := range map[string]string{"vendor": "0x1ae0", "device": "0x005e", "class": "0xff0000"} {
			root["sys/bus/pci/devices/0000:00:0"+strconv.Itoa(chip)+".0/"+name] = &fstest.MapFile{Data: []byte(value + "\n")}
		}
	}
	t.Setenv("TPU_SKIP_MDS_QUERY", "1")
	t.Setenv("TPU_WORKER_HOSTNAMES", "localhost")
	t.Setenv("TPU_ACCELERATOR_TYPE", "v4-8")
	t.Setenv("PJRT_DEVICE", "cpu")
	slice, err := tpuSlice(t.Context(), root)
	require.NoError(t, err)
	require.Nil(t, slice)

	t.Setenv("PJRT_DEVICE", "TPU")
	slice, err = tpuSlice(t.Context(), root)
	require.NoError(t, err)
	f := launchFlags{local: 4, hosts: 1}
	f.config.Endpoints = []string{"unix:///nonesuch"}
	require.NoError(t, f.complete())
	processes, err := f.processes(slice)
	require.NoError(t, err)
	assert.Subset(t, processes[3].Env, []string{"PJRT_PROCESS_INDEX=3", "TPU_VISIBLE_CHIPS=3", "TPU_PROCESS_BOUNDS=2,2,1", "TPU_PROCESS_PORT=8479"})
}
