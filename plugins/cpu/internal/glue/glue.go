// Package glue holds the C++ sources that turn conda-forge's build of XLA into
// a PJRT plugin, and says where that plugin lies in the user's cache.
package glue

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Package is the conda package whose XLA the glue is written against. The glue
// depends on the private layout of XLA's classes, so the build is pinned too.
const Package = "libtensorflow_cc=2.19.1=cpu_h944eb50_55"

// release names the folders of the cache that depend on Package alone.
const release = "2.19.1-55"

//go:embed src
var embedded embed.FS

// Sources returns the glue's files by their slash-separated paths.
var Sources = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	for _, name := range names() {
		files[name], _ = embedded.ReadFile("src/" + name) // Just listed, so it is there.
	}
	return files
})

// names lists the glue's files in lexical order.
func names() (list []string) {
	_ = fs.WalkDir(embedded, "src", func(path string, entry fs.DirEntry, _ error) error { // An embed.FS cannot fail.
		if !entry.IsDir() {
			list = append(list, path[len("src/"):])
		}
		return nil
	})
	return list
}

// Hash identifies the glue and the package that it is built against.
var Hash = sync.OnceValue(func() string { return Digest(Package, names()) })

// Digest returns a short hash of salt and the named files of the glue.
func Digest(salt string, files []string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", salt)
	for _, name := range files {
		fmt.Fprintf(hash, "%q%d:", name, len(Sources()[name]))
		hash.Write(Sources()[name])
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Cache is the folder that holds every build of the plugin and what they share.
type Cache string

// UserCache returns the Cache in the user's cache folder.
func UserCache() (Cache, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("the CPU plugin is kept in the user's cache folder; set XDG_CACHE_HOME: %w", err)
	}
	return Cache(filepath.Join(dir, "pjrtgo", "cpu")), nil
}

// Join returns a path in the cache.
func (c Cache) Join(elements ...string) string {
	return filepath.Join(string(c), filepath.Join(elements...))
}

// Plugin returns the path of the plugin that is built from this glue.
func (c Cache) Plugin() string { return c.Join("glue-"+Hash(), "pjrt_cpu_plugin.so") }

// Prefix returns the conda prefix, which only builds read.
func (c Cache) Prefix() string { return c.Join("conda-" + release) }

// Libraries returns the folder of the libraries that the plugin loads.
func (c Cache) Libraries() string { return c.Join("libraries-" + release) }

// XLA returns the root of XLA's sources in the conda prefix.
func (c Cache) XLA() string {
	return filepath.Join(c.Prefix(), "include", "tensorflow", "third_party", "xla")
}
