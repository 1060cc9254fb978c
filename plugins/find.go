package plugins

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
	"github.com/pjrtgo/pjrtgo/plugins/internal/store"
)

const opFind = "find plugin"

// Sources of a Location other than an environment variable, which goes by its name.
const (
	SourcePath   = "path"
	SourcePython = "Python package"
	SourceCache  = "cache"
)

// Location says where a plugin is.
type Location struct {
	Name   string // CPU, TPU, CUDA, or another lower-case name
	Path   string // of the shared object; absolute
	Source string // how it was found
}

// ErrNotInstalled matches a *NotInstalledError.
var ErrNotInstalled = errors.New("plugin not installed")

// NotInstalledError says that the wanted plugin is in none of the places searched.
type NotInstalledError struct {
	Name string

	forHardware bool // nobody named it: its accelerator is present
}

func (e *NotInstalledError) Error() string {
	switch {
	case !isKnown(e.Name):
		return fmt.Sprintf("there is no plugin named %q: the usual ones are cpu, tpu and cuda; for another, give its path, set %s=%s:PATH, "+
			"or run `pjrt plugins install %s --from FILE`", e.Name, envNamedPaths, e.Name, e.Name)
	case e.forHardware && e.Name != CPU:
		return fmt.Sprintf("this machine has a %s device, but its plugin is not installed: run `pjrt plugins install %s`, or set %s=cpu to do without",
			strings.ToUpper(e.Name), e.Name, envDevice)
	}
	return fmt.Sprintf("the %s plugin is not installed: run `pjrt plugins install %s`, or call Ensure of package plugins/install", e.Name, e.Name)
}

// Is makes the error match ErrNotInstalled.
func (e *NotInstalledError) Is(target error) bool { return target == ErrNotInstalled }

// choice is the plugin that is wanted. Its Path is empty where only a name is known.
type choice struct {
	Location
	forHardware bool
}

// Choose returns the name of the plugin that Find would look for, installed or not.
func Choose(nameOrPath string) (string, error) {
	c, err := choose(nameOrPath)
	return c.Name, err
}

func choose(nameOrPath string) (choice, error) {
	if nameOrPath != "" {
		return parseChoice(nameOrPath, SourcePath)
	}
	_, listed := libraryPath()
	if device := getenv(envDevice); device != "" {
		c, err := parseChoice(device, envDevice)
		if err != nil {
			return c, pjrtc.Errorf(pjrtc.InvalidArgument, opFind, "%s is %q: want cpu, tpu, cuda, another plugin's name, or a path", envDevice, device)
		}
		// The two variables together say what a file with an unconventional name is.
		if _, certain := nameOfFile(listed.Path); c.Path == "" && listed.Path != "" && !certain {
			c.Path, c.Source = listed.Path, listed.Source
		}
		return c, nil
	}
	if listed.Path != "" {
		return choice{Location: listed}, nil
	}
	named, err := namedPaths()
	if err != nil {
		return choice{}, err
	}
	if i := slices.IndexFunc(named, func(l Location) bool { return !isKnown(l.Name) }); i >= 0 {
		return choice{Location: named[i]}, nil
	}
	name, err := forHardware()
	return choice{Location{Name: name}, true}, err
}

func parseChoice(nameOrPath, source string) (choice, error) {
	if isPath(nameOrPath) {
		name, _ := nameOfFile(nameOrPath)
		return choice{Location: Location{name, nameOrPath, source}}, nil
	}
	name, err := CanonicalName(nameOrPath)
	return choice{Location: Location{Name: name}}, err
}

// Find locates a plugin by name or path, or for "" the one that the environment and the
// hardware call for. A variable that points at a missing file is an error: the search
// does not go on to a plugin that the user did not mean.
func Find(nameOrPath string) (Location, error) {
	c, err := choose(nameOrPath)
	if err != nil {
		return Location{}, err
	}
	if c.Path != "" {
		return existing(c.Location)
	}
	found, err := search(c.Name)
	if err != nil {
		return Location{}, err
	}
	if len(found) == 0 {
		return Location{}, pjrtc.Errorf(pjrtc.NotFound, opFind, "%w", &NotInstalledError{c.Name, c.forHardware})
	}
	return existing(found[0])
}

// search returns every place that offers a plugin of that name, the winner first.
func search(name string) ([]Location, error) {
	found, err := namedPaths()
	if err != nil {
		return nil, err
	}
	inLibraryPath, _ := libraryPath()
	found = append(found, Location{TPU, getenv(envTPULibrary), envTPULibrary})
	found = append(found, inLibraryPath...)
	found = append(found, Location{name, inPython(name), SourcePython}, Location{name, store.Installed(name), SourceCache})
	if name == CPU {
		// Without a cache folder nothing is installed, and installing says why.
		if built, err := cpu.Path(); err == nil && isFile(built) {
			found = append(found, Location{CPU, built, SourceCache})
		}
	}
	return slices.DeleteFunc(found, func(l Location) bool { return l.Name != name || l.Path == "" }), nil
}

// existing checks that there is a file at a location, and makes its path absolute.
func existing(l Location) (Location, error) {
	path, err := filepath.Abs(l.Path)
	if err == nil {
		var info os.FileInfo
		if info, err = os.Stat(path); err == nil && !info.Mode().IsRegular() {
			err = fmt.Errorf("%s is not a file", path)
		}
	}
	if err != nil {
		fix := "give the path of the plugin's shared object, or a name such as cpu"
		if l.Source != SourcePath {
			fix = "point " + l.Source + " at the plugin's shared object, or unset it"
		}
		return Location{}, pjrtc.Errorf(pjrtc.NotFound, opFind, "%w: %s", err, fix)
	}
	l.Path = path
	return l, nil
}

// List returns the plugins that can be found, by name. Where a name has several, the one
// that Find takes comes first.
func List() ([]Location, error) {
	locations, err := namedPaths()
	if err != nil {
		return nil, err
	}
	inLibraryPath, _ := libraryPath()
	names := append(store.Names(), CPU, TPU, CUDA)
	for _, l := range append(locations, inLibraryPath...) {
		names = append(names, l.Name)
	}
	slices.Sort(names)
	var list []Location
	for _, name := range slices.Compact(names) {
		found, err := search(name)
		if err != nil {
			return nil, err
		}
		for _, l := range found {
			if l, err := existing(l); err == nil {
				list = append(list, l)
			}
		}
	}
	return list, nil
}
