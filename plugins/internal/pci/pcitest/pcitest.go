// Package pcitest builds sysfs trees for tests.
package pcitest

import (
	"fmt"
	"testing/fstest"
)

// Add puts a PCI function into a tree.
func Add(root fstest.MapFS, address string, vendor, device, class uint32) {
	for name, value := range map[string]uint32{"vendor": vendor, "device": device, "class": class} {
		root["sys/bus/pci/devices/"+address+"/"+name] = &fstest.MapFile{Data: fmt.Appendf(nil, "0x%04x\n", value)}
	}
}

// TPUVM returns the tree of a cloud VM with some chips of one PCI device id.
func TPUVM(device uint32, chips int) fstest.MapFS {
	root := fstest.MapFS{}
	Add(root, "0000:00:00.0", 0x8086, 0x0027, 0x060000) // another vendor's, with a TPU's device id
	Add(root, "0000:00:03.0", 0x1ae0, 0x0042, 0x020000) // Google's network card
	for i := range chips {
		Add(root, fmt.Sprintf("0000:01:%02x.0", i), 0x1ae0, device, 0xff0000)
	}
	return root
}

// AddGPUs puts NVIDIA GPUs, a switch between them, and the driver's device files into a tree.
func AddGPUs(root fstest.MapFS, gpus int) {
	Add(root, "0000:02:00.0", 0x10de, 0x22a3, 0x068000)
	root["dev/nvidiactl"], root["dev/nvidia-uvm"] = &fstest.MapFile{}, &fstest.MapFile{}
	for i := range gpus {
		Add(root, fmt.Sprintf("0000:03:%02x.0", i), 0x10de, 0x2330, 0x030200)
		root[fmt.Sprintf("dev/nvidia%d", i)] = &fstest.MapFile{}
	}
}
