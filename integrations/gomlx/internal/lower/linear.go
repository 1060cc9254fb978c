package lower

import (
	"cmp"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	hlo "github.com/gomlx/go-xla/stablehlo"
	"github.com/gomlx/go-xla/types"
)

// This file holds products, transforms and normalization.

// DotGeneral gives the type of x unless OutputDType is set, as the compliance tests require.
func (f *function) DotGeneral(x compute.Value, xContracted, xBatch []int, y compute.Value, yContracted, yBatch []int, config compute.DotGeneralConfig) (compute.Value, error) {
	return f.one(compute.OpTypeDotGeneral, func(in []*hlo.Value) *hlo.Value {
		x, y, t := in[0], in[1], typeOf(in[0])
		accumulator := cmp.Or(config.AccumulatorDType, t)
		if typeOf(y) != t && config.AccumulatorDType == dtypes.InvalidDType {
			failf("the operands are %s and %s; convert one, or set AccumulatorDType", shapeOf(x), shapeOf(y))
		}
		// Accelerators multiply narrow operands into a wider sum natively.
		if widens := typeOf(y) == t && t.IsPromotableTo(accumulator) && t.Bits() < accumulator.Bits(); !widens {
			x, y = convert(x, accumulator), convert(y, accumulator)
		}
		dot := hlo.DotGeneral(x, slices.Clone(xContracted), slices.Clone(xBatch), y, slices.Clone(yContracted), slices.Clone(yBatch))
		return convert(must(dot.OutputDType(accumulator).Done()), cmp.Or(config.OutputDType, t))
	}, x, y)
}

func (f *function) ConvGeneral(x, kernel compute.Value, axes compute.ConvolveAxesConfig, strides []int, padding [][2]int, inputDilations, kernelDilations []int, channelGroups, batchGroups int) (compute.Value, error) {
	return f.one(compute.OpTypeConvGeneral, func(in []*hlo.Value) *hlo.Value {
		return must(hlo.Convolution(in[0], in[1], strides, padding, inputDilations, kernelDilations,
			axes.InputBatch, axes.InputChannels, axes.InputSpatial,
			axes.KernelInputChannels, axes.KernelOutputChannels, axes.KernelSpatial,
			axes.OutputBatch, axes.OutputChannels, axes.OutputSpatial,
			max(channelGroups, 1), max(batchGroups, 1), types.DotGeneralPrecisionDefault, types.DotGeneralPrecisionDefault))
	}, x, kernel)
}

var transforms = map[compute.FFTType]types.FFTType{
	compute.FFTForward:     types.FFTForward,
	compute.FFTInverse:     types.FFTInverse,
	compute.FFTForwardReal: types.FFTForwardReal,
	compute.FFTInverseReal: types.FFTInverseReal,
}

func (f *function) FFT(x compute.Value, kind compute.FFTType, lengths []int) (compute.Value, error) {
	return f.one(compute.OpTypeFFT, func(in []*hlo.Value) *hlo.Value {
		transform, ok := transforms[kind]
		if !ok {
			failf("%s is not a kind of transform", kind)
		}
		return must(hlo.FFT(in[0], transform, lengths...))
	}, x)
}

func (f *function) BatchNormForInference(x, scale, offset, mean, variance compute.Value, epsilon float32, axis int) (compute.Value, error) {
	return f.one(compute.OpTypeBatchNormForInference, func(in []*hlo.Value) *hlo.Value {
		return must(hlo.BatchNormInference(in[0], in[1], in[2], in[3], in[4], epsilon, axis))
	}, x, scale, offset, mean, variance)
}

func (f *function) BatchNormForTraining(x, scale, offset compute.Value, epsilon float32, axis int) (normalized, mean, variance compute.Value, err error) {
	return f.three(compute.OpTypeBatchNormForTraining, func(in []*hlo.Value) (a, b, c *hlo.Value, err error) {
		return hlo.BatchNormTraining(in[0], in[1], in[2], epsilon, axis)
	}, x, scale, offset)
}

func (f *function) BatchNormGradient(x, scale, mean, variance, adjoint compute.Value, epsilon float32, axis int) (dx, dScale, dOffset compute.Value, err error) {
	return f.three(compute.OpTypeBatchNormGradient, func(in []*hlo.Value) (a, b, c *hlo.Value, err error) {
		return hlo.BatchNormGradient(in[0], in[1], in[2], in[3], in[4], epsilon, axis)
	}, x, scale, mean, variance, adjoint)
}

// three adds an operation with three results.
func (f *function) three(op compute.OpType, emit func(in []*hlo.Value) (a, b, c *hlo.Value, err error), operands ...compute.Value) (a, b, c compute.Value, err error) {
	out, err := f.many(op, func(in []*hlo.Value) []*hlo.Value {
		a, b, c, err := emit(in)
		check(err)
		return []*hlo.Value{a, b, c}
	}, operands...)
	if err != nil {
		return nil, nil, nil, err
	}
	return out[0], out[1], out[2], nil
}
