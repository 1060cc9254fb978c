package collectives_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/tests/hostref"
)

// perRank times step from a goroutine for each rank, after one untimed step.
func perRank(b *testing.B, g *collectives.Group, step func(*collectives.Rank) error) {
	b.ReportAllocs()
	for _, steps := range []int{1, b.N} {
		b.ResetTimer()
		require.NoError(b, errors.Join(each(g.Ranks(), func(r *collectives.Rank) (err error) {
			for i := 0; i < steps && err == nil; i++ {
				err = step(r)
			}
			return err
		})...))
	}
}

// BenchmarkAllReduce sets a goroutine for each rank against one call for all devices.
func BenchmarkAllReduce(b *testing.B) {
	ctx, c := b.Context(), open(b, 4)
	g := group(b, c)
	for _, bytes := range []int{16, 64 << 10, 4 << 20, 64 << 20} {
		x := operands(b, g, bytes/4)
		exe, err := c.Compile(ctx, hostref.Reducer("add", bytes/4), client.WithAssignment(g.Assignment()))
		require.NoError(b, err)
		b.Run(fmt.Sprintf("%dB/one call", bytes), func(b *testing.B) {
			for b.Loop() {
				results, err := exe.ExecuteDevices(ctx, client.ExecuteOptions{}, x)
				for _, y := range results {
					err = finish(ctx, y, err)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprintf("%dB/per rank", bytes), func(b *testing.B) {
			perRank(b, g, func(r *collectives.Rank) error {
				y, err := r.AllReduce(ctx, collectives.Sum, x[r.Index()]...)
				return finish(ctx, y, err)
			})
		})
	}
}

// BenchmarkNineTensors reduces the convnet's gradients and loss.
func BenchmarkNineTensors(b *testing.B) {
	ctx, g := b.Context(), group(b, open(b, 4))
	x := operands(b, g, 250, 10, 5000, 20, 16000, 50, 500, 10, 1)
	for _, together := range []int{9, 1} {
		b.Run(fmt.Sprintf("%d a launch", together), func(b *testing.B) {
			perRank(b, g, func(r *collectives.Rank) (err error) {
				for i := 0; i < 9 && err == nil; i += together {
					var y []*client.Buffer
					y, err = r.AllReduce(ctx, collectives.Sum, x[r.Index()][i:i+together]...)
					err = finish(ctx, y, err)
				}
				return err
			})
		})
	}
}
