package plugins

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

var (
	validName    = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)
	sharedObject = regexp.MustCompile(`\.so(\.[0-9.]+)?$`)
	// A vendor's plugin is conventionally pjrt_c_api_NAME_plugin.so, pjrt_plugin_NAME.so or libpjrt_NAME.so.
	conventionalFile = regexp.MustCompile(`^(?:lib)?pjrt(?:[_-]c[_-]api|[_-]plugin)?[_-]([a-z0-9][a-z0-9_-]*?)(?:[_-]plugin)?$`)
	knownWord        = regexp.MustCompile(`(?:^|^lib|[^a-z])(cpu|tpu|cuda|gpu)(?:[^a-z]|$)`)
)

// CanonicalName returns a plugin's name as this package spells it: in lower case, and
// cuda for gpu. It fails for what cannot be a name.
func CanonicalName(name string) (string, error) {
	canonical := strings.ToLower(strings.TrimSpace(name))
	if canonical == "gpu" {
		return CUDA, nil
	}
	if !validName.MatchString(canonical) {
		return "", pjrtc.Errorf(pjrtc.InvalidArgument, opFind,
			"%q is not a plugin's name: use cpu, tpu, cuda, or up to 64 letters, digits, - and _", name)
	}
	return canonical, nil
}

func isKnown(name string) bool { return slices.Contains([]string{CPU, TPU, CUDA}, name) }

func isPath(nameOrPath string) bool {
	return strings.ContainsRune(nameOrPath, filepath.Separator) || sharedObject.MatchString(nameOrPath)
}

// nameOfFile tells from a shared object's file name which plugin it is. If the file
// follows no convention, certain is false and the name is only a label.
func nameOfFile(path string) (name string, certain bool) {
	stem := strings.ToLower(sharedObject.ReplaceAllString(filepath.Base(path), ""))
	for _, pattern := range []*regexp.Regexp{knownWord, conventionalFile} {
		if match := pattern.FindStringSubmatch(stem); match != nil {
			if name, err := CanonicalName(match[1]); err == nil {
				return name, true
			}
		}
	}
	return stem, false
}
