package spmd

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// value is an array in a program.
type value struct {
	name string
	dtype.Shape
}

func shaped(t dtype.DType, dims ...int) dtype.Shape { return dtype.Shape{DType: t, Dims: dims} }

// A builder writes a few random operations on randomly sharded arrays. Several
// builders' work can share a program.
type builder struct {
	*rand.Rand
	seed    uint64
	mesh    *sharding.Mesh
	element dtype.DType
	even    bool // whether to favor dimensions that the mesh divides, as most programs have

	replicating bool // whether new annotations split nothing

	pool       []value // what an operation may take
	count      int     // of names
	operations []string

	parameters, body, returned, returnTypes, results []string
}

// meshAxes lists ways to lay out each number of devices.
var meshAxes = map[int][]string{
	2: {"x=2"}, 3: {"x=3"}, 4: {"x=2,y=2"}, 5: {"x=5"}, 6: {"x=2,y=3"}, 7: {"x=7"}, 8: {"x=2,y=2,z=2", "x=4,y=2"},
}

// generate returns the operations that a seed stands for, on n devices.
func generate(seed uint64, n int, kinds []string) *builder {
	b := &builder{Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed}
	b.mesh = mesh(pick(b, meshAxes[n]...), sequence(n)...)
	b.element, b.even = pick(b, dtype.S32, dtype.F32), b.oneIn(3)
	for left := pick(b, 1, 1, 2, 3); left > 0; left-- {
		kind := pick(b, kinds...)
		b.operations = append(b.operations, kind)
		for _, v := range operations[kind](b) {
			if left == 1 || b.oneIn(2) {
				b.result(v)
			}
			if b.oneIn(4) {
				v = b.constrain(v)
			}
			if v.DType == b.element && len(v.Dims) <= 4 && v.Len() <= 2000 {
				b.pool = append(b.pool, v)
			}
		}
	}
	return b
}

// assemble returns one program with the operations of all the builders.
func assemble(builders ...*builder) string {
	all := func(separator string, part func(*builder) []string) string {
		var parts []string
		for _, b := range builders {
			parts = append(parts, part(b)...)
		}
		return strings.Join(parts, separator)
	}
	return fmt.Sprintf("module attributes {mhlo.num_partitions = %d : i32} {\nfunc.func @main(\n  %s\n) -> (\n  %s\n) {\n  %s\n  return %s : %s\n}\n}\n",
		builders[0].mesh.Size(),
		all(",\n  ", func(b *builder) []string { return b.parameters }),
		all(",\n  ", func(b *builder) []string { return b.results }),
		all("\n  ", func(b *builder) []string { return b.body }),
		all(", ", func(b *builder) []string { return b.returned }),
		all(", ", func(b *builder) []string { return b.returnTypes }))
}

func pick[T any](b *builder, choices ...T) T { return choices[b.IntN(len(choices))] }

func (b *builder) oneIn(n int) bool { return b.IntN(n) == 0 }

// between includes both ends.
func (b *builder) between(low, high int) int { return low + b.IntN(high-low+1) }

// some returns between least and all of a rank's dimensions, in any order.
func (b *builder) some(least, rank int) []int { return b.Perm(rank)[:b.between(least, rank)] }

func (b *builder) size() int {
	if n := b.mesh.Size(); b.even {
		return pick(b, n, n, 2*n)
	}
	return pick(b, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13)
}

func (b *builder) sizes(rank int) []int { return each(rank, func(int) int { return b.size() }) }

// annotation returns a random sharding as an attribute.
func (b *builder) annotation(rank int) string {
	m := b.mesh
	if b.oneIn(8) {
		m = mesh(pick(b, meshAxes[m.Size()]...), b.Perm(m.Size())...)
	}
	spec := make(sharding.Spec, rank)
	for _, i := range b.Perm(len(m.Axes())) {
		if rank > 0 && !b.replicating && !b.oneIn(5) {
			d := b.IntN(rank)
			spec[d] = append(spec[d], m.Axes()[i].Name)
		}
	}
	return fmt.Sprintf("{mhlo.sharding = %q}", must(must(sharding.New(m, spec)).On(b.mesh)).HLO())
}

func (b *builder) name() string {
	b.count++
	return fmt.Sprintf("%%v%d_%d", b.seed, b.count)
}

// parameter adds one to the program. Its elements are small integers, some of
// them negative, so as indices they fall inside an array and on both sides of it.
func (b *builder) parameter(shape dtype.Shape) value {
	v := value{b.name(), shape}
	b.parameters = append(b.parameters, fmt.Sprintf("%s: %s %s", v.name, v.MLIR(), b.annotation(len(v.Dims))))
	return v
}

// fresh returns new data. Adding to it keeps the padding of its tiles from being 0, which would hide mistakes.
func (b *builder) fresh(dims ...int) value {
	x := b.parameter(shaped(b.element, dims...))
	return b.op("add", "", x.Shape, x, b.constant(x.Shape, 1))
}

// operand returns an array of some rank or more, which other operations may have made or used.
func (b *builder) operand(leastRank int) value {
	if len(b.pool) > 0 {
		if v := pick(b, b.pool...); len(v.Dims) >= leastRank {
			return v
		}
	}
	b.pool = append(b.pool, b.fresh(b.sizes(b.between(leastRank, 3))...))
	return b.pool[len(b.pool)-1]
}

func (b *builder) result(v value) {
	result := v.MLIR()
	if !b.oneIn(5) {
		result += " " + b.annotation(len(v.Dims))
	}
	b.results, b.returned, b.returnTypes = append(b.results, result), append(b.returned, v.name), append(b.returnTypes, v.MLIR())
}

// constrain asks for a sharding in the middle of the program.
func (b *builder) constrain(x value) value {
	v := value{b.name(), x.Shape}
	b.body = append(b.body, fmt.Sprintf("%s = stablehlo.custom_call @Sharding(%s) %s : (%[4]s) -> %[4]s", v.name, x.name, b.annotation(len(x.Dims)), x.MLIR()))
	return v
}

func (b *builder) constant(shape dtype.Shape, n int) value {
	v, text := value{b.name(), shape}, fmt.Sprint(n)
	if shape.DType.Kind() == dtype.KindFloat {
		text += ".0"
	}
	b.body = append(b.body, fmt.Sprintf("%s = stablehlo.constant dense<%s> : %s", v.name, text, v.MLIR()))
	return v
}

// ops adds an operation in MLIR's generic form. The details are its regions and attributes.
func (b *builder) ops(name, details string, shapes []dtype.Shape, operands ...value) []value {
	results := each(len(shapes), func(i int) value { return value{b.name(), shapes[i]} })
	b.body = append(b.body, fmt.Sprintf(`%s = "stablehlo.%s"(%s) %s : (%s) -> (%s)`,
		names(results), name, names(operands), details, types(operands), types(results)))
	return results
}

func (b *builder) op(name, details string, shape dtype.Shape, operands ...value) value {
	return b.ops(name, details, []dtype.Shape{shape}, operands...)[0]
}

// region returns the text of a region, whose operations build adds.
func (b *builder) region(shapes []dtype.Shape, build func(arguments []value) []value) string {
	arguments := each(len(shapes), func(i int) value { return value{b.name(), shapes[i]} })
	outer := b.body
	b.body = nil
	results := build(arguments)
	inner := append(b.body, fmt.Sprintf("stablehlo.return %s : %s", names(results), types(results)))
	b.body = outer
	header := list(each(len(arguments), func(i int) string { return arguments[i].name + ": " + arguments[i].MLIR() }))
	return fmt.Sprintf("{ ^bb0(%s):\n    %s\n  }", header, strings.Join(inner, "\n    "))
}

func names(values []value) string {
	return list(each(len(values), func(i int) string { return values[i].name }))
}

func types(values []value) string {
	return list(each(len(values), func(i int) string { return values[i].MLIR() }))
}

func each[T any](n int, f func(int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = f(i)
	}
	return items
}

func sequence(n int) []int { return each(n, func(i int) int { return i }) }

// at returns the elements at some indices.
func at[T any](values []T, indices []int) []T {
	return each(len(indices), func(i int) T { return values[indices[i]] })
}

// others returns the dimensions of a rank that are not listed.
func others(rank int, dims ...int) []int {
	return slices.DeleteFunc(sequence(rank), func(d int) bool { return slices.Contains(dims, d) })
}

func list[T any](items []T) string {
	return strings.Join(each(len(items), func(i int) string { return fmt.Sprint(items[i]) }), ", ")
}

// array returns an attribute that lists integers.
func array(values []int) string {
	if len(values) == 0 {
		return "array<i64>"
	}
	return "array<i64: " + list(values) + ">"
}
