package gomlx

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/compute/support/xslices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/lower"
)

// XLA must know at compile time which results overwrite which parameters, but
// GoMLX says what it donates only at each run. So an executable starts from a
// guess: a model's variable is donated if the program computes its next value.
// A wrong guess costs a copy or an allocation, never a result. Once wrong guesses
// have cost patience bytes, about the time of a compilation, the program is
// compiled again for what is really donated, and the patience doubles.
const patience = 1 << 30

// smallBytes is the size up to which an array is cheap to copy, or to keep past its use.
const smallBytes = 4 << 10

type executable struct {
	backend *backend
	name    string
	program *lower.Program
	devices []compute.DeviceNum // nil if each run chooses its one device
	options []client.CompileOption
	stakes  []int64 // for each parameter, the bytes that donating it can save

	// current has one entry, unless the program has to be compiled for each device.
	current []atomic.Pointer[compiled]

	mu  sync.Mutex // held while compiling
	all []*client.Executable
	// finalized stops further compiling.
	finalized bool
}

// compiled is the program with one choice of aliases.
type compiled struct {
	*client.Executable
	aliased []bool
	saved   int64 // the sum of the aliased parameters' stakes
	budget  int64
	wasted  atomic.Int64

	kinds [][]kind // of the results, by device number
	large []bool   // for each result
	small int      // how many are not large
}

func newExecutable(b *backend, name string, program *lower.Program, devices []compute.DeviceNum, options []client.CompileOption) (compute.Executable, error) {
	e := &executable{backend: b, name: name, program: program, devices: devices, options: options, stakes: make([]int64, len(program.Parameters))}
	slots := 1
	if len(devices) == 0 && len(program.Parameters) == 0 {
		slots = len(b.devices) // a portable program finds its device through its arguments
	}
	e.current = make([]atomic.Pointer[compiled], slots)
	guess := make([]bool, len(program.Parameters))
	// To write over a contested parameter, the CPU's compiler copies it first. That
	// takes as much memory as a new result and, unless it is small, more time.
	var contested map[int]bool
	if b.client.Platform() == "cpu" {
		contested = program.Contested()
	}
	for i, result := range program.Successors {
		if contested[i] && program.Parameters[i].Shape.ByteSize() > smallBytes {
			continue
		}
		// Only arrays that are sharded alike can take each other's place.
		if from, to := program.Parameters[i], program.Results[result]; slices.EqualFunc(splits(from), splits(to), slices.Equal) {
			e.stakes[i] = from.Shape.ByteSize()
			guess[i] = strings.HasPrefix(from.Name, "/") // a variable is named by its path
		}
	}
	if _, err := e.compile(0, nil, guess); err != nil {
		return nil, err
	}
	return e, nil
}

// splits returns, for each dimension, the mesh and its axes that split it.
func splits(p lower.Port) [][]string {
	axes := make([][]string, p.Shape.Rank())
	if p.Sharding != nil {
		for i, names := range p.Sharding.Axes[:min(len(axes), len(p.Sharding.Axes))] {
			if len(names) > 0 {
				axes[i] = append([]string{p.Sharding.Mesh}, names...)
			}
		}
	}
	return axes
}

// compile replaces old in a slot with a program that expects these donations.
func (e *executable) compile(slot int, old *compiled, donate []bool) (*compiled, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if c := e.current[slot].Load(); c != old {
		return c, nil
	}
	if e.finalized {
		return nil, e.backend.explain(fmt.Errorf("the executable was finalized: %w", client.ErrClosed))
	}
	c := &compiled{aliased: make([]bool, len(e.stakes)), kinds: make([][]kind, len(e.backend.devices)), budget: patience}
	if old != nil {
		c.budget = 2 * old.budget
	}
	aliases := maps.Clone(e.program.Successors)
	maps.DeleteFunc(aliases, func(i, _ int) bool { return e.stakes[i] == 0 || !donate[i] })
	for i := range aliases {
		c.aliased[i] = true
		c.saved += e.stakes[i]
	}
	text, err := e.program.Text(aliases)
	if err != nil {
		return nil, err
	}
	if c.Executable, err = e.backend.client.Compile(context.Background(), text, e.placement(slot)...); err != nil {
		return nil, e.backend.explain(err)
	}
	for i, result := range c.Results() {
		shard := shapes.Make(e.program.Results[i].Shape.DType, result.ShardShape.Dims...)
		for device := range c.kinds {
			c.kinds[device] = append(c.kinds[device], kind{e.backend, compute.DeviceNum(device), shard})
		}
		if c.large = append(c.large, shard.ByteSize() > smallBytes); !c.large[i] {
			c.small++
		}
	}
	e.all = append(e.all, c.Executable)
	e.current[slot].Store(c)
	return c, nil
}

func (e *executable) placement(slot int) []client.CompileOption {
	switch devices := e.backend.devices; {
	case len(e.devices) > 1:
		return e.options
	case len(e.devices) == 1:
		return []client.CompileOption{client.WithDevice(devices[e.devices[0]])}
	case len(e.current) == len(devices):
		return []client.CompileOption{client.WithDevice(devices[slot])}
	default:
		return nil // the client makes it portable
	}
}

func (e *executable) Finalize() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.finalized = true
	for _, loaded := range e.all {
		if err := loaded.Close(); err != nil {
			e.backend.client.Logger().Warn("finalizing a GoMLX executable", "error", err)
		}
	}
}

func (e *executable) Inputs() ([]string, []shapes.Shape) {
	return xslices.Map(e.program.Parameters, func(p lower.Port) string { return p.Name }), shapesOf(e.program.Parameters)
}

func (e *executable) Outputs() []shapes.Shape { return shapesOf(e.program.Results) }

func shapesOf(ports []lower.Port) []shapes.Shape {
	return xslices.Map(ports, func(p lower.Port) shapes.Shape { return p.Shape.Clone() })
}
