// Package build installs XLA's CPU plugin: it gets conda-forge's build of XLA,
// compiles pjrtgo's glue against it and links the two in the user's cache.
//
// Every step works in a scratch folder or ends in a marker, and publishes its
// result by a rename, so an install may be interrupted anywhere.
package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/pjrtgo/pjrtgo/plugins/cpu/internal/glue"
)

// Install builds the CPU plugin unless it is there already, and returns its
// path. It reports each step to progress, which may be nil. Several processes
// may call it at once: one builds, and the others wait for it.
func Install(ctx context.Context, progress io.Writer) (path string, err error) {
	cache, err := glue.UserCache()
	if err != nil {
		return "", err
	}
	if progress == nil {
		progress = io.Discard
	}
	in := &installer{cache: cache, progress: progress, system: "/"}
	if err := in.install(ctx); err != nil {
		return "", fmt.Errorf("install the CPU plugin: %w", err)
	}
	return cache.Plugin(), nil
}

type installer struct {
	cache  glue.Cache
	system string // the root under which the system's packages are looked for

	mu       sync.Mutex // guards progress
	progress io.Writer
}

func (in *installer) say(format string, args ...any) {
	in.mu.Lock()
	defer in.mu.Unlock()
	fmt.Fprintf(in.progress, "cpu plugin: "+format+"\n", args...)
}

// scratch returns a path in the folder that each install empties first.
func (in *installer) scratch(elements ...string) string {
	return in.cache.Join("scratch", filepath.Join(elements...))
}

func (in *installer) installed() bool {
	return exists(in.cache.Plugin()) && exists(in.cache.Libraries()) && !in.glooMayHaveArrived()
}

func (in *installer) install(ctx context.Context) error {
	if in.installed() {
		return nil
	}
	if err := checkPrerequisites(!in.hasPrefix()); err != nil {
		return err
	}
	unlock, err := in.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if in.installed() {
		return nil
	}
	if err := errors.Join(os.RemoveAll(in.scratch()), os.MkdirAll(in.scratch(), 0o755)); err != nil {
		return err
	}
	defer os.RemoveAll(in.scratch())

	start := time.Now()
	if err := in.createPrefix(ctx); err != nil {
		return err
	}
	if err := in.copyXLALibraries(); err != nil {
		return err
	}
	if err := in.build(ctx); err != nil {
		return err
	}
	in.say("installed %s in %s", in.cache.Plugin(), time.Since(start).Round(time.Second))
	return nil
}

// lock takes the cache's lock, which the system drops if its holder dies.
func (in *installer) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(in.cache.Join(), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(in.cache.Join("install.lock"))
	held, err := lock.TryLock()
	if err == nil && !held {
		in.say("waiting for another process that is installing it")
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// publish moves a finished file or folder to where later runs look for it. It
// is flushed first, so that a power cut cannot leave an empty one there.
func publish(from, to string) error {
	err := filepath.WalkDir(from, func(path string, _ os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.Rename(from, to)
}
