package packed

import (
	"testing"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/stretchr/testify/require"
)

func TestAgreesWithGoMLX(t *testing.T) {
	every := make([]byte, 256)
	for i := range every {
		every[i] = byte(255 - i)
	}
	for _, dt := range []dtypes.DType{dtypes.Int4, dtypes.Uint4, dtypes.Int2, dtypes.Uint2} {
		n := len(every)*dt.ValuesPerStorageUnit() - 1 // the last byte is not full
		elements := Unpack(dt, every, n)
		require.Equal(t, dtypes.UnsafeByteSlice(tensors.UnpackSubBytes(every, dt, n)), elements, dt)
		again := make([]byte, len(every))
		Pack(dt, again, elements)
		require.Equal(t, every, again, dt)
	}
}
