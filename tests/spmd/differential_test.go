package spmd

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/tests/hostref"
)

var (
	programCount = flag.Int("programs", 6, "how many random programs TestRandomPrograms runs")
	firstProgram = flag.Int("first-program", 0, "the number of the first, which is its seed")
	onlyKinds    = flag.String("operations", "", "the operations to draw, with commas between; empty for all")
)

const (
	partsPerProgram = 10 // Compiling is the cost, and some of it is the same for any program.
	runsPerProgram  = 6
)

// A failure prints a program that can go into testdata as it is.
func TestRandomPrograms(t *testing.T) {
	kinds := slices.Sorted(maps.Keys(operations))
	if *onlyKinds != "" {
		require.Subset(t, kinds, strings.Split(*onlyKinds, ","))
		kinds = strings.Split(*onlyKinds, ",")
	}
	for number := *firstProgram; number < *firstProgram+*programCount; number++ {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			n := []int{4, 8, 6, 2, 8, 3, 4, 8, 6, 5, 4, 7}[number%12]
			parts := each(partsPerProgram, func(i int) *builder { return generate(uint64(number*partsPerProgram+i), n, kinds) })
			err := compareRuns(t.Context(), assemble(parts...))
			if err == nil {
				return
			}
			for _, part := range parts {
				if err := compareRuns(t.Context(), assemble(part)); err != nil {
					t.Errorf("part %d, %s: %v\n%s", part.seed, part.operations, err, assemble(part))
				}
			}
			if !t.Failed() {
				t.Errorf("only the parts together fail: %v\n%s", err, assemble(parts...))
			}
		})
	}
}

// Each of these says how XLA's partitioner gets it wrong when left to itself.
func TestProgramsThatXLAGetsWrong(t *testing.T) {
	files := must(filepath.Glob("testdata/*.mlir"))
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			require.NoError(t, compareRuns(t.Context(), string(must(os.ReadFile(file)))))
		})
	}
}

var (
	annotations = regexp.MustCompile(`\{mhlo.sharding = "[^"]*"\}|attributes \{mhlo.num_partitions[^}]*\}`)
	floats      = regexp.MustCompile(`(dense<-?\d+)\.0(> : tensor<[\dx]*f32)`)
	constraints = regexp.MustCompile(`custom_call @Sharding\((.*)\) +: \((.*)\) ->.*`)
)

// compareRuns runs a program as annotated, and without its annotations on one device.
// There it has i32 for f32 if it can, which makes XLA use other kernels too.
func compareRuns(ctx context.Context, program string) error {
	plain := constraints.ReplaceAllString(annotations.ReplaceAllString(program, ""), "convert $1 : $2")
	if !strings.Contains(plain, "dense<0x") {
		plain = strings.ReplaceAll(floats.ReplaceAllString(plain, "$1$2"), "f32", "i32")
	}
	alone, err := shared.Compile(ctx, []byte(plain))
	if err != nil {
		return fmt.Errorf("on one device: %w", err)
	}
	defer alone.Close()
	sharded, err := shared.Compile(ctx, []byte(program))
	if err != nil {
		return err
	}
	defer sharded.Close()
	for seed := range uint64(runsPerProgram) {
		want, errAlone := runSeeded(ctx, alone, seed)
		got, errSharded := runSeeded(ctx, sharded, seed)
		if err := errors.Join(errAlone, errSharded); err != nil {
			return err
		}
		for i := range want {
			for j, w := range want[i] {
				// Only an FFT rounds.
				if g := got[i][j]; g != w && !(math.Abs(g-w) < 1e-6) {
					return fmt.Errorf("result %d differs from element %d on: %v sharded, %v on one device", i, j, got[i][j:min(j+8, len(got[i]))], want[i][j:min(j+8, len(got[i]))])
				}
			}
		}
	}
	return nil
}

// runSeeded runs a program on small integers. It returns the whole of each result.
func runSeeded(ctx context.Context, exe *client.Executable, seed uint64) ([][]float64, error) {
	var arguments []*client.Array
	for i, p := range exe.Parameters() {
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		values := each(p.Shape.Len(), func(int) float64 { return float64(random.IntN(16) - 3) })
		a, err := client.DistributeBytes(shared, p.Sharding, p.Shape, hostref.Encode(p.Shape.DType, values))
		if err != nil {
			return nil, err
		}
		defer a.Close()
		arguments = append(arguments, a)
	}
	results, err := exe.ExecuteArrays(ctx, arguments...)
	values := make([][]float64, len(results))
	for i, result := range results {
		raw, readErr := result.Bytes(ctx)
		if readErr == nil {
			values[i], readErr = hostref.Decode(result.Shape().DType, raw), checkTiles(ctx, result, raw)
		}
		err = errors.Join(err, readErr, result.Close())
	}
	return values, err
}
