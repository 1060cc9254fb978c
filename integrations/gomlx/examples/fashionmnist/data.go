package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gomlx/compute"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/dataset"
)

const side = 28

// load reads the "train" or the "t10k" part of Fashion-MNIST, which is by Han
// Xiao, Kashif Rasul and Roland Vollgraf of Zalando Research.
func load(backend compute.Backend, dir, part string, count int) (*dataset.InMemoryDataset, error) {
	pixels, err := readIDX(filepath.Join(dir, part+"-images-idx3-ubyte.gz"), count, side, side)
	if err != nil {
		return nil, err
	}
	classes, err := readIDX(filepath.Join(dir, part+"-labels-idx1-ubyte.gz"), count)
	if err != nil {
		return nil, err
	}
	return dataset.InMemoryFromData(backend, part,
		[]any{tensors.FromFlatDataAndDimensions(pixels, count, side, side, 1)},
		[]any{tensors.FromFlatDataAndDimensions(classes, count, 1)})
}

// readIDX reads a gzipped IDX file, which must hold bytes of these dimensions.
func readIDX(path string, dims ...int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; install Debian's dataset-fashion-mnist, or give -data", err)
	}
	defer file.Close()
	header, size := []byte{0, 0, 8, byte(len(dims))}, 1
	for _, d := range dims {
		header, size = binary.BigEndian.AppendUint32(header, uint32(d)), size*d
	}
	content := make([]byte, len(header)+size)
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		_, err = io.ReadFull(unzipped, content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	data, ok := bytes.CutPrefix(content, header)
	if !ok {
		return nil, fmt.Errorf("%s is not an IDX file of %v bytes", path, dims)
	}
	return data, nil
}
