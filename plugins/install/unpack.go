package install

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// Limits on a file and on what it unpacks to. The largest plugins are about 1 GiB.
const (
	maxBytes   = 8 << 30
	maxEntries = 100_000
	maxDepth   = 64
)

// budget is what an installation may still write, and until when.
type budget struct {
	ctx     context.Context
	bytes   int64
	entries int
}

func newBudget(ctx context.Context) *budget { return &budget{ctx, maxBytes, maxEntries} }

func (b *budget) copy(dst io.Writer, src io.Reader) error {
	for b.ctx.Err() == nil {
		n, err := io.CopyN(dst, src, min(b.bytes+1, 16<<20))
		if b.bytes -= n; b.bytes < 0 {
			return fmt.Errorf("it comes to more than %d GiB, the limit for a plugin", maxBytes>>30)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(b.ctx)
}

// unpack creates dir with the contents of an archive, or with a lone shared object under
// the given name. It goes by the file's first bytes, and writes nothing outside dir.
func unpack(b *budget, file *os.File, dir, objectName string) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	u := unpacker{b, root}

	head := make([]byte, 512)
	if _, err := file.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	content := io.NewSectionReader(file, 0, math.MaxInt64)
	switch {
	case bytes.HasPrefix(head, []byte(elf.ELFMAG)):
		return u.add(objectName, 0o755, content)
	case bytes.HasPrefix(head, []byte("PK")):
		return u.zip(file.Name())
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		inflated, err := gzip.NewReader(content)
		if err != nil {
			return err
		}
		return u.tar(inflated)
	case bytes.HasPrefix(head, []byte("BZh")):
		return u.tar(bzip2.NewReader(content))
	case bytes.HasPrefix(head[257:], []byte("ustar")):
		return u.tar(content)
	}
	return errors.New("it is not a wheel, a zip or tar archive (plain, gzip or bzip2), or a shared object")
}

type unpacker struct {
	*budget
	root *os.Root
}

func (u unpacker) zip(path string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	for _, entry := range archive.File {
		content, err := entry.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(u.add(entry.Name, entry.Mode(), content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (u unpacker) tar(stream io.Reader) error {
	for archive := tar.NewReader(stream); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		switch header.Typeflag {
		case tar.TypeXGlobalHeader:
		case tar.TypeSymlink:
			err = u.add(header.Name, fs.ModeSymlink, strings.NewReader(header.Linkname))
		case tar.TypeLink: // a second name for an earlier entry
			var target string
			if target, err = filepath.Rel(filepath.Dir(header.Name), header.Linkname); err == nil {
				err = u.add(header.Name, fs.ModeSymlink, strings.NewReader(target))
			}
		default:
			err = u.add(header.Name, header.FileInfo().Mode(), archive)
		}
		if err != nil {
			return err
		}
	}
}

// add creates one entry. A symbolic link's content is its target.
func (u unpacker) add(name string, mode fs.FileMode, content io.Reader) error {
	if u.entries--; u.entries < 0 || strings.Count(name, "/") > maxDepth {
		return fmt.Errorf("it has more than %d entries or %d levels of folders, the limits for a plugin", maxEntries, maxDepth)
	}
	if !filepath.IsLocal(name) {
		return fmt.Errorf("its entry %q lies outside the archive's own folder", name)
	}
	name = filepath.Clean(name)
	if mode.IsDir() {
		return u.root.MkdirAll(name, 0o755)
	}
	if err := u.root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	switch mode.Type() {
	case fs.ModeSymlink:
		target, err := io.ReadAll(io.LimitReader(content, 4096))
		if err != nil {
			return err
		}
		if filepath.IsAbs(string(target)) || !filepath.IsLocal(filepath.Join(filepath.Dir(name), string(target))) {
			return fmt.Errorf("its link %q points outside the archive's own folder, at %q", name, target)
		}
		return u.root.Symlink(string(target), name)
	case 0:
		file, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644|mode&0o111)
		if err != nil {
			return err
		}
		return errors.Join(u.copy(file, content), file.Close())
	}
	return fmt.Errorf("its entry %q is a device or a pipe", name)
}
