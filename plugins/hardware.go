package plugins

import (
	"os"

	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/plugins/tpu"
)

// machine is where /sys, /dev and the system's Python are looked for. Tests replace it.
var machine = os.DirFS("/")

// PhysicalDevice is an accelerator on the PCI bus.
type PhysicalDevice struct {
	Plugin         string // the name of the plugin that drives it
	Kind           string // such as "TPU v4"
	Address        string // such as "0000:00:04.0"
	RuntimeDevices int    // how many runtime devices the plugin makes of it
}

// PhysicalDevices lists this machine's TPU chips and NVIDIA GPUs. It loads no plugin,
// so it is safe before starting processes that will.
func PhysicalDevices() ([]PhysicalDevice, error) {
	chips, err := tpu.Chips(machine)
	if err != nil {
		return nil, err
	}
	gpus, err := cuda.GPUs(machine)
	if err != nil {
		return nil, err
	}
	var devices []PhysicalDevice
	for _, chip := range chips {
		devices = append(devices, PhysicalDevice{TPU, "TPU " + chip.Generation, chip.Address, chip.RuntimeDevices})
	}
	for _, address := range gpus {
		devices = append(devices, PhysicalDevice{CUDA, "NVIDIA GPU", address, 1})
	}
	return devices, nil
}

// forHardware names the plugin for the best hardware present.
func forHardware() (string, error) {
	chips, err := tpu.Chips(machine)
	switch {
	case err != nil:
		return "", err
	case len(chips) > 0:
		return TPU, nil
	case cuda.Usable(machine, os.LookupEnv) > 0:
		return CUDA, nil
	}
	return CPU, nil
}
