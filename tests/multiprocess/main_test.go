package multiprocess

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

const workerVariable = "MULTIPROCESS_WORKER"

func TestMain(m *testing.M) {
	if name := os.Getenv(workerVariable); name != "" {
		if err := work(name); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	if err := install.Ensure(context.Background(), "cpu", os.Stderr); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// process is one process of a job.
type process struct {
	*exec.Cmd
	stdout *bufio.Reader
	stderr strings.Builder
}

// start runs a worker as a process of a job, behind the words of prefix.
func start(t *testing.T, worker string, config cluster.Config, prefix ...string) *process {
	t.Helper()
	args := slices.Concat(prefix, os.Args[:1])
	p := &process{Cmd: exec.CommandContext(t.Context(), args[0], args[1:]...)}
	p.Env = slices.Concat(os.Environ(), config.Environ(), []string{workerVariable + "=" + worker})
	p.Stderr = &p.stderr
	stdout, err := p.StdoutPipe()
	require.NoError(t, err)
	p.stdout = bufio.NewReader(stdout)
	require.NoError(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() }) // the test's context has killed it
	return p
}

func etcd(t *testing.T) *etcdserver.Server {
	t.Helper()
	server, err := etcdserver.Start(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Close()) })
	return server
}

func config(server *etcdserver.Server, index int) cluster.Config {
	return cluster.Config{ProcessIndex: index, ProcessCount: 2, Job: "test", Endpoints: []string{server.Endpoint()}}
}

func pair(t *testing.T, worker string, server *etcdserver.Server) []*process {
	t.Helper()
	return []*process{start(t, worker, config(server, 0)), start(t, worker, config(server, 1))}
}

func requireSuccess(t *testing.T, job []*process) {
	t.Helper()
	for i, p := range job {
		err := p.Wait()
		require.NoError(t, err, "process %d: %s", i, &p.stderr)
	}
}

func requireRunning(t *testing.T, job []*process) {
	t.Helper()
	for _, p := range job {
		if line, _ := p.stdout.ReadString('\n'); line != "running\n" {
			t.Fatal(p.Wait(), &p.stderr)
		}
	}
}

// requireFailure checks that p ends with an error from its collective that matches cause.
func requireFailure(t *testing.T, p *process, cause string) {
	t.Helper()
	began := time.Now()
	_ = p.Wait()
	t.Logf("ended after %.1fs: %s", time.Since(began).Seconds(), &p.stderr)
	require.Equal(t, 1, p.ProcessState.ExitCode())
	require.Contains(t, p.stderr.String(), "survivor")
	require.NotContains(t, p.stderr.String(), context.DeadlineExceeded.Error())
	require.Regexp(t, cause, p.stderr.String())
}
