package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

//go:embed first/peer.py
var jaxFirstScript string

// toolPJRT is the pjrt command. The other tools go by their contenders' names.
const toolPJRT = "pjrt"

// tool builds a program once, and returns its path.
func (b *bench) tool(name string) (string, error) {
	path := filepath.Join(b.temp, name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	args := map[string][]string{
		toolPJRT:    {"go", "build", "-C", "../..", "-o", path, "./tools/pjrt"},
		nameBinding: {"go", "build", "-o", path, "./first/binding"},
		nameGoXLA:   {"go", "build", "-o", path, "./first/goxla"},
		nameC:       {"cc", "-O2", "-I.", "-I../../third_party/pjrt_c_api", "-o", path, "first/main.c", "bare.c", "-ldl"},
	}[name]
	build := exec.CommandContext(b.ctx, args[0], args[1:]...)
	build.Dir = b.home
	return path, runQuietly(build)
}

// writeStartUp writes the files that a new process reads.
func writeStartUp(w workload, h host, dir string) error {
	options, err := compileOptions(1)
	const npyHeader = 128 // bytes; the programs in first/ rely on it
	described := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d,), }", w.Args[0].Len())
	return errors.Join(err,
		writeFile(filepath.Join(dir, "x.npy"), fmt.Appendf(nil, "\x93NUMPY\x01\x00%c\x00%-*s\n", npyHeader-10, npyHeader-11, described), h.in),
		writeFile(filepath.Join(dir, "program.mlir"), nil, w.program()),
		writeFile(filepath.Join(dir, "options.pb"), nil, options),
		os.Mkdir(filepath.Join(dir, "out"), 0o700))
}

// prepareStartUp times a process from its start to its exit, by when it has written out/0.npy.
func (b *bench) prepareStartUp(t *trial) (err error) {
	var args []string
	switch {
	case t.name == nameJAX:
		args = []string{b.python, "-c", jaxFirstScript}
	case t.name == nameBinding && t.w.Kind == cli:
		args = []string{"", "run", "program.mlir", "--no-cache", "-i", "x.npy", "-o", "out"}
		args[0], err = b.tool(toolPJRT)
	default:
		args = []string{"", b.plugin.Path, strconv.Itoa(t.w.Args[0].Len())}
		args[0], err = b.tool(t.name)
	}
	result := filepath.Join(t.dir, "out", "0.npy")
	t.timeEach(func(bool) (time.Duration, error) {
		process := b.command(b.ctx, args...)
		process.Dir = t.dir
		start := time.Now()
		if err := runQuietly(process); err != nil {
			return 0, err
		}
		took := time.Since(start)
		written, err := os.ReadFile(result)
		if err != nil {
			return 0, err
		}
		copy(t.h.out, written[max(0, len(written)-len(t.h.out)):])
		return took, os.Remove(result)
	})
	return err
}

// prepareJob times new processes from their start until all have sent the result of a collective.
func (b *bench) prepareJob(t *trial) (err error) {
	if t.name == nameBinding {
		_, err = b.tool(toolPJRT)
	}
	t.timeEach(func(bool) (time.Duration, error) {
		start := time.Now()
		r, err := b.startRemote(t.name, t.w)
		if err != nil {
			return 0, err
		}
		once := &trial{w: t.w, h: t.h}
		if err = r.prepare(once); err == nil {
			_, err = once.run(1, true)
		}
		took := time.Since(start)
		return took, errors.Join(err, once.close(), r.Close())
	})
	return err
}
