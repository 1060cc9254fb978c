package lower

import (
	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapeinference"
	"github.com/gomlx/compute/shapes"
	hlo "github.com/gomlx/go-xla/stablehlo"
	hloshapes "github.com/gomlx/go-xla/types/shapes"
)

func (f *function) Bitcast(x compute.Value, to dtypes.DType) (compute.Value, error) {
	return f.one(compute.OpTypeBitcast, func(in []*hlo.Value) *hlo.Value {
		static(shapes.Make(to))
		if typeOf(in[0]).IsPacked() || to.IsPacked() {
			return f.repack(in[0], to)
		}
		return must(hlo.BitcastConvert(in[0], to))
	}, x)
}

// unsigned holds the unsigned types by their bits.
var unsigned = map[int]dtypes.DType{8: dtypes.Uint8, 16: dtypes.Uint16, 32: dtypes.Uint32, 64: dtypes.Uint64}

// repack is a bitcast from or to a packed type, written as shifts. XLA's own
// gives wrong values for a constant, which it folds as if each element took a byte.
func (f *function) repack(x *hlo.Value, to dtypes.DType) *hlo.Value {
	from := typeOf(x)
	if from.IsComplex() || to.IsComplex() || from.Bits() < to.Bits() && len(dimsOf(x)) == 0 {
		failf("the bits of %s cannot be read as %s", shapeOf(x), to)
	}
	dims := must(shapeinference.Bitcast(shapeOf(x), to)).Dimensions
	word := unsigned[max(from.Bits(), to.Bits(), 8)]
	// offsets gives the place in its word of each element along v's last axis.
	offsets := func(v *hlo.Value, bits int) *hlo.Value {
		return must(hlo.Multiply(must(f.text.Iota(v.Shape(), len(dimsOf(v))-1)), f.like(v, bits)))
	}

	if from.IsPacked() {
		x = convert(x, word)
		x = must(hlo.And(x, f.like(x, 1<<from.Bits()-1)))
	} else {
		x = must(hlo.BitcastConvert(x, word))
	}
	switch {
	case from.Bits() < to.Bits():
		x = must(hlo.ShiftLeft(x, offsets(x, from.Bits())))
		x = must(hlo.Reduce(x, or.neutral(f, word), f.pairwise(or.combine, word), len(dims)))
	case from.Bits() > to.Bits():
		x = must(hlo.BroadcastInDim(x, hloshapes.Make(word, dims...), allAxes(x)))
		x = must(hlo.ShiftRightLogical(x, offsets(x, to.Bits())))
	}
	if !to.IsPacked() {
		return must(hlo.BitcastConvert(x, to))
	}

	// Going to the top of a byte and back drops the other bits, and extends the sign.
	x = convert(x, dtypes.Uint8)
	back := hlo.ShiftRightLogical
	if !to.IsUnsigned() {
		x, back = must(hlo.BitcastConvert(x, dtypes.Int8)), hlo.ShiftRightArithmetic
	}
	spare := f.like(x, 8-to.Bits())
	return convert(must(back(must(hlo.ShiftLeft(x, spare)), spare)), to)
}
