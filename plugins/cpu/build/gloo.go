package build

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	glooPackage = "libgloo-dev"
	glooHeader  = "usr/include/gloo/config.h"
)

// gloo is a copy of the library that carries collectives between processes.
type gloo struct {
	include   string // the folder above gloo/
	libraries string // its private copies, in a folder named after its content
}

// findGloo takes the system's Gloo, or else unpacks Debian's into the cache.
func (in *installer) findGloo(ctx context.Context) (gloo, error) {
	root := in.system
	if !exists(filepath.Join(root, glooHeader)) {
		root = in.cache.Join("debs")
		if err := in.unpackGloo(ctx, root); err != nil {
			return gloo{}, err
		}
	}
	var search []string
	for _, dir := range []string{"usr/lib/x86_64-linux-gnu", "lib/x86_64-linux-gnu", "usr/lib64", "usr/lib"} {
		search = append(search, filepath.Join(root, dir), filepath.Join(in.system, dir))
	}
	library := findFile(search, "libgloo.so")
	if library == "" {
		return gloo{}, fmt.Errorf("libgloo.so is in none of %q", search)
	}
	content, err := os.ReadFile(library)
	if err != nil {
		return gloo{}, err
	}
	sum := sha256.Sum256(content)
	found := gloo{
		include:   filepath.Join(root, "usr", "include"),
		libraries: fmt.Sprintf("%s-gloo-%x", in.cache.Libraries(), sum[:8]),
	}
	if exists(found.libraries) {
		return found, nil
	}
	return found, in.copyLibraries(library, search, found.libraries)
}

var wouldInstall = regexp.MustCompile(`(?m)^Inst (\S+)`)

// unpackGloo unpacks Gloo, and what the system lacks for it, into root. None of it needs privileges.
func (in *installer) unpackGloo(ctx context.Context, root string) error {
	if exists(root) {
		return nil
	}
	in.Say("getting %s with apt-get download", glooPackage)
	plan, err := in.Run(ctx, "apt-get", "install", "--simulate", "--no-install-recommends", glooPackage)
	if err != nil {
		return err
	}
	args := []string{"download", glooPackage}
	for _, match := range wouldInstall.FindAllSubmatch(plan, -1) {
		if name := string(match[1]); name != glooPackage {
			args = append(args, name)
		}
	}
	if _, err := in.Run(ctx, "apt-get", args...); err != nil {
		return err
	}
	entries, err := os.ReadDir(in.Scratch())
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".deb") {
			if _, err := in.Run(ctx, "dpkg", "-x", entry.Name(), "debs"); err != nil {
				return err
			}
		}
	}
	return os.Rename(in.Scratch("debs"), root)
}

// noGlooMarker lies beside a plugin that was built without Gloo, and holds the glooSources of that time.
func (in *installer) noGlooMarker() string {
	return filepath.Join(filepath.Dir(in.cache.Plugin()), "no-gloo")
}

// glooSources returns a text that changes when Gloo is installed or apt's lists are updated.
func (in *installer) glooSources() string {
	var state strings.Builder
	for _, path := range []string{glooHeader, "var/lib/apt/lists"} {
		if info, err := os.Stat(filepath.Join(in.system, path)); err == nil {
			fmt.Fprintln(&state, path, info.ModTime().UnixNano())
		}
	}
	return state.String()
}

// glooMayHaveArrived reports whether the plugin lacks Gloo and another try might find it.
func (in *installer) glooMayHaveArrived() bool {
	then, err := os.ReadFile(in.noGlooMarker())
	return !errors.Is(err, os.ErrNotExist) && string(then) != in.glooSources()
}
