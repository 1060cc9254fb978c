package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/google/renameio/v2"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/npy"
	"github.com/pjrtgo/pjrtgo/weights"
)

// result is an array that the program returned.
type result struct {
	*client.Array
	index int
}

// isSafetensors reports whether -o names one safetensors file, and not a folder.
func isSafetensors(output string) bool { return hasExtension(output, ".safetensors") }

// prepareOutput makes the folder for the results, so that a wrong -o shows before a long run.
func prepareOutput(output string) error {
	if isSafetensors(output) {
		output = filepath.Dir(output)
	}
	if err := os.MkdirAll(output, 0o777); err != nil {
		return fmt.Errorf("-o takes a folder or a FILE.safetensors: %w", err)
	}
	return nil
}

// deliver prints or writes results. The processes that do not speak only help to gather them.
func deliver(ctx context.Context, results []result, output string, speaks bool, stdout io.Writer) error {
	if isSafetensors(output) {
		named := map[string]*client.Array{}
		for _, r := range results {
			named[strconv.Itoa(r.index)] = r.Array
		}
		if !speaks {
			return weights.Contribute(ctx, named)
		}
		return weights.Save(ctx, output, named, nil)
	}
	// No file is replaced until all are written, so that a full disk leaves no mix of two runs.
	var drafts []*renameio.PendingFile
	defer func() {
		for _, draft := range drafts {
			_ = draft.Cleanup()
		}
	}()
	for _, r := range results {
		data, err := r.Bytes(ctx)
		switch {
		case err != nil || !speaks:
		case output == "":
			_, err = fmt.Fprintf(stdout, "result %d: %s\n%s\n", r.index, r.Shape(), formatArray(r.Shape(), data))
		default:
			var draft *renameio.PendingFile
			if draft, err = newDraft(filepath.Join(output, strconv.Itoa(r.index)+".npy")); err == nil {
				drafts = append(drafts, draft)
				err = npy.Write(draft, r.Shape(), data)
			}
		}
		if err != nil {
			return fmt.Errorf("result %d: %w", r.index, err)
		}
	}
	for _, draft := range drafts {
		if err := draft.CloseAtomicallyReplace(); err != nil {
			return err
		}
	}
	return nil
}

// newDraft starts a file that takes the place of path only once it is whole.
func newDraft(path string) (*renameio.PendingFile, error) {
	return renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
}

// writeFile replaces a file atomically.
func writeFile(path string, data []byte) error {
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}
