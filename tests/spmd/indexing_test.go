package spmd

import (
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// An indexing picks slices of an array. It is what gather and scatter have in common.
type indexing struct {
	indices value
	sizes   []int // of a slice
	dims    []int // of all the slices together

	// The dimension numbers, in the order in which both operations list them.
	offsets, collapsed, operandBatch, indicesBatch, indexed []int
	vector                                                  int
}

func (x indexing) numbers(format string) string {
	return fmt.Sprintf(format, list(x.offsets), list(x.collapsed), list(x.operandBatch), list(x.indicesBatch), list(x.indexed), x.vector)
}

func (b *builder) indexing(operand value) (x indexing) {
	rank := len(operand.Dims)
	order := b.Perm(rank)
	x.indexed, x.sizes = order[:b.between(1, min(rank, 2))], slices.Clone(operand.Dims)
	for d, n := range operand.Dims {
		switch indexed := slices.Contains(x.indexed, d); {
		case indexed && !b.oneIn(4):
			x.sizes[d], x.collapsed = 1, append(x.collapsed, d)
		case indexed || b.oneIn(6):
			x.sizes[d] = b.between(1, n)
		case x.operandBatch == nil && b.oneIn(3):
			x.sizes[d], x.operandBatch, x.indicesBatch = 1, []int{d}, []int{0}
		}
	}
	batch := append(at(operand.Dims, x.operandBatch), b.sizes(b.between(1, 2-len(x.operandBatch)))...)
	x.vector = len(batch)
	indexType := pick(b, dtype.S32, dtype.S32, dtype.S32, dtype.S64, dtype.U32, dtype.U8)
	if len(x.indexed) == 2 && b.oneIn(2) {
		// Indices that count along the array are a batch dimension in disguise, and XLA looks for those.
		dim := b.IntN(len(batch))
		if dim >= len(x.operandBatch) {
			batch[dim] = operand.Dims[x.indexed[0]]
		}
		column := shaped(indexType, append(slices.Clone(batch), 1)...)
		x.indices = b.joined(x.vector, b.iota(column, dim), b.parameter(column))
	} else {
		x.indices = b.parameter(shaped(indexType, append(slices.Clone(batch), len(x.indexed))...))
	}

	kept := at(x.sizes, others(rank, slices.Concat(x.collapsed, x.operandBatch)...))
	x.offsets = slices.Sorted(slices.Values(b.Perm(len(batch) + len(kept))[:len(kept)]))
	x.dims = batch
	for i, d := range x.offsets {
		x.dims = slices.Insert(x.dims, d, kept[i])
	}
	return x
}

func (b *builder) gather() value {
	operand := b.operand(1)
	x := b.indexing(operand)
	numbers := x.numbers("offset_dims = [%s], collapsed_slice_dims = [%s], operand_batching_dims = [%s], " +
		"start_indices_batching_dims = [%s], start_index_map = [%s], index_vector_dim = %d")
	return b.op("gather", "{dimension_numbers = #stablehlo.gather<"+numbers+">, slice_sizes = "+array(x.sizes)+"}",
		shaped(operand.DType, x.dims...), operand, x.indices)
}

// scatter combines in ways that the order of the updates cannot change. To overwrite, it makes them all the same.
func (b *builder) scatter() value {
	operand := b.operand(1)
	x := b.indexing(operand)
	numbers := x.numbers("update_window_dims = [%s], inserted_window_dims = [%s], input_batching_dims = [%s], " +
		"scatter_indices_batching_dims = [%s], scatter_dims_to_operand_dims = [%s], index_vector_dim = %d")
	var how string
	var updates value
	if b.oneIn(5) {
		how, updates = b.binary(func(_, y value) value { return y }), b.constrain(b.constant(shaped(b.element, x.dims...), 50))
	} else {
		how, updates = b.anyCombiner(), b.fresh(x.dims...)
	}
	return b.small(b.op("scatter", "("+how+") {scatter_dimension_numbers = #stablehlo.scatter<"+numbers+">}", operand.Shape, operand, x.indices, updates))
}
