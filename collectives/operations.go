package collectives

import (
	"context"
	"errors"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// DefaultKey is the key of operations that were given no other.
const DefaultKey = "default"

// Reduction says how the ranks' values combine.
type Reduction = emit.Reduction

// The reductions. Floats narrower than f32 are reduced as f32, and rounded once.
const (
	Sum     = emit.Sum     // of numbers; integers wrap around
	Mean    = emit.Mean    // of floats and complex numbers
	Product = emit.Product // of numbers; integers wrap around
	Min     = emit.Min     // of all but complex numbers; a NaN wins
	Max     = emit.Max     // of all but complex numbers; a NaN wins
	And     = emit.And     // of booleans, and of integers bit by bit
	Or      = emit.Or      // of booleans, and of integers bit by bit
)

// Pair sends the value of rank From to rank To.
type Pair = emit.Pair

// Operand is what an operation takes: a [Rank]'s buffer, or a [Group]'s array.
type Operand interface {
	*client.Buffer | *client.Array
	Await(context.Context) error
	Close() error
}

// Operations are the ready-made collectives, under one key.
//
// Each takes any number of operands, of any mix of shapes and types, in one
// launch. It returns a new result for each as soon as the work is launched, and
// leaves the operands as they were. The first call with given shapes compiles a program.
type Operations[T Operand] struct {
	key string
	run func(ctx context.Context, key string, op emit.Op, operands []T) ([]T, error)
}

// WithKey returns the same operations under another key. Calls under one key
// pair up by their order, so goroutines that work side by side need a key each.
func (o Operations[T]) WithKey(key string) Operations[T] {
	o.key = key
	return o
}

func (o Operations[T]) do(ctx context.Context, op emit.Op, operands []T) ([]T, error) {
	switch {
	case o.run == nil:
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, op.String(), "there is no group: make one with NewGroup")
	case o.key == "":
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, op.String(), "a collective needs a key that is not empty")
	}
	return o.run(ctx, o.key, op, operands)
}

// AllReduce gives every rank the reduction, element by element, of all ranks' operands.
func (o Operations[T]) AllReduce(ctx context.Context, r Reduction, operands ...T) ([]T, error) {
	return o.do(ctx, emit.Op{Kind: emit.AllReduce, Reduction: r}, operands)
}

// AllGather gives every rank all ranks' operands, joined in order along a dimension.
func (o Operations[T]) AllGather(ctx context.Context, dim int, operands ...T) ([]T, error) {
	return o.do(ctx, emit.Op{Kind: emit.AllGather, Concat: dim}, operands)
}

// ReduceScatter reduces the ranks' operands, cuts the result into equal parts
// along a dimension, and gives part i to rank i.
func (o Operations[T]) ReduceScatter(ctx context.Context, r Reduction, dim int, operands ...T) ([]T, error) {
	return o.do(ctx, emit.Op{Kind: emit.ReduceScatter, Reduction: r, Split: dim}, operands)
}

// AllToAll cuts each operand into equal parts along splitDim, and sends part i
// to rank i, which joins what it gets in order along concatDim.
func (o Operations[T]) AllToAll(ctx context.Context, splitDim, concatDim int, operands ...T) ([]T, error) {
	return o.do(ctx, emit.Op{Kind: emit.AllToAll, Split: splitDim, Concat: concatDim}, operands)
}

// Broadcast gives every rank the root's operands, bit for bit. Those of the other ranks only give the shapes.
func (o Operations[T]) Broadcast(ctx context.Context, root int, operands ...T) ([]T, error) {
	return o.do(ctx, emit.Op{Kind: emit.Broadcast, Root: root}, operands)
}

// Permute sends operands between pairs of ranks. A rank may send once and
// receive once; one that receives nothing gets zeros.
func (o Operations[T]) Permute(ctx context.Context, pairs []Pair, operands ...T) ([]T, error) {
	return o.do(ctx, emit.Op{Kind: emit.Permute, Pairs: pairs}, operands)
}

// Barrier returns once every rank has called it, and the devices have met.
func (o Operations[T]) Barrier(ctx context.Context) error {
	results, err := o.do(ctx, emit.Op{Kind: emit.Barrier}, nil)
	if err != nil {
		return err
	}
	return errors.Join(results[0].Await(ctx), results[0].Close())
}
