//go:build netns

package multiprocess

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func ip(t *testing.T, args ...string) {
	t.Helper()
	out, err := exec.Command("ip", args...).CombinedOutput()
	require.NoError(t, err, "ip %q: %s", args, out)
}

// The processes reach each other only over a veth pair, and etcd over its Unix socket.
func TestAJobAcrossNamespacesAndAPartition(t *testing.T) {
	var hosts [2]string
	for i := range hosts {
		hosts[i] = fmt.Sprintf("pjrtgo-%d-%d", os.Getpid(), i)
		ip(t, "netns", "add", hosts[i])
		t.Cleanup(func() { ip(t, "netns", "delete", hosts[i]) })
	}
	ip(t, "-n", hosts[0], "link", "add", "job0", "type", "veth", "peer", "name", "job0", "netns", hosts[1])
	for i, host := range hosts {
		ip(t, "-n", host, "address", "add", fmt.Sprintf("10.77.0.%d/24", i+1), "dev", "job0")
		ip(t, "-n", host, "link", "set", "job0", "up")
		ip(t, "-n", host, "link", "set", "lo", "up")
	}
	server := etcd(t)
	run := func(worker string) (job []*process) {
		for i, host := range hosts {
			c := config(server, i)
			c.Interface = "job0"
			job = append(job, start(t, worker, c, "ip", "netns", "exec", host))
		}
		return job
	}
	requireSuccess(t, run("once"))

	job := run("forever")
	requireRunning(t, job)
	ip(t, "-n", hosts[1], "link", "set", "job0", "down")
	requireFailure(t, job[0], "process 1")
	requireFailure(t, job[1], "process 0")
}
