package emit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// value is a result in the function being written.
type value struct {
	name string
	dtype.Shape
}

func shape(t dtype.DType, dims ...int) dtype.Shape { return dtype.Shape{DType: t, Dims: dims} }

// builder writes a function's operations, in MLIR's generic syntax.
type builder struct {
	strings.Builder
	values int
}

// op writes an operation. extra is its region and attributes.
func (b *builder) op(name, extra string, result dtype.Shape, operands ...value) value {
	v := value{"%" + strconv.Itoa(b.values), result}
	b.values++
	fmt.Fprintf(b, "    %s = \"stablehlo.%s\"(%s) %s : (%s) -> %s\n", v.name, name, names(operands), extra, types(operands), result.MLIR())
	return v
}

func join[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func names(values []value) string { return join(values, func(v value) string { return v.name }) }
func types(values []value) string { return join(values, value.MLIR) }
func array(ints ...int) string    { return "array<i64: " + join(ints, strconv.Itoa) + ">" }

// matrix writes rows of integers, filling short ones with -1.
func matrix(rows [][]int) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	return fmt.Sprintf("dense<[%s]> : tensor<%dx%dxi64>", join(rows, func(row []int) string {
		return "[" + join(row, strconv.Itoa) + strings.Repeat(", -1", width-len(row)) + "]"
	}), len(rows), width)
}

// region writes a function that combines two scalars.
func region(combine string, t dtype.DType) string {
	return fmt.Sprintf("({ ^bb0(%%x: %[2]s, %%y: %[2]s): %%z = stablehlo.%[1]s %%x, %%y : %[2]s stablehlo.return %%z : %[2]s })", combine, shape(t).MLIR())
}

// constant writes an array. literal is one element, for all, or a list.
func (b *builder) constant(s dtype.Shape, literal string) value {
	return b.op("constant", fmt.Sprintf("{value = dense<%s> : %s}", literal, s.MLIR()), s)
}

// splat fills an array with a small integer, or for an integer type with any.
func (b *builder) splat(s dtype.Shape, n int) value {
	if kind := s.DType.Kind(); kind == dtype.KindSigned || kind == dtype.KindUnsigned {
		return b.constant(s, strconv.Itoa(n))
	}
	scalar := b.convert(b.splat(shape(dtype.S32), n), s.DType)
	return b.op("broadcast_in_dim", "{broadcast_dimensions = array<i64>}", s, scalar)
}

func (b *builder) elementwise(name string, x, y value) value { return b.op(name, "", x.Shape, x, y) }

func (b *builder) compare(direction string, x, y value) value {
	return b.op("compare", "{comparison_direction = #stablehlo<comparison_direction "+direction+">}", shape(dtype.Pred, x.Dims...), x, y)
}

func (b *builder) choose(condition, yes, no value) value {
	return b.op("select", "", yes.Shape, condition, yes, no)
}

func (b *builder) cast(name string, v value, t dtype.DType) value {
	if v.DType == t {
		return v
	}
	return b.op(name, "", shape(t, v.Dims...), v)
}

func (b *builder) convert(v value, t dtype.DType) value { return b.cast("convert", v, t) }
func (b *builder) bitcast(v value, t dtype.DType) value { return b.cast("bitcast_convert", v, t) }

func (b *builder) reshape(v value, dims ...int) value {
	return b.op("reshape", "", shape(v.DType, dims...), v)
}

// swap exchanges the first two dimensions of v, seen as [first, second, the rest].
func (b *builder) swap(v value, first, second int) value {
	rest := v.Len() / first / second
	return b.op("transpose", "{permutation = "+array(1, 0, 2)+"}", shape(v.DType, second, first, rest), b.reshape(v, first, second, rest))
}

// columns returns some columns of a matrix.
func (b *builder) columns(v value, start, count int) value {
	return b.op("slice", fmt.Sprintf("{start_indices = %s, limit_indices = %s, strides = %s}",
		array(0, start), array(v.Dims[0], start+count), array(1, 1)), shape(v.DType, v.Dims[0], count), v)
}

// sideBySide joins matrices of one height.
func (b *builder) sideBySide(parts ...value) value {
	width := 0
	for _, part := range parts {
		width += part.Dims[1]
	}
	return b.op("concatenate", "{dimension = 1 : i64}", shape(parts[0].DType, parts[0].Dims[0], width), parts...)
}

// fold combines the rows of a matrix into one, pairwise, so that every rank rounds alike.
func (b *builder) fold(combine string, v value) value {
	rows := make([]value, v.Dims[0])
	flat := b.reshape(v, 1, v.Len())
	for i := range rows {
		rows[i] = b.columns(flat, i*v.Dims[1], v.Dims[1])
	}
	for len(rows) > 1 {
		rows = append(rows[2:], b.elementwise(combine, rows[0], rows[1]))
	}
	return rows[0]
}

// among is true on the replicas listed.
func (b *builder) among(replicas []int, total int) value {
	flags := make([]bool, total)
	for _, r := range replicas {
		flags[r] = true
	}
	table := b.constant(shape(dtype.Pred, total), "["+join(flags, strconv.FormatBool)+"]")
	return b.reshape(b.op("dynamic_slice", "{slice_sizes = "+array(1)+"}", shape(dtype.Pred, 1), table, b.replica()))
}

func (b *builder) replica() value { return b.op("replica_id", "", shape(dtype.U32)) }
