package safetensors

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/stretchr/testify/require"
)

func withHeader(text string, dataBytes int) []byte {
	file := binary.LittleEndian.AppendUint64(nil, uint64(len(text)))
	return append(append(file, text...), make([]byte, dataBytes)...)
}

const pair = `{"dtype":"F32","shape":[2],"data_offsets":[0,8]}`

var refusals = map[string][]byte{
	"not a safetensors file":            {},
	"git lfs pull":                      []byte("version https://git-lfs"),
	"zip archive":                       []byte("PK\x03\x04......"),
	"claims to be 18446744073709551615": []byte("\xff\xff\xff\xff\xff\xff\xff\xff{}"),
	"claims to be 99999999":             append(binary.LittleEndian.AppendUint64(nil, 99_999_999), "{}"...),
	"damaged":                           withHeader(`{"a":`+pair, 8),
	"follows the JSON":                  withHeader(`{} {}`, 0),
	"appears twice":                     withHeader(`{"a":`+pair+`,"a":`+pair+`}`, 8),
	"overlaps":                          withHeader(`{"a":`+pair+`,"b":`+pair+`}`, 16),
	"follows a gap":                     withHeader(`{"a":{"dtype":"U8","shape":[],"data_offsets":[1,2]}}`, 2),
	"8 bytes of data, but 7":            withHeader(`{"a":`+pair+`}`, 7),
	"8 bytes of data, but 9":            withHeader(`{"a":`+pair+`}`, 9),
	"1000000000000 bytes of data":       withHeader(`{"a":{"dtype":"U8","shape":[1000000000000],"data_offsets":[0,1000000000000]}}`, 1),
	"data_offsets span 8":               withHeader(`{"a":{"dtype":"F32","shape":[3],"data_offsets":[0,8]}}`, 8),
	"too large":                         withHeader(`{"a":{"dtype":"F32","shape":[4294967296,4294967296],"data_offsets":[0,0]}}`, 0),
	"negative":                          withHeader(`{"a":{"dtype":"U8","shape":[-1,-1],"data_offsets":[0,1]}}`, 1),
	"lacks a shape":                     withHeader(`{"a":{"dtype":"U8","data_offsets":[0,1]}}`, 1),
	`"F128" is none of`:                 withHeader(`{"a":{"dtype":"F128","shape":[],"data_offsets":[0,16]}}`, 16),
	"whole number of bytes":             withHeader(`{"a":{"dtype":"F4","shape":[3],"data_offsets":[0,2]}}`, 2),
	"the limit is 16384":                withHeader(`{"a":{"shape":[`+strings.Repeat("1,", 9000)+`1]}}`, 0),
	"__metadata__":                      withHeader(`{"__metadata__":{"a":1}}`, 0),
}

func TestRefusesBadHeaders(t *testing.T) {
	for message, file := range refusals {
		_, err := ReadHeader(bytes.NewReader(file), int64(len(file)))
		require.ErrorContains(t, err, message)
	}
}

func TestNarrowFloatsFillBytesFromTheLowBit(t *testing.T) {
	require.Equal(t, []byte{0x21, 0xf3}, Pack(dtype.F4E2M1FN, []byte{1, 2, 3, 15}))
	require.Equal(t, []byte{0b10_000001, 0b0011_0000, 0b111111_00}, Pack(dtype.F6E2M3FN, []byte{1, 2, 3, 63}))
}

type countingReader struct {
	io.ReaderAt
	bytes, calls atomic.Int64
}

func (r *countingReader) ReadAt(p []byte, at int64) (int, error) {
	r.bytes.Add(int64(len(p)))
	r.calls.Add(1)
	return r.ReaderAt.ReadAt(p, at)
}

// randomFile returns a random tensor's file, and a function that cuts a tile of it element by element.
func randomFile(shape dtype.Shape) (*Tensor, *countingReader, func(start, size []int) []byte) {
	data := make([]byte, shape.Bytes())
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	if bits := shape.DType.Bits(); bits < 8 {
		for i := range data {
			data[i] &= 1<<bits - 1
		}
	}
	file := &countingReader{ReaderAt: bytes.NewReader(append([]byte("pad"), Pack(shape.DType, data)...))}
	return &Tensor{Shape: shape, Offset: 3}, file, func(start, size []int) (tile []byte) {
		var cut func(d, index int)
		cut = func(d, index int) {
			if width := shape.DType.Size(); d == len(size) {
				tile = append(tile, data[index*width:][:width]...)
				return
			}
			for i := range size[d] {
				cut(d+1, index*shape.Dims[d]+start[d]+i)
			}
		}
		cut(0, 0)
		return tile
	}
}

func checkTile(t *testing.T, shape dtype.Shape, start, size []int) *countingReader {
	t.Helper()
	tensor, file, cut := randomFile(shape)
	want := cut(start, size)
	got := make([]byte, len(want))
	require.NoError(t, tensor.ReadTile(t.Context(), file, start, size, got))
	require.True(t, bytes.Equal(want, got), "%s from %v by %v", shape, start, size)
	return file
}

func checkBoxes(t *testing.T, shape dtype.Shape, size []int, starts ...[]int) *countingReader {
	t.Helper()
	tensor, file, cut := randomFile(shape)
	var boxes []Box
	for _, start := range starts {
		boxes = append(boxes, Box{start, make([]byte, dtype.Shape{DType: shape.DType, Dims: size}.Bytes())})
	}
	require.NoError(t, tensor.ReadBoxes(t.Context(), file, size, boxes))
	for _, box := range boxes {
		require.True(t, bytes.Equal(cut(box.Start, size), box.Data), "%s from %v by %v", shape, box.Start, size)
	}
	return file
}

func TestRandomBoxes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	types := []dtype.DType{dtype.U8, dtype.BF16, dtype.C64, dtype.F4E2M1FN, dtype.F6E3M2FN}
	checked := 0
	for range 1000 {
		shape := dtype.Shape{DType: types[random.IntN(len(types))]}
		var size []int
		starts := [][]int{nil}
		for range random.IntN(5) {
			n, cuts := random.IntN(5), 1+random.IntN(4)
			shape.Dims, size = append(shape.Dims, n*cuts), append(size, n)
			var longer [][]int
			for _, start := range starts {
				for i := range cuts {
					longer = append(longer, append(slices.Clone(start), i*n))
				}
			}
			starts = longer
		}
		starts = slices.DeleteFunc(starts, func([]int) bool { return random.IntN(4) == 0 }) // other processes' tiles
		if checkStorable(shape) == nil && (&Tensor{Shape: shape}).Interleaves(size) {
			checkBoxes(t, shape, size, starts...)
			checked++
		}
	}
	require.Greater(t, checked, 200)
}

func TestColumnsAreReadInOnePass(t *testing.T) {
	shape, size := dtype.Shape{DType: dtype.F32, Dims: []int{1101, 3000}}, []int{1101, 1000}
	all := checkBoxes(t, shape, size, []int{0, 0}, []int{0, 1000}, []int{0, 2000})
	require.EqualValues(t, shape.Bytes(), all.bytes.Load())
	require.Less(t, all.calls.Load(), int64(120))

	some := checkBoxes(t, shape, size, []int{0, 1000}, []int{0, 2000})
	require.EqualValues(t, shape.Bytes()/3*2, some.bytes.Load())
}

func TestRandomTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	types := []dtype.DType{dtype.U8, dtype.BF16, dtype.C64, dtype.F4E2M1FN, dtype.F6E3M2FN}
	for range 3000 {
		shape := dtype.Shape{DType: types[random.IntN(len(types))]}
		var start, size []int
		for range random.IntN(5) {
			dim := random.IntN(12)
			from, n := 0, dim
			if random.IntN(2) == 0 {
				from = random.IntN(dim + 1)
				n = random.IntN(dim - from + 1)
			}
			shape.Dims, start, size = append(shape.Dims, dim), append(start, from), append(size, n)
		}
		if checkStorable(shape) == nil {
			checkTile(t, shape, start, size)
		}
	}
}

func TestLargeTilesReadLittleElse(t *testing.T) {
	shape := dtype.Shape{DType: dtype.F32, Dims: []int{1001, 3000}}
	rows := checkTile(t, shape, []int{500, 0}, []int{501, 3000})
	require.EqualValues(t, 501*3000*4, rows.bytes.Load())
	require.EqualValues(t, 2, rows.calls.Load())

	columns := checkTile(t, shape, []int{0, 1500}, []int{1001, 1500})
	require.EqualValues(t, 1001*1500*4, columns.bytes.Load())

	narrow := checkTile(t, dtype.Shape{DType: dtype.F32, Dims: []int{3, 400_000, 6}}, []int{0, 100, 3}, []int{3, 200_000, 3})
	require.LessOrEqual(t, narrow.bytes.Load(), int64(3*201_000*6*4))
	require.Less(t, narrow.calls.Load(), int64(200))
}

func TestReadTileStops(t *testing.T) {
	tensor := Tensor{Shape: dtype.Shape{DType: dtype.U8, Dims: []int{4}}}
	err := tensor.ReadTile(t.Context(), strings.NewReader("ab"), []int{0}, []int{4}, make([]byte, 4))
	require.ErrorContains(t, err, "shrunk")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, tensor.ReadTile(ctx, strings.NewReader("abcd"), []int{0}, []int{4}, make([]byte, 4)), context.Canceled)
}

func FuzzReadHeader(f *testing.F) {
	for _, file := range refusals {
		f.Add(file[:min(len(file), 300)])
	}
	f.Add(withHeader(`{"__metadata__":{"k":"v"},"a":`+pair+`,"b":{"dtype":"F6_E2M3","shape":[2,2],"data_offsets":[8,11]}}`, 11))
	f.Fuzz(func(t *testing.T, file []byte) {
		h, err := ReadHeader(bytes.NewReader(file), int64(len(file)))
		if err != nil {
			return
		}
		shapes, stored := map[string]dtype.Shape{}, map[string][]byte{}
		for _, tensor := range h.Tensors {
			data := make([]byte, tensor.Shape.Bytes())
			dims := tensor.Shape.Dims
			require.NoError(t, tensor.ReadTile(t.Context(), bytes.NewReader(file), make([]int, len(dims)), dims, data))
			shapes[tensor.Name], stored[tensor.Name] = tensor.Shape, Pack(tensor.Shape.DType, data)
		}
		written, order, err := EncodeHeader(shapes, h.Metadata)
		require.NoError(t, err)
		for _, name := range order {
			written = append(written, stored[name]...)
		}
		again, err := ReadHeader(bytes.NewReader(written), int64(len(written)))
		require.NoError(t, err)
		require.Len(t, again.Tensors, len(h.Tensors))
		for _, tensor := range again.Tensors {
			require.Equal(t, shapes[tensor.Name], tensor.Shape)
		}
	})
}
