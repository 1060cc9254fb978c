package spmd

import (
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// operations are what a builder can add. Each is a form whose result StableHLO
// defines, so that any difference between two runs is a fault.
var operations = map[string]func(*builder) []value{
	"argmax":               (*builder).argmax,
	"bitcast_convert":      single((*builder).bitcast),
	"broadcast_in_dim":     single((*builder).broadcast),
	"case":                 single((*builder).branch),
	"concatenate":          single((*builder).concatenate),
	"convolution":          single((*builder).convolution),
	"cumulative_sum":       single((*builder).cumulativeSum),
	"dot_general":          single((*builder).dot),
	"dynamic_slice":        single((*builder).dynamicSlice),
	"dynamic_update_slice": single((*builder).dynamicUpdateSlice),
	"fft":                  single((*builder).fft),
	"gather":               single((*builder).gather),
	"iota":                 single((*builder).addIota),
	"narrow":               single((*builder).narrow),
	"nested_slices":        single((*builder).nestedSlices),
	"pad":                  single((*builder).pad),
	"reduce":               single((*builder).reduce),
	"reduce_window":        (*builder).reduceWindow,
	"reshape":              single((*builder).reshape),
	"reshard":              single(func(b *builder) value { return b.constrain(b.operand(1)) }),
	"reverse":              single((*builder).reverse),
	"rng_bit_generator":    (*builder).randomBits,
	"roll":                 single((*builder).roll),
	"scatter":              single((*builder).scatter),
	"select_and_scatter":   single((*builder).selectAndScatter),
	"slice":                single((*builder).slice),
	"sort":                 (*builder).sort,
	"top_k":                (*builder).topK,
	"transpose":            single((*builder).transpose),
	"while":                single((*builder).loop),
}

func single(f func(*builder) value) func(*builder) []value {
	return func(b *builder) []value { return []value{f(b)} }
}

func (b *builder) scalar(n int) value { return b.constant(shaped(b.element), n) }

// small keeps sums and products within the integers that a float holds exactly.
func (b *builder) small(x value) value {
	return b.op("remainder", "", x.Shape, x, b.constant(x.Shape, 61))
}

func (b *builder) compare(direction string, x, y value) value {
	return b.op("compare", "{comparison_direction = #stablehlo<comparison_direction "+direction+">}", shaped(dtype.Pred, x.Dims...), x, y)
}

func (b *builder) iota(shape dtype.Shape, dim int) value {
	return b.op("iota", fmt.Sprintf("{iota_dimension = %d : i64}", dim), shape)
}

// binary returns a region of two elements.
func (b *builder) binary(f func(x, y value) value) string {
	return b.region([]dtype.Shape{shaped(b.element), shaped(b.element)}, func(v []value) []value { return []value{f(v[0], v[1])} })
}

// combiner returns a region that applies an operation such as "add".
func (b *builder) combiner(name string) string {
	return b.binary(func(x, y value) value { return b.op(name, "", x.Shape, x, y) })
}

// anyCombiner returns one whose result no order changes. Some have no all-reduce.
func (b *builder) anyCombiner() string {
	if b.element == dtype.S32 && b.oneIn(3) {
		return b.combiner(pick(b, "and", "or", "xor", "multiply"))
	}
	return b.combiner(pick(b, "add", "add", "maximum", "minimum"))
}

// resized returns a shape with another size along one dimension.
func resized(shape dtype.Shape, dim, size int) dtype.Shape {
	shape = shape.Clone()
	shape.Dims[dim] = size
	return shape
}

func (b *builder) addIota() value {
	x := b.operand(1)
	return b.op("add", "", x.Shape, x, b.iota(x.Shape, b.IntN(len(x.Dims))))
}

func (b *builder) bitcast() value {
	x := b.operand(1)
	x = b.op("convert", "", shaped(dtype.S32, x.Dims...), x)
	halves := b.constrain(b.op("bitcast_convert", "", shaped(dtype.U16, append(slices.Clone(x.Dims), 2)...), x))
	return b.op("bitcast_convert", "", x.Shape, halves)
}

func (b *builder) broadcast() value {
	x := b.operand(1)
	dims := b.sizes(len(x.Dims) + b.IntN(2))
	to := b.Perm(len(dims))[:len(x.Dims)]
	for i, d := range to {
		if x.Dims[i] > 1 {
			dims[d] = x.Dims[i]
		}
	}
	return b.op("broadcast_in_dim", "{broadcast_dimensions = "+array(to)+"}", shaped(x.DType, dims...), x)
}

func (b *builder) transpose() value {
	x := b.operand(2)
	order := b.Perm(len(x.Dims))
	return b.op("transpose", "{permutation = "+array(order)+"}", shaped(x.DType, at(x.Dims, order)...), x)
}

func (b *builder) reverse() value { return b.reversed(b.operand(1)) }

func (b *builder) reversed(x value) value {
	return b.op("reverse", "{dimensions = "+array(b.some(1, len(x.Dims)))+"}", x.Shape, x)
}

// reshape regroups the prime factors of the dimensions.
func (b *builder) reshape() value {
	x := b.operand(1)
	var factors []int
	for _, n := range x.Dims {
		start := len(factors)
		for p := 2; n > 1; p++ {
			for ; n%p == 0; n /= p {
				factors = append(factors, p)
			}
		}
		if b.oneIn(4) {
			start = 0
		}
		copy(factors[start:], at(factors[start:], b.Perm(len(factors)-start)))
	}
	dims := []int{1}
	for _, p := range factors {
		if len(dims) < 4 && b.oneIn(3) {
			dims = append(dims, 1)
		}
		dims[len(dims)-1] *= p
	}
	return b.op("reshape", "", shaped(x.DType, dims...), x)
}

func (b *builder) pad() value {
	x := b.operand(1)
	rank, shape := len(x.Dims), x.Clone()
	low, high, interior := make([]int, rank), make([]int, rank), make([]int, rank)
	for _, d := range b.some(1, rank) {
		interior[d] = pick(b, 0, 0, 1, 2)
		n := (x.Dims[d]-1)*(interior[d]+1) + 1
		low[d] = b.between(max(1-n, -6), 6)
		high[d] = b.between(max(1-n-min(low[d], 0), -6), 6)
		shape.Dims[d] = low[d] + n + high[d]
	}
	return b.op("pad", fmt.Sprintf("{edge_padding_low = %s, edge_padding_high = %s, interior_padding = %s}", array(low), array(high), array(interior)),
		shape, x, b.scalar(b.between(-2, 2)))
}

// cut slices one dimension.
func (b *builder) cut(x value, dim, start, limit int) value {
	starts := make([]int, len(x.Dims))
	starts[dim] = start
	return b.sliced(x, starts, resized(x.Shape, dim, limit).Dims, slices.Repeat([]int{1}, len(x.Dims)))
}

func (b *builder) sliced(x value, starts, limits, strides []int) value {
	dims := each(len(starts), func(d int) int { return (limits[d]-starts[d]-1)/strides[d] + 1 })
	return b.op("slice", fmt.Sprintf("{start_indices = %s, limit_indices = %s, strides = %s}", array(starts), array(limits), array(strides)),
		shaped(x.DType, dims...), x)
}

func (b *builder) slice() value {
	x := b.operand(1)
	rank := len(x.Dims)
	starts, limits, strides := make([]int, rank), slices.Clone(x.Dims), slices.Repeat([]int{1}, rank)
	for _, d := range b.some(1, rank) {
		starts[d] = b.IntN(x.Dims[d])
		limits[d], strides[d] = b.between(starts[d]+1, x.Dims[d]), pick(b, 1, 1, 2, 3)
	}
	return b.sliced(x, starts, limits, strides)
}

func (b *builder) joined(dim int, parts ...value) value {
	size := 0
	for _, part := range parts {
		size += part.Dims[dim]
	}
	return b.op("concatenate", fmt.Sprintf("{dimension = %d : i64}", dim), resized(parts[0].Shape, dim, size), parts...)
}

func (b *builder) concatenate() value {
	x := b.operand(1)
	dim := b.IntN(len(x.Dims))
	return b.joined(dim, append(each(b.between(1, 2), func(int) value { return b.fresh(resized(x.Shape, dim, b.size()).Dims...) }), x)...)
}

// roll joins slices of an array, in the patterns that XLA takes for a rotation or for wrapping, and in ones close to those.
func (b *builder) roll() value {
	x := b.operand(1)
	dim := b.IntN(len(x.Dims))
	n := x.Dims[dim]
	i, j := b.IntN(n), b.IntN(n)
	switch kind := b.IntN(4); {
	case kind == 0 && i > 0:
		return b.joined(dim, b.cut(x, dim, i, n), b.cut(x, dim, 0, i))
	case kind == 1:
		return b.joined(dim, b.cut(x, dim, i, n), b.cut(x, dim, 0, j+1))
	}
	before := b.cut(x, dim, i, b.between(i+1, n))
	if b.oneIn(3) {
		before = b.op("negate", "", before.Shape, before)
	}
	return b.joined(dim, before, x, b.cut(x, dim, j, b.between(j+1, n)))
}

// part returns the sizes of a part of an array.
func (b *builder) part(x value) []int {
	return each(len(x.Dims), func(d int) int { return pick(b, 1, x.Dims[d], b.between(1, x.Dims[d])) })
}

// starts returns an index for each dimension, in range or not.
func (b *builder) starts(x value) []value {
	shape := shaped(pick(b, dtype.S32, dtype.S32, dtype.S64, dtype.U32))
	return each(len(x.Dims), func(d int) value {
		if b.oneIn(2) {
			return b.constant(shape, b.IntN(x.Dims[d]+2))
		}
		return b.parameter(shape)
	})
}

func (b *builder) take(x value, starts []value) value {
	sizes := b.part(x)
	return b.op("dynamic_slice", "{slice_sizes = "+array(sizes)+"}", shaped(x.DType, sizes...), append([]value{x}, starts...)...)
}

func (b *builder) put(x, update value, starts []value) value {
	return b.op("dynamic_update_slice", "", x.Shape, append([]value{x, update}, starts...)...)
}

func (b *builder) dynamicSlice() value {
	x := b.operand(1)
	return b.take(x, b.starts(x))
}

func (b *builder) dynamicUpdateSlice() value {
	x := b.operand(1)
	return b.put(x, b.fresh(b.part(x)...), b.starts(x))
}

// nestedSlices reads or updates a part of a part.
func (b *builder) nestedSlices() value {
	x := b.operand(1)
	starts := b.starts(x)
	part := b.take(x, starts)
	if b.oneIn(2) {
		return b.take(part, b.starts(part))
	}
	return b.put(x, b.put(part, b.fresh(b.part(part)...), b.starts(part)), starts)
}

// narrow reshards an array, and may reduce it, in a type that collectives seldom see.
func (b *builder) narrow() value {
	x, usual := b.operand(1), b.element
	b.element = pick(b, dtype.Pred, dtype.S8, dtype.U16, dtype.S4, dtype.BF16, dtype.F16, dtype.F8E5M2, dtype.F64)
	x = b.op("remainder", "", x.Shape, b.op("abs", "", x.Shape, x), b.constant(x.Shape, 7))
	x = b.constrain(b.constrain(b.op("convert", "", shaped(b.element, x.Dims...), x)))
	if b.oneIn(2) {
		x = b.reduced(x, b.combiner("maximum"), 0)
	}
	b.element = usual
	return b.op("convert", "", shaped(usual, x.Dims...), x)
}

// reduce may start from a value that is not the identity. StableHLO lets that count any number of times, and
// XLA uses the freedom for some operands. For plain data, the result should not change with the sharding.
func (b *builder) reduce() value {
	if b.oneIn(3) {
		return b.small(b.reduced(b.fresh(b.sizes(b.between(1, 3))...), b.anyCombiner(), 3))
	}
	return b.small(b.reduced(b.operand(1), b.anyCombiner(), 0))
}

func (b *builder) reduced(x value, how string, start int) value {
	dims := b.some(1, len(x.Dims))
	return b.op("reduce", "("+how+") {dimensions = "+array(dims)+"}", shaped(x.DType, at(x.Dims, others(len(x.Dims), dims...))...), x, b.scalar(start))
}

// firstLargest returns a region that keeps the larger of two elements with its index, or the earlier of equal ones.
func (b *builder) firstLargest() string {
	element, index := shaped(b.element), shaped(dtype.S32)
	return b.region([]dtype.Shape{element, index, element, index}, func(v []value) []value {
		truth := shaped(dtype.Pred)
		first := b.op("or", "", truth, b.compare("GT", v[0], v[2]), b.op("and", "", truth, b.compare("EQ", v[0], v[2]), b.compare("LT", v[1], v[3])))
		return []value{b.op("select", "", element, first, v[0], v[2]), b.op("select", "", index, first, v[1], v[3])}
	})
}

// withIndices returns the operands of a reduction by firstLargest.
func (b *builder) withIndices(x value, dim int) []value {
	return []value{x, b.iota(shaped(dtype.S32, x.Dims...), dim), b.scalar(-1000), b.constant(shaped(dtype.S32), 0)}
}

func (b *builder) argmax() []value {
	x := b.operand(1)
	dims := b.some(1, len(x.Dims))
	left := at(x.Dims, others(len(x.Dims), dims...))
	return b.ops("reduce", "("+b.firstLargest()+") {dimensions = "+array(dims)+"}",
		[]dtype.Shape{shaped(x.DType, left...), shaped(dtype.S32, left...)}, b.withIndices(x, dims[0])...)
}

// sorted sorts an array stably, and gives the order too.
func (b *builder) sorted(x value, dim int, direction string) []value {
	element, index, order := shaped(b.element), shaped(dtype.S32), b.iota(shaped(dtype.S32, x.Dims...), dim)
	less := b.region([]dtype.Shape{element, element, index, index}, func(v []value) []value { return []value{b.compare(direction, v[0], v[1])} })
	return b.ops("sort", fmt.Sprintf("(%s) {dimension = %d : i64, is_stable = true}", less, dim), []dtype.Shape{x.Shape, order.Shape}, x, order)
}

func (b *builder) sort() []value {
	x := b.operand(1)
	return b.sorted(x, b.IntN(len(x.Dims)), pick(b, "LT", "GT"))
}

func (b *builder) topK() []value {
	x := b.operand(1)
	last := len(x.Dims) - 1
	k := b.between(1, min(x.Dims[last], 3))
	if b.oneIn(2) {
		both := b.sorted(x, last, "GT")
		return []value{b.cut(both[0], last, 0, k), b.cut(both[1], last, 0, k)}
	}
	shape := resized(x.Shape, last, k)
	top := []value{{b.name(), shape}, {b.name(), shaped(dtype.S32, shape.Dims...)}}
	b.body = append(b.body, fmt.Sprintf("%s = chlo.top_k(%s, k = %d) : %s -> (%s)", names(top), x.name, k, x.MLIR(), types(top)))
	return top
}

// dot multiplies by an array that has some of the dimensions as batch, some to contract, and some new ones.
func (b *builder) dot() value {
	x := b.operand(1)
	shared := b.some(0, len(x.Dims))
	split := b.IntN(len(shared)/2 + 1)
	free := b.sizes(b.IntN(min(3, 5-len(x.Dims))))
	sizes := append(at(x.Dims, shared), free...)
	place, dims := b.Perm(len(sizes)), make([]int, len(sizes))
	for i, d := range place {
		dims[d] = sizes[i]
	}
	numbers := fmt.Sprintf("lhs_batching_dimensions = [%s], rhs_batching_dimensions = [%s], lhs_contracting_dimensions = [%s], rhs_contracting_dimensions = [%s]",
		list(shared[:split]), list(place[:split]), list(shared[split:]), list(place[split:len(shared)]))
	result := slices.Concat(at(x.Dims, shared[:split]), at(x.Dims, others(len(x.Dims), shared...)), at(dims, others(len(dims), place[:len(shared)]...)))
	y := x
	if !slices.Equal(dims, x.Dims) {
		y = b.fresh(dims...)
	}
	return b.small(b.op("dot_general", "{dot_dimension_numbers = #stablehlo.dot<"+numbers+">}", shaped(x.DType, result...), x, y))
}

// fft gives a result in a type of its own, so that nothing builds on its rounding.
func (b *builder) fft() value {
	x := b.operand(1)
	lengths := x.Dims[b.between(max(len(x.Dims)-3, 0), len(x.Dims)-1):]
	z := b.op("convert", "", shaped(dtype.C128, x.Dims...), x)
	z = b.op("fft", "{fft_type = #stablehlo<fft_type "+pick(b, "FFT", "IFFT")+">, fft_length = "+array(lengths)+"}", z.Shape, z)
	return b.op(pick(b, "real", "imag"), "", shaped(dtype.F64, x.Dims...), z)
}

func (b *builder) randomBits() []value {
	state := b.parameter(shaped(dtype.U64, 2))
	return b.ops("rng_bit_generator", "{rng_algorithm = #stablehlo<rng_algorithm "+pick(b, "THREE_FRY", "PHILOX")+">}",
		[]dtype.Shape{state.Shape, shaped(dtype.U32, b.sizes(b.between(1, 2))...)}, state)
}

// loop reverses an array three times, and writes into it where the count says.
func (b *builder) loop() value {
	x, count := b.operand(1), b.constant(shaped(dtype.S32), 0)
	update := b.fresh(b.part(x)...)
	state := []dtype.Shape{count.Shape, x.Shape}
	more := b.region(state, func(v []value) []value { return []value{b.compare("LT", v[0], b.constant(count.Shape, 3))} })
	step := b.region(state, func(v []value) []value {
		next := b.op("add", "", count.Shape, v[0], b.constant(count.Shape, 1))
		return []value{next, b.put(b.reversed(b.constrain(v[1])), update, slices.Repeat(v[:1], len(x.Dims)))}
	})
	return b.ops("while", "("+more+", "+step+")", state, count, x)[1]
}

func (b *builder) branch() value {
	x := b.operand(1)
	branches := each(2, func(int) string {
		return b.region(nil, func([]value) []value { return []value{b.small(b.reversed(b.constrain(x)))} })
	})
	index := b.parameter(shaped(dtype.S32))
	return b.op("case", "("+list(branches)+")", x.Shape, b.op("and", "", index.Shape, index, b.constant(index.Shape, 1)))
}
