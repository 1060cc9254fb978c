package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func launch(key string, processes ...int) client.Launch {
	return client.Launch{Processes: processes, Key: key, Step: 7, Signature: "a program"}
}

func nothing() error { return nil }

func never(t *testing.T) func() error {
	return func() error {
		t.Error("a launch started")
		return nil
	}
}

func requireUsable(t *testing.T, job []*cluster.Cluster, l client.Launch) {
	t.Helper()
	var started atomic.Int64
	require.NoError(t, errors.Join(each(len(l.Processes), func(i int) error {
		return job[l.Processes[i]].Admit(t.Context(), l, func() error { started.Add(1); return nil })
	})...))
	require.EqualValues(t, len(l.Processes), started.Load())
}

func TestAMissingProcessIsNamed(t *testing.T) {
	t.Parallel()
	job, l := join(t, newJob(3)), launch("loss", 0, 1, 2)
	job[0].Delay(l, "waiting for rank 1")
	errs := each(2, func(i int) error {
		// One deadline ends the wait of both.
		return job[i+1].Admit([]context.Context{t.Context(), within(t, time.Second)}[i], l, never(t))
	})
	for _, err := range errs {
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.ErrorIs(t, err, pjrtc.DeadlineExceeded)
		assert.ErrorContains(t, err, `key "loss" step 7 did not start: process 2 gave up waiting for process 0 (waiting for rank 1)`)
	}
	requireUsable(t, job, l)
}

func TestDisagreementIsNamed(t *testing.T) {
	t.Parallel()
	job := join(t, newJob(3))
	for want, change := range map[string]func(*client.Launch){
		"process 1: another program":   func(l *client.Launch) { l.Signature = "another program" },
		`process 1: (step 8, )?a prog`: func(l *client.Launch) { l.Step++ },
	} {
		for _, err := range each(3, func(p int) error {
			l := launch("k", 0, 1, 2)
			if p == 1 {
				change(&l)
			}
			return job[p].Admit(t.Context(), l, never(t))
		}) {
			require.ErrorIs(t, err, pjrtc.InvalidArgument)
			assert.Regexp(t, "disagree. process 0, process 2: .*"+want, err.Error())
		}
	}
	requireUsable(t, job, launch("k", 0, 1, 2))
}

func TestOppositeOrdersNameBothKeys(t *testing.T) {
	t.Parallel()
	for name, wait := range map[string]time.Duration{"deadline": time.Second, "no deadline": 0} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			job := join(t, newJob(2))
			for _, err := range each(2, func(p int) error {
				ctx := t.Context()
				if wait > 0 {
					ctx = within(t, wait*time.Duration(p+1))
				}
				return job[p].Admit(ctx, launch([]string{"a", "b"}[p], 0, 1), never(t))
			}) {
				assert.ErrorContains(t, err, `key "a"`)
				assert.ErrorContains(t, err, `key "b"`)
			}
			requireUsable(t, job, launch("a", 0, 1))
		})
	}
}

// starts records the order in which each process starts its launches.
type starts struct {
	mu    sync.Mutex
	order map[int][]string
}

// run admits a number of steps under one key in all its processes.
func (s *starts) run(ctx context.Context, job []*cluster.Cluster, l client.Launch, steps int) error {
	return errors.Join(each(len(l.Processes), func(i int) error {
		l, p := l, l.Processes[i]
		for l.Step = range uint64(steps) {
			if err := job[p].Admit(ctx, l, func() error {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.order[p] = append(s.order[p], fmt.Sprint(l.Key, l.Step))
				return nil
			}); err != nil {
				return err
			}
		}
		return nil
	})...)
}

// requireOneOrder checks that a single sequence explains what every process did.
func (s *starts) requireOneOrder(t *testing.T) {
	for left := true; left; {
		left = false
		var next string
		for _, order := range s.order {
			if len(order) > 0 {
				left = true
				blocked := false
				for _, other := range s.order {
					blocked = blocked || slices.Index(other, order[0]) > 0
				}
				if !blocked {
					next = order[0]
				}
			}
		}
		require.False(t, left && next == "", "the orders form a circle")
		for p, order := range s.order {
			if len(order) > 0 && order[0] == next {
				s.order[p] = order[1:]
			}
		}
	}
}

func TestOverlappingLaunchesStartInOneOrderWhileSequencersLeave(t *testing.T) {
	t.Parallel()
	job := join(t, newJob(5))
	launches := []client.Launch{launch("a", 2, 3), launch("b", 3, 4), launch("c", 2, 4), launch("d", 2, 3, 4), launch("", 2, 3)}
	s := starts{order: map[int][]string{}}
	require.NoError(t, errors.Join(each(len(launches)+2, func(i int) error {
		if p := i - len(launches); p >= 0 {
			time.Sleep(5 * time.Millisecond)
			return job[p].Close()
		}
		return s.run(t.Context(), job, launches[i], 200)
	})...))
	require.Len(t, s.order[2], 800)
	s.requireOneOrder(t)

	err := job[3].Barrier(t.Context(), "end")
	require.ErrorIs(t, err, pjrtc.FailedPrecondition)
	assert.Regexp(t, `process [01] has left the job`, err.Error())
	assert.NoError(t, job[3].Context().Err())
}

func TestDeadlinesRacingWithArrivalsNeverSplitALaunch(t *testing.T) {
	t.Parallel()
	job := join(t, newJob(3))
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[int64]int{}
	for round := range 400 {
		var waits [3]time.Duration
		for p := range waits {
			waits[p] = time.Duration(random.IntN(400)) * time.Microsecond << (round % 10) / 8
		}
		var started, succeeded atomic.Int64
		each(3, func(p int) error {
			if job[p].Admit(within(t, waits[p]), launch("k", 0, 1, 2), func() error { started.Add(1); return nil }) == nil {
				succeeded.Add(1)
			}
			return nil
		})
		require.Equal(t, started.Load(), succeeded.Load())
		outcomes[started.Load()]++
	}
	assert.Equal(t, 400, outcomes[0]+outcomes[3])
	assert.NotZero(t, outcomes[0])
	assert.NotZero(t, outcomes[3])
}

func TestAFailedStartFailsTheJob(t *testing.T) {
	t.Parallel()
	job := join(t, newJob(3))
	each(2, func(p int) error {
		return job[p].Admit(t.Context(), launch("k", 0, 1), func() error { return []error{nil, errors.New("out of memory")}[p] })
	})
	<-job[2].Context().Done()
	assert.ErrorContains(t, context.Cause(job[2].Context()), `process 1 could not start key "k" step 7 after the others had: out of memory`)
}

func TestCloseEndsItsOwnWaitsAndThoseForIt(t *testing.T) {
	t.Parallel()
	job := join(t, newJob(3))
	errs := each(3, func(i int) error {
		if i == 0 {
			time.Sleep(50 * time.Millisecond)
			return job[1].Close()
		}
		return job[i].Admit(t.Context(), []client.Launch{1: launch("a", 0, 1), 2: launch("b", 1, 2)}[i], never(t))
	})
	assert.ErrorIs(t, errs[1], cluster.ErrClosed)
	assert.ErrorContains(t, errs[2], "process 1 has left the job")
	requireUsable(t, job, launch("a", 0, 2))
}

func TestAdmitRefusesABadListOfProcesses(t *testing.T) {
	t.Parallel()
	job := join(t, newJob(2))
	for _, processes := range [][]int{nil, {1}, {1, 0}, {0, 0}, {0, 2}, {-1, 0}} {
		assert.ErrorIs(t, job[0].Admit(t.Context(), launch("k", processes...), never(t)), pjrtc.InvalidArgument)
	}
}

// etcd goes away first, so no step can have waited for it. The lease gives them five seconds.
func TestStepsNeedNoEtcd(t *testing.T) {
	t.Parallel()
	server, err := etcdserver.Start(t.Context())
	require.NoError(t, err)
	config := newJob(2)
	config.Endpoints = []string{server.Endpoint()}
	job := join(t, config)
	require.NoError(t, server.Close())
	_, err = openEtcd(t, clientv3.Config{Endpoints: config.Endpoints}).Get(within(t, 50*time.Millisecond), "k")
	require.Error(t, err)
	for range 10 {
		requireUsable(t, job, launch("k", 0, 1))
	}
}

func BenchmarkAdmit(b *testing.B) {
	job, l := join(b, newJob(2)), launch("k", 0, 1)
	b.ReportAllocs()
	b.ResetTimer()
	require.NoError(b, errors.Join(each(2, func(p int) (err error) {
		for i := 0; i < b.N && err == nil; i++ {
			err = job[p].Admit(b.Context(), l, nothing)
		}
		return err
	})...))
}
