// Package cuda holds what is particular to XLA's CUDA plugin: finding GPUs without
// loading it, and its typed client options. The plugin has been loaded and has compiled
// programs through this binding, but nothing has been run on a GPU.
package cuda

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/pjrtgo/pjrtgo/plugins/internal/pci"
)

const (
	nvidiaVendor = 0x10de
	displayClass = 0x03 // NVIDIA's switches, audio functions and bridges have other classes
)

// GPUs returns the PCI addresses of this machine's NVIDIA GPUs. root is the file
// system's root, os.DirFS("/"). A container also sees those that it may not use.
func GPUs(root fs.FS) ([]string, error) {
	devices, err := pci.Scan(root, nvidiaVendor)
	var addresses []string
	for _, d := range devices {
		if d.Class>>16 == displayClass {
			addresses = append(addresses, d.Address)
		}
	}
	return addresses, err
}

// HasDriver reports whether NVIDIA's driver is within this process's reach, which is
// what tells a machine or container that was given a GPU from one that was not.
func HasDriver(root fs.FS) bool {
	exists := func(name string) bool {
		_, err := fs.Stat(root, name)
		return err == nil
	}
	// WSL 2 has /dev/dxg whoever made the GPU.
	return exists("dev/nvidiactl") || exists("dev/nvidia0") || exists("dev/dxg") && exists("usr/lib/wsl/lib/libcuda.so.1")
}

// Usable returns how many GPUs CUDA will show this process, given the driver's device
// files and CUDA_VISIBLE_DEVICES. lookupEnv is os.LookupEnv.
func Usable(root fs.FS, lookupEnv func(string) (string, bool)) int {
	if !HasDriver(root) {
		return 0
	}
	list, set := lookupEnv("CUDA_VISIBLE_DEVICES")
	if !set {
		files, _ := fs.Glob(root, "dev/nvidia[0-9]*") // fails only for a bad pattern
		return max(len(files), 1)
	}
	// CUDA reads indices and UUIDs up to the first entry that is neither, such as -1.
	n := 0
	for entry := range strings.SplitSeq(list, ",") {
		if !visibleEntry.MatchString(entry) {
			break
		}
		n++
	}
	return n
}

var visibleEntry = regexp.MustCompile(`^\s*(\d|GPU-|MIG-)`)
