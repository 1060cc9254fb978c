package plugins

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// pythonFiles gives, for each plugin, where its Python packages put it. The first found wins.
var pythonFiles = map[string][]string{
	TPU:  {"libtpu/libtpu.so"},
	CUDA: {"jax_plugins/xla_cuda13/xla_cuda_plugin.so", "jax_plugins/xla_cuda12/xla_cuda_plugin.so"},
}

// inPython looks for a plugin among installed Python packages, without running Python.
func inPython(name string) string {
	files := pythonFiles[name]
	if len(files) == 0 {
		return ""
	}
	for _, dir := range pythonDirs() {
		for _, file := range files {
			if path := filepath.Join(dir, file); isFile(path) {
				return path
			}
		}
	}
	return ""
}

// pythonDirs lists PYTHONPATH, then the package folders of the active environment, the
// user, the python3 on PATH and the system. Relative entries are left out, so that the
// working folder never supplies machine code.
func pythonDirs() []string {
	dirs := filepath.SplitList(os.Getenv("PYTHONPATH"))
	prefixes := []string{os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX"), os.Getenv("PYTHONUSERBASE"), filepath.Join(os.Getenv("HOME"), ".local")}
	for _, bin := range filepath.SplitList(os.Getenv("PATH")) {
		if bin = filepath.Clean(bin); isFile(filepath.Join(bin, "python3")) {
			prefixes = append(prefixes, filepath.Dir(bin))
			break
		}
	}
	for _, prefix := range append(prefixes, "/usr/local", "/usr") {
		lib := filepath.Join(prefix, "lib")
		versions, _ := fs.ReadDir(machine, strings.TrimPrefix(lib, "/")) // most prefixes do not exist
		// Newest first: python3.12 is longer than python3.9.
		slices.SortFunc(versions, func(a, b fs.DirEntry) int {
			return cmp.Or(len(b.Name())-len(a.Name()), strings.Compare(b.Name(), a.Name()))
		})
		for _, version := range versions {
			if strings.HasPrefix(version.Name(), "python3") {
				dirs = append(dirs, filepath.Join(lib, version.Name(), "site-packages"), filepath.Join(lib, version.Name(), "dist-packages"))
			}
		}
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
