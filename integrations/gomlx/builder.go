package gomlx

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/support/xslices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/lower"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// builder adds to a module the devices that it will run on.
type builder struct {
	*lower.Module
	backend *backend
	name    string

	count      int                 // of devices
	meshes     []compute.Mesh      // if there are none, each device runs a replica
	assignment []compute.DeviceNum // nil if not given
}

func (b *builder) Name() string { return b.name }

func (b *builder) DistributedSPMD(count int) error {
	if count < 1 || count > b.backend.NumDevices() {
		return fmt.Errorf("%q asks for %d devices, and the backend has %d", b.name, count, b.backend.NumDevices())
	}
	b.count, b.meshes = count, nil
	return nil
}

func (b *builder) DistributedAutoSharding(meshes ...compute.Mesh) error {
	if len(meshes) == 0 {
		return errors.New("automatic sharding needs a mesh")
	}
	count := 1
	for _, size := range meshes[0].AxesSizes {
		count *= size
	}
	if err := b.DistributedSPMD(count); err != nil {
		return err
	}
	b.meshes = slices.Clone(meshes)
	return nil
}

func (b *builder) DeviceAssignment(devices ...compute.DeviceNum) error {
	for _, n := range devices {
		if _, err := b.backend.device(n); err != nil {
			return err
		}
	}
	b.assignment = slices.Clone(devices)
	return nil
}

func (b *builder) Compile() (compute.Executable, error) {
	program, err := b.Finish()
	if err != nil {
		return nil, err
	}
	devices := b.assignment
	if len(devices) == 0 && b.count > 1 {
		devices = xslices.Iota(compute.DeviceNum(0), b.count)
	}
	if len(devices) != 0 && len(devices) != b.count {
		return nil, fmt.Errorf("%q runs on %d devices, but %v were assigned", b.name, b.count, devices)
	}
	var options []client.CompileOption
	if b.count > 1 {
		ids := xslices.Map(devices, func(n compute.DeviceNum) sharding.DeviceID { return b.backend.devices[n].ID() })
		if options, err = b.spread(program, ids); err != nil {
			return nil, err
		}
	}
	return newExecutable(b.backend, b.name, program, devices, options)
}

// spread returns the options that put the program on several devices. Shardings
// go to the client as options, not into the text, since the client knows which
// dialect the plugin understands.
func (b *builder) spread(program *lower.Program, ids []sharding.DeviceID) ([]client.CompileOption, error) {
	if b.meshes == nil {
		replicas, err := sharding.NewAssignment(len(ids), 1, ids)
		return []client.CompileOption{client.WithAssignment(replicas)}, err
	}
	all, err := sharding.NewMesh(ids, sharding.Axis{Name: "device", Size: len(ids)})
	if err != nil {
		return nil, err
	}
	meshes := map[string]*sharding.Mesh{}
	for _, m := range b.meshes {
		if meshes[m.Name] != nil {
			return nil, fmt.Errorf("two meshes are named %q", m.Name)
		}
		if meshes[m.Name], err = meshOver(ids, m); err != nil {
			return nil, fmt.Errorf("mesh %q: %w", m.Name, err)
		}
	}
	var shardings []*sharding.Sharding
	for _, port := range slices.Concat(program.Parameters, program.Results) {
		s := sharding.Replicated(all)
		if spec := port.Sharding; spec != nil {
			if meshes[spec.Mesh] == nil {
				return nil, fmt.Errorf("a sharding names mesh %q, which the computation was not given", spec.Mesh)
			}
			if s, err = shardingOf(meshes[spec.Mesh], spec.Axes, port.Shape.Dimensions); err != nil {
				return nil, fmt.Errorf("sharding %s as %v: %w", port.Shape, spec.Axes, err)
			}
		}
		shardings = append(shardings, s)
	}
	n := len(program.Parameters)
	return []client.CompileOption{
		client.WithMesh(all), client.WithInputShardings(shardings[:n]...), client.WithOutputShardings(shardings[n:]...),
	}, nil
}

// meshOver lays m, which speaks in positions, over the assigned devices.
func meshOver(ids []sharding.DeviceID, m compute.Mesh) (*sharding.Mesh, error) {
	if len(m.AxesNames) != len(m.AxesSizes) {
		return nil, fmt.Errorf("it has axes %v but sizes %v", m.AxesNames, m.AxesSizes)
	}
	axes := make([]sharding.Axis, len(m.AxesNames))
	for i := range axes {
		axes[i] = sharding.Axis{Name: m.AxesNames[i], Size: m.AxesSizes[i]}
	}
	if order := m.LogicalDeviceAssignment; len(order) > 0 {
		if !slices.Equal(slices.Sorted(slices.Values(order)), xslices.Iota(0, len(ids))) {
			return nil, fmt.Errorf("%v is not an order of the computation's %d devices", order, len(ids))
		}
		ids = xslices.Map(order, func(position int) sharding.DeviceID { return ids[position] })
	}
	return sharding.NewMesh(ids, axes...)
}

// shardingOf reads a spec of GoMLX's, which may leave out the last dimensions.
func shardingOf(mesh *sharding.Mesh, axes [][]string, dims []int) (*sharding.Sharding, error) {
	spec := make(sharding.Spec, max(len(dims), len(axes)))
	copy(spec, axes)
	s, err := sharding.New(mesh, spec)
	if err != nil {
		return nil, err
	}
	shard, err := s.ShardShape(dims)
	if err != nil {
		return nil, err
	}
	for axis, tiles := range s.Tiles() {
		if shard[axis]*tiles != dims[axis] {
			return nil, fmt.Errorf("GoMLX needs equal shards, and %d does not divide by %d", dims[axis], tiles)
		}
	}
	return s, nil
}
