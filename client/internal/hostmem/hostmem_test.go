package hostmem

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCopyBoxAgainstElementwiseCopy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	source := rand.NewChaCha8([32]byte{})
	for round := range 500 {
		rank, element, limit := random.IntN(4), 1<<random.IntN(3), 5
		if round%100 == 0 {
			rank, element, limit = 3, 16, 120 // large enough to be split over cores
		}
		size := make([]int, rank)
		for d := range size {
			size[d] = random.IntN(limit)
		}
		box := func() Box {
			b, n := Box{Dims: make([]int, rank), Start: make([]int, rank)}, element
			for d := range rank {
				spare := max(random.IntN(4)-1, 0)
				b.Dims[d], b.Start[d] = size[d]+spare, random.IntN(spare+1)
				n *= b.Dims[d]
			}
			b.Data = make([]byte, n)
			_, _ = source.Read(b.Data)
			return b
		}
		dst, src := box(), box()
		want := bytes.Clone(dst.Data)
		var part []byte
		var walk func(d, to, from int)
		walk = func(d, to, from int) {
			if d == rank {
				part = append(part, src.Data[from*element:][:element]...)
				copy(want[to*element:], src.Data[from*element:][:element])
				return
			}
			for i := range size[d] {
				walk(d+1, to*dst.Dims[d]+dst.Start[d]+i, from*src.Dims[d]+src.Start[d]+i)
			}
		}
		walk(0, 0, 0)
		CopyBox(dst, src, size, element)
		require.True(t, bytes.Equal(want, dst.Data), "%v from %v to %v", size, src.Dims, dst.Dims)
		if span, ok := src.Span(size, element); ok {
			require.True(t, bytes.Equal(part, span), "%v of %v", size, src.Dims)
		}
	}
}

func TestPoolReusesAndBoundsMemory(t *testing.T) {
	var pool Pool
	defer pool.Trim()
	first, err := pool.Get(3 << 20)
	require.NoError(t, err)
	require.True(t, IsAligned(first))
	pool.Put(first)
	second, err := pool.Get(3<<20 + 5)
	require.NoError(t, err)
	require.Same(t, &first[0], &second[0])
	pool.Put(second)

	for i := range 8 {
		data, err := pool.Get((200 + 20*i) << 20) // never touched
		require.NoError(t, err)
		pool.Put(data)
		require.LessOrEqual(t, pool.idleBytes, maxIdle)
	}
}
