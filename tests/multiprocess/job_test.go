package multiprocess

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOperationsMatchTheHost(t *testing.T) {
	for _, async := range []string{"true", "false"} {
		t.Run("async="+async, func(t *testing.T) {
			t.Setenv("CPU_ASYNC_CLIENT", async)
			requireSuccess(t, pair(t, "operations", etcd(t)))
		})
	}
}

func TestArraysSpanProcesses(t *testing.T) {
	requireSuccess(t, pair(t, "arrays", etcd(t)))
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
