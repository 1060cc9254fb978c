package npy

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/stretchr/testify/require"
)

func read(file []byte, expected dtype.DType) (dtype.Shape, []byte, error) {
	r := bytes.NewReader(file)
	h, err := ReadHeader(r, r.Size(), expected)
	if err != nil {
		return dtype.Shape{}, nil, err
	}
	data, err := h.ReadData(r)
	return h.Shape, data, err
}

func withHeader(text string, dataBytes int) []byte {
	file := binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(text)))
	return append(append(file, text...), make([]byte, dataBytes)...)
}

func withFields(descr, shape string, dataBytes int) []byte {
	return withHeader(fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': %s, }\n", descr, shape), dataBytes)
}

func TestAgreesWithNumPy(t *testing.T) {
	archive, err := zip.OpenReader("testdata/numpy.zip")
	require.NoError(t, err)
	defer archive.Close()
	names, err := fs.Glob(archive, "*.npy")
	require.NoError(t, err)
	require.Greater(t, len(names), 50)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			parts := strings.Split(name, "_")
			expected, err := dtype.Parse(parts[0])
			require.NoError(t, err)
			file, err := fs.ReadFile(archive, name)
			require.NoError(t, err)
			want, err := fs.ReadFile(archive, parts[0]+"_"+parts[1]+".raw")
			require.NoError(t, err)

			shape, data, err := read(file, expected)
			require.NoError(t, err)
			require.Equal(t, parts[0]+"["+strings.ReplaceAll(parts[1], "x", ",")+"]", shape.String())
			require.Equal(t, want, data)

			if parts[2] == "plain.npy" {
				var written bytes.Buffer
				require.NoError(t, Write(&written, shape, data))
				// NumPy cannot load the "f1" that it saves for f8e5m2.
				require.Equal(t, bytes.Replace(file, []byte("<f1"), []byte("<V1"), 1), written.Bytes())
			}
		})
	}
}

func TestReadsHeadersOfOtherWriters(t *testing.T) {
	shape, _, err := read(withHeader(`{"shape":(2L,3L),"fortran_order":True,"descr":"=f4"}`, 24), dtype.S32)
	require.NoError(t, err)
	require.Equal(t, "f32[2,3]", shape.String())
}

func TestAnyNonzeroBoolIsTrue(t *testing.T) {
	_, data, err := read(append(withFields("'|b1'", "(3,)", 0), 0, 1, 255), dtype.Pred)
	require.NoError(t, err)
	require.Equal(t, []byte{0, 1, 1}, data)
}

var refusals = map[string][]byte{
	"ends inside":                          []byte(Magic + "\x01\x00\x76\x00{'descr"),
	"version 1, 2 or 3":                    []byte(Magic + "\x04\x00\x00\x00\x00\x00"),
	"claims to be 4294967295 bytes":        []byte(Magic + "\x02\x00\xff\xff\xff\xff"),
	"lacks descr":                          withHeader("{}", 0),
	"is 4000000000000 bytes, but 8 follow": withFields("'<f4'", "(1000000, 1000000)", 8),
	"is 8 bytes, but 12 follow":            withFields("'<f4'", "(2,)", 12),
	"too large":                            withFields("'<f4'", "(4294967296, 4294967296)", 0),
	"negative":                             withFields("'<f4'", "(-1,)", 0),
	"the limit is 64":                      withFields("'<f4'", "("+strings.Repeat("1,", 65)+")", 4),
	`the dimension "two"`:                  withFields("'<f4'", "(two,)", 8),
	`NumPy's "O"`:                          withFields("'|O'", "(1,)", 8),
	"records":                              withFields("[('a', '<f4')]", "(1,)", 4),
	"cannot be f32":                        withFields("'<V1'", "(1,)", 1),
}

func TestRefusesBadFiles(t *testing.T) {
	for message, file := range refusals {
		_, _, err := read(file, dtype.F32)
		require.ErrorContains(t, err, message)
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range refusals {
		f.Add(file, uint8(dtype.F32))
	}
	f.Add(withHeader("{'descr': '>c8', 'fortran_order': True, 'shape': (2, 3)}", 48), uint8(dtype.C64))
	f.Add(withFields("'<V1'", "(3,)", 3), uint8(dtype.S4))
	f.Fuzz(func(t *testing.T, file []byte, expected uint8) {
		shape, data, err := read(file, dtype.DType(expected))
		if err != nil {
			return
		}
		var written bytes.Buffer
		require.NoError(t, Write(&written, shape, data))
		shapeAgain, dataAgain, err := read(written.Bytes(), shape.DType)
		require.NoError(t, err)
		require.Equal(t, shape, shapeAgain)
		require.Equal(t, data, dataAgain)
	})
}
