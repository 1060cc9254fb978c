package multiprocess

import (
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/plugins"
)

func TestOperationsMatchTheHost(t *testing.T) {
	for _, async := range []string{"true", "false"} {
		t.Run("async="+async, func(t *testing.T) {
			t.Setenv("CPU_ASYNC_CLIENT", async)
			requireSuccess(t, pair(t, "operations", etcd(t)))
		})
	}
}

func TestThreeProcessesWithUnequalShares(t *testing.T) {
	server := etcd(t)
	var job []*process
	for i := range 3 {
		c := config(server, i)
		c.ProcessCount = 3
		job = append(job, start(t, "sizes", c))
	}
	requireSuccess(t, job)
}

func TestLaunchesKeepTheirOrder(t *testing.T) {
	requireSuccess(t, pair(t, "unawaited", etcd(t)))
}

func TestArraysSpanProcesses(t *testing.T) {
	requireSuccess(t, pair(t, "arrays", etcd(t)))
}

// While the loader works, the C library lets no thread start. Leases and heartbeats must not need one.
func TestAJobOutlastsASlowLoadOfThePlugin(t *testing.T) {
	t.Parallel()
	cpu, err := plugins.Find("cpu")
	require.NoError(t, err)
	slow := filepath.Join(t.TempDir(), "slow.so")
	out, err := exec.Command("gcc", "-shared", "-fPIC", "-o", slow, "testdata/slow.c", "-Wl,--no-as-needed", cpu.Path).CombinedOutput()
	require.NoError(t, err, "%s", out)
	server := etcd(t)
	var job []*process
	for i := range 2 {
		job = append(job, start(t, "once", config(server, i), "env", "PJRT_NAMES_AND_LIBRARY_PATHS=cpu:"+slow))
	}
	requireSuccess(t, job)
}

func TestAKilledProcessIsNamedAndTheJobRestarts(t *testing.T) {
	t.Parallel()
	server := etcd(t)
	job := pair(t, "forever", server)
	requireRunning(t, job)
	require.NoError(t, job[1].Process.Kill())
	requireFailure(t, job[0], "process 1")
	requireSuccess(t, pair(t, "once", server))
}

func TestAStoppedProcessIsNamed(t *testing.T) {
	t.Parallel()
	job := pair(t, "forever", etcd(t))
	requireRunning(t, job)
	require.NoError(t, job[0].Process.Signal(syscall.SIGSTOP))
	requireFailure(t, job[1], "process 0")
}

func TestALostEtcdIsNamed(t *testing.T) {
	t.Parallel()
	server := etcd(t)
	job := pair(t, "forever", server)
	requireRunning(t, job)
	require.NoError(t, server.Close())
	requireFailure(t, job[0], "etcd")
	requireFailure(t, job[1], "etcd")
}
