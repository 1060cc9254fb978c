package lower

import (
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/compute/support/xslices"
	hlo "github.com/gomlx/go-xla/stablehlo"
	"github.com/gomlx/go-xla/types"
	hloshapes "github.com/gomlx/go-xla/types/shapes"
)

type (
	unary  func(f *function, x *hlo.Value) *hlo.Value
	binary func(x, y *hlo.Value) (*hlo.Value, error)
)

var unaries = map[compute.OpType]unary{
	compute.OpTypeBitCount:   direct(hlo.Popcnt),
	compute.OpTypeBitwiseNot: direct(hlo.Not),
	compute.OpTypeCeil:       direct(hlo.Ceil),
	compute.OpTypeClz:        direct(hlo.CountLeadingZeros),
	compute.OpTypeCos:        direct(hlo.Cosine),
	compute.OpTypeErf:        direct(hlo.Erf),
	compute.OpTypeExp:        direct(hlo.Exponential),
	compute.OpTypeExpm1:      direct(hlo.ExponentialMinusOne),
	compute.OpTypeFloor:      direct(hlo.Floor),
	compute.OpTypeIsFinite:   direct(hlo.IsFinite),
	compute.OpTypeLog:        direct(hlo.Log),
	compute.OpTypeLog1p:      direct(hlo.LogPlusOne),
	compute.OpTypeLogicalNot: direct(hlo.Not),
	compute.OpTypeLogistic:   direct(hlo.Logistic),
	compute.OpTypeRound:      direct(hlo.RoundNearestEven),
	compute.OpTypeRsqrt:      direct(hlo.Rsqrt),
	compute.OpTypeSin:        direct(hlo.Sine),
	compute.OpTypeSqrt:       direct(hlo.Sqrt),
	compute.OpTypeTanh:       direct(hlo.Tanh),

	compute.OpTypeIdentity: identity,
	compute.OpTypeIsNaN:    func(_ *function, x *hlo.Value) *hlo.Value { return compare(x, types.CompareNE, x) },

	// StableHLO defines these for fewer types than GoMLX does.
	compute.OpTypeAbs:  either(dtypes.DType.IsUnsigned, identity, direct(hlo.Abs)),
	compute.OpTypeNeg:  either(dtypes.DType.IsUnsigned, against(0, hlo.Subtract), direct(hlo.Negate)),
	compute.OpTypeSign: either(dtypes.DType.IsUnsigned, against(1, hlo.Minimum), direct(hlo.Sign)),
	compute.OpTypeReal: either(dtypes.DType.IsComplex, direct(hlo.Real), identity),
	compute.OpTypeImag: either(dtypes.DType.IsComplex, direct(hlo.Imag), func(f *function, x *hlo.Value) *hlo.Value { return f.like(x, 0) }),
	compute.OpTypeConj: either(dtypes.DType.IsComplex, conjugate, identity),
}

var binaries = map[compute.OpType]binary{
	compute.OpTypeAdd:                  hlo.Add,
	compute.OpTypeAtan2:                hlo.Atan2,
	compute.OpTypeBitwiseAnd:           hlo.And,
	compute.OpTypeBitwiseOr:            hlo.Or,
	compute.OpTypeBitwiseXor:           hlo.Xor,
	compute.OpTypeComplex:              hlo.Complex,
	compute.OpTypeDiv:                  hlo.Divide,
	compute.OpTypeLogicalAnd:           hlo.And,
	compute.OpTypeLogicalOr:            hlo.Or,
	compute.OpTypeLogicalXor:           hlo.Xor,
	compute.OpTypeMax:                  hlo.Maximum,
	compute.OpTypeMin:                  hlo.Minimum,
	compute.OpTypeMul:                  hlo.Multiply,
	compute.OpTypePow:                  hlo.Power,
	compute.OpTypeRem:                  hlo.Remainder,
	compute.OpTypeShiftLeft:            hlo.ShiftLeft,
	compute.OpTypeShiftRightArithmetic: hlo.ShiftRightArithmetic,
	compute.OpTypeShiftRightLogical:    hlo.ShiftRightLogical,
	compute.OpTypeSub:                  hlo.Subtract,

	compute.OpTypeEqual:                    comparison(types.CompareEQ, types.CompareFloat),
	compute.OpTypeNotEqual:                 comparison(types.CompareNE, types.CompareFloat),
	compute.OpTypeGreaterOrEqual:           comparison(types.CompareGE, types.CompareFloat),
	compute.OpTypeGreaterThan:              comparison(types.CompareGT, types.CompareFloat),
	compute.OpTypeLessOrEqual:              comparison(types.CompareLE, types.CompareFloat),
	compute.OpTypeLessThan:                 comparison(types.CompareLT, types.CompareFloat),
	compute.OpTypeEqualTotalOrder:          comparison(types.CompareEQ, types.CompareTotalOrder),
	compute.OpTypeNotEqualTotalOrder:       comparison(types.CompareNE, types.CompareTotalOrder),
	compute.OpTypeGreaterOrEqualTotalOrder: comparison(types.CompareGE, types.CompareTotalOrder),
	compute.OpTypeGreaterThanTotalOrder:    comparison(types.CompareGT, types.CompareTotalOrder),
	compute.OpTypeLessOrEqualTotalOrder:    comparison(types.CompareLE, types.CompareTotalOrder),
	compute.OpTypeLessThanTotalOrder:       comparison(types.CompareLT, types.CompareTotalOrder),
}

func (f *function) unary(op compute.OpType, x compute.Value) (compute.Value, error) {
	return f.one(op, func(in []*hlo.Value) *hlo.Value { return unaries[op](f, in[0]) }, x)
}

func (f *function) binary(op compute.OpType, x, y compute.Value) (compute.Value, error) {
	return f.one(op, func(in []*hlo.Value) *hlo.Value {
		broadcast(in)
		return must(binaries[op](in[0], in[1]))
	}, x, y)
}

func identity(_ *function, x *hlo.Value) *hlo.Value { return x }

func conjugate(_ *function, x *hlo.Value) *hlo.Value {
	return must(hlo.Complex(must(hlo.Real(x)), must(hlo.Negate(must(hlo.Imag(x))))))
}

func direct(op func(*hlo.Value) (*hlo.Value, error)) unary {
	return func(_ *function, x *hlo.Value) *hlo.Value { return must(op(x)) }
}

// against gives op(n, x).
func against(n int, op binary) unary {
	return func(f *function, x *hlo.Value) *hlo.Value { return must(op(f.like(x, n), x)) }
}

// either chooses by the operand's element type.
func either(is func(dtypes.DType) bool, yes, no unary) unary {
	return func(f *function, x *hlo.Value) *hlo.Value {
		if is(typeOf(x)) {
			return yes(f, x)
		}
		return no(f, x)
	}
}

// comparison compares floats as floats says, and other types in their one order.
func comparison(direction types.ComparisonDirection, floats types.ComparisonType) binary {
	return func(x, y *hlo.Value) (*hlo.Value, error) {
		order := types.CompareSigned
		switch t := typeOf(x); {
		case t.IsFloat():
			order = floats
		case t.IsComplex():
			order = types.CompareFloat
		case t.IsUnsigned() || t == dtypes.Bool:
			order = types.CompareUnsigned
		}
		return hlo.Compare(x, y, direction, order)
	}
}

func compare(x *hlo.Value, direction types.ComparisonDirection, y *hlo.Value) *hlo.Value {
	return must(comparison(direction, types.CompareFloat)(x, y))
}

// broadcast gives all operands the same dimensions, in place, by GoMLX's rule:
// a scalar fits anything, and between equal ranks a 1 fits any size.
func broadcast(operands []*hlo.Value) {
	var dims []int
	for _, x := range operands {
		if len(dims) == 0 {
			dims = slices.Clone(dimsOf(x))
		}
		for axis, size := range dimsOf(x) {
			if len(dimsOf(x)) != len(dims) || size != 1 && dims[axis] != 1 && size != dims[axis] {
				failf("shapes %v cannot be broadcast: the ranks must match, and each dimension must match or be 1", xslices.Map(operands, shapeOf))
			}
			if size != 1 {
				dims[axis] = size
			}
		}
	}
	for i, x := range operands {
		operands[i] = stretch(x, dims)
	}
}

// stretch broadcasts x, a scalar or of the same rank, to dims.
func stretch(x *hlo.Value, dims []int) *hlo.Value {
	if slices.Equal(dimsOf(x), dims) {
		return x
	}
	return must(hlo.BroadcastInDim(x, hloshapes.Make(typeOf(x), dims...), allAxes(x)))
}

func allAxes(x *hlo.Value) []int { return xslices.Iota(0, len(dimsOf(x))) }

func (f *function) Where(condition, onTrue, onFalse compute.Value) (compute.Value, error) {
	return f.ternary(compute.OpTypeWhere, hlo.Select, condition, onTrue, onFalse)
}

func (f *function) Clamp(low, x, high compute.Value) (compute.Value, error) {
	return f.ternary(compute.OpTypeClamp, hlo.Clamp, low, x, high)
}

func (f *function) ternary(op compute.OpType, emit func(x, y, z *hlo.Value) (*hlo.Value, error), operands ...compute.Value) (compute.Value, error) {
	return f.one(op, func(in []*hlo.Value) *hlo.Value {
		broadcast(in)
		return must(emit(in[0], in[1], in[2]))
	}, operands...)
}

func (f *function) ConvertDType(x compute.Value, to dtypes.DType) (compute.Value, error) {
	return f.one(compute.OpTypeConvertDType, func(in []*hlo.Value) *hlo.Value { return convert(in[0], to) }, x)
}

func convert(x *hlo.Value, to dtypes.DType) *hlo.Value {
	static(shapes.Make(to))
	if typeOf(x).IsComplex() && !to.IsComplex() {
		x = must(hlo.Real(x))
	}
	if typeOf(x) == to {
		return x
	}
	return must(hlo.Convert(x, to))
}
