package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const (
	// maxParameter bounds the index in --in-sharding.
	maxParameter = 1 << 20
	// cpuIDsPerProcess is the distance between the device ids of the CPU plugin's processes.
	cpuIDsPerProcess = 1 << 17
)

// placement is where the flags and the program together say that it runs.
type placement struct {
	program client.Description
	ids     []sharding.DeviceID // nil without --devices
	axes    []sharding.Axis     // nil without --mesh
	specs   map[int]sharding.Spec
}

// placement parses --devices, --mesh and --in-sharding for a program.
func (f *sharedFlags) placement(program client.Description) (p *placement, err error) {
	p = &placement{program: program, specs: map[int]sharding.Spec{}}
	if f.devices != "" {
		if p.ids, err = sharding.ParseDeviceIDs(f.devices); err != nil {
			return nil, usageErrorf("--devices: %w", err)
		}
	}
	if f.mesh != "" {
		if p.axes, err = sharding.ParseAxes(f.mesh); err != nil {
			return nil, usageErrorf("--mesh: %w", err)
		}
	}
	if len(p.ids) > 0 && len(p.axes) > 0 && len(p.ids) != meshSize(p.axes) {
		return nil, usageErrorf("--devices names %s, but --mesh has %d", plural(len(p.ids), "device"), meshSize(p.axes))
	}
	for _, flag := range f.inShardings {
		number, spec, found := strings.Cut(flag, "=")
		index, err := strconv.Atoi(strings.TrimSpace(number))
		if !found || err != nil || index < 0 || index > maxParameter {
			return nil, usageErrorf("--in-sharding %.40q: write a parameter's index from 0, then an axis or _ for each dimension, as in 0=data,_", flag)
		}
		if _, repeated := p.specs[index]; repeated {
			return nil, usageErrorf("--in-sharding is given twice for parameter %d", index)
		}
		if p.specs[index], err = sharding.ParseSpec(spec); err != nil {
			return nil, usageErrorf("--in-sharding %.40q: %w", flag, err)
		}
	}
	if program.Compiled && p.given() {
		return nil, usageErrorf("a compiled program keeps its devices and shardings; give --devices, --mesh and --in-sharding to pjrt compile")
	}
	if program.Compiled {
		p.ids = program.Devices
	}
	return p, nil
}

// given reports whether anything but the program's annotations places it.
func (p *placement) given() bool { return len(p.ids)+len(p.axes)+len(p.specs) > 0 }

// count returns how many devices the program runs on, unless that is left to the client.
func (p *placement) count() int {
	switch {
	case len(p.ids) > 0:
		return len(p.ids)
	case len(p.axes) > 0:
		return meshSize(p.axes)
	default:
		return p.program.Replicas * p.program.Partitions
	}
}

func meshSize(axes []sharding.Axis) int {
	n := 1
	for _, axis := range axes {
		n *= axis.Size
	}
	return n
}

// cpuDevices returns how many devices each process's CPU client needs.
func (p *placement) cpuDevices(processes int) int {
	n := (p.count() + processes - 1) / processes
	for _, id := range p.ids {
		n = max(n, int(id)%cpuIDsPerProcess+1)
	}
	return min(n, cpu.MaxDevices)
}

// mesh arranges some of the available devices.
func (p *placement) mesh(available []sharding.DeviceID) (*sharding.Mesh, error) {
	ids, n := p.ids, p.count()
	switch {
	case len(ids) > 0:
		for _, id := range ids {
			if !slices.Contains(available, id) {
				return nil, fmt.Errorf("there is no device %d among the %d runtime devices; pjrt devices lists them, and on CPU their number is CPU_NUM_DEVICES", id, len(available))
			}
		}
	case len(p.axes) > 0 && n < len(available):
		return nil, fmt.Errorf("--mesh has %d devices, but there are %d runtime devices; choose among them with --devices", n, len(available))
	case n > len(available):
		return nil, fmt.Errorf("%d devices are needed, but there are %d; on CPU, raise or unset CPU_NUM_DEVICES", n, len(available))
	case len(p.axes) == 0 && len(p.specs) > 0 && n == 1:
		ids = available
	default:
		ids = available[:n]
	}
	if len(p.axes) > 0 {
		return sharding.NewMesh(ids, p.axes...)
	}
	if mesh, err := sharding.NewMesh(ids, p.program.Axes...); err == nil && len(p.program.Axes) > 0 {
		return mesh, nil
	}
	if len(p.specs) > 0 { // so that a command line for several devices also runs on one
		return sharding.NewMesh(ids, sharding.Axis{Name: "devices", Size: len(ids)})
	}
	return sharding.NewMesh(ids)
}

// options returns the options that compile the program for a mesh from [placement.mesh].
func (p *placement) options(mesh *sharding.Mesh) ([]client.CompileOption, error) {
	var shardings []*sharding.Sharding
	for index, spec := range p.specs {
		s, err := sharding.New(mesh, spec)
		if err != nil {
			return nil, usageErrorf("--in-sharding %d=%s: %w; --mesh names the axes", index, spec, err)
		}
		shardings = append(shardings, make([]*sharding.Sharding, max(index+1-len(shardings), 0))...)
		shardings[index] = s
	}
	return []client.CompileOption{client.WithMesh(mesh), client.WithInputShardings(shardings...)}, nil
}

func deviceIDs(devices []*client.Device) []sharding.DeviceID {
	ids := make([]sharding.DeviceID, len(devices))
	for i, d := range devices {
		ids[i] = d.ID()
	}
	return ids
}
