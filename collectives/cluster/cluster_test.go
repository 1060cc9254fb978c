package cluster_test

import (
	"context"
	"log"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// endpoint is that of the etcd which the tests share, each under a job name of its own.
var endpoint string

func TestMain(m *testing.M) {
	server, err := etcdserver.Start(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	endpoint = server.Endpoint()
	goleak.VerifyTestMain(closing{m, server})
}

type closing struct {
	m      *testing.M
	server *etcdserver.Server
}

func (c closing) Run() int {
	defer c.server.Close()
	return c.m.Run()
}

func newJob(n int) cluster.Config {
	return cluster.Config{ProcessCount: n, Job: "a job/" + uuid.NewString(), Endpoints: []string{endpoint}}
}

func joinAs(ctx context.Context, t testing.TB, config cluster.Config, index int) (*cluster.Cluster, error) {
	config.ProcessIndex = index
	c, err := cluster.Join(ctx, cluster.WithConfig(config))
	if err == nil {
		t.Cleanup(func() { c.Close() })
	}
	return c, err
}

// join returns a whole job, whose processes are all this one.
func join(t testing.TB, config cluster.Config) []*cluster.Cluster {
	job := make([]*cluster.Cluster, config.ProcessCount)
	for _, err := range each(len(job), func(p int) (err error) {
		job[p], err = joinAs(t.Context(), t, config, p)
		return err
	}) {
		require.NoError(t, err)
	}
	return job
}

// each calls do(0) to do(n-1) at once, and returns their errors.
func each(n int, do func(int) error) []error {
	errs := make([]error, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { errs[i] = do(i) })
	}
	group.Wait()
	return errs
}

func within(t testing.TB, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

func openEtcd(t *testing.T, config clientv3.Config) *clientv3.Client {
	config.Logger = zap.NewNop()
	etcd, err := clientv3.New(config)
	require.NoError(t, err)
	t.Cleanup(func() { etcd.Close() })
	return etcd
}

func stores(t *testing.T, job []*cluster.Cluster) []pjrtc.KeyValueStore {
	all := make([]pjrtc.KeyValueStore, len(job))
	require.Equal(t, make([]error, len(job)), each(len(job), func(p int) (err error) {
		all[p], err = job[p].Store(t.Context())
		return err
	}))
	return all
}

func TestOutsideAJobThereIsOneProcess(t *testing.T) {
	t.Setenv("PJRT_PROCESS_INDEX", "")
	t.Setenv("PJRT_PROCESS_COUNT", "")
	c, err := cluster.Join(t.Context())
	require.NoError(t, err)
	assert.Equal(t, [2]int{0, 1}, [2]int{c.ProcessIndex(), c.ProcessCount()})
	require.NoError(t, c.Barrier(t.Context(), "start"))
	require.NoError(t, c.Close())
	require.ErrorIs(t, c.Barrier(t.Context(), "start"), cluster.ErrClosed)
}

func TestStore(t *testing.T) {
	t.Parallel()
	for _, n := range []int{1, 2} {
		job := join(t, newJob(n))
		first, second := stores(t, job), stores(t, job)
		ctx := t.Context()
		for key, value := range map[string][]byte{"gloo/0,1/rank_0": {0, 255, 1}, "empty": {}, "../é \x00": {7}} {
			_, err := first[0].TryGet(ctx, key)
			require.ErrorIs(t, err, pjrtc.NotFound)
			var got []byte
			require.Equal(t, []error{nil, nil}, each(2, func(i int) (err error) {
				if i == 0 {
					got, err = first[0].Get(ctx, key)
					return err
				}
				time.Sleep(5 * time.Millisecond)
				return first[n-1].Put(ctx, key, value)
			}))
			assert.Equal(t, value, got)
			_, err = second[0].Get(within(t, 10*time.Millisecond), key)
			require.ErrorIs(t, err, pjrtc.DeadlineExceeded)
		}
	}
}

func TestKeysOutliveTheirWriterButNotTheJob(t *testing.T) {
	t.Parallel()
	config := newJob(2)
	config.Job = uuid.NewString()
	job := join(t, config)
	kv := stores(t, job)
	require.NoError(t, kv[0].Put(t.Context(), "k", []byte("v")))
	job[0].Close()
	got, err := kv[1].TryGet(t.Context(), "k")
	require.NoError(t, err)
	assert.Equal(t, "v", string(got))

	etcd := openEtcd(t, clientv3.Config{Endpoints: config.Endpoints})
	count := func() int64 {
		keys, err := etcd.Get(t.Context(), "/pjrt/"+config.Job+"/", clientv3.WithPrefix(), clientv3.WithCountOnly())
		require.NoError(t, err)
		return keys.Count
	}
	require.NotZero(t, count())
	job[1].Close()
	require.Eventually(t, func() bool { return count() == 0 }, time.Minute, 20*time.Millisecond)
}

func TestJoinNamesWhoIsMissing(t *testing.T) {
	t.Parallel()
	config := newJob(4)
	for _, err := range each(2, func(i int) error {
		_, err := joinAs(within(t, 2*time.Second), t, config, 2*i)
		return err
	}) {
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Regexp(t, `waiting for .*process 1, .*process 3`, err.Error())
	}
}

func TestJoinRefusesDifferentCounts(t *testing.T) {
	t.Parallel()
	config := newJob(2)
	for _, err := range each(2, func(p int) error {
		config := config
		config.ProcessCount += p
		_, err := joinAs(t.Context(), t, config, p)
		return err
	}) {
		assert.ErrorContains(t, err, "told of 3")
	}
}

func TestARunningJobKeepsItsName(t *testing.T) {
	t.Parallel()
	config := newJob(2)
	job := join(t, config)
	_, err := joinAs(within(t, time.Second), t, config, 1)
	require.ErrorContains(t, err, "an earlier run may still hold")
	require.Equal(t, []error{nil, nil}, each(2, func(p int) error { return job[p].Barrier(t.Context(), "still here") }))
}

func TestLosingEtcdFailsTheJob(t *testing.T) {
	t.Parallel()
	server, err := etcdserver.Start(t.Context())
	require.NoError(t, err)
	config := newJob(2)
	config.Endpoints = []string{server.Endpoint()}
	job := join(t, config)
	kv := stores(t, job)
	require.NoError(t, server.Close())
	_, err = kv[1].Get(t.Context(), "never put")
	require.ErrorIs(t, err, pjrtc.Unavailable)
	<-job[0].Context().Done()
	assert.ErrorContains(t, job[0].Barrier(t.Context(), "b"), "lost etcd at "+config.Endpoints[0])
}

func TestConfigTravelsThroughTheEnvironment(t *testing.T) {
	want := cluster.Config{
		ProcessIndex: 2, ProcessCount: 3, Job: "été = 1", Endpoints: []string{"https://a:1", "https://b:2"}, Interface: "eth0",
		CACertFile: "/a b/ca", CertFile: "c", KeyFile: "k", User: "u", Password: " p, ",
	}
	setenv(t, want.Environ())
	got, err := cluster.FromEnvironment()
	require.NoError(t, err)
	assert.Equal(t, want, got)

	t.Setenv("PJRT_PROCESS_COUNT", "")
	_, err = cluster.Join(t.Context())
	assert.ErrorContains(t, err, "set both")
}

func TestBadConfig(t *testing.T) {
	for want, change := range map[string]func(*cluster.Config){
		"from 1 to 4096":   func(c *cluster.Config) { c.ProcessCount = 1 << 30 },
		"no process 2":     func(c *cluster.Config) { c.ProcessIndex = 2 },
		"pjrt launch":      func(c *cluster.Config) { c.Endpoints = nil },
		"no name":          func(c *cluster.Config) { c.Job = "" },
		"and a password":   func(c *cluster.Config) { c.User = "u" },
		`"nonesuch0"`:      func(c *cluster.Config) { c.Interface = "nonesuch0" },
		"missing.pem":      func(c *cluster.Config) { c.CACertFile = "missing.pem" },
		"does not use TLS": func(c *cluster.Config) { c.CACertFile, c.Endpoints = os.DevNull, []string{"http://127.0.0.1:1"} },
	} {
		config := newJob(2)
		change(&config)
		assert.ErrorContains(t, config.Check(), want)
	}
}

func setenv(t *testing.T, env []string) {
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
}

func BenchmarkJoin(b *testing.B) {
	for _, n := range []int{2, 8, 32} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				job := join(b, newJob(n))
				each(n, func(p int) error { return job[p].Close() })
			}
		})
	}
}
