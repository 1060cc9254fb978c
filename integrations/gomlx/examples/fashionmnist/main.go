// Command fashionmnist trains a small convnet on Fashion-MNIST with GoMLX's
// ordinary training loop, on one device or data-parallel on several:
//
//	go run ./examples/fashionmnist -devices 4
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand"
	"os"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/distributed"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/dataset"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/train"
	"github.com/gomlx/gomlx/ml/train/loss"
	"github.com/gomlx/gomlx/ml/train/metric"
	"github.com/gomlx/gomlx/ml/train/optimizer"

	_ "github.com/pjrtgo/pjrtgo/integrations/gomlx"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

const (
	defaultData  = "/usr/share/datasets/fashion-mnist"
	defaultSteps = 1200
	batchSize    = 80 // over all devices
)

func main() {
	data := flag.String("data", defaultData, "the `folder` of Fashion-MNIST's four .gz files")
	devices := flag.Int("devices", 1, "how many devices share each batch")
	steps := flag.Int("steps", defaultSteps, "how many batches to train on")
	flag.Parse()
	log.SetFlags(0)

	if os.Getenv(compute.ConfigEnvVar) == "" {
		if err := install.Ensure(context.Background(), "cpu", os.Stderr); err != nil {
			log.Fatal(err)
		}
	}
	compute.DefaultConfig = fmt.Sprintf("pjrtgo:cpu,cpu_devices=%d", *devices)
	backend, err := compute.New()
	if err != nil {
		log.Fatal(err)
	}
	defer backend.Finalize()
	fmt.Println(backend.Description())
	accuracy, err := run(backend, *data, *devices, *steps)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("test accuracy %.2f%%\n", 100*accuracy)
}

func convnet(scope *model.Scope, _ any, inputs []*graph.Node) []*graph.Node {
	x := graph.DivScalar(graph.ConvertDType(inputs[0], dtypes.Float32), 255)
	for i, channels := range []int{16, 32} {
		x = layers.Convolution(scope.In("conv%d", i), x).Channels(channels).KernelSize(3).Strides(2).PadSame().Done()
		x = activation.Relu(x)
	}
	x = graph.Reshape(x, x.Shape().Dim(0), -1)
	x = activation.Relu(layers.NewDense(scope.In("hidden"), x, 64).WithBias(true).Done())
	return []*graph.Node{layers.NewDense(scope.In("logits"), x, 10).WithBias(true).Done()}
}

// run trains the model, and returns its accuracy on the 10,000 test images.
func run(backend compute.Backend, dir string, devices, steps int) (float32, error) {
	if devices < 1 || batchSize%devices != 0 {
		return 0, fmt.Errorf("a batch of %d cannot be split evenly over %d devices", batchSize, devices)
	}
	trainImages, err := load(backend, dir, "train", 60_000)
	if err != nil {
		return 0, err
	}
	testImages, err := load(backend, dir, "t10k", 10_000)
	if err != nil {
		return 0, err
	}
	trainImages.WithRand(rand.New(rand.NewSource(1))).Shuffle().Infinite(true)
	// GoMLX tells meshes apart by identity, so both datasets must share one.
	mesh, err := distributed.NewDeviceMesh([]int{devices}, []string{"data"})
	if err != nil {
		return 0, err
	}
	trainSet, err := spread(backend, trainImages, mesh)
	if err != nil {
		return 0, err
	}
	testSet, err := spread(backend, testImages, mesh)
	if err != nil {
		return 0, err
	}

	store := model.NewStore()
	if err := store.SetRNGStateFromSeed(1); err != nil {
		return 0, err
	}
	trainer := train.NewTrainer(backend, store, convnet, loss.SparseCategoricalCrossEntropyLogits,
		optimizer.Adam().LearningRate(0.002).Done(),
		nil, []metric.Interface{metric.NewSparseCategoricalAccuracy("accuracy", "acc")})
	loop := train.NewLoop(trainer)
	train.EveryNSteps(loop, 200, "progress", 0, func(loop *train.Loop, metrics []*tensors.Tensor) error {
		fmt.Printf("step %d: loss %.3f\n", loop.LoopStep+1, metrics[0].Value())
		return nil
	})
	if _, err := loop.RunSteps(trainSet, steps); err != nil {
		return 0, err
	}
	metrics, err := trainer.Eval(testSet)
	if err != nil {
		return 0, err
	}
	return tensors.ToScalar[float32](metrics[len(metrics)-1]), nil
}

// spread gives each device its part of every batch. The variables stay
// replicated, so the compiler adds the all-reduce of the gradients.
func spread(backend compute.Backend, images *dataset.InMemoryDataset, mesh *distributed.DeviceMesh) (train.Dataset, error) {
	devices := mesh.NumDevices()
	images.BatchSize(batchSize/devices, true)
	if devices == 1 {
		return images, nil
	}
	byExample, err := distributed.BuildSpec(mesh).S("data").Done()
	if err != nil {
		return nil, err
	}
	specs := []*distributed.ShardingSpec{byExample}
	return dataset.NewDistributedAccumulator(backend, images, distributed.AutoSharding, specs, specs, nil)
}
