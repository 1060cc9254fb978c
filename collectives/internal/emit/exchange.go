package emit

import "fmt"

// exchange does the operation to a matrix.
func (w *writer) exchange(combine string, v value) value {
	rings := w.rings
	switch w.o.Kind {
	case AllReduce:
		return w.allReduce(combine, v)
	case AllGather:
		return w.gather(v, rings)
	case ReduceScatter:
		if bitwise(combine) {
			return w.fold(combine, w.transpose(v, rings))
		}
		return w.scatter(combine, v, rings)
	case AllToAll:
		return w.transpose(v, rings)
	case Broadcast:
		// The CPU compiler has no collective_broadcast.
		roots := make([]int, len(rings))
		for i, ring := range rings {
			roots[i] = ring[w.o.Root]
		}
		return w.allReduce("add", w.choose(w.among(roots, rings.replicas()), v, w.splat(v.Shape, 0)))
	default:
		var pairs [][]int
		for _, ring := range rings {
			for _, p := range w.o.Pairs {
				pairs = append(pairs, []int{ring[p.From], ring[p.To]})
			}
		}
		if pairs == nil {
			return w.splat(v.Shape, 0)
		}
		return w.permute(v, pairs)
	}
}

// bitwise reports whether a combiner is one that XLA's transports have only for booleans.
func bitwise(combine string) bool { return combine == "and" || combine == "or" }

// allReduce reduces a row over each ring.
func (w *writer) allReduce(combine string, v value) value {
	if bitwise(combine) {
		return w.fold(combine, w.gather(v, w.rings))
	}
	return w.reduce(combine, v, w.rings)
}

func groups(sets [][]int) string { return "replica_groups = " + matrix(sets) }

func (b *builder) reduce(combine string, v value, sets [][]int) value {
	return b.op("all_reduce", region(combine, v.DType)+" {"+groups(sets)+"}", v.Shape, v)
}

// gather stacks the row of each member of a set.
func (b *builder) gather(v value, sets [][]int) value {
	return b.op("all_gather", "{all_gather_dim = 0 : i64, "+groups(sets)+"}", shape(v.DType, len(sets[0]), v.Dims[1]), v)
}

// scatter gives member i of a set the reduction of everyone's row i.
func (b *builder) scatter(combine string, v value, sets [][]int) value {
	return b.op("reduce_scatter", region(combine, v.DType)+" {scatter_dimension = 0 : i64, "+groups(sets)+"}", shape(v.DType, 1, v.Dims[1]), v)
}

// transpose gives member i of a set everyone's row i.
func (b *builder) transpose(v value, sets [][]int) value {
	return b.op("all_to_all", fmt.Sprintf("{split_dimension = 0 : i64, concat_dimension = 0 : i64, split_count = %d : i64, %s}", len(sets[0]), groups(sets)), v.Shape, v)
}

func (b *builder) permute(v value, pairs [][]int) value {
	return b.op("collective_permute", "{source_target_pairs = "+matrix(pairs)+"}", v.Shape, v)
}
