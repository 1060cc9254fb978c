package client

import (
	"bytes"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/pjrtgo/pjrtgo/client/internal/cache"
	"github.com/pjrtgo/pjrtgo/client/internal/program"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const opCompile = "compile"

// outline is what the binding knows of a program beyond what the plugin reports.
// It is stored with a serialized executable.
type outline struct {
	assignment *sharding.Assignment
	mesh       *sharding.Mesh // the partitions of replica 0
	portable   bool           // runs on any one addressable device
	virtual    bool           // takes buffers of the virtual device

	shapesKnown         bool
	parameters, results []dtype.Shape // global
	fingerprint         string
}

// plan is a compilation with every choice made. This is the one place where
// device ids become positions and a device assignment.
type plan struct {
	outline
	source   *program.Program
	prepared *program.Prepared
	options  []byte
	facts    *program.Compiled // of the result, if they are known already
}

// site is where a program may be placed: a client's devices or a topology's.
type site struct {
	client               *Client // nil for a topology
	runtime, addressable []*Device
	shardy               bool
}

func newPlan(s site, code []byte, options []CompileOption) (*plan, error) {
	var cfg compileConfig
	for _, option := range options {
		if option != nil {
			option(&cfg)
		}
	}
	if cfg.err != nil {
		return nil, cfg.err
	}
	if isSerialized(code) {
		return nil, invalid(opCompile, "this is an executable that is already compiled; use Load")
	}
	if err := program.CheckSize(code); err != nil {
		return nil, invalid(opCompile, "%w", err)
	}
	// The copy lets a cancelled compilation go on without the caller's memory.
	source, err := program.Parse(bytes.Clone(code))
	if err != nil {
		return nil, invalid(opCompile, "%w", err)
	}
	p := &plan{source: source}
	p.parameters, p.results, p.shapesKnown = source.Signature()
	if err := p.place(s, &cfg); err != nil {
		return nil, err
	}
	request := program.Request{Parameters: cfg.parameters, Results: cfg.results, Donatable: cfg.donatable, Shardy: s.shardy}
	if p.mesh.Size() > 1 {
		request.Mesh = p.mesh
	}
	if p.prepared, err = source.Prepare(request); err != nil {
		return nil, invalid(opCompile, "%w", err)
	}
	p.options = p.encodeOptions(cfg.flags)
	key := cache.NewKey(p.prepared.Code, p.options)
	p.fingerprint = hex.EncodeToString(key[:16])
	return p, nil
}

// place chooses the devices.
func (p *plan) place(s site, cfg *compileConfig) (err error) {
	replicas, partitions := max(p.source.Replicas(), 1), max(p.source.Partitions(), 1)
	given := slices.DeleteFunc(slices.Concat(cfg.parameters, cfg.results), func(s *sharding.Sharding) bool { return s == nil })
	if p.assignment, p.mesh = cfg.assignment, cfg.mesh; p.mesh == nil && len(given) > 0 {
		p.mesh = given[0].Mesh()
	}
	if cfg.device != nil && cfg.device.client != s.client {
		return invalid(opCompile, "%s belongs to another client", cfg.device)
	}
	switch {
	case cfg.device != nil && !cfg.device.IsVirtual():
		if cfg.assignment != nil || cfg.mesh != nil {
			return invalid(opCompile, "WithDevice excludes WithMesh and WithAssignment")
		}
		p.assignment = sharding.SingleDevice(cfg.device.ID()).Mesh().Assignment()
	case p.assignment != nil:
	case p.mesh != nil && replicas > 1 && p.mesh.Size() == replicas*partitions:
		p.assignment, err = sharding.NewAssignment(replicas, partitions, p.mesh.Devices())
		p.mesh = nil
	case p.mesh != nil:
		p.assignment = p.mesh.Assignment()
	default:
		err = p.placeByDefault(s, replicas, partitions)
	}
	if err == nil {
		err = p.chooseMesh(given)
	}
	if err != nil {
		return invalid(opCompile, "%w", err)
	}
	if replicas > 1 && p.assignment.Replicas() != replicas {
		return invalid(opCompile, "the program has %d replicas, but the devices given make %d; use WithAssignment", replicas, p.assignment.Replicas())
	}
	p.virtual = s.client.IsSPMD() && (cfg.device == nil || cfg.device.IsVirtual()) && p.assignment.Replicas() == 1
	_, err = s.lookUp(opCompile, p.assignment.Devices())
	return err
}

func (p *plan) placeByDefault(s site, replicas, partitions int) (err error) {
	devices := s.addressable
	switch n := replicas * partitions; {
	case n == 1 && s.client.IsSPMD():
		p.mesh = s.client.replicated.Mesh()
		p.assignment = p.mesh.Assignment()
		return nil
	case n == 1:
		p.portable = len(s.runtime) > 1 && s.client != nil
	case n > len(s.runtime):
		return invalid("choose devices", "the program needs %d devices, but there are %d; on CPU, ask for more with WithCPUDevices or CPU_NUM_DEVICES", n, len(s.runtime))
	case n > len(devices):
		devices = s.runtime
	}
	p.assignment, err = sharding.NewAssignment(replicas, partitions, deviceIDs(devices[:replicas*partitions]))
	return err
}

// chooseMesh names the axes of replica 0's partitions, and checks that every
// sharding given lies on those devices.
func (p *plan) chooseMesh(given []*sharding.Sharding) (err error) {
	ids := p.assignment.Devices()[:p.assignment.Partitions()]
	if p.mesh == nil || !slices.Equal(p.mesh.Devices(), ids) {
		if p.mesh, err = sharding.NewMesh(ids, p.source.Axes()...); err != nil {
			p.mesh, err = sharding.NewMesh(ids)
		}
	}
	for _, s := range given {
		if err == nil && s.Mesh() != p.mesh {
			_, err = s.On(p.mesh)
		}
	}
	return err
}

// lookUp returns the runtime devices with these ids.
func (s site) lookUp(op string, ids []sharding.DeviceID) ([]*Device, error) {
	devices := make([]*Device, len(ids))
	for i, id := range ids {
		n, found := slices.BinarySearchFunc(s.runtime, id, func(d *Device, id sharding.DeviceID) int { return int(d.info.ID - id) })
		if !found {
			return nil, unknownDevice(op, id, deviceIDs(s.runtime))
		}
		devices[i] = s.runtime[n]
	}
	return devices, nil
}

// explain adds the way out, where one is known, to an error of the plugin. source
// is nil for a program that is running, which may yet turn out to lack a custom call.
func explain(source *program.Program, op string, err error) error {
	if source == nil && !errors.Is(err, pjrtc.NotFound) {
		return err
	}
	if hint := program.Explain(source, err.Error()); hint != "" {
		return pjrtc.Errorf(pjrtc.CodeOf(err), op, "%s\n%w", hint, err)
	}
	return err
}
