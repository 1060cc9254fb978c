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
	"time"

	"github.com/pjrtgo/pjrtgo/plugins/cpu/internal/glue"
	"github.com/pjrtgo/pjrtgo/plugins/internal/workshop"
)

// Install builds the CPU plugin unless it is there already, and returns its
// path. It reports each step to progress, which may be nil. Several processes
// may call it at once: one builds, and the others wait for it.
func Install(ctx context.Context, progress io.Writer) (path string, err error) {
	return install(ctx, progress, false)
}

// Update is [Install], but it links the plugin anew if it is there, and tries
// again for Gloo if it lacks that. Processes that have loaded it are unharmed.
func Update(ctx context.Context, progress io.Writer) (path string, err error) {
	return install(ctx, progress, true)
}

func install(ctx context.Context, progress io.Writer, again bool) (string, error) {
	cache, err := glue.UserCache()
	if err != nil {
		return "", err
	}
	if err := newInstaller(cache, progress).install(ctx, again); err != nil {
		return "", fmt.Errorf("install the CPU plugin: %w", err)
	}
	return cache.Plugin(), nil
}

type installer struct {
	*workshop.Workshop
	cache  glue.Cache
	system string // the root under which the system's packages are looked for
}

func newInstaller(cache glue.Cache, progress io.Writer) *installer {
	return &installer{&workshop.Workshop{Name: "cpu", Dir: string(cache), Progress: progress}, cache, "/"}
}

func (in *installer) installed() bool {
	return exists(in.cache.Plugin()) && exists(in.cache.Libraries()) && !in.glooMayHaveArrived()
}

func (in *installer) install(ctx context.Context, again bool) error {
	if !again && in.installed() {
		return nil
	}
	if err := checkPrerequisites(!exists(in.prefixMarker())); err != nil {
		return err
	}
	end, err := in.Begin(ctx)
	if err != nil {
		return err
	}
	defer end()
	if !again && in.installed() {
		return nil
	}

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
	in.Say("installed %s in %s", in.cache.Plugin(), time.Since(start).Round(time.Second))
	return nil
}

// prefixMarker is written when the conda prefix is whole.
func (in *installer) prefixMarker() string { return filepath.Join(in.cache.Prefix(), ".complete") }

func (in *installer) createPrefix(ctx context.Context) error {
	if exists(in.prefixMarker()) {
		return nil
	}
	in.Say("getting %s from conda-forge (1.2 GB once unpacked)", glue.Package)
	if err := in.CreateConda(ctx, in.cache.Prefix(), nil, glue.Package); err != nil {
		return errors.Join(err, os.RemoveAll(in.cache.Prefix()))
	}
	return os.WriteFile(in.prefixMarker(), nil, 0o644)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
