package build

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/plugins/internal/workshop"
)

// The dynamic loader keeps one library of each name in a process. A program
// that has loaded the system's libstdc++ would give it to XLA, for which it is
// too old, and another plugin would share XLA's protobuf registry. So the
// plugin loads copies of its libraries under names that nothing else asks for.
// A private name is as long as the public one, which makes renaming an
// overwrite of three bytes in each file's string table.

// glibc lists the libraries that a process can have only one of.
var glibc = []string{"ld-linux-x86-64", "libc", "libdl", "libm", "libpthread", "libresolv", "librt", "libutil"}

func isGlibc(name string) bool {
	stem, _, _ := strings.Cut(name, ".so")
	return slices.Contains(glibc, stem)
}

func privateName(name string) string { return "pj_" + name[len("lib"):] }

func (in *installer) copyXLALibraries() error {
	if exists(in.cache.Libraries()) {
		return nil
	}
	in.Say("giving its libraries private names")
	lib := filepath.Join(in.cache.Prefix(), "lib")
	return in.copyLibraries(filepath.Join(lib, "libtensorflow_cc.so"), []string{lib}, in.cache.Libraries())
}

// copyLibraries makes the folder dst, with private copies of the library at
// root and of all that it needs from the search folders, XLA's own aside.
func (in *installer) copyLibraries(root string, search []string, dst string) error {
	staging := in.Scratch(filepath.Base(dst))
	if err := os.Mkdir(staging, 0o755); err != nil {
		return err
	}
	seen := map[string]bool{}
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		needed, err := copyPrivately(queue[0], staging)
		if err != nil {
			return fmt.Errorf("copy %s: %w", queue[0], err)
		}
		for _, name := range needed {
			if seen[name] || exists(filepath.Join(in.cache.Libraries(), privateName(name))) {
				continue
			}
			seen[name] = true
			path := findFile(search, name)
			if path == "" {
				return fmt.Errorf("%s needs %s, which is in none of %q", queue[0], name, search)
			}
			queue = append(queue, path)
		}
	}
	return workshop.Publish(staging, dst)
}

// findFile returns the path of name in the first of dirs that has it, or "".
func findFile(dirs []string, name string) string {
	for _, dir := range dirs {
		if path := filepath.Join(dir, name); exists(path) {
			return path
		}
	}
	return ""
}

// copyPrivately copies a library into dir, makes its own name and those of the
// libraries that it needs private, and returns the public names of the latter.
func copyPrivately(path, dir string) (needed []string, err error) {
	src, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	library, err := elf.NewFile(src)
	if err != nil {
		return nil, err
	}
	soname, sonameErr := library.DynString(elf.DT_SONAME)
	needed, neededErr := library.ImportedLibraries()
	section := library.Section(".dynstr")
	if len(soname) != 1 || section == nil || neededErr != nil {
		return nil, errors.Join(errors.New("not a shared library with a name"), sonameErr, neededErr)
	}
	table, err := section.Data()
	if err != nil {
		return nil, err
	}
	needed = slices.DeleteFunc(needed, isGlibc)
	for _, name := range slices.Concat(soname, needed) {
		table = bytes.ReplaceAll(table, []byte(name+"\x00"), []byte(privateName(name)+"\x00"))
	}

	symbols, symbolsAt, err := withoutUniqueSymbols(library)
	if err != nil {
		return nil, err
	}

	dst, err := os.Create(filepath.Join(dir, privateName(soname[0])))
	if err != nil {
		return nil, err
	}
	_, copyErr := io.Copy(dst, src)
	_, tableErr := dst.WriteAt(table, int64(section.Offset))
	_, symbolsErr := dst.WriteAt(symbols, symbolsAt)
	return needed, errors.Join(copyErr, tableErr, symbolsErr, dst.Close())
}

// withoutUniqueSymbols returns a library's dynamic symbols and their offset, with
// the unique ones made weak. The loader gives a unique symbol one definition in
// the whole process, so that another plugin's would take the place of ours.
func withoutUniqueSymbols(library *elf.File) (table []byte, offset int64, err error) {
	const (
		unique     = elf.STB_LOOS // STB_GNU_UNIQUE
		infoOffset = 4            // of Info in an elf.Sym64
	)
	section := library.SectionByType(elf.SHT_DYNSYM)
	if section == nil {
		return nil, 0, errors.New("no dynamic symbols")
	}
	table, err = section.Data()
	for i := infoOffset; i < len(table); i += elf.Sym64Size {
		if elf.ST_BIND(table[i]) == unique {
			table[i] = elf.ST_INFO(elf.STB_WEAK, elf.ST_TYPE(table[i]))
		}
	}
	return table, int64(section.Offset), err
}
