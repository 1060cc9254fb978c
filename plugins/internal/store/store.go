// Package store lays out the installed plugins in the user's cache folder.
//
// Each name has a folder. In it, each installation has a folder of its own, and a
// symbolic link points at the shared object of the one in use. The link is replaced
// last and in one step, so a reader never sees half an installation.
package store

import (
	"fmt"
	"os"
	"path/filepath"
)

// LinkName is the name of the link in a plugin's folder.
const LinkName = "current.so"

// Dir returns a plugin's folder, which need not exist.
func Dir(name string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder for plugins: %w", err)
	}
	return filepath.Join(cache, "pjrtgo", "plugins", name), nil
}

// Installed returns the shared object in use for a name, or "". The link is resolved,
// since a plugin finds its libraries relative to the path that it is opened by.
func Installed(name string) string {
	dir, err := Dir(name)
	if err != nil {
		return ""
	}
	path, err := filepath.EvalSymlinks(filepath.Join(dir, LinkName))
	if err != nil {
		return ""
	}
	return path
}

// Names lists the plugins that have a folder.
func Names() []string {
	root, err := Dir("")
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(root) // without the folder, nothing is installed
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}
