package gomlx

import (
	"testing"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/distributed"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/core/tensors/dtensor"
	"github.com/gomlx/gomlx/ml/train"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func TestAllReduceAlongAnAxisOnCPU(t *testing.T) {
	mesh := must(distributed.NewDeviceMesh([]int{2, 2}, []string{"x", "y"}))
	exec := graph.MustNewExec(open(t, "cpu_devices=8"), func(in []*graph.Node) []*graph.Node {
		d := in[0].Graph().Distributed()
		return append(d.Along("y").AllReduce(in, compute.ReduceOpSum), d.Along("x").AllReduceOne(in[0], compute.ReduceOpMax))
	}).SPMD(mesh).WithDeviceAssignment([]compute.DeviceNum{6, 1, 3, 5})
	out := exec.MustCall(1.0, 10, 0.5, 2.0, 20, 0.5, 4.0, 30, 0.25, 8.0, 40, 0.25)
	var values []any
	for i, shard := range out {
		require.EqualValues(t, []int{6, 1, 3, 5}[i/4], must(shard.Device()))
		values = append(values, shard.Value())
	}
	require.Equal(t, []any{
		3.0, int64(30), 1.0, 4.0, 3.0, int64(30), 1.0, 8.0,
		12.0, int64(70), 0.5, 4.0, 12.0, int64(70), 0.5, 8.0,
	}, values)
}

func TestSubMeshesRunSideBySideOnCPU(t *testing.T) {
	b := open(t, "cpu_devices=8")
	mesh := must(distributed.NewDeviceMesh([]int{2, 2}, []string{"x", "y"}))
	tiles, columns := must(distributed.BuildSpec(mesh).S("x").S("y").Done()), must(distributed.BuildSpec(mesh).S("y").Done())
	var group errgroup.Group
	assignments := [][]compute.DeviceNum{{0, 1, 2, 3}, {7, 5, 6, 4}}
	results := make([][]*tensors.Tensor, len(assignments))
	for i, devices := range assignments {
		exec := graph.MustNewExec(b, func(x *graph.Node) *graph.Node { return graph.ReduceSum(x, 0) }).
			AutoSharding(mesh).WithInputShardingSpecs(tiles).WithOutputShardingSpecs(columns).WithDeviceAssignment(devices)
		group.Go(func() (err error) {
			results[i], err = exec.Call([][]float32{{1}}, [][]float32{{2}}, [][]float32{{10}}, [][]float32{{20}})
			return err
		})
	}
	require.NoError(t, group.Wait())
	for i, devices := range assignments {
		for position, shard := range results[i] {
			require.EqualValues(t, devices[position], must(shard.Buffer(b, devices[position])).(*buffer).held.Device().ID())
			require.Equal(t, []float32{11 * float32(1+position%2)}, shard.Value())
		}
	}
}

func TestMeshesInAnotherOrderOnCPU(t *testing.T) {
	b := open(t, "cpu_devices=4,devices=2;3")
	builder := b.Builder("swap")
	forward := compute.Mesh{Name: "forward", AxesNames: []string{"x"}, AxesSizes: []int{2}}
	backward := forward
	backward.Name, backward.LogicalDeviceAssignment = "backward", []int{1, 0}
	require.NoError(t, builder.DistributedAutoSharding(forward, backward))
	x := must(builder.Main().Parameter("x", f32(2, 1), &compute.ShardingSpec{Mesh: "forward", Axes: [][]string{{"x"}}}))
	require.NoError(t, builder.Main().Return([]compute.Value{x, x}, []*compute.ShardingSpec{{Mesh: "backward", Axes: [][]string{{"x"}}}, nil}))
	out := must(must(builder.Compile()).Execute([]compute.Buffer{
		must(b.BufferFromFlatData(0, []float32{1}, f32(1, 1))), must(b.BufferFromFlatData(1, []float32{2}, f32(1, 1))),
	}, []bool{true, false}, 0))
	for i, want := range [][]float32{{2}, {1, 2}, {1}, {1, 2}} {
		require.Equal(t, want, must(out[i].Data()))
		require.EqualValues(t, 2+i/2, out[i].(*buffer).held.Device().ID())
	}
}

func TestDataParallelTrainingMatchesOneDeviceOnCPU(t *testing.T) {
	b := open(t, "cpu_devices=8")
	byExample := must(distributed.BuildSpec(must(distributed.NewDeviceMesh([]int{4}, []string{"data"}))).S("data").Done())
	shard := func(whole []*tensors.Tensor) []*dtensor.Tensor {
		return []*dtensor.Tensor{must(dtensor.ShardTensor(byExample, whole[0]))}
	}
	alone, together := newTrainer(b), newTrainer(b)
	var losses []float32
	for range 20 {
		want := tensors.ToScalar[float32](must(alone.TrainStep(newBatch()))[0])
		batch := train.DistributedBatch{Inputs: shard(newBatch().Inputs), Labels: shard(newBatch().Labels)}
		got := must(together.DistributedTrainStep(distributed.AutoSharding, []compute.DeviceNum{7, 5, 6, 4}, batch))
		require.InEpsilon(t, want, got[0].Value(), 1e-3)
		losses = append(losses, want)
	}
	require.Less(t, losses[19], losses[0]/2)
}

func TestBadDistributionsOnCPU(t *testing.T) {
	b := open(t, "cpu_devices=4")
	pair := compute.Mesh{Name: "m", AxesNames: []string{"x"}, AxesSizes: []int{2}}
	four := compute.Mesh{Name: "n", AxesNames: []string{"x"}, AxesSizes: []int{4}}
	for message, c := range map[string]struct {
		meshes  []compute.Mesh
		devices []compute.DeviceNum
		spec    *compute.ShardingSpec
	}{
		"does not divide by 2": {[]compute.Mesh{pair}, nil, &compute.ShardingSpec{Mesh: "m", Axes: [][]string{{"x"}}}},
		`"nowhere"`:            {[]compute.Mesh{pair}, nil, &compute.ShardingSpec{Mesh: "m", Axes: [][]string{{"nowhere"}}}},
		"was not given":        {[]compute.Mesh{pair}, nil, &compute.ShardingSpec{Mesh: "n"}},
		"were assigned":        {[]compute.Mesh{pair}, []compute.DeviceNum{0, 1, 2}, nil},
		"duplicate device":     {[]compute.Mesh{pair}, []compute.DeviceNum{1, 1}, nil},
		"two meshes":           {[]compute.Mesh{pair, pair}, nil, nil},
		`mesh "n"`:             {[]compute.Mesh{pair, four}, nil, nil},
	} {
		builder := b.Builder("bad")
		require.NoError(t, builder.DistributedAutoSharding(c.meshes...))
		require.NoError(t, builder.DeviceAssignment(c.devices...))
		require.NoError(t, builder.Main().Return([]compute.Value{must(builder.Main().Parameter("x", f32(3), c.spec))}, nil))
		_, err := builder.Compile()
		require.ErrorContains(t, err, message)
	}
	require.ErrorContains(t, b.Builder("bad").DistributedSPMD(5), "the backend has 4")
	require.ErrorContains(t, b.Builder("bad").DeviceAssignment(4), "no device number 4")
}
