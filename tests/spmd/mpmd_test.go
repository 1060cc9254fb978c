package spmd

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// A stage reverses the rows of an s32[8,4], which its devices must exchange, and
// adds a number.
type stage struct {
	exe  *client.Executable
	rows *sharding.Sharding
	add  int32
}

func newStage(t *testing.T, add int32, indices ...int) stage {
	rows := split(mesh("", indices...), "devices,_")
	exe := compile(t, shared, fmt.Sprintf(`func.func @main(%%x: tensor<8x4xi32>) -> tensor<8x4xi32> {
  %%back = stablehlo.reverse %%x, dims = [0] : tensor<8x4xi32>
  %%n = stablehlo.constant dense<%d> : tensor<8x4xi32>
  %%y = stablehlo.add %%back, %%n : tensor<8x4xi32>
  return %%y : tensor<8x4xi32>
}`, add), client.WithInputShardings(rows), client.WithOutputShardings(rows), client.WithDonatable(0))
	require.True(t, exe.HasCollectives())
	return stage{exe, rows, add}
}

// apply takes an array from wherever it lies, and closes it.
func (s stage) apply(ctx context.Context, x *client.Array) (*client.Array, error) {
	defer x.Close()
	here, err := x.Reshard(ctx, s.rows)
	if err != nil {
		return nil, err
	}
	defer here.Close()
	results, err := s.exe.ExecuteArraysWith(ctx, client.ExecuteOptions{Donate: []int{0}}, here)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// Each goroutine passes an array round all the stages, starting from its own, so
// that every program runs while arrays travel between every pair of neighbours.
func TestProgramsRunAtOnceAndPassArrays(t *testing.T) {
	for name, meshes := range map[string][][]int{
		"disjoint":    {{6, 1, 3, 5}, {0, 2, 4, 7}},
		"unequal":     {{7, 0, 3}, {1, 2}, {6, 5, 4}},
		"overlapping": {{4, 5, 6, 7}, {6, 1, 3, 5}, {7, 6, 5, 4, 3, 2, 1, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			const rounds = 20 // even, so that the reversals cancel
			var stages []stage
			want := counting(8, 4)
			for i, indices := range meshes {
				stages = append(stages, newStage(t, int32(1+100*i), indices...))
				for j := range want {
					want[j] += rounds * stages[i].add
				}
			}
			group, ctx := errgroup.WithContext(t.Context())
			arrays := make([]*client.Array, len(stages))
			for i := range stages {
				arrays[i] = distribute(t, shared, stages[i].rows, 8, 4)
				group.Go(func() (err error) {
					for _, s := range slices.Repeat(slices.Concat(stages[i:], stages[:i]), rounds) {
						if arrays[i], err = s.apply(ctx, arrays[i]); err != nil {
							break
						}
					}
					return err
				})
			}
			require.NoError(t, group.Wait())
			closeAtEnd(t, arrays...)
			for _, a := range arrays {
				requireHolds(t, a, dtype.AsBytes(want))
			}
		})
	}
}
