package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"github.com/pjrtgo/pjrtgo/client"
)

// maxProgramBytes is the most that XLA takes.
const maxProgramBytes = math.MaxInt32

// oneProgram checks the arguments of a command that takes a PROGRAM.
func oneProgram(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("name the PROGRAM")
	case len(args) == 1:
		return nil
	case cmd.Flag("input") != nil:
		return fmt.Errorf("%q follows the program %q; each input file needs an -i of its own", args[1], args[0])
	}
	return fmt.Errorf("%q follows the program %q; name only one", args[1], args[0])
}

// readProgram reads a program or a compiled file, and places it by the flags.
func (f *sharedFlags) readProgram(path string) ([]byte, *placement, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if sizeOf(file) > maxProgramBytes {
		return nil, nil, fmt.Errorf("%s is larger than the 2 GiB that XLA takes; export the weights as parameters, not as constants", path)
	}
	code, err := io.ReadAll(io.LimitReader(file, maxProgramBytes+1))
	if err != nil {
		return nil, nil, err
	}
	description, err := client.Describe(code)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	p, err := f.placement(description)
	return code, p, err
}

// sizeOf returns the size of a regular file, and -1 for anything else.
func sizeOf(file *os.File) int64 {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return -1
}

// programFlags are those of the commands that load a program onto devices.
type programFlags struct {
	sharedFlags
	noCache bool
}

func (f *programFlags) add(cmd *cobra.Command) {
	f.addPlugin(cmd)
	f.addPlacement(cmd)
	cmd.Flags().BoolVar(&f.noCache, "no-cache", false, "neither read nor write the compile cache")
}

// withProgram compiles or loads a program and calls use, unless this is a
// process of a job that drives none of the program's devices.
func (f *programFlags) withProgram(cmd *cobra.Command, path string, use func(*client.Executable) error) error {
	code, p, err := f.readProgram(path)
	if err != nil {
		return err
	}
	c, closeAll, err := f.open(cmd, p, client.WithCacheDir(f.cacheDir()))
	if err != nil {
		return err
	}
	defer closeAll()
	mesh, err := p.mesh(deviceIDs(c.RuntimeDevices()))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	options, err := p.options(mesh)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(c.AddressableDevices(), func(d *client.Device) bool { _, in := mesh.Position(d.ID()); return in }) {
		return nil
	}
	var exe *client.Executable
	if p.program.Compiled {
		exe, err = c.Load(cmd.Context(), code)
	} else {
		exe, err = c.Compile(cmd.Context(), code, options...)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return use(exe)
}

// cacheDir returns the compile cache's folder, or "" for none. A user without a
// cache folder to write in still gets to run programs.
func (f *programFlags) cacheDir() string {
	if f.noCache {
		return ""
	}
	if dir := os.Getenv("PJRT_CACHE_DIR"); dir != "" {
		return dir
	}
	base, err := os.UserCacheDir()
	dir := filepath.Join(base, "pjrtgo", "programs")
	if err != nil || os.MkdirAll(dir, 0o700) != nil || unix.Access(dir, unix.W_OK) != nil {
		return ""
	}
	return dir
}

// speaks reports whether this is the first of the program's processes, which alone prints and writes.
func speaks(exe *client.Executable) bool {
	c := exe.Client()
	for _, id := range exe.Assignment().Devices() {
		if d, err := c.Device(id); err == nil && d.ProcessIndex() < c.ProcessIndex() {
			return false
		}
	}
	return true
}
