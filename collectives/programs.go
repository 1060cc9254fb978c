package collectives

import (
	"context"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// maxPrograms is how many compiled operations a group keeps. The one unused for longest makes way.
const maxPrograms = 256

// programs holds a group's compiled operations, by signature.
type programs struct {
	compiling chan struct{} // held while compiling, so that two keys do not compile one signature

	mu     sync.Mutex
	closed bool
	clock  uint64
	kept   map[string]*program
}

type program struct {
	exe      *client.Executable
	users    int
	lastUsed uint64
}

// signature identifies an operation on buffers of certain shapes.
func signature(op emit.Op, operands []*client.Buffer) []byte {
	b := append(make([]byte, 0, 16+8*len(operands)), byte(op.Kind), byte(op.Reduction))
	put := func(ints ...int) {
		for _, n := range ints {
			b = binary.AppendVarint(b, int64(n))
		}
	}
	put(op.Split, op.Concat, op.Root, len(op.Pairs))
	for _, p := range op.Pairs {
		put(p.From, p.To)
	}
	for _, operand := range operands {
		shape := operand.Shape()
		put(int(shape.DType), len(shape.Dims))
		put(shape.Dims...)
	}
	return b
}

func shapesOf(buffers []*client.Buffer) []dtype.Shape {
	shapes := make([]dtype.Shape, len(buffers))
	for i, b := range buffers {
		shapes[i] = b.Shape()
	}
	return shapes
}

// operate launches a ready-made operation on a list of operands for each of this process's ranks.
func (g *Group) operate(ctx context.Context, op emit.Op, signature []byte, opts client.ExecuteOptions, operands [][]*client.Buffer) ([][]*client.Buffer, error) {
	p := g.programs.find(signature)
	if p == nil {
		var err error
		if p, err = g.compile(ctx, op, signature, shapesOf(operands[0])); err != nil {
			return nil, err
		}
	}
	defer g.programs.release(p)
	return g.execute(ctx, p.exe, opts, operands)
}

func (g *Group) compile(ctx context.Context, op emit.Op, signature []byte, operands []dtype.Shape) (*program, error) {
	select {
	case g.programs.compiling <- struct{}{}:
		defer func() { <-g.programs.compiling }()
	case <-ctx.Done():
		return nil, pjrtc.ContextError(ctx, op.String())
	}
	if p := g.programs.find(signature); p != nil {
		return p, nil
	}
	text, err := emit.Program(op, g.rings, operands)
	if err != nil {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, op.String(), "%w", err)
	}
	exe, err := g.client.Compile(ctx, text, client.WithAssignment(g.assignment))
	if err != nil {
		return nil, pjrtc.Errorf(pjrtc.CodeOf(err), op.String(), "operands %v: %w", operands, err)
	}
	if p := g.programs.keep(signature, exe); p != nil {
		return p, nil
	}
	return nil, pjrtc.Errorf(pjrtc.FailedPrecondition, op.String(), "%w", errors.Join(errClosed, exe.Close()))
}

// find returns a program, to be released, or nil.
func (ps *programs) find(signature []byte) *program {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p := ps.kept[string(signature)]
	if p != nil {
		p.users++
	}
	return p
}

// keep adds a program, to be released. It returns nil if the group is closed.
func (ps *programs) keep(signature []byte, exe *client.Executable) *program {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.closed {
		return nil
	}
	if ps.kept == nil {
		ps.kept = map[string]*program{}
	}
	if len(ps.kept) >= maxPrograms {
		oldest := ""
		for s, p := range ps.kept {
			if p.users == 0 && (oldest == "" || p.lastUsed < ps.kept[oldest].lastUsed) {
				oldest = s
			}
		}
		if oldest != "" {
			ps.kept[oldest].exe.Close()
			delete(ps.kept, oldest)
		}
	}
	p := &program{exe: exe, users: 1}
	ps.kept[string(signature)] = p
	return p
}

func (ps *programs) release(p *program) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.clock++
	p.users, p.lastUsed = p.users-1, ps.clock
}

func (ps *programs) close() (err error) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, p := range ps.kept {
		err = errors.Join(err, p.exe.Close())
	}
	ps.closed, ps.kept = true, nil
	return err
}
