package program

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Request says where and how a program is to run.
type Request struct {
	// Mesh has a device for each partition. Nil means one partition.
	Mesh *sharding.Mesh
	// Parameters and Results are shardings given in Go. Entries that are nil or missing are not given.
	Parameters, Results []*sharding.Sharding
	// Donatable lists the parameters whose memory results may take over.
	Donatable []int
	// Shardy says that the plugin's Shardy partitioner works. A plugin without one
	// also gets the older spellings of what current JAX writes.
	Shardy bool
}

// Prepared is a program ready for the plugin.
type Prepared struct {
	// Code is the program's own bytes if nothing had to change.
	Code []byte
	// Format is PJRT's name for it: "mlir" or "hlo".
	Format string
	// UseShardy is the value for the compile option use_shardy_partitioner.
	UseShardy bool
	// Parameters and Results hold everything that was asked for, in Go or by the
	// program, on the request's mesh. Nil entries are the compiler's choice. For
	// bytecode they hold only what Go gave, and may be shorter than the signature.
	Parameters, Results []*sharding.Sharding
}

// plan is what has to change in a program.
type plan struct {
	partitions          int
	old                 bool // the plugin is from before Shardy
	shardy              bool // shardings are written in sdy
	parameters, results []change
}

// change is what has to change at a parameter or result.
type change struct {
	replace  bool               // its own sharding goes
	sharding *sharding.Sharding // to be written
	donate   bool
}

// Prepare applies a request to the program.
//
// On several devices, a parameter that nobody annotated is replicated. A program
// in the sdy dialect goes to Shardy if that works, and is otherwise translated
// for GSPMD. What cannot be translated is an error.
func (p *Program) Prepare(r Request) (*Prepared, error) {
	if r.Mesh == nil {
		// Any one device will do, since no position but 0 can be written.
		r.Mesh = sharding.SingleDevice(0).Mesh()
		for _, s := range slices.Concat(r.Parameters, r.Results) {
			if s != nil && s.Mesh().Size() == 1 {
				r.Mesh = s.Mesh()
			}
		}
	}
	n := r.Mesh.Size()
	if made := p.Partitions(); made != n && (made > 1 || n == 0 || made == 1 && !p.readable() && p.marks.shardy()) {
		return nil, fmt.Errorf("the program is made for %d partitions, but is to run on %d; "+
			"compile it with a mesh of %[1]d devices, or export it for %[2]d", made, n)
	}
	var err error
	if r.Parameters, err = p.given("parameter", r.Parameters, p.parameters, r.Mesh); err != nil {
		return nil, err
	}
	if r.Results, err = p.given("result", r.Results, p.results, r.Mesh); err != nil {
		return nil, err
	}
	if !p.readable() {
		return p.prepareUnread(r)
	}
	// XLA passes over a sharding that it cannot read, and the value goes unsharded.
	for _, s := range slices.Sorted(maps.Keys(p.marks.gspmd)) {
		if _, err := readGSPMD(s, r.Mesh); err != nil {
			return nil, err
		}
	}
	if !p.marks.shardy() {
		return p.prepare(r, false)
	}
	// Shardy passes over mhlo.sharding, which XLA's carried form only repeats.
	if mixed := len(p.marks.gspmd) > 0 && !p.marks.carried; r.Shardy && !mixed && !p.widened(n) {
		if prepared, err := p.prepare(r, true); !errors.Is(err, errNeedsGSPMD) {
			return prepared, err
		}
	}
	translated, err := p.forGSPMD(r.Mesh)
	if err != nil {
		return nil, fmt.Errorf("the program is annotated for Shardy, and has to be translated for GSPMD on this plugin or with these shardings: %w; "+
			"%s", err, exportForGSPMD)
	}
	return translated.prepare(r, false)
}

const exportForGSPMD = "in JAX, export it with jax.config.update('jax_use_shardy_partitioner', False)"

// widened reports whether a program for one device is to run on n. Its own shardings then say nothing.
func (p *Program) widened(n int) bool { return p.Partitions() == 1 && n > 1 }

func (p *Program) forGSPMD(mesh *sharding.Mesh) (*Program, error) {
	if p.hlo != nil {
		code, err := p.translateHLO(mesh)
		if err != nil {
			return nil, err
		}
		return Parse(code)
	}
	code, err := p.translateText(mesh)
	if err != nil {
		return nil, err
	}
	return Parse(code)
}

// given checks shardings from Go and moves them to the mesh.
func (p *Program) given(role string, shardings []*sharding.Sharding, ports []port, mesh *sharding.Mesh) ([]*sharding.Sharding, error) {
	if p.readable() && len(shardings) > len(ports) {
		return nil, fmt.Errorf("a sharding was given for %s %d, but the program has %d %[1]ss", role, len(shardings)-1, len(ports))
	}
	placed := make([]*sharding.Sharding, max(len(shardings), len(ports)))
	for i, s := range shardings {
		if s == nil {
			continue
		}
		var err error
		if placed[i], err = s.On(mesh); err == nil && p.readable() {
			_, err = s.ShardShape(ports[i].shape.Dims)
		}
		if err != nil {
			return nil, fmt.Errorf("the sharding given for %s %d: %w", role, i, err)
		}
	}
	return placed, nil
}

// prepareUnread passes on a program that cannot be edited, if it may do what was asked.
// The caller finds out whether it does from what is compiled.
func (p *Program) prepareUnread(r Request) (*Prepared, error) {
	const useText = "compile its StableHLO text instead (in JAX, lowered.as_text() or exported.mlir_module())"
	several := r.Mesh.Size() > 1
	split := slices.ContainsFunc(slices.Concat(r.Parameters, r.Results), func(s *sharding.Sharding) bool { return s != nil && !s.IsReplicated() })
	switch {
	case several && p.marks.shardy() && !r.Shardy:
		return nil, fmt.Errorf("the program is annotated for Shardy, which this plugin lacks, and bytecode cannot be translated for GSPMD; %s, or, %s", useText, exportForGSPMD)
	case several && split && (!p.marks.shardy() && !p.marks.unread || p.partitions == 1):
		return nil, errors.New("shardings cannot be added to bytecode, which is not editable; " + useText)
	case len(r.Donatable) > 0 && !p.marks.donors:
		return nil, errors.New("parameters cannot be made donatable in bytecode, which is not editable; export it with donate_argnums, or " + useText)
	}
	return &Prepared{Code: p.code, Format: "mlir", UseShardy: r.Shardy && p.marks.shardy(), Parameters: r.Parameters, Results: r.Results}, nil
}

// prepare edits the program for one partitioner. It fills in the request's shardings.
func (p *Program) prepare(r Request, shardy bool) (*Prepared, error) {
	prepared := &Prepared{UseShardy: shardy, Parameters: slices.Clone(r.Parameters), Results: slices.Clone(r.Results)}
	plan := &plan{partitions: r.Mesh.Size(), old: !r.Shardy, shardy: shardy}
	var err error
	if plan.parameters, err = p.settle("parameter", p.parameters, prepared.Parameters, r.Mesh, shardy); err != nil {
		return nil, err
	}
	if plan.results, err = p.settle("result", p.results, prepared.Results, r.Mesh, shardy); err != nil {
		return nil, err
	}
	for _, i := range r.Donatable {
		if i < 0 || i >= len(p.parameters) || p.parameters[i].shape.DType == dtype.Token {
			return nil, fmt.Errorf("parameter %d cannot be donatable: it is not an array among the program's %d parameters", i, len(p.parameters))
		}
		plan.parameters[i].donate = !p.parameters[i].donor
	}
	if p.hlo != nil {
		prepared.Format = "hlo"
		prepared.Code, err = p.editHLO(plan)
	} else {
		prepared.Format = "mlir"
		prepared.Code, err = p.editText(plan)
	}
	if err != nil {
		return nil, err
	}
	return prepared, nil
}

// settle decides the sharding of each port. It takes those from Go in asked, and leaves the outcome there.
func (p *Program) settle(role string, ports []port, asked []*sharding.Sharding, mesh *sharding.Mesh, shardy bool) ([]change, error) {
	changes := make([]change, len(ports))
	replicated := sharding.Replicated(mesh)
	fixed := shardy && p.marks.carried // no sharding can be written into it
	for i, port := range ports {
		own, open, err := p.ownSharding(port, mesh, shardy)
		if err != nil {
			return nil, fmt.Errorf("%s %d: %w", role, i, err)
		}
		if mesh.Size() == 1 || port.shape.DType == dtype.Token {
			continue
		}
		if p.widened(mesh.Size()) && own != nil {
			own, changes[i].replace = nil, true
		}
		switch {
		case asked[i] != nil && own != nil && !asked[i].Equivalent(own):
			return nil, fmt.Errorf("%s %d is given the sharding %s, but the program annotates it with %s; give the same one, or none", role, i, asked[i], own)
		case own != nil && !open:
			asked[i] = own
			continue
		case asked[i] == nil && (role == "result" || own != nil || fixed):
			continue
		case fixed:
			return nil, errNeedsGSPMD
		case asked[i] == nil:
			asked[i] = replicated
		}
		changes[i] = change{replace: true, sharding: asked[i]}
	}
	return changes, nil
}

// ownSharding returns what the program asks of a port, or nil, and whether the compiler may refine that.
func (p *Program) ownSharding(port port, mesh *sharding.Mesh, shardy bool) (own *sharding.Sharding, open bool, err error) {
	switch {
	case shardy && port.sdy != "":
		all, err := p.meshes.read(port.sdy)
		if err != nil || len(all) != 1 || all[0].free() {
			return nil, false, err
		}
		if own, err = all[0].on(mesh); err != nil {
			return nil, false, err
		}
		open = len(all[0].open) > 0
	case port.gspmd != nil:
		leaves, err := readGSPMD(*port.gspmd, mesh)
		if err != nil {
			return nil, false, err
		}
		if len(leaves) != 1 {
			return nil, false, fmt.Errorf("it is an array, but has the sharding of a tuple, %s", excerpt([]byte(*port.gspmd)))
		}
		own, open = leaves[0], shardy
	}
	if own != nil {
		_, err = own.ShardShape(port.shape.Dims)
	}
	return own, open, err
}
