package collectives_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

func execute(ctx context.Context, r *collectives.Rank, key string, exe *client.Executable, value int32) ([]int32, error) {
	return through(ctx, r, []int32{value}, func(x *client.Buffer) ([]*client.Buffer, error) { return r.Execute(ctx, key, exe, x) })
}

func TestKeyedExecution(t *testing.T) {
	t.Parallel()
	c := open(t, 4)
	g := group(t, c, 2, 0, 3)
	// The program may order the devices otherwise, and each rank may have compiled its own.
	other := group(t, c, 3, 2, 0)
	own := []*client.Executable{reducer(t, c, other, "multiply"), reducer(t, c, other, "multiply"), reducer(t, c, other, "multiply")}
	require.NoError(t, errors.Join(each(g.Ranks(), func(r *collectives.Rank) error {
		got, err := execute(t.Context(), r, "product", own[r.Index()], int32(2+r.Index()))
		assert.Equal(t, []int32{24}, got)
		return err
	})...))
	assert.EqualValues(t, 1, g.Steps("product"))

	_, err := execute(t.Context(), g.Ranks()[0], "", own[0], 1)
	assert.ErrorContains(t, err, "collective", "with no key it must fail, and not hang")

	elsewhere := reducer(t, c, group(t, c, 0, 1, 2), "add")
	for _, err := range each(g.Ranks(), func(r *collectives.Rank) error {
		_, err := execute(t.Context(), r, "product", elsewhere, 1)
		return err
	}) {
		assert.ErrorContains(t, err, "group.Assignment()")
	}
}

// The other processes of a job count a step that has started, whatever becomes of it here.
func TestAStepThatFailsAfterItsLaunchCounts(t *testing.T) {
	t.Parallel()
	c := open(t, 2)
	g, mine := group(t, c, 0, 1), errors.New("mine")
	kernel, err := c.RegisterKernel("refuse", func(*client.KernelCall) error { return mine })
	require.NoError(t, err)
	defer kernel.Close()
	exe, err := c.Compile(t.Context(), []byte(`func.func @main() {
	  stablehlo.custom_call @refuse() {api_version = 4 : i32, has_side_effect = true, backend_config = {}} : () -> ()
	  return
	}`), client.WithAssignment(g.Assignment()))
	require.NoError(t, err)
	for _, err := range each(g.Ranks(), func(r *collectives.Rank) error {
		_, err := r.Execute(t.Context(), "k", exe)
		return err
	}) {
		require.ErrorIs(t, err, client.ErrLaunched)
		require.ErrorContains(t, err, "mine")
	}
	require.EqualValues(t, 1, g.Steps("k"))
}

func TestAMissingRankIsNamedToAll(t *testing.T) {
	t.Parallel()
	g := group(t, open(t, 8), 4, 5, 6, 7)
	requireUsable(t, g, "loss")
	for _, err := range each(g.Ranks()[:3], func(r *collectives.Rank) error {
		// One deadline ends the wait of all.
		ctx := t.Context()
		if r.Index() == 1 {
			ctx = within(t, time.Second)
		}
		return sum(ctx, r, "loss", 1000, 4)
	}) {
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.ErrorIs(t, err, pjrtc.DeadlineExceeded)
		assert.ErrorContains(t, err, `key "loss" step 1 did not start: rank 1 (device 5) gave up waiting for rank 3 (device 7):`)
	}
	assert.EqualValues(t, 1, g.Steps("loss"))
	requireUsable(t, g, "loss")
}

func TestRanksThatDisagreeAreNamed(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), open(t, 3)
	g := group(t, c)
	add, multiply := reducer(t, c, g, "add"), reducer(t, c, g, "multiply")
	type call = func(*collectives.Rank) error
	program := func(exe *client.Executable) call {
		return func(r *collectives.Rank) error { _, err := execute(ctx, r, "k", exe, 1); return err }
	}
	with := func(opts client.ExecuteOptions) call { return executeWith(ctx, add, opts) }
	sends := func(channel int64) call {
		return with(client.ExecuteOptions{Send: map[int64]client.SendFunc{channel: ignore}})
	}
	receives := with(client.ExecuteOptions{Recv: map[int64]client.RecvFunc{1: ignore}})
	usual := allReduce(ctx, collectives.Sum, []int32{1})
	for want, calls := range map[string][2]call{
		`all-reduce max of \[s32\[1]]`: {usual, allReduce(ctx, collectives.Max, []int32{1})},
		`all-reduce sum of \[s32\[2]]`: {usual, allReduce(ctx, collectives.Sum, []int32{1, 2})},
		`all-reduce sum of \[f32\[1]]`: {usual, allReduce(ctx, collectives.Sum, []float32{1})},
		`barrier`:                      {usual, func(r *collectives.Rank) error { return r.WithKey("k").Barrier(ctx) }},
		`program \S+ on`:               {usual, program(add)},
		`program \S+ on .*`:            {program(add), program(multiply)},
		`.* donating \[0]`:             {program(add), with(client.ExecuteOptions{Donate: []int{0}})},
		`.* Send on channels \[2]`:     {sends(1), sends(2)},
		`.* Recv on \[1]`:              {program(add), receives},
	} {
		for _, err := range each(g.Ranks(), func(r *collectives.Rank) error { return calls[r.Index()%2](r) }) {
			require.ErrorIs(t, err, pjrtc.InvalidArgument)
			assert.Regexp(t, `key "k" step 0 .* disagree\. rank 0 \(device 0\), rank 2 \(device 2\): .*; rank 1 \(device 1\): `+want, err.Error())
		}
	}
	requireUsable(t, g, "k")
}

func ignore(*client.Device, []byte) error { return nil }

func executeWith(ctx context.Context, exe *client.Executable, opts client.ExecuteOptions) func(*collectives.Rank) error {
	opts.Key = "k"
	return func(r *collectives.Rank) error {
		_, err := through(ctx, r, []int32{1}, func(x *client.Buffer) ([]*client.Buffer, error) { return r.ExecuteWith(ctx, exe, opts, x) })
		return err
	}
}

func TestOneRanksNilCallbackStopsAllRanks(t *testing.T) {
	t.Parallel()
	c := open(t, 3)
	g := group(t, c)
	add := reducer(t, c, g, "add")
	for _, err := range each(g.Ranks(), func(r *collectives.Rank) error {
		send := []client.SendFunc{ignore, nil, ignore}[r.Index()]
		return executeWith(t.Context(), add, client.ExecuteOptions{Send: map[int64]client.SendFunc{7: send}})(r)
	}) {
		assert.ErrorContains(t, err, "nil function for channel 7")
	}
	requireUsable(t, g, "k")
}

func allReduce[T int32 | float32](ctx context.Context, how collectives.Reduction, values []T) func(*collectives.Rank) error {
	return func(r *collectives.Rank) error {
		_, err := through(ctx, r, values, func(x *client.Buffer) ([]*client.Buffer, error) { return r.WithKey("k").AllReduce(ctx, how, x) })
		return err
	}
}

func TestOneBadBufferStopsAllRanks(t *testing.T) {
	t.Parallel()
	g := group(t, open(t, 2))
	for _, err := range each(g.Ranks(), func(r *collectives.Rank) error {
		_, err := through(t.Context(), r, []int32{1}, func(x *client.Buffer) ([]*client.Buffer, error) {
			if r.Index() == 1 {
				x.Close()
			}
			return r.WithKey("k").AllReduce(t.Context(), collectives.Sum, x)
		})
		return err
	}) {
		assert.ErrorContains(t, err, "closed")
	}
	requireUsable(t, g, "k")
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) has(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), text)
}

func TestOppositeOrdersAreLoggedAndThenFail(t *testing.T) {
	t.Parallel()
	var log logBuffer
	g := group(t, open(t, 2, client.WithLogger(slog.New(slog.NewTextHandler(&log, nil)))))
	for _, err := range each(g.Ranks(), func(r *collectives.Rank) error { return sum(t.Context(), r, []string{"a", "b"}[r.Index()], 0, 2) }) {
		assert.ErrorContains(t, err, `key "a"`)
		assert.ErrorContains(t, err, `key "b"`)
	}
	assert.Eventually(t, func() bool { return log.has("waiting for rank") }, time.Minute, time.Millisecond)
	requireUsable(t, g, "a")
}

func TestASecondCallOfARankIsRefusedAndCloseEndsTheFirst(t *testing.T) {
	t.Parallel()
	g := group(t, open(t, 2))
	r := g.Ranks()[0]
	err := errors.Join(each([]*collectives.Rank{r, r}, func(r *collectives.Rank) error {
		defer g.Close()
		return r.Barrier(t.Context())
	})...)
	assert.ErrorContains(t, err, "its own key")
	assert.ErrorContains(t, err, "the group is closed")
	assert.ErrorContains(t, r.Barrier(t.Context()), "the group is closed")
	assert.ErrorContains(t, g.Barrier(t.Context()), "the group is closed")
}

func TestCancellationNeverSplitsAStep(t *testing.T) {
	t.Parallel()
	g := group(t, open(t, 4))
	requireUsable(t, g, "k")
	random, launched := rand.New(rand.NewPCG(3, 4)), uint64(1)
	for range 300 {
		victim, wait := random.IntN(4), time.Duration(random.IntN(100))*time.Microsecond
		// The others may arrive after the victim has left, so they stop soon after it fails.
		round, stop := context.WithCancel(t.Context())
		failures := 0
		for _, err := range each(g.Ranks(), func(r *collectives.Rank) error {
			ctx := round
			if r.Index() == victim {
				ctx = within(t, wait)
			}
			_, err := through(t.Context(), r, []int32{1}, func(x *client.Buffer) ([]*client.Buffer, error) {
				return r.WithKey("k").AllReduce(ctx, collectives.Sum, x)
			})
			if err != nil {
				stop()
			}
			return err
		}) {
			if err != nil {
				failures++
			}
		}
		stop()
		require.Contains(t, []int{0, 4}, failures)
		launched += uint64(1 - failures/4)
		require.Equal(t, launched, g.Steps("k"))
	}
}

func TestTenThousandSteps(t *testing.T) {
	const ranks, keys, steps = 8, 4, 10_000
	for _, processors := range []int{runtime.GOMAXPROCS(0), 1} {
		t.Run(fmt.Sprint("GOMAXPROCS=", processors), func(t *testing.T) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
			running := goleak.IgnoreCurrent()
			t.Cleanup(func() { goleak.VerifyNone(t, running) })
			g := group(t, open(t, ranks))
			requireUsable(t, g, "warm")
			before := liveObjects()

			all, ctx := errgroup.WithContext(t.Context())
			for key := range keys {
				for _, r := range g.Ranks() {
					random := rand.New(rand.NewPCG(uint64(key), uint64(r.Index())))
					all.Go(func() error {
						for step := range steps / keys {
							if random.IntN(50) == 0 {
								time.Sleep(time.Duration(random.IntN(500)) * time.Microsecond)
							}
							if err := sum(ctx, r, fmt.Sprint(key), step*keys+key, ranks); err != nil {
								return err
							}
						}
						return nil
					})
				}
			}
			require.NoError(t, all.Wait())
			assert.EqualValues(t, steps/keys, g.Steps("0"))
			// Anything kept for each step would be 10,000 objects or more.
			assert.Less(t, liveObjects()-before, int64(steps/2))
		})
	}
}

func liveObjects() int64 {
	var stats runtime.MemStats
	for range 3 {
		runtime.GC()
	}
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapObjects)
}
