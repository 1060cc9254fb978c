package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/npy"
	"github.com/pjrtgo/pjrtgo/weights"
)

// result is an array that the program returned.
type result struct {
	*client.Array
	index int
}

// destination is where the -o of pjrt run sends the results.
type destination struct {
	kind destinationKind
	path string
}

type destinationKind int

const (
	toStdout destinationKind = iota
	toNpyFolder
	toNpyFile
	toSafetensors
)

func parseDestination(path string) (destination, error) {
	const kinds = "-o takes a folder, a FILE.npy or a FILE.safetensors"
	info, err := os.Stat(path)
	switch {
	case path == "":
		return destination{toStdout, path}, nil
	case hasExtension(path, ".safetensors"):
		return destination{toSafetensors, path}, nil
	case err == nil && info.IsDir():
	case hasExtension(path, ".npy"):
		return destination{toNpyFile, path}, nil
	case hasExtension(path, ".npz"):
		return destination{}, usageErrorf("%s, and writes no .npz", kinds)
	case err == nil:
		return destination{}, fmt.Errorf("%s, and %s is another file", kinds, path)
	}
	return destination{toNpyFolder, path}, nil
}

// prepare makes the folder for the results, so that a wrong -o shows before a long run.
func (d destination) prepare(exe *client.Executable) error {
	returned, err := ports(exe, exe.Results())
	switch {
	case err != nil:
		return err
	case d.kind == toNpyFile && len(returned) != 1:
		return fmt.Errorf("-o %s holds one array, but the program returns %d; name a folder or a FILE.safetensors", d.path, len(returned))
	case d.kind == toStdout || !speaks(exe):
		return nil
	case d.kind == toNpyFolder:
		return prepareFolder("-o", d.path)
	}
	return prepareFile(d.path)
}

// deliver prints or writes results. The processes that do not speak only help to gather them.
func (d destination) deliver(ctx context.Context, results []result, speaks bool, stdout io.Writer) error {
	if d.kind == toSafetensors {
		named := map[string]*client.Array{}
		for _, r := range results {
			named[strconv.Itoa(r.index)] = r.Array
		}
		if !speaks {
			return weights.Contribute(ctx, named)
		}
		return weights.Save(ctx, d.path, named, nil)
	}
	var files fileSet
	defer files.discard()
	for _, r := range results {
		data, err := r.Bytes(ctx)
		switch {
		case err != nil || !speaks:
		case d.kind == toStdout:
			_, err = fmt.Fprintf(stdout, "result %d: %s\n%s\n", r.index, r.Shape(), formatArray(r.Shape(), data))
		default:
			path := d.path
			if d.kind == toNpyFolder {
				path = filepath.Join(path, strconv.Itoa(r.index)+".npy")
			}
			err = files.add(path, func(w io.Writer) error { return npy.Write(w, r.Shape(), data) })
		}
		if err != nil {
			return fmt.Errorf("result %d: %w", r.index, err)
		}
	}
	return files.commit()
}
