// Command pipeline runs a two-layer network as a pipeline over micro-batches.
// Each layer is a program of its own, sharded on its own mesh of four devices,
// and the two work at once: the second on one micro-batch, the first on the next.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const (
	microBatches = 6
	rows, width  = 4, 8 // of a micro-batch
)

// The programs say nothing of devices. Their shardings are given in Go.
const (
	hiddenLayer = `
func.func @main(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> tensor<4x8xf32> {
  %product = stablehlo.dot %x, %w : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x8xf32>
  %relu = stablehlo.maximum %product, %zero : tensor<4x8xf32>
  return %relu : tensor<4x8xf32>
}`
	outputLayer = `
func.func @main(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>) -> tensor<4xf32> {
  %product = stablehlo.dot %x, %w : (tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<4x8xf32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %best = stablehlo.reduce(%product init: %lowest) applies stablehlo.maximum across dimensions = [1]
    : (tensor<4x8xf32>, tensor<f32>) -> tensor<4xf32>
  return %best : tensor<4xf32>
}`
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	if err := install.Ensure(ctx, "", os.Stderr); err != nil {
		return err
	}
	c, err := client.Open(ctx, client.WithCPUDevices(8))
	if err != nil {
		return err
	}
	defer c.Close() // This also frees the stages' executables and weights.

	all, err := c.LocalMesh(sharding.Axis{Name: "stage", Size: 2}, sharding.Axis{Name: "data", Size: 2}, sharding.Axis{Name: "model", Size: 2})
	if err != nil {
		return err
	}
	first, err := newStage(ctx, c, all, 0, hiddenLayer, sharding.Spec{{"data"}, nil}, sharding.Spec{nil, {"model"}})
	if err != nil {
		return err
	}
	second, err := newStage(ctx, c, all, 1, outputLayer, sharding.Spec{{"data"}, {"model"}}, sharding.Spec{{"model"}, nil})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "stage 0 takes %s\nstage 1 takes %s\n", first.input, second.input)

	// The channel's capacity bounds how far the first stage runs ahead.
	activations := make(chan *client.Array, 2)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(activations)
		for i := range microBatches {
			x, err := client.Distribute(c, first.input, microBatch(i), rows, width)
			if err != nil {
				return err
			}
			hidden, err := first.apply(ctx, x)
			if err != nil {
				return err
			}
			select {
			case activations <- hidden:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	group.Go(func() error {
		for hidden := range activations {
			x, err := hidden.Reshard(ctx, second.input) // from device to device
			hidden.Close()
			if err != nil {
				return err
			}
			y, err := second.apply(ctx, x)
			if err != nil {
				return err
			}
			scores, err := client.Gather[float32](ctx, y)
			y.Close()
			if err != nil {
				return err
			}
			fmt.Fprintln(out, scores)
		}
		return nil
	})
	return group.Wait()
}

// A stage is one layer, with its weights, on one mesh.
type stage struct {
	exe     *client.Executable
	input   *sharding.Sharding
	weights *client.Array
}

func newStage(ctx context.Context, c *client.Client, all *sharding.Mesh, index int, program string, inputSpec, weightSpec sharding.Spec) (*stage, error) {
	mesh, err := all.Sub("stage", index)
	if err != nil {
		return nil, err
	}
	input, err := sharding.New(mesh, inputSpec)
	if err != nil {
		return nil, err
	}
	weight, err := sharding.New(mesh, weightSpec)
	if err != nil {
		return nil, err
	}
	s := &stage{input: input}
	if s.weights, err = client.Distribute(c, weight, weights(index), width, width); err != nil {
		return nil, err
	}
	s.exe, err = c.Compile(ctx, []byte(program), client.WithInputShardings(input, weight))
	return s, err
}

// apply launches the layer on x, which it closes. It does not wait for the devices.
func (s *stage) apply(ctx context.Context, x *client.Array) (*client.Array, error) {
	defer x.Close()
	results, err := s.exe.ExecuteArrays(ctx, x, s.weights)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

func microBatch(i int) []float32 { return pattern(rows*width, 2+i) }

func weights(stage int) []float32 { return pattern(width*width, 9+stage) }

// pattern makes up small whole numbers, whose sums are exact in any order.
func pattern(n, seed int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32((i*i+i*seed)%11 - 5)
	}
	return values
}
