// Package install puts plugins into the user's cache, where package plugins finds them.
// It is the only part of the library that downloads anything.
//
// Several processes may install at once: one does the work and the others wait. An
// installation that fails or is interrupted leaves the previous one in use.
package install

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/cpu/build"
	"github.com/pjrtgo/pjrtgo/plugins/internal/store"
	"github.com/pjrtgo/pjrtgo/plugins/internal/workshop"
)

// Options adjust Install. The zero value installs from the usual source, in silence.
type Options struct {
	// From is a file or an http(s) URL to install in place of the usual source: a wheel,
	// a zip or tar archive (plain, gzip or bzip2), or the shared object itself.
	From string
	// SHA256 is the checksum of From, in hexadecimal. A URL needs it.
	SHA256 string
	// Update replaces what is installed with the usual source's plugin.
	Update bool
	// Progress is told of each step.
	Progress io.Writer
}

// Install installs a plugin and returns its path, at once if it is already in the cache.
// The usual source for cpu is a build against conda-forge's XLA, for tpu the libtpu that
// the user's pip offers, and for cuda conda-forge's jaxlib.
func Install(ctx context.Context, name string, options Options) (path string, err error) {
	if name, err = plugins.CanonicalName(name); err != nil {
		return "", err
	}
	dir, err := store.Dir(name)
	if err != nil {
		return "", err
	}
	w := &workshop.Workshop{Name: name, Dir: dir, Progress: options.Progress}
	if name == plugins.CPU && options.From == "" && options.SHA256 == "" {
		return installCPU(ctx, w, options.Update)
	}
	r, err := recipeFor(name, options)
	if err == nil {
		path, err = follow(ctx, w, r)
	}
	if err != nil {
		return "", fmt.Errorf("install the %s plugin: %w", name, err)
	}
	return path, nil
}

// Ensure makes plugins.Find succeed if all that it lacks is the CPU plugin, by installing
// that. An accelerator's plugin is installed only when asked for by name, with Install.
func Ensure(ctx context.Context, nameOrPath string, progress io.Writer) error {
	_, err := plugins.Find(nameOrPath)
	if missing, ok := errors.AsType[*plugins.NotInstalledError](err); ok && missing.Name == plugins.CPU {
		_, err = Install(ctx, plugins.CPU, Options{Progress: progress})
	}
	return err
}

// installCPU builds the CPU plugin, unless one from a file stands in for it.
func installCPU(ctx context.Context, w *workshop.Workshop, update bool) (string, error) {
	standIn := store.Installed(w.Name)
	if standIn != "" && !update {
		return standIn, nil
	}
	install := build.Install
	if update {
		install = build.Update
	}
	path, err := install(ctx, w.Progress)
	if err != nil || standIn == "" {
		return path, err
	}
	end, err := w.Begin(ctx)
	if err != nil {
		return "", err
	}
	defer end()
	return path, errors.Join(os.RemoveAll(filepath.Join(w.Dir, store.LinkName)), removeOthers(w, ""))
}

// recipe is one way to get a plugin.
type recipe struct {
	// satisfiedBy reports whether the installation of that label makes the work needless.
	satisfiedBy func(label string) bool
	// make creates an installation, a folder in w.Dir named by its label, and returns its shared object.
	make func(ctx context.Context, w *workshop.Workshop) (path string, err error)
}

func recipeFor(name string, options Options) (recipe, error) {
	switch {
	case options.From != "":
		return fileRecipe(options.From, options.SHA256)
	case options.SHA256 != "":
		return recipe{}, errors.New("a checksum was given without a file or URL to check: add --from")
	case name == plugins.TPU:
		return recipe{func(string) bool { return !options.Update }, downloadLibtpu}, nil
	case name == plugins.CUDA:
		return cudaRecipe(options.Update), nil
	}
	return recipe{func(string) bool { return !options.Update }, func(context.Context, *workshop.Workshop) (string, error) {
		return "", errors.New("only cpu, tpu and cuda have a usual source: give this one's file or URL with --from")
	}}, nil
}

// follow carries out a recipe under the lock, and then switches to its result.
func follow(ctx context.Context, w *workshop.Workshop, r recipe) (string, error) {
	if path := store.Installed(w.Name); path != "" && r.satisfiedBy(currentLabel(w)) {
		return path, nil
	}
	end, err := w.Begin(ctx)
	if err != nil {
		return "", err
	}
	defer end()
	if path := store.Installed(w.Name); path != "" && r.satisfiedBy(currentLabel(w)) {
		return path, nil
	}
	path, err := r.make(ctx, w)
	if err != nil {
		return "", err
	}
	target, err := filepath.Rel(w.Dir, path)
	if err != nil {
		return "", err
	}
	if err := os.Symlink(target, w.Scratch(store.LinkName)); err != nil {
		return "", err
	}
	if err := os.Rename(w.Scratch(store.LinkName), filepath.Join(w.Dir, store.LinkName)); err != nil {
		return "", err
	}
	w.Say("installed %s", path)
	return store.Installed(w.Name), removeOthers(w, currentLabel(w))
}

// currentLabel returns the label of the installation in use, or "".
func currentLabel(w *workshop.Workshop) string {
	target, _ := os.Readlink(filepath.Join(w.Dir, store.LinkName))
	label, _, _ := strings.Cut(target, string(filepath.Separator))
	return label
}

// removeOthers deletes the installations but one, finished or not.
func removeOthers(w *workshop.Workshop, keep string) error {
	entries, err := os.ReadDir(w.Dir)
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != keep {
			err = errors.Join(err, os.RemoveAll(filepath.Join(w.Dir, entry.Name())))
		}
	}
	return err
}
