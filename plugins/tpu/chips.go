// Package tpu holds what is particular to Cloud TPUs: counting chips, describing a
// slice, laying processes out over it, and placing a mesh on the torus.
//
// Nothing here loads libtpu, which one process at a time may hold, so all of it is
// safe to call before starting other processes. It follows the conventions of JAX
// and PyTorch/XLA, and has never been run on a TPU.
package tpu

import (
	"io/fs"
	"strings"

	"github.com/pjrtgo/pjrtgo/plugins/internal/pci"
)

const googleVendor = 0x1ae0

// Chip is a physical device: one TPU chip of this host.
type Chip struct {
	Address        string // on the PCI bus
	Generation     string // "v2/v3", which PCI does not tell apart, "v4", "v5e" and so on
	RuntimeDevices int    // how many runtime devices libtpu makes of it
}

// products maps PCI device ids to chips. Google's other devices are network cards and disks.
var products = map[uint32]struct {
	generation     string
	runtimeDevices int
	chiplets       bool // each half may be a PCI function of its own
}{
	0x0027: {"v2/v3", 2, false},
	0x005e: {"v4", 1, false},
	0x0062: {"v5p", 1, false},
	0x0063: {"v5e", 1, false},
	0x006f: {"v6e", 1, false},
	0x0076: {"7x", 2, true},
	0x007c: {"8t", 1, false},
	0x0083: {"8i", 2, true},
}

// Chips lists the chips that sysfs shows. root is the file system's root, os.DirFS("/").
func Chips(root fs.FS) ([]Chip, error) {
	devices, err := pci.Scan(root, googleVendor)
	if err != nil {
		return nil, err
	}
	var chips []Chip
	previousSlot := ""
	for _, d := range devices {
		product, ok := products[d.ID]
		slot, _, _ := strings.Cut(d.Address, ".")
		if !ok || product.chiplets && slot == previousSlot {
			continue
		}
		previousSlot = slot
		chips = append(chips, Chip{Address: d.Address, Generation: product.generation, RuntimeDevices: product.runtimeDevices})
	}
	return chips, nil
}
