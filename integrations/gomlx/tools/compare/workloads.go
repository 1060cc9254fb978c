package main

import (
	"iter"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/distributed"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/train"
	"github.com/gomlx/gomlx/ml/train/loss"
	"github.com/gomlx/gomlx/ml/train/optimizer"
)

// A workload prepares some work on a backend. The function that it returns does
// that work n times, and gives a number from the last result, read on the host.
// Like GoMLX's Must functions, both panic on an error.
type workload func(compute.Backend) func(n int) float32

var workloads = []struct {
	name    string
	devices int
	prepare workload
}{
	{"training step, 64 small variables and Adam", 1, manyVariables},
	{"training step, 4 layers of 512", 1, training(residual(4, 512), 64, 512)},
	{"training step, convnet", 1, training(convnet, 32, 28, 28, 1)},
	{"inference, 64 small variables", 1, inference},
	{"round trip, 16 bytes", 1, roundTrip(4)},
	{"round trip, 16 MiB", 1, roundTrip(4 << 20)},
	{"all-reduce, 4 devices", 4, allReduce},
}

var manyVariables = training(residual(32, 8), 4, 8)

type network = func(scope *model.Scope, spec any, inputs []*graph.Node) []*graph.Node

func residual(depth, width int) network {
	return func(scope *model.Scope, _ any, inputs []*graph.Node) []*graph.Node {
		x := inputs[0]
		for i := range depth {
			x = graph.Add(x, graph.Tanh(layers.NewDense(scope.In("layer%d", i), x, width).WithBias(true).Done()))
		}
		return []*graph.Node{graph.ReduceMean(x, -1)}
	}
}

func convnet(scope *model.Scope, _ any, inputs []*graph.Node) []*graph.Node {
	x := inputs[0]
	for i := range 2 {
		x = activation.Relu(layers.Convolution(scope.In("conv%d", i), x).Channels(16).KernelSize(3).Done())
		x = graph.MaxPool(x).Window(2).Done()
	}
	return []*graph.Node{graph.ReduceMean(x, 1, 2, 3)}
}

// ramp returns an array of values between 0 and 1.
func ramp(dims ...int) *tensors.Tensor {
	t := tensors.FromScalarAndDimensions(float32(0), dims...)
	tensors.MustMutableFlatData(t, func(flat []float32) {
		for i := range flat {
			flat[i] = float32(i%17) / 17
		}
	})
	return t
}

// batches yields copies of one example batch from the host, without end.
type batches struct{ input, label *tensors.Tensor }

func (batches) Name() string { return "batches" }

func (b batches) Iter() iter.Seq2[train.Batch, error] {
	return func(yield func(train.Batch, error) bool) {
		for yield(train.Batch{Inputs: []*tensors.Tensor{must(b.input.LocalClone())}, Labels: []*tensors.Tensor{must(b.label.LocalClone())}}, nil) {
			continue
		}
	}
}

func seededStore() *model.Store {
	store := model.NewStore()
	check(store.SetRNGStateFromSeed(1))
	return store
}

func training(net network, dims ...int) workload {
	return func(backend compute.Backend) func(int) float32 {
		loop := train.NewLoop(train.NewTrainer(backend, seededStore(), net, loss.MeanSquaredError, optimizer.Adam().Done(), nil, nil))
		data := batches{ramp(dims...), ramp(dims[0])}
		return func(n int) float32 { return tensors.ToScalar[float32](must(loop.RunSteps(data, n))[0]) }
	}
}

// calls repeats a call, reading and freeing its results.
func calls(call func() []*tensors.Tensor) func(int) float32 {
	return func(n int) (last float32) {
		for range n {
			for _, result := range call() {
				tensors.MustConstFlatData(result, func(flat []float32) { last = flat[len(flat)-1] })
				check(result.FinalizeAll())
			}
		}
		return last
	}
}

func inference(backend compute.Backend) func(int) float32 {
	exec := model.MustNewExec(backend, seededStore(), func(scope *model.Scope, inputs []*graph.Node) []*graph.Node {
		return residual(32, 8)(scope, nil, inputs)
	})
	x := ramp(4, 8).Value()
	return calls(func() []*tensors.Tensor { return must(exec.Call(x)) })
}

func roundTrip(size int) workload {
	return func(backend compute.Backend) func(int) float32 {
		exec := graph.MustNewExec(backend, func(x *graph.Node) *graph.Node { return graph.AddScalar(x, 1) })
		// Given a slice, GoMLX would spend its time reflecting on each element.
		host := ramp(size)
		return calls(func() []*tensors.Tensor {
			x := must(host.LocalClone())
			defer x.MustFinalizeAll()
			return must(exec.Call(x))
		})
	}
}

func allReduce(backend compute.Backend) func(int) float32 {
	exec := graph.MustNewExec(backend, func(x *graph.Node) *graph.Node {
		return x.Graph().Distributed().AllReduceOne(x, compute.ReduceOpSum)
	}).SPMD(must(distributed.NewDeviceMesh([]int{4}, []string{"data"})))
	x := ramp(1024).Value()
	return calls(func() []*tensors.Tensor { return must(exec.Call(x, x, x, x)) })
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
