package conformance

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/tests/hostref"
)

// Constants are read here, not by the plugin, so that neither the inputs nor the
// expected values pass through the code under test before they are used.

var tensorType = regexp.MustCompile(`^tensor<((?:\d+x)*)(.+)>$`)

func parseShape(t *testing.T, text string) dtype.Shape {
	match := tensorType.FindStringSubmatch(text)
	require.NotNil(t, match, text)
	shape := dtype.Shape{DType: dtype.FromMLIR(match[2])}
	for size := range strings.FieldsFuncSeq(match[1], func(r rune) bool { return r == 'x' }) {
		n, err := strconv.Atoi(size)
		require.NoError(t, err)
		shape.Dims = append(shape.Dims, n)
	}
	require.NoError(t, shape.Check())
	return shape
}

// scalarType returns the type of each number in an array: a complex element is two.
func scalarType(t dtype.DType) dtype.DType {
	switch t {
	case dtype.C64:
		return dtype.F32
	case dtype.C128:
		return dtype.F64
	}
	return t
}

// parseLiteral reads what stands in dense<...>.
func parseLiteral(t *testing.T, literal, typ string) array {
	a := array{shape: parseShape(t, typ)}
	if digits, ok := strings.CutPrefix(literal, `"0x`); ok {
		var err error
		a.data, err = hex.DecodeString(strings.TrimSuffix(digits, `"`))
		require.NoError(t, err)
	} else {
		scalar := scalarType(a.shape.DType)
		for number := range strings.FieldsFuncSeq(literal, func(r rune) bool { return strings.ContainsRune("[](), ", r) }) {
			a.data = append(a.data, binary.LittleEndian.AppendUint64(nil, parseBits(t, scalar, number))[:scalar.Size()]...)
		}
	}
	if len(a.data) == a.shape.DType.Size() {
		a.data = bytes.Repeat(a.data, a.shape.Len())
	}
	require.Len(t, a.data, a.shape.Bytes())
	return a
}

func parseBits(t *testing.T, typ dtype.DType, number string) uint64 {
	if typ.Kind() != dtype.KindFloat || strings.HasPrefix(number, "0x") {
		n, ok := new(big.Int).SetString(strings.NewReplacer("true", "1", "false", "0").Replace(number), 0)
		require.True(t, ok, number)
		return n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	}
	v, err := strconv.ParseFloat(number, 64)
	require.NoError(t, err)
	return hostref.FloatBits(typ, v)
}

// ulps returns how many values of a float type lie between two of them.
func ulps(typ dtype.DType, a, b uint64) uint64 {
	sign := uint64(1) << (typ.Bits() - 1)
	if (a^b)&sign != 0 {
		return a&^sign + b&^sign
	}
	return max(a, b) - min(a, b)
}

// roughlyClose is the check for the exceptions.
const roughlyClose = "a check of 32 ULP"

// mismatches counts the numbers that fail one of StableHLO's checks.
func mismatches(check string, got, want array) (count int) {
	typ := scalarType(want.shape.DType)
	for at := 0; at < len(want.data); at += typ.Size() {
		var words [2][8]byte
		copy(words[0][:typ.Size()], got.data[at:])
		copy(words[1][:typ.Size()], want.data[at:])
		if a, b := binary.LittleEndian.Uint64(words[0][:]), binary.LittleEndian.Uint64(words[1][:]); !passes(check, typ, a, b) {
			count++
		}
	}
	return count
}

func passes(check string, typ dtype.DType, a, b uint64) bool {
	if typ.Kind() != dtype.KindFloat {
		return a == b
	}
	x, y := hostref.FloatValue(typ, a), hostref.FloatValue(typ, b)
	switch {
	case x == y || math.IsNaN(x) && math.IsNaN(y):
		return true
	case math.IsNaN(x-y) || math.IsInf(x, 0) || math.IsInf(y, 0):
		return false
	case check == "expect_close":
		return ulps(typ, a, b) <= 3
	case check == roughlyClose:
		return ulps(typ, a, b) <= 32
	}
	return check == "expect_almost_eq" && math.Abs(x-y) <= 0.001
}

func TestChecksCanFail(t *testing.T) {
	for _, c := range []struct {
		check, got, want, typ string
		mismatches            int
	}{
		{"expect_eq", "[-1, 2]", "[-1, 3]", "tensor<2xi8>", 1},
		{"expect_eq", "[0x7E00, -0.0, 0x3C01]", "[0x7E01, 0.0, 1.0]", "tensor<3xf16>", 1},
		{"expect_close", "[0x3F800003, 0x3F800004, 0x7F800000]", "[1.0, 1.0, 0x7F7FFFFF]", "tensor<3xf32>", 2},
		{"expect_almost_eq", "[(1.0005, 2.0), (1.0, 2.002)]", "(1.0, 2.0)", "tensor<2xcomplex<f64>>", 1},
	} {
		require.Equal(t, c.mismatches, mismatches(c.check, parseLiteral(t, c.got, c.typ), parseLiteral(t, c.want, c.typ)), c)
	}
}
