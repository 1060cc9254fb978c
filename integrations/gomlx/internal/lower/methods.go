package lower

import "github.com/gomlx/compute"

// This file binds the methods of compute.Function to the rows of the tables
// unaries, binaries and folds.

type val = compute.Value

func (f *function) Abs(x val) (val, error)        { return f.unary(compute.OpTypeAbs, x) }
func (f *function) BitCount(x val) (val, error)   { return f.unary(compute.OpTypeBitCount, x) }
func (f *function) BitwiseNot(x val) (val, error) { return f.unary(compute.OpTypeBitwiseNot, x) }
func (f *function) Ceil(x val) (val, error)       { return f.unary(compute.OpTypeCeil, x) }
func (f *function) Clz(x val) (val, error)        { return f.unary(compute.OpTypeClz, x) }
func (f *function) Conj(x val) (val, error)       { return f.unary(compute.OpTypeConj, x) }
func (f *function) Cos(x val) (val, error)        { return f.unary(compute.OpTypeCos, x) }
func (f *function) Erf(x val) (val, error)        { return f.unary(compute.OpTypeErf, x) }
func (f *function) Exp(x val) (val, error)        { return f.unary(compute.OpTypeExp, x) }
func (f *function) Expm1(x val) (val, error)      { return f.unary(compute.OpTypeExpm1, x) }
func (f *function) Floor(x val) (val, error)      { return f.unary(compute.OpTypeFloor, x) }
func (f *function) Identity(x val) (val, error)   { return f.unary(compute.OpTypeIdentity, x) }
func (f *function) Imag(x val) (val, error)       { return f.unary(compute.OpTypeImag, x) }
func (f *function) IsFinite(x val) (val, error)   { return f.unary(compute.OpTypeIsFinite, x) }
func (f *function) IsNaN(x val) (val, error)      { return f.unary(compute.OpTypeIsNaN, x) }
func (f *function) Log(x val) (val, error)        { return f.unary(compute.OpTypeLog, x) }
func (f *function) Log1p(x val) (val, error)      { return f.unary(compute.OpTypeLog1p, x) }
func (f *function) LogicalNot(x val) (val, error) { return f.unary(compute.OpTypeLogicalNot, x) }
func (f *function) Logistic(x val) (val, error)   { return f.unary(compute.OpTypeLogistic, x) }
func (f *function) Neg(x val) (val, error)        { return f.unary(compute.OpTypeNeg, x) }
func (f *function) Real(x val) (val, error)       { return f.unary(compute.OpTypeReal, x) }
func (f *function) Round(x val) (val, error)      { return f.unary(compute.OpTypeRound, x) }
func (f *function) Rsqrt(x val) (val, error)      { return f.unary(compute.OpTypeRsqrt, x) }
func (f *function) Sign(x val) (val, error)       { return f.unary(compute.OpTypeSign, x) }
func (f *function) Sin(x val) (val, error)        { return f.unary(compute.OpTypeSin, x) }
func (f *function) Sqrt(x val) (val, error)       { return f.unary(compute.OpTypeSqrt, x) }
func (f *function) Tanh(x val) (val, error)       { return f.unary(compute.OpTypeTanh, x) }

func (f *function) Add(x, y val) (val, error)        { return f.binary(compute.OpTypeAdd, x, y) }
func (f *function) Atan2(x, y val) (val, error)      { return f.binary(compute.OpTypeAtan2, x, y) }
func (f *function) BitwiseAnd(x, y val) (val, error) { return f.binary(compute.OpTypeBitwiseAnd, x, y) }
func (f *function) BitwiseOr(x, y val) (val, error)  { return f.binary(compute.OpTypeBitwiseOr, x, y) }
func (f *function) BitwiseXor(x, y val) (val, error) { return f.binary(compute.OpTypeBitwiseXor, x, y) }
func (f *function) Complex(x, y val) (val, error)    { return f.binary(compute.OpTypeComplex, x, y) }
func (f *function) Div(x, y val) (val, error)        { return f.binary(compute.OpTypeDiv, x, y) }
func (f *function) Equal(x, y val) (val, error)      { return f.binary(compute.OpTypeEqual, x, y) }
func (f *function) EqualTotalOrder(x, y val) (val, error) {
	return f.binary(compute.OpTypeEqualTotalOrder, x, y)
}
func (f *function) GreaterOrEqual(x, y val) (val, error) {
	return f.binary(compute.OpTypeGreaterOrEqual, x, y)
}
func (f *function) GreaterOrEqualTotalOrder(x, y val) (val, error) {
	return f.binary(compute.OpTypeGreaterOrEqualTotalOrder, x, y)
}
func (f *function) GreaterThan(x, y val) (val, error) {
	return f.binary(compute.OpTypeGreaterThan, x, y)
}
func (f *function) GreaterThanTotalOrder(x, y val) (val, error) {
	return f.binary(compute.OpTypeGreaterThanTotalOrder, x, y)
}
func (f *function) LessOrEqual(x, y val) (val, error) {
	return f.binary(compute.OpTypeLessOrEqual, x, y)
}
func (f *function) LessOrEqualTotalOrder(x, y val) (val, error) {
	return f.binary(compute.OpTypeLessOrEqualTotalOrder, x, y)
}
func (f *function) LessThan(x, y val) (val, error) { return f.binary(compute.OpTypeLessThan, x, y) }
func (f *function) LessThanTotalOrder(x, y val) (val, error) {
	return f.binary(compute.OpTypeLessThanTotalOrder, x, y)
}
func (f *function) LogicalAnd(x, y val) (val, error) { return f.binary(compute.OpTypeLogicalAnd, x, y) }
func (f *function) LogicalOr(x, y val) (val, error)  { return f.binary(compute.OpTypeLogicalOr, x, y) }
func (f *function) LogicalXor(x, y val) (val, error) { return f.binary(compute.OpTypeLogicalXor, x, y) }
func (f *function) Max(x, y val) (val, error)        { return f.binary(compute.OpTypeMax, x, y) }
func (f *function) Min(x, y val) (val, error)        { return f.binary(compute.OpTypeMin, x, y) }
func (f *function) Mul(x, y val) (val, error)        { return f.binary(compute.OpTypeMul, x, y) }
func (f *function) NotEqual(x, y val) (val, error)   { return f.binary(compute.OpTypeNotEqual, x, y) }
func (f *function) NotEqualTotalOrder(x, y val) (val, error) {
	return f.binary(compute.OpTypeNotEqualTotalOrder, x, y)
}
func (f *function) Pow(x, y val) (val, error)       { return f.binary(compute.OpTypePow, x, y) }
func (f *function) Rem(x, y val) (val, error)       { return f.binary(compute.OpTypeRem, x, y) }
func (f *function) ShiftLeft(x, y val) (val, error) { return f.binary(compute.OpTypeShiftLeft, x, y) }
func (f *function) ShiftRightArithmetic(x, y val) (val, error) {
	return f.binary(compute.OpTypeShiftRightArithmetic, x, y)
}
func (f *function) ShiftRightLogical(x, y val) (val, error) {
	return f.binary(compute.OpTypeShiftRightLogical, x, y)
}
func (f *function) Sub(x, y val) (val, error) { return f.binary(compute.OpTypeSub, x, y) }

func (f *function) ReduceBitwiseAnd(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceBitwiseAnd, x, axes)
}
func (f *function) ReduceBitwiseOr(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceBitwiseOr, x, axes)
}
func (f *function) ReduceBitwiseXor(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceBitwiseXor, x, axes)
}
func (f *function) ReduceLogicalAnd(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceLogicalAnd, x, axes)
}
func (f *function) ReduceLogicalOr(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceLogicalOr, x, axes)
}
func (f *function) ReduceLogicalXor(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceLogicalXor, x, axes)
}
func (f *function) ReduceMax(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceMax, x, axes)
}
func (f *function) ReduceMin(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceMin, x, axes)
}
func (f *function) ReduceProduct(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceProduct, x, axes)
}
func (f *function) ReduceSum(x val, axes ...int) (val, error) {
	return f.reduce(compute.OpTypeReduceSum, x, axes)
}

func (f *function) CumMax(x val, axis int, options compute.CumSumOptions) (val, error) {
	return f.scan(compute.OpTypeCumMax, x, axis, options)
}

func (f *function) CumSum(x val, axis int, options compute.CumSumOptions) (val, error) {
	return f.scan(compute.OpTypeCumSum, x, axis, options)
}

func (f *function) ScatterMax(x, indices, updates val, indexAxis int, window, inserted, toOperand []int, sorted, unique bool) (val, error) {
	return f.scatter(compute.OpTypeScatterMax, x, indices, updates, indexAxis, window, inserted, toOperand, sorted, unique)
}

func (f *function) ScatterMin(x, indices, updates val, indexAxis int, window, inserted, toOperand []int, sorted, unique bool) (val, error) {
	return f.scatter(compute.OpTypeScatterMin, x, indices, updates, indexAxis, window, inserted, toOperand, sorted, unique)
}

func (f *function) ScatterSum(x, indices, updates val, indexAxis int, window, inserted, toOperand []int, sorted, unique bool) (val, error) {
	return f.scatter(compute.OpTypeScatterSum, x, indices, updates, indexAxis, window, inserted, toOperand, sorted, unique)
}
