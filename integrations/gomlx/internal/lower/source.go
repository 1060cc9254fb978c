package lower

import (
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapeinference"
	"github.com/gomlx/compute/shapes"
	hlo "github.com/gomlx/go-xla/stablehlo"
	"github.com/gomlx/go-xla/types"
	hloshapes "github.com/gomlx/go-xla/types/shapes"

	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/packed"
)

// This file holds the operations that make values from nothing.

func (f *function) Constant(flat any, dims ...int) (compute.Value, error) {
	return f.one(compute.OpTypeConstant, func([]*hlo.Value) *hlo.Value {
		t, _, err := dtypes.FromAnySlice(flat)
		check(err)
		return f.constant(flat, static(shapes.Make(t, dims...)))
	})
}

func (f *function) ConstantFromBuffer(buffer compute.Buffer, donate bool) (compute.Value, error) {
	return f.one(compute.OpTypeConstant, func([]*hlo.Value) *hlo.Value {
		shape := static(must(buffer.Shape()))
		flat := dtypes.MakeAnySlice(shape.DType, shape.Size())
		check(buffer.ToFlatData(flat))
		if donate {
			check(buffer.Finalize())
		}
		return f.constant(flat, shape)
	})
}

func (f *function) constant(flat any, shape hloshapes.Shape) *hlo.Value {
	t := shape.DType
	raw := must(dtypes.CheckAnySlice(flat, t, shape.Size()))
	switch {
	case len(raw) == 0:
		return must(f.text.ConstantFromFlatAndShape(nil, shape))
	case t == dtypes.Bool:
		return must(f.text.ConstantFromFlatAndShape(flat, shape))
	case t.IsPacked():
		bytes := hloshapes.Make(dtypes.Int8, shape.Dimensions...)
		return convert(f.literal(packed.Unpack(t, raw, shape.Size()), bytes), t)
	}
	return f.literal(raw, shape)
}

// hexLiteral is a constant written as its bytes. Unlike the builder's decimals
// that keeps every bit, and is quick to print and to parse.
type hexLiteral struct{ raw, shape string }

func (l hexLiteral) ToStableHLO() string { return fmt.Sprintf(`dense<"0x%x"> : %s`, l.raw, l.shape) }

func (f *function) literal(raw []byte, shape hloshapes.Shape) *hlo.Value {
	v := must(f.text.ConstantFromFlatAndShape(nil, shape))
	f.text.Statements[len(f.text.Statements)-1].Attributes["value"] = hexLiteral{string(raw), shape.ToStableHLO()}
	return v
}

// number returns n as a scalar of type t. In an unsigned type, -1 is all ones.
func (f *function) number(t dtypes.DType, n int) *hlo.Value {
	if t.IsPacked() {
		return convert(f.number(dtypes.Int8, n), t)
	}
	return must(f.text.ConstantFromScalar(hloshapes.CastAsDType(n, t)))
}

// like returns an array of x's shape that is filled with n.
func (f *function) like(x *hlo.Value, n int) *hlo.Value {
	return stretch(f.number(typeOf(x), n), dimsOf(x))
}

func (f *function) Iota(shape shapes.Shape, axis int) (compute.Value, error) {
	return f.one(compute.OpTypeIota, func([]*hlo.Value) *hlo.Value { return must(f.text.Iota(static(shape), axis)) })
}

// DefaultGenerator is the algorithm that compute.RNGDefault stands for. It is
// also that of GoMLX's other backends, so a seed gives the same numbers on all.
const DefaultGenerator = compute.RNGPhilox

// Generators holds the random-bit algorithms that are lowered.
var Generators = map[compute.RNGAlgorithm]types.RNGBitGeneratorAlgorithm{
	compute.RNGDefault:  types.RNGPhilox,
	compute.RNGPhilox:   types.RNGPhilox,
	compute.RNGThreeFry: types.RNGThreeFry,
}

func (f *function) RNGBitGenerator(state compute.Value, shape shapes.Shape, algorithm compute.RNGAlgorithm) (newState, bits compute.Value, err error) {
	out, err := f.many(compute.OpTypeRNGBitGenerator, func(in []*hlo.Value) []*hlo.Value {
		generator, ok := Generators[algorithm]
		if !ok {
			failf("algorithm %s: %w", algorithm, compute.ErrNotImplemented)
		}
		if algorithm == compute.RNGDefault {
			algorithm = DefaultGenerator
		}
		_, _, err := shapeinference.RNGBitGenerator(algorithm.StateShape(), shapeOf(in[0]), shape)
		check(err)
		next, random, err := hlo.RNGBitGenerator(in[0], static(shape), generator)
		check(err)
		return []*hlo.Value{next, random}
	}, state)
	if err != nil {
		return nil, nil, err
	}
	return out[0], out[1], nil
}
