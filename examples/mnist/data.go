package main

import (
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const (
	side      = 28
	pixels    = side * side
	classes   = 10
	maxImages = 1 << 20
)

// dataset is grey images, each with its class.
type dataset struct{ images, labels []uint8 }

// readDataset reads the "train" or "t10k" part of a data set in MNIST's format.
func readDataset(dir, part string) (dataset, error) {
	images, imagesErr := readIDX(filepath.Join(dir, part+"-images-idx3-ubyte.gz"), side, side)
	labels, labelsErr := readIDX(filepath.Join(dir, part+"-labels-idx1-ubyte.gz"))
	switch err := errors.Join(imagesErr, labelsErr); {
	case errors.Is(err, fs.ErrNotExist):
		return dataset{}, fmt.Errorf("%s does not hold the data: run `apt install dataset-fashion-mnist`, or name a folder with -data", dir)
	case err != nil:
		return dataset{}, err
	case len(labels) == 0 || len(images) != len(labels)*pixels || slices.Max(labels) >= classes:
		return dataset{}, fmt.Errorf("the %s files in %s must give each image one label below %d", part, dir, classes)
	}
	return dataset{images, labels}, nil
}

func readIDX(path string, itemDims ...uint32) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var items []byte
	plain, err := gzip.NewReader(file)
	if err == nil {
		items, err = parseIDX(plain, itemDims)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return items, nil
}

// parseIDX reads a list of byte arrays: a magic number, the count, the dimensions, and then the items.
func parseIDX(r io.Reader, itemDims []uint32) ([]byte, error) {
	header := make([]uint32, 2+len(itemDims))
	if err := binary.Read(r, binary.BigEndian, header); err != nil {
		return nil, err
	}
	if header[0] != uint32(0x801+len(itemDims)) || header[1] > maxImages || !slices.Equal(header[2:], itemDims) {
		return nil, fmt.Errorf("not an IDX file of at most %d byte arrays of shape %v", maxImages, itemDims)
	}
	size := int64(header[1])
	for _, d := range itemDims {
		size *= int64(d)
	}
	items, err := io.ReadAll(io.LimitReader(r, size+1))
	if err == nil && int64(len(items)) != size {
		err = fmt.Errorf("it does not hold the %d items that it announces", header[1])
	}
	return items, err
}

// pick returns the examples with these indices. One past the end is a blank whose label no answer matches.
func (d dataset) pick(indices []int) dataset {
	picked := dataset{make([]uint8, len(indices)*pixels), slices.Repeat([]uint8{classes}, len(indices))}
	for i, index := range indices {
		if index < len(d.labels) {
			copy(picked.images[i*pixels:], d.images[index*pixels:][:pixels])
			picked.labels[i] = d.labels[index]
		}
	}
	return picked
}
