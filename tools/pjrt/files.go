package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// prepareFolder makes the folder that a flag names, and checks that files can be made in it.
func prepareFolder(flag, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	if err := unix.Access(dir, unix.W_OK); err != nil {
		return fmt.Errorf("%s: cannot write in the folder %s: %w", flag, dir, err)
	}
	return nil
}

// prepareFile is prepareFolder for an -o that names a file.
func prepareFile(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() || strings.HasSuffix(path, "/") {
		return fmt.Errorf("-o %s is a folder; name a file", path)
	}
	if !replaceable(path) {
		return nil
	}
	return prepareFolder("-o", filepath.Dir(path))
}

// replaceable reports whether a draft may be renamed to path. That would destroy
// a device, a pipe, or a link to an open file such as /dev/stdout, so those are
// written in place.
func replaceable(path string) bool {
	target, _ := os.Readlink(path)
	info, err := os.Stat(path)
	return (err != nil || info.Mode().IsRegular()) && !strings.HasPrefix(target, "/proc/") && !strings.HasPrefix(path, "/dev/fd/")
}

// fileSet replaces no file until all are written, so that a full disk leaves no mix of two runs.
type fileSet struct {
	drafts  []*renameio.PendingFile
	inPlace []func() error
}

// add starts the file at path. write may be put off until commit.
func (s *fileSet) add(path string, write func(io.Writer) error) error {
	if !replaceable(path) {
		s.inPlace = append(s.inPlace, func() error {
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
			if err != nil {
				return err
			}
			return errors.Join(write(file), file.Close())
		})
		return nil
	}
	draft, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	s.drafts = append(s.drafts, draft)
	return write(draft)
}

func (s *fileSet) commit() error {
	for _, write := range s.inPlace {
		if err := write(); err != nil {
			return err
		}
	}
	for _, draft := range s.drafts {
		if err := draft.CloseAtomicallyReplace(); err != nil {
			return err
		}
	}
	return nil
}

// discard removes the drafts that commit has not put in place.
func (s *fileSet) discard() {
	for _, draft := range s.drafts {
		_ = draft.Cleanup()
	}
}

// writeFile writes a set of one file.
func writeFile(path string, data []byte) error {
	var files fileSet
	defer files.discard()
	err := files.add(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	return files.commit()
}
