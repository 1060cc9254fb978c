// Package packed converts integers narrower than a byte between GoMLX's form,
// several to a byte with the first in the low bits, and PJRT's, one to a byte.
package packed

import "github.com/gomlx/compute/dtypes"

// Unpack returns the first n elements of src, each as the byte that holds its
// ordinary value.
func Unpack(t dtypes.DType, src []byte, n int) []byte {
	bits, signed := t.Bits(), !t.IsUnsigned()
	dst := make([]byte, n)
	for i := range dst {
		high := src[i*bits/8] << (8 - bits - i*bits%8)
		if signed {
			dst[i] = byte(int8(high) >> (8 - bits))
		} else {
			dst[i] = high >> (8 - bits)
		}
	}
	return dst
}

// Pack is the inverse of Unpack. It overwrites dst.
func Pack(t dtypes.DType, dst, src []byte) {
	bits := t.Bits()
	clear(dst)
	for i, element := range src {
		dst[i*bits/8] |= element & (1<<bits - 1) << (i * bits % 8)
	}
}
