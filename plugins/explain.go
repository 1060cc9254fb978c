package plugins

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/plugins/tpu"
)

func reinstall(l Location) string {
	if l.Source == SourceCache {
		return fmt.Sprintf("delete it and run `pjrt plugins install %s`", l.Name)
	}
	return "copy or install it again"
}

var (
	oldGlibc       = regexp.MustCompile("`GLIBC_([0-9.]+)' not found")
	oldLibstdcxx   = regexp.MustCompile("`(?:GLIBCXX|CXXABI)_[0-9.]+' not found")
	missingLibrary = regexp.MustCompile(`([^\s:]+): cannot open shared object file`)
	notAnObject    = regexp.MustCompile(`invalid ELF header|file too short|wrong ELF class|cannot dynamically load|only ET_DYN`)
	damaged        = regexp.MustCompile(`library is truncated`)
	noEntryPoint   = regexp.MustCompile(`undefined symbol: GetPjrtApi`)
	missingSymbol  = regexp.MustCompile(`undefined symbol`)
	noExec         = regexp.MustCompile(`failed to map segment`)
	tpuHeld        = regexp.MustCompile(`already in use|libtpu_lockfile|(accel\d|vfio)[^\n]*(busy|not permitted)`)
)

const fixHeldTPU = "only one process at a time may hold a TPU chip. End the other one (`sudo lsof -w /dev/accel* /dev/vfio/*` shows it), " +
	"or start one process a chip with `pjrt launch`. If there is none, remove /tmp/libtpu_lockfile"

// fixForLoad returns the way out of a failure of the loader or of the plugin's start, or "".
func fixForLoad(l Location, message string) string {
	if match := oldGlibc.FindStringSubmatch(message); match != nil {
		return fmt.Sprintf("the plugin needs glibc %s, which is newer than this system's. Use a newer distribution or container image, "+
			"or an older build of the plugin", match[1])
	}
	if strings.Contains(message, l.Path+": cannot open shared object file") {
		// The file is there, but this is also what the loader says of one for another processor.
		return "check that this user may read the file, and that it is built for " + runtime.GOARCH
	}
	if match := missingLibrary.FindStringSubmatch(message); match != nil {
		if l.Source == SourceCache {
			return fmt.Sprintf("the plugin needs %s. Install that, or if it came with the plugin, delete %s and run `pjrt plugins install %s`", match[1], l.Path, l.Name)
		}
		return fmt.Sprintf("the plugin needs %s. Install it, or add its folder to LD_LIBRARY_PATH; `ldd` on the plugin lists all that is missing", match[1])
	}
	switch {
	case oldLibstdcxx.MatchString(message):
		return "the plugin needs a newer libstdc++ than the one this process has. Link the program without libstdc++, " +
			"or set LD_PRELOAD to the libstdc++.so.6 that `ldd` shows for the plugin"
	case notAnObject.MatchString(message):
		return "this file is not a shared object for this machine. For a wheel or an archive, run `pjrt plugins install NAME --from FILE`"
	case damaged.MatchString(message):
		return reinstall(l)
	case noEntryPoint.MatchString(message):
		return "this library is not a PJRT plugin. Name one that is, such as libtpu.so or xla_cuda_plugin.so; `pjrt plugins` lists those installed"
	case missingSymbol.MatchString(message):
		return "one of the plugin's libraries is of another version than it was built with. Take that library's folder out of LD_LIBRARY_PATH, or " + reinstall(l)
	case noExec.MatchString(message):
		return "its file system may be mounted noexec. Move the plugin to another, or for the cache set XDG_CACHE_HOME"
	case tpuHeld.MatchString(message):
		return fixHeldTPU
	}
	return ""
}

// Explain adds the plugin's path, and the way out where one is known, to its failure to create a client.
func (p *Plugin) Explain(err error) error {
	if err == nil {
		return nil
	}
	const without = "Set " + envDevice + "=cpu to do without, or compile ahead of time with `pjrt compile`"
	fix := ""
	switch p.Name {
	case CUDA:
		if cuda.Usable(machine, os.LookupEnv) == 0 {
			fix = "this process has no GPU: check `nvidia-smi`, CUDA_VISIBLE_DEVICES and, in a container, --gpus. " + without
		}
	case TPU:
		if tpuHeld.MatchString(err.Error()) {
			fix = fixHeldTPU
		} else if chips, scanErr := tpu.Chips(machine); scanErr == nil && len(chips) == 0 {
			fix = "this machine has no TPU. " + without
		}
	}
	return withFix(err, p.Path, fix)
}

// withFix makes sure that a plugin's failure names its file, and ends it with the way out.
func withFix(err error, path, fix string) error {
	e := &pjrtc.Error{Code: pjrtc.CodeOf(err), Op: "plugin", Message: err.Error(), Err: err}
	if cause, ok := errors.AsType[*pjrtc.Error](err); ok {
		e.Op, e.Message = cause.Op, cause.Message
	}
	if !strings.Contains(e.Message, path) {
		e.Message = path + ": " + e.Message
	}
	if fix != "" {
		e.Message = strings.TrimSuffix(e.Message, ".") + "; " + fix
	}
	return e
}
