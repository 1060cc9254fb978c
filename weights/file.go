// Package weights loads safetensors files onto devices, and saves arrays in the
// same format.
//
// A tensor is read into the memory of its shards, with no copy of the whole, and
// each process reads only the tiles of its own devices. docs/weights.md is the manual.
package weights

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/weights/internal/safetensors"
)

var (
	// ErrNoTensor is the cause of an error about a name that a [File] lacks.
	ErrNoTensor = errors.New("no such tensor")
	// ErrNotSafetensors is the cause of an error about a file of no known format.
	ErrNotSafetensors = safetensors.ErrNotSafetensors
)

// File is an open safetensors file, or a set of them with an index. It is safe
// for concurrent use. What was loaded from it outlives Close.
type File struct {
	path     string
	parts    []*os.File
	tensors  map[string]*stored
	metadata map[string]string
}

// Tensor describes an array in a [File].
type Tensor struct {
	Name  string
	Shape dtype.Shape
}

type stored struct {
	safetensors.Tensor
	part *os.File
}

// Open checks the headers of a safetensors file, of the files that an index such
// as model.safetensors.index.json names, or of a folder that holds one index or
// one file. It reads no tensor.
func Open(path string) (*File, error) {
	f := &File{path: path, tensors: map[string]*stored{}, metadata: map[string]string{}}
	if err := f.open(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) open() error {
	path, err := resolve(f.path)
	if err != nil {
		return err
	}
	if hasSuffix(path, ".json") {
		return f.openIndex(path)
	}
	tensors, err := f.openPart(path)
	f.tensors = tensors
	return err
}

// openPart opens one safetensors file and returns its tensors.
func (f *File) openPart(path string) (map[string]*stored, error) {
	part, size, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	f.parts = append(f.parts, part)
	header, err := safetensors.ReadHeader(part, size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	maps.Copy(f.metadata, header.Metadata)
	tensors := make(map[string]*stored, len(header.Tensors))
	for _, t := range header.Tensors {
		tensors[t.Name] = &stored{t, part}
	}
	return tensors, nil
}

// openRegular returns a file and its size. It refuses a pipe, which cannot be
// read in parts, without waiting for a writer.
func openRegular(path string) (*os.File, int64, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file; copy the weights to one", path)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

func hasSuffix(name, suffix string) bool { return strings.HasSuffix(strings.ToLower(name), suffix) }

// Close closes the files. It may be repeated, and makes loads in progress fail.
func (f *File) Close() error {
	var errs []error
	for _, part := range f.parts {
		if err := part.Close(); !errors.Is(err, os.ErrClosed) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// Tensors lists the tensors, sorted by name.
func (f *File) Tensors() []Tensor {
	tensors := make([]Tensor, 0, len(f.tensors))
	for _, name := range slices.Sorted(maps.Keys(f.tensors)) {
		tensors = append(tensors, Tensor{name, f.tensors[name].Shape.Clone()})
	}
	return tensors
}

// Shape returns the shape of a tensor.
func (f *File) Shape(name string) (dtype.Shape, error) {
	t, err := f.find(name)
	if err != nil {
		return dtype.Shape{}, err
	}
	return t.Shape.Clone(), nil
}

// Metadata returns the free text in the header, or in all the headers of a set.
func (f *File) Metadata() map[string]string { return maps.Clone(f.metadata) }

func (f *File) find(name string) (*stored, error) {
	if t, ok := f.tensors[name]; ok {
		return t, nil
	}
	const shown = 8
	names := slices.Sorted(maps.Keys(f.tensors))
	return nil, fmt.Errorf("%s: %w: %q; the first names are %q", f.path, ErrNoTensor, name, names[:min(len(names), shown)])
}
