package plugins

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

const (
	envDevice      = "PJRT_DEVICE"
	envNamedPaths  = "PJRT_NAMES_AND_LIBRARY_PATHS"
	envLibraryPath = "PJRT_PLUGIN_LIBRARY_PATH"
	envTPULibrary  = "TPU_LIBRARY_PATH"
)

// getenv drops the spaces and carriage return that a file of variables may leave.
func getenv(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// namedPaths reads PJRT_NAMES_AND_LIBRARY_PATHS, which is "name:path,name:path".
func namedPaths() ([]Location, error) {
	var locations []Location
	for entry := range strings.SplitSeq(getenv(envNamedPaths), ",") {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		name, path, _ := strings.Cut(entry, ":")
		name, err := CanonicalName(name)
		if path = strings.TrimSpace(path); err != nil || path == "" {
			return nil, pjrtc.Errorf(pjrtc.InvalidArgument, opFind,
				"%s holds %q: want NAME:PATH entries separated by commas, such as cpu:/opt/pjrt/cpu.so", envNamedPaths, entry)
		}
		locations = append(locations, Location{name, path, envNamedPaths})
	}
	return locations, nil
}

// libraryPath reads PJRT_PLUGIN_LIBRARY_PATH, a list like PATH of shared objects and of
// folders that hold them. It returns all the plugins, and the first that is listed itself.
func libraryPath() (all []Location, listed Location) {
	for _, entry := range filepath.SplitList(getenv(envLibraryPath)) {
		files, err := os.ReadDir(entry)
		if err != nil && (isFile(entry) || sharedObject.MatchString(entry)) {
			name, _ := nameOfFile(entry)
			all = append(all, Location{name, entry, envLibraryPath})
			if listed.Path == "" {
				listed = all[len(all)-1]
			}
		}
		for _, file := range files {
			// A folder also holds the plugins' own libraries, libcuda.so among them.
			base := file.Name()
			plugin := strings.Contains(base, "pjrt") || strings.HasSuffix(base, "_plugin.so") || base == "libtpu.so"
			if name, certain := nameOfFile(base); certain && plugin && sharedObject.MatchString(base) {
				all = append(all, Location{name, filepath.Join(entry, base), envLibraryPath})
			}
		}
	}
	return all, listed
}
