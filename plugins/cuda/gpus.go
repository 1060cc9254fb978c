// Package cuda holds what is particular to XLA's CUDA plugin: finding GPUs without
// loading it, and its typed client options. The plugin has been loaded and has compiled
// programs through this binding, but nothing has been run on a GPU.
package cuda

import (
	"io/fs"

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
