package main

import (
	"bytes"
	"context"
	"embed"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/dtype"
)

// The programs come from export.py, and none has a collective in it:
//
//	gradient(parameters, images, labels) = gradients, loss
//	update(parameters, velocities, gradients, rate) = parameters, velocities
//	evaluate(parameters, images, labels) = how many are right
//
//go:embed programs/*.mlir
var programs embed.FS

// shapes are the weights and biases of two convolutions and two dense layers.
var shapes = [][]int{{5, 5, 1, 10}, {10}, {5, 5, 10, 20}, {20}, {320, 50}, {50}, {50, 10}, {10}}

// compile makes a replica of a program, for a batch size, on each device of a group.
func compile(ctx context.Context, c *client.Client, g *collectives.Group, name string, batch int) (*client.Executable, error) {
	text, err := programs.ReadFile("programs/" + name + ".mlir")
	if err != nil {
		return nil, err
	}
	return c.Compile(ctx, bytes.ReplaceAll(text, []byte("BATCH"), []byte(strconv.Itoa(batch))), client.WithAssignment(g.Assignment()))
}

// initialState returns the parameters and then their velocities, the same on every device.
func initialState(device *client.Device) ([]*client.Buffer, error) {
	random := rand.New(rand.NewPCG(1, 1))
	state := make([]*client.Buffer, 2*len(shapes))
	for i := range state {
		dims := shapes[i%len(shapes)]
		values := make([]float32, dtype.Shape{Dims: dims}.Len())
		if i < len(shapes) && len(dims) > 1 {
			scale := math.Sqrt(float64(dims[len(dims)-1]) / float64(len(values))) // 1/sqrt(inputs to a unit)
			for j := range values {
				values[j] = float32(random.NormFloat64() * scale)
			}
		}
		var err error
		if state[i], err = client.FromSlice(device, values, dims...); err != nil {
			return nil, err
		}
	}
	return state, nil
}
