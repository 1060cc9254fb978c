package faults_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/tests/faults"
)

const (
	slots      = 3
	modelElems = 4
)

// A mortal is the model of anything that can be closed. Both flags are set around
// the call that ends it, so a use that overlaps that call may go either way.
type mortal struct{ ending, ended atomic.Bool }

func (m *mortal) end(f func() error) error {
	m.ending.Store(true)
	defer m.ended.Store(true)
	return f()
}

// matrix is the model of an f32[2,2].
type matrix [modelElems]float32

func (m matrix) doubled() matrix { return matrix{2 * m[0], 2 * m[1], 2 * m[2], 2 * m[3]} }

// summed gives each shard of a layout the sum of both.
func (m matrix) summed(layout int) matrix {
	if layout == 0 {
		return matrix{m[0] + m[2], m[1] + m[3], m[0] + m[2], m[1] + m[3]}
	}
	return matrix{m[0] + m[1], m[0] + m[1], m[2] + m[3], m[2] + m[3]}
}

// A value is an array, by rows or by columns.
type value struct {
	mortal
	array  *client.Array
	holds  matrix
	layout int
}

// A program doubles arrays of one layout.
type program struct {
	mortal
	exe    *client.Executable
	loaded bool
}

// world is one client, and what the goroutines share of it.
type world struct {
	mortal
	client     *client.Client
	group      *collectives.Group
	layouts    [2]*sharding.Sharding
	serialized [2][]byte
	programs   [2]atomic.Pointer[program]
	values     [slots]atomic.Pointer[value]
	succeeded  *sync.Map // the kinds of action that have
}

type action struct {
	Kind     string
	From, To int
	Layout   int
	Cancel   string // "", "before" or "during"
}

var (
	kinds = []string{"upload", "compile", "load", "execute", "donate", "donate to a loaded program", "reshard", "all-reduce", "all-reduce by rank",
		"read", "copy", "close", "close program", "gc", "close client"}
	// Slow actions, and the one that ends all others, are rare.
	weighted = slices.Concat(slices.Repeat([]string{"execute", "donate", "reshard", "read", "copy", "upload", "upload", "close"}, 6),
		[]string{"load", "gc", "compile", "close client", "close program"}, slices.Repeat([]string{"read", "all-reduce", "donate", "all-reduce by rank", "execute"}, 3))
	actions = rapid.Custom(func(t *rapid.T) action {
		return action{
			Kind: rapid.SampledFrom(weighted).Draw(t, "kind"), Layout: rapid.IntRange(0, 1).Draw(t, "layout"),
			From: rapid.IntRange(0, slots-1).Draw(t, "from"), To: rapid.IntRange(0, slots-1).Draw(t, "to"),
			Cancel: rapid.SampledFrom([]string{"", "", "", "", "", "during", "before"}).Draw(t, "cancel"),
		}
	})
)

// attempt makes a call, and says how its outcome breaks the model. It must fail if
// something that it uses had ended, and may fail only if something was ending.
func (w *world) attempt(a action, call func(context.Context) error, uses ...*mortal) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	switch a.Cancel {
	case "before":
		cancel()
	case "during":
		go cancel()
	}
	uses = append(uses, &w.mortal)
	dead := slices.ContainsFunc(uses, func(m *mortal) bool { return m.ended.Load() })
	err := call(ctx)
	dying := slices.ContainsFunc(uses, func(m *mortal) bool { return m.ending.Load() })
	switch {
	case err == nil && dead:
		return errors.New("it succeeded on something closed")
	case err == nil:
		w.succeeded.Store(a.Kind, true)
		return nil
	case errors.Is(err, context.Canceled) && a.Cancel != "",
		(errors.Is(err, client.ErrClosed) || errors.Is(err, client.ErrDonated)) && dying:
		return nil
	}
	return err
}

func checkRead(want matrix) func([]float32, error) error {
	return func(got []float32, err error) error {
		if err == nil && !slices.Equal(got, want[:]) {
			return fmt.Errorf("read %v, want %v", got, want)
		}
		return err
	}
}

// do performs an action. Whatever it replaces is left to the garbage collector.
func (w *world) do(a action, scale float32) error {
	v, key := w.values[a.From].Load(), fmt.Sprint(scale)
	store := func(holds matrix, layout int) func(*client.Array, error) error {
		return func(array *client.Array, err error) error {
			if err == nil {
				w.values[a.To].Store(&value{array: array, holds: holds, layout: layout})
			}
			return err
		}
	}
	install := func(exe *client.Executable, err error) error {
		if err == nil {
			w.programs[a.Layout].Store(&program{exe: exe, loaded: a.Kind == "load"})
		}
		return err
	}
	switch a.Kind {
	case "upload":
		return w.attempt(a, func(context.Context) error {
			return store(matrix(ramp(modelElems, scale)), a.Layout)(client.Distribute(w.client, w.layouts[a.Layout], ramp(modelElems, scale), 2, 2))
		})
	case "compile":
		return w.attempt(a, func(ctx context.Context) error { return install(compileDouble(ctx, w.client, w.layouts[a.Layout])) })
	case "load":
		return w.attempt(a, func(ctx context.Context) error { return install(w.client.Load(ctx, w.serialized[a.Layout])) })
	case "execute":
		p := w.programs[v.layout].Load()
		return w.attempt(a, func(ctx context.Context) error {
			return store(v.holds.doubled(), v.layout)(only(p.exe.ExecuteArrays(ctx, v.array)))
		}, &v.mortal, &p.mortal)
	case "donate":
		p := w.programs[v.layout].Load()
		if p.loaded {
			a.Kind = "donate to a loaded program"
		}
		return w.attempt(a, func(ctx context.Context) error {
			v.ending.Store(true)
			result, err := only(p.exe.ExecuteArraysWith(ctx, donateFirst, v.array))
			if err == nil {
				v.ended.Store(true)
			}
			return store(v.holds.doubled(), v.layout)(result, err)
		}, &v.mortal, &p.mortal)
	case "all-reduce":
		return w.attempt(a, func(ctx context.Context) error {
			return store(v.holds.summed(v.layout), v.layout)(w.allReduce(ctx, key, v.array))
		}, &v.mortal)
	case "all-reduce by rank":
		return w.attempt(a, func(ctx context.Context) error {
			return store(v.holds.summed(v.layout), v.layout)(w.allReduceByRank(ctx, key, v.array))
		}, &v.mortal)
	case "reshard":
		return w.attempt(a, func(ctx context.Context) error {
			return store(v.holds, a.Layout)(v.array.Reshard(ctx, w.layouts[a.Layout]))
		}, &v.mortal)
	case "read":
		return w.attempt(a, func(ctx context.Context) error { return checkRead(v.holds)(client.Gather[float32](ctx, v.array)) }, &v.mortal)
	case "copy":
		return w.attempt(a, func(ctx context.Context) error {
			b, err := v.array.Buffer(ctx, w.client.AddressableDevices()[a.Layout])
			if err != nil {
				return err
			}
			return checkRead(v.holds)(client.ToSlice[float32](ctx, b))
		}, &v.mortal)
	}
	w.succeeded.Store(a.Kind, true)
	switch a.Kind {
	case "close":
		return v.end(v.array.Close)
	case "close program":
		p := w.programs[a.Layout].Load()
		return p.end(p.exe.Close)
	case "close client":
		return w.end(w.client.Close)
	}
	runtime.GC()
	return nil
}

// allReduce returns the sums of all ranks side by side, as its operand has its shards.
func (w *world) allReduce(ctx context.Context, key string, a *client.Array) (*client.Array, error) {
	sum, err := only(w.group.WithKey(key).AllReduce(ctx, collectives.Sum, a))
	if err != nil {
		return nil, err
	}
	return client.NewArray(a.Sharding(), a.Shape().Dims, sum.Shards())
}

// allReduceByRank has a goroutine for each shard, which meet under a key of their own.
func (w *world) allReduceByRank(ctx context.Context, key string, a *client.Array) (*client.Array, error) {
	shards := a.Shards()
	sums, waits := make([]*client.Buffer, len(shards)), make([]func() error, len(shards))
	for i, rank := range w.group.Ranks() {
		waits[i] = inBackground(func() (err error) {
			sums[i], err = only(rank.WithKey(key).AllReduce(ctx, collectives.Sum, shards[i]))
			return err
		})
	}
	if err := errors.Join(waits[0](), waits[1]()); err != nil {
		return nil, err
	}
	return client.NewArray(a.Sharding(), a.Shape().Dims, sums)
}

func compileDouble(ctx context.Context, c *client.Client, s *sharding.Sharding) (*client.Executable, error) {
	return c.Compile(ctx, double("2x2"), client.WithInputShardings(s), client.WithOutputShardings(s), client.WithDonatable(0))
}

// defaultFlag sets a flag of rapid unless the command line has.
func defaultFlag(t *testing.T, name, value string) {
	given := false
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	if !given {
		require.NoError(t, flag.Set(name, value))
	}
}

// Goroutines run random scripts on shared arrays and programs. -rapid.seed and
// -rapid.checks give other and longer runs; the scheduler chooses the interleaving.
func TestRandomInterleavingsFollowTheModel(t *testing.T) {
	checks := "40"
	if testing.Short() {
		checks = "3"
	}
	defaultFlag(t, "rapid.seed", "1")
	defaultFlag(t, "rapid.checks", checks)
	defaultFlag(t, "rapid.nofailfile", "true")
	defaultFlag(t, "rapid.shrinktime", "2s")
	succeeded := new(sync.Map)
	onBothPlatforms(t, func(t *testing.T, p *faults.Plugin) {
		first := open(t, p)
		layouts := [2]*sharding.Sharding{split(t, first, "x,_"), split(t, first, "_,x")}
		var serialized [2][]byte
		for i, s := range layouts {
			serialized[i] = ok(ok(compileDouble(t.Context(), first, s))(t).Serialize())(t)
		}
		require.NoError(t, shutdown(first))

		rapid.Check(t, func(t *rapid.T) {
			scripts := rapid.SliceOfN(rapid.SliceOfN(actions, 10, 40), 1, 4).Draw(t, "scripts")
			c, err := tryOpen(t.Context(), p)
			require.NoError(t, err)
			defer c.Close()
			w := &world{client: c, layouts: layouts, serialized: serialized, succeeded: succeeded}
			w.group, err = collectives.AlongAxes(c, layouts[0].Mesh(), "x")
			require.NoError(t, err)
			require.NoError(t, w.do(action{Kind: "compile", Layout: 0}, 0))
			require.NoError(t, w.do(action{Kind: "load", Layout: 1}, 0))
			require.Equal(t, []int{0}, w.programs[1].Load().exe.Donatable(), "a loaded program reuses donated memory too")
			for i := range slots {
				require.NoError(t, w.do(action{Kind: "upload", To: i, Layout: i % 2}, float32(-1-2*i)))
			}

			var wg sync.WaitGroup
			errs := make([]error, len(scripts))
			for g, script := range scripts {
				wg.Go(func() {
					for i, a := range script {
						// Odd scales stay distinct however often they are doubled.
						if err := w.do(a, float32(100*g+2*i+1)); err != nil {
							errs[g] = fmt.Errorf("goroutine %d, step %d, %+v: %w", g, i, a, err)
							return
						}
					}
				})
			}
			wg.Wait()
			require.NoError(t, errors.Join(errs...))
			for i := range slots {
				require.NoError(t, w.do(action{Kind: "read", From: i}, 0))
			}
			require.NoError(t, shutdown(c))
			require.Empty(t, p.Violation())
			require.Zero(t, p.Live())
		})
	})
	if !testing.Short() {
		for _, kind := range kinds {
			_, did := succeeded.Load(kind)
			require.True(t, did, "no %q succeeded, so the scripts test too little", kind)
		}
	}
}
