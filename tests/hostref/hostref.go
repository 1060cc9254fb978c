// Package hostref checks the ready-made collectives against the same operations
// done on the host. It serves the tests of one process and of several.
package hostref

import (
	"context"
	"errors"
	"fmt"
	"math/cmplx"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/dtype"
)

// Case is an operation, with what it should give.
type Case struct {
	Name string

	reduction collectives.Reduction // if it has one
	run       func(ctx context.Context, r *collectives.Rank, operands []*client.Buffer) ([]*client.Buffer, error)
	want      func(ring []array, i int) array // for member i of a ring with these operands
}

// Cases returns every operation, for rings of n ranks.
func Cases(n int) []Case {
	type buffers = []*client.Buffer
	root := n - 1
	var pairs []collectives.Pair // a shift, in which the last sends nothing and the first gets nothing
	for i := range n - 1 {
		pairs = append(pairs, collectives.Pair{From: i, To: i + 1})
	}
	cases := []Case{{
		Name: "all-gather",
		run: func(ctx context.Context, r *collectives.Rank, x buffers) (buffers, error) {
			return r.AllGather(ctx, 1, x...)
		},
		want: func(ring []array, _ int) array { return concatenate(1, ring) },
	}, {
		Name: "all-to-all",
		run: func(ctx context.Context, r *collectives.Rank, x buffers) (buffers, error) {
			return r.AllToAll(ctx, 1, 0, x...)
		},
		want: func(ring []array, i int) array {
			parts := make([]array, n)
			for from, a := range ring {
				parts[from] = a.piece(1, i, n)
			}
			return concatenate(0, parts)
		},
	}, {
		Name: "broadcast",
		run: func(ctx context.Context, r *collectives.Rank, x buffers) (buffers, error) {
			return r.Broadcast(ctx, root, x...)
		},
		want: func(ring []array, _ int) array { return ring[root] },
	}, {
		Name: "permute",
		run: func(ctx context.Context, r *collectives.Rank, x buffers) (buffers, error) {
			return r.Permute(ctx, pairs, x...)
		},
		want: func(ring []array, i int) array {
			if i == 0 {
				return decode(ring[0].Shape, make([]byte, ring[0].Bytes()))
			}
			return ring[i-1]
		},
	}}
	for how := collectives.Sum; how <= collectives.Or; how++ {
		cases = append(cases, Case{
			Name: "all-reduce " + how.String(), reduction: how,
			run: func(ctx context.Context, r *collectives.Rank, x buffers) (buffers, error) {
				return r.AllReduce(ctx, how, x...)
			},
			want: func(ring []array, _ int) array { return reduce(how, ring) },
		}, Case{
			Name: "reduce-scatter " + how.String(), reduction: how,
			run: func(ctx context.Context, r *collectives.Rank, x buffers) (buffers, error) {
				return r.ReduceScatter(ctx, how, 1, x...)
			},
			want: func(ring []array, i int) array { return reduce(how, ring).piece(1, i, n) },
		})
	}
	return cases
}

func reduce(how collectives.Reduction, ring []array) array {
	result := array{ring[0].Shape, slices.Clone(ring[0].values)}
	for i := range result.values {
		v := &result.values[i]
		for _, a := range ring[1:] {
			switch x := a.values[i]; how {
			case collectives.Sum, collectives.Mean:
				*v += x
			case collectives.Product:
				*v *= x
			case collectives.Min:
				*v = complex(min(real(*v), real(x)), 0)
			case collectives.Max:
				*v = complex(max(real(*v), real(x)), 0)
			case collectives.And:
				*v = complex(float64(int64(real(*v))&int64(real(x))), 0)
			case collectives.Or:
				*v = complex(float64(int64(real(*v))|int64(real(x))), 0)
			}
		}
		if how == collectives.Mean {
			*v /= complex(float64(len(ring)), 0)
		}
	}
	return decode(result.Shape, result.encode())
}

func (c Case) accepts(t dtype.DType) bool {
	integer := t.Kind() == dtype.KindSigned || t.Kind() == dtype.KindUnsigned
	switch c.reduction {
	case collectives.Sum, collectives.Product:
		return t != dtype.Pred
	case collectives.Mean:
		return t != dtype.Pred && !integer
	case collectives.Min, collectives.Max:
		return t.Kind() != dtype.KindComplex
	case collectives.And, collectives.Or:
		return t == dtype.Pred || integer
	}
	return true
}

// Shapes returns operands of some types that every case can take, for rings of n ranks.
func Shapes(n int, types ...dtype.DType) []dtype.Shape {
	var shapes []dtype.Shape
	for i, t := range types {
		shapes = append(shapes, dtype.Shape{DType: t, Dims: [][]int{{2, n, 3}, {3, 2 * n}}[i%2]})
	}
	return shapes
}

// Check runs the case from a goroutine for each of this process's ranks, in one
// launch, on those of the shapes whose types it accepts. rings lists the ranks
// that exchange with each other; none means that all do.
func (c Case) Check(ctx context.Context, g *collectives.Group, shapes []dtype.Shape, rings ...[]int) error {
	shapes = slices.DeleteFunc(slices.Clone(shapes), func(s dtype.Shape) bool { return !c.accepts(s.DType) })
	if len(shapes) == 0 {
		return fmt.Errorf("%s takes none of the types", c.Name)
	}
	if rings == nil {
		rings = [][]int{make([]int, g.Size())}
		for i := range rings[0] {
			rings[0][i] = i
		}
	}
	ranks, ctx := errgroup.WithContext(ctx)
	for _, r := range g.Ranks() {
		ring := rings[slices.IndexFunc(rings, func(ring []int) bool { return slices.Contains(ring, r.Index()) })]
		ranks.Go(func() error {
			if err := c.checkRank(ctx, r, ring, shapes); err != nil {
				return fmt.Errorf("%s, rank %d of %d: %w", c.Name, r.Index(), g.Size(), err)
			}
			return nil
		})
	}
	return ranks.Wait()
}

func (c Case) checkRank(ctx context.Context, r *collectives.Rank, ring []int, shapes []dtype.Shape) (err error) {
	operands := make([]*client.Buffer, len(shapes))
	for i, shape := range shapes {
		if operands[i], err = client.FromBytes(r.Device(), shape, operand(shape, r.Index(), i).encode()); err != nil {
			return err
		}
		defer operands[i].Close()
	}
	results, err := c.run(ctx, r, operands)
	if err != nil {
		return err
	}
	for i, shape := range shapes {
		defer results[i].Close()
		all := make([]array, len(ring))
		for j, rank := range ring {
			all[j] = operand(shape, rank, i)
		}
		raw, readErr := results[i].Bytes(ctx)
		if readErr != nil {
			return readErr
		}
		got, want := decode(results[i].Shape(), raw), c.want(all, slices.Index(ring, r.Index()))
		if !got.Equal(want.Shape) || !slices.EqualFunc(got.values, want.values, c.same) {
			err = errors.Join(err, fmt.Errorf("got %s %.8v, want %s %.8v", got.Shape, first(got.values), want.Shape, first(want.values)))
		}
	}
	return err
}

// same is exact but for a mean, whose division the compiler turns into a product.
func (c Case) same(got, want complex128) bool {
	return got == want || cmplx.IsNaN(got) && cmplx.IsNaN(want) || c.reduction == collectives.Mean && cmplx.Abs(got-want) < 1e-6
}

func first(values []complex128) []complex128 { return values[:min(len(values), 24)] }
