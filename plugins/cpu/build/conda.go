package build

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/pjrtgo/pjrtgo/plugins/cpu/internal/glue"
)

// findConda returns the first conda client on PATH, or "".
func findConda() string {
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// prefixMarker is written last. A conda prefix cannot be made elsewhere and renamed.
func (in *installer) prefixMarker() string { return filepath.Join(in.cache.Prefix(), ".complete") }

func (in *installer) hasPrefix() bool { return exists(in.prefixMarker()) }

func (in *installer) createPrefix(ctx context.Context) error {
	if in.hasPrefix() {
		return nil
	}
	if err := os.RemoveAll(in.cache.Prefix()); err != nil {
		return err
	}
	conda := findConda()
	in.say("getting %s from conda-forge with %s (1.2 GB once unpacked)", glue.Package, filepath.Base(conda))
	_, err := in.run(ctx, conda, "create", "--yes", "--quiet", "--prefix", in.cache.Prefix(),
		"--override-channels", "--channel", "conda-forge", glue.Package)
	if err != nil {
		return err
	}
	return os.WriteFile(in.prefixMarker(), nil, 0o644)
}
