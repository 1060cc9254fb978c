package dtype

import (
	"math"
	"strconv"
)

// Float16 holds the bits of an IEEE 754 half-precision number.
type Float16 uint16

// BFloat16 holds the bits of a brain float: the upper half of a float32.
type BFloat16 uint16

// NewFloat16 rounds v to the nearest Float16, ties to even.
func NewFloat16(v float32) Float16 { return Float16(F16.Encode(float64(v))) }

// NewBFloat16 rounds v to the nearest BFloat16, ties to even.
func NewBFloat16(v float32) BFloat16 { return BFloat16(BF16.Encode(float64(v))) }

// Float32 returns the exact value.
func (f Float16) Float32() float32 { return float32(F16.Decode(uint16(f))) }

// Float32 returns the exact value.
func (f BFloat16) Float32() float32 { return math.Float32frombits(uint32(f) << 16) }

func (f Float16) String() string  { return strconv.FormatFloat(float64(f.Float32()), 'g', -1, 32) }
func (f BFloat16) String() string { return strconv.FormatFloat(float64(f.Float32()), 'g', -1, 32) }

// specials says which bit patterns of a format are not finite numbers.
type specials uint8

const (
	ieee       specials = iota // the top exponent holds infinities and NaNs
	nanOnTop                   // only the largest magnitude is NaN
	nanForZero                 // the pattern of -0 is NaN
	allFinite
)

type format struct {
	exponent, mantissa, bias int
	specials                 specials
}

// formats lacks F8E8M0FNU, which has neither sign nor mantissa nor zero.
var formats = [len(table)]format{
	F16:           {5, 10, 15, ieee},
	BF16:          {8, 7, 127, ieee},
	F8E5M2:        {5, 2, 15, ieee},
	F8E4M3:        {4, 3, 7, ieee},
	F8E3M4:        {3, 4, 3, ieee},
	F8E4M3FN:      {4, 3, 7, nanOnTop},
	F8E4M3B11FNUZ: {4, 3, 11, nanForZero},
	F8E5M2FNUZ:    {5, 2, 16, nanForZero},
	F8E4M3FNUZ:    {4, 3, 8, nanForZero},
	F4E2M1FN:      {2, 1, 1, allFinite},
	F6E2M3FN:      {2, 3, 1, allFinite},
	F6E3M2FN:      {3, 2, 3, allFinite},
}

// limits returns the sign bit and the pattern of the largest finite value.
func (f *format) limits() (sign, largest uint16) {
	sign = 1 << (f.exponent + f.mantissa)
	switch f.specials {
	case ieee:
		return sign, sign - 1<<f.mantissa - 1
	case nanOnTop:
		return sign, sign - 2
	default:
		return sign, sign - 1
	}
}

func (t DType) format() (*format, bool) {
	if int(t) >= len(formats) {
		return nil, false
	}
	return &formats[t], formats[t].exponent != 0
}

// Decode returns the value of bits in a float type of at most 16 bits. For any
// other type it returns NaN.
func (t DType) Decode(bits uint16) float64 {
	if t == F8E8M0FNU && bits < 0xff {
		return math.Ldexp(1, int(bits)-127)
	}
	f, ok := t.format()
	if !ok {
		return math.NaN()
	}
	sign, largest := f.limits()
	magnitude := bits & (sign - 1)
	var v float64
	switch {
	case f.specials == ieee && magnitude == largest+1:
		v = math.Inf(1)
	case magnitude > largest, f.specials == nanForZero && bits == sign:
		return math.NaN()
	default:
		// Subnormals share the scale of the first normal exponent.
		exponent := max(int(magnitude>>f.mantissa), 1)
		v = math.Ldexp(float64(int(magnitude)-(exponent-1)<<f.mantissa), exponent-f.bias-f.mantissa)
	}
	if bits&sign != 0 {
		return -v
	}
	return v
}

// Encode rounds v to a float type of at most 16 bits, ties to even. A value too
// large becomes infinity, or else NaN, or else the largest number, by what the
// type has. For any other type it returns 0.
func (t DType) Encode(v float64) uint16 {
	if t == F8E8M0FNU {
		if !(v > 0) || math.IsInf(v, 0) {
			return 0xff
		}
		fraction, exponent := math.Frexp(v)
		return uint16(min(max(exponent+125+int(math.Round(2*fraction)), 0), 0xff))
	}
	f, ok := t.format()
	if !ok {
		return 0
	}
	sign, largest := f.limits()
	exponent := max(int(math.Float64bits(v)>>52&0x7ff)-1023+f.bias, 1)
	rounded := math.RoundToEven(math.Ldexp(math.Abs(v), f.bias+f.mantissa-exponent)) + float64((exponent-1)<<f.mantissa)
	var bits uint16
	switch {
	case rounded <= float64(largest):
		bits = uint16(rounded)
	case f.specials == allFinite:
		bits = largest
	case f.specials == ieee && math.IsNaN(v):
		bits = largest + 1 + 1<<(f.mantissa-1)
	default:
		bits = largest + 1
	}
	if math.Signbit(v) && (bits != 0 || f.specials != nanForZero) {
		bits |= sign
	}
	return bits
}
