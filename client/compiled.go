package client

import (
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/client/internal/program"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Value is a parameter or a result, as it was really compiled.
type Value struct {
	Shape      dtype.Shape // of the whole array
	ShardShape dtype.Shape // of each device's buffer
	// Sharding is in global device ids. With several replicas it is replica 0's.
	Sharding *sharding.Sharding
}

// Compiled is a compiled program, whether or not it is loaded on devices. It is
// safe for concurrent use.
type Compiled struct {
	resource *resource
	target   *target
	handle   pjrtc.Executable
	outline  outline
	name     string
	facts    program.Compiled

	parameters, results []Value
}

// Name returns the name of the program's module.
func (p *Compiled) Name() string { return orZero(p).name }

// Fingerprint identifies the program with its options and devices. It is the same
// in every process.
func (p *Compiled) Fingerprint() string { return orZero(p).outline.fingerprint }

// Parameters returns what the program takes.
func (p *Compiled) Parameters() []Value { return cloneValues(orZero(p).parameters) }

// Results returns what the program gives.
func (p *Compiled) Results() []Value { return cloneValues(orZero(p).results) }

// Assignment returns the devices that the program was compiled for.
func (p *Compiled) Assignment() *sharding.Assignment { return orZero(p).outline.assignment }

// Donatable returns the parameters whose memory is reused if they are donated.
func (p *Compiled) Donatable() []int { return slices.Clone(orZero(p).facts.Aliased) }

// HasCollectives reports whether devices communicate while the program runs.
func (p *Compiled) HasCollectives() bool { return orZero(p).facts.Collectives }

// Close frees the program. Executions that have been launched are not affected.
func (p *Compiled) Close() error { return orZero(p).resource.Close() }

// enter makes the caller a user of the program, until exit.
func (p *Compiled) enter(op string) error {
	err := orZero(p).resource.enter(op, "the executable")
	runtime.KeepAlive(p)
	return err
}

func (p *Compiled) exit() { p.resource.exit() }

func cloneValues(values []Value) []Value {
	clones := make([]Value, len(values))
	for i, v := range values {
		clones[i] = Value{v.Shape.Clone(), v.ShardShape.Clone(), v.Sharding}
	}
	return clones
}

// optimized returns the program as the compiler left it, and PJRT's name for its
// format. The caller is a user of p.
func (p *Compiled) optimized() (code []byte, format string, err error) {
	out := &pjrtc.Program{StructSize: pjrtc.SizeofProgram}
	args := pjrtc.ExecutableOptimizedProgramArgs{Executable: p.handle, Program: out}
	if err := p.target.api.ExecutableOptimizedProgram(&args); err != nil {
		return nil, "", err
	}
	code = make([]byte, out.CodeSize, out.CodeSize+1)
	var pins runtime.Pinner
	defer pins.Unpin()
	out.Code = unsafe.SliceData(code)
	pins.Pin(out.Code)
	err = p.target.api.ExecutableOptimizedProgram(&args)
	return code, pjrtc.GoString(out.Format, out.FormatSize), err
}

// inspect reads the signature from the compiler's own output, and compares it
// with what the plan asked for.
func (p *Compiled) inspect(op string, plan *plan) error {
	name := pjrtc.ExecutableNameArgs{Executable: p.handle}
	if err := p.target.api.ExecutableName(&name); err != nil {
		return err
	}
	p.name, p.outline = pjrtc.GoString(name.ExecutableName, name.ExecutableNameSize), plan.outline
	facts, err := plan.facts, error(nil)
	if facts == nil {
		if facts, err = p.readFacts(op); err != nil {
			return err
		}
	}
	p.facts = *facts
	asked := orZero(plan.prepared)
	if p.parameters, err = p.values(op, "parameter", facts.Parameters, plan.parameters, asked.Parameters); err != nil {
		return err
	}
	p.results, err = p.values(op, "result", facts.Results, plan.results, asked.Results)
	return err
}

func (p *Compiled) readFacts(op string) (*program.Compiled, error) {
	code, _, err := p.optimized()
	if err != nil {
		return nil, err
	}
	facts, err := program.ReadCompiled(code)
	if err != nil {
		return nil, wrap(pjrtc.Unimplemented, op, err)
	}
	// The plugin writes this many handles into our memory at each launch.
	count := pjrtc.ExecutableNumOutputsArgs{Executable: p.handle}
	if err := p.target.api.ExecutableNumOutputs(&count); err != nil {
		return nil, err
	}
	if count.NumOutputs != len(facts.Results) {
		return nil, pjrtc.Errorf(pjrtc.Unimplemented, op, "the plugin counts %d results, but the program has %d arrays; return them as a flat list", count.NumOutputs, len(facts.Results))
	}
	return facts, nil
}

func (p *Compiled) values(op, kind string, got []program.Value, shapes []dtype.Shape, asked []*sharding.Sharding) ([]Value, error) {
	if p.outline.shapesKnown && len(got) != len(shapes) {
		return nil, pjrtc.Errorf(pjrtc.Internal, op, "the program has %d %ss, but was compiled with %d", len(shapes), kind, len(got))
	}
	// Programs have hundreds of values, and a handful of shardings.
	shardings := map[string]*sharding.Sharding{"": sharding.Replicated(p.outline.mesh)}
	values := make([]Value, len(got))
	for i, g := range got {
		if g.Dynamic {
			return nil, pjrtc.Errorf(pjrtc.Unimplemented, op, "%s %d has a dynamic dimension; export the program with static shapes", kind, i)
		}
		encoded := string(g.Sharding)
		if p.outline.mesh.Size() == 1 || g.Shape.DType == dtype.Token {
			encoded = ""
		}
		var err error
		if shardings[encoded] == nil {
			shardings[encoded], err = sharding.FromProto(g.Sharding, p.outline.mesh)
		}
		values[i] = Value{Shape: at(shapes, i), ShardShape: g.Shape, Sharding: shardings[encoded]}
		if err == nil {
			err = values[i].reconcile(at(asked, i))
		}
		if err != nil {
			return nil, pjrtc.Errorf(pjrtc.Unimplemented, op, "%s %d: %w", kind, i, err)
		}
	}
	return values, nil
}

// reconcile completes a value, and makes sure that it is sharded as asked.
func (v *Value) reconcile(asked *sharding.Sharding) error {
	if v.Shape.DType == dtype.Invalid { // bytecode, whose tiles are taken to be even
		v.Shape = v.ShardShape.Clone()
		for d, n := range v.Sharding.Tiles() {
			if d < len(v.Shape.Dims) {
				v.Shape.Dims[d] *= n
			}
		}
	}
	if v.Shape.DType == dtype.Token {
		return nil
	}
	if err := v.Shape.Check(); err != nil {
		return err
	}
	fits := func(s *sharding.Sharding) bool {
		dims, err := s.ShardShape(v.Shape.Dims)
		return err == nil && v.ShardShape.Equal(dtype.Shape{DType: v.Shape.DType, Dims: dims})
	}
	switch {
	case asked == nil:
	case asked.Equivalent(v.Sharding), v.Shape.Len() == 0 && fits(asked):
		v.Sharding = asked // with the user's own axis names
	case len(asked.OpenDims()) == 0 || v.Sharding.IsReplicated():
		return fmt.Errorf("the sharding %s was asked for, but the plugin compiled %s", asked, v.Sharding)
	}
	if !fits(v.Sharding) {
		return fmt.Errorf("%s with the sharding %s was compiled to shards of %s", v.Shape, v.Sharding, v.ShardShape)
	}
	return nil
}
