package collectives_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/tests/hostref"
)

func TestMain(m *testing.M) {
	if err := install.Ensure(context.Background(), "cpu", os.Stderr); err != nil {
		log.Fatal(err)
	}
	goleak.VerifyTestMain(m)
}

func open(t testing.TB, devices int, opts ...client.Option) *client.Client {
	t.Helper()
	c, err := client.Open(t.Context(), append(opts, client.WithPlugin("cpu"), client.WithCPUDevices(devices))...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	return c
}

// group returns the group of some of a client's devices, or of all.
func group(t testing.TB, c *client.Client, indices ...int) *collectives.Group {
	t.Helper()
	devices := c.RuntimeDevices()
	if indices != nil {
		devices = nil
		for _, i := range indices {
			devices = append(devices, c.RuntimeDevices()[i])
		}
	}
	g, err := collectives.NewGroup(devices...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, g.Close()) })
	return g
}

// each calls do for every rank at once, and returns their errors.
func each(ranks []*collectives.Rank, do func(*collectives.Rank) error) []error {
	errs := make([]error, len(ranks))
	var all sync.WaitGroup
	for i, r := range ranks {
		all.Go(func() { errs[i] = do(r) })
	}
	all.Wait()
	return errs
}

func within(t testing.TB, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

// through uploads values to a rank's device, applies do, and reads its one result.
func through[T dtype.Element](ctx context.Context, r *collectives.Rank, values []T, do func(*client.Buffer) ([]*client.Buffer, error)) ([]T, error) {
	x, err := client.FromSlice(r.Device(), values, len(values))
	if err != nil {
		return nil, err
	}
	defer x.Close()
	results, err := do(x)
	if err != nil {
		return nil, err
	}
	defer results[0].Close()
	return client.ToSlice[T](ctx, results[0])
}

// operands returns, for each rank, vectors of some lengths.
func operands(t testing.TB, g *collectives.Group, lengths ...int) [][]*client.Buffer {
	all := make([][]*client.Buffer, g.Size())
	for i, r := range g.Ranks() {
		for _, n := range lengths {
			x, err := client.FromSlice(r.Device(), make([]int32, n), n)
			require.NoError(t, err)
			all[i] = append(all[i], x)
		}
	}
	return all
}

// finish waits for results, and closes them.
func finish(ctx context.Context, results []*client.Buffer, err error) error {
	for _, y := range results {
		err = errors.Join(err, y.Await(ctx), y.Close())
	}
	return err
}

// sum all-reduces base plus the rank's index under a key, and checks the result for a group of n.
func sum(ctx context.Context, r *collectives.Rank, key string, base, n int) error {
	got, err := through(ctx, r, []int32{int32(base + r.Index())}, func(x *client.Buffer) ([]*client.Buffer, error) {
		return r.WithKey(key).AllReduce(ctx, collectives.Sum, x)
	})
	if want := n*base + n*(n-1)/2; err == nil && int(got[0]) != want {
		return fmt.Errorf("rank %d, key %s: got %d, want %d", r.Index(), key, got[0], want)
	}
	return err
}

func requireUsable(t *testing.T, g *collectives.Group, key string) {
	t.Helper()
	require.Equal(t, make([]error, g.Size()), each(g.Ranks(), func(r *collectives.Rank) error { return sum(t.Context(), r, key, 10, g.Size()) }))
}

// reducer returns a user's program that reduces s32[1] over a group.
func reducer(t testing.TB, c *client.Client, g *collectives.Group, combine string) *client.Executable {
	t.Helper()
	exe, err := c.Compile(t.Context(), hostref.Reducer(combine, 1), client.WithAssignment(g.Assignment()))
	require.NoError(t, err)
	t.Cleanup(func() { exe.Close() })
	return exe
}
