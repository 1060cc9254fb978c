package emit

import (
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// exchange does the operation to a matrix.
func (w *writer) exchange(combine string, v value) value {
	rings := w.layout.Rings
	switch w.o.Kind {
	case AllReduce:
		return w.allReduce(combine, v)
	case AllGather:
		return w.gather(v, rings)
	case ReduceScatter:
		if bitwise(combine) || w.layout.Processes != nil {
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
		return w.allReduce("add", w.choose(w.among(roots, w.layout.replicas()), v, w.splat(v.Shape, 0)))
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
		return w.fold(combine, w.gather(v, w.layout.Rings))
	}
	near, far := w.layout.tiers()
	if near == nil {
		return w.reduce(combine, v, w.layout.Rings)
	}
	return w.twoTier(combine, v, near, far)
}

// tiers divides the rings into sets of replicas that share a process (near), and
// sets that have one replica of each process (far). It returns nil unless the
// rings span processes, with the same number of replicas in each.
func (l Layout) tiers() (near, far [][]int) {
	if l.Processes == nil {
		return nil, nil
	}
	for _, ring := range l.Rings {
		var sets [][]int
		index := map[int]int{}
		for _, replica := range ring {
			i, ok := index[l.Processes[replica]]
			if !ok {
				i, sets = len(sets), append(sets, nil)
				index[l.Processes[replica]] = i
			}
			sets[i] = append(sets[i], replica)
		}
		near = append(near, sets...)
		if len(sets) == 1 || slices.ContainsFunc(sets, func(set []int) bool { return len(set) != len(near[0]) }) {
			return nil, nil
		}
		for lane := range sets[0] {
			across := make([]int, len(sets))
			for i, set := range sets {
				across[i] = set[lane]
			}
			far = append(far, across)
		}
	}
	return near, far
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

func (w *writer) twoTier(combine string, v value, near, far [][]int) value {
	_ = dtype.F32
	return w.fold(combine, w.gather(w.reduce(combine, v, near), far))
}
