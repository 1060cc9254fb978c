// Package pci lists PCI devices from Linux's sysfs.
package pci

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

const devicesDir = "sys/bus/pci/devices"

// Device is one PCI function.
type Device struct {
	Address string // such as "0000:00:04.0"
	ID      uint32 // the vendor's number for the product
	Class   uint32 // base class, subclass and interface, a byte each
}

// Scan returns one vendor's devices in the order of their addresses. root is the
// file system's root. A machine that shows no PCI bus has no devices.
func Scan(root fs.FS, vendor uint32) ([]Device, error) {
	entries, err := fs.ReadDir(root, devicesDir)
	if hidden(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("listing PCI devices: %w", err)
	}
	var devices []Device
	for _, entry := range entries {
		var fields [3]uint32
		for i, name := range [...]string{"vendor", "device", "class"} {
			fields[i], err = readHex(root, path.Join(devicesDir, entry.Name(), name))
			if err != nil || fields[0] != vendor {
				break
			}
		}
		switch {
		case hidden(err):
		case err != nil:
			return nil, fmt.Errorf("reading PCI device %s: %w", entry.Name(), err)
		case fields[0] == vendor:
			devices = append(devices, Device{Address: entry.Name(), ID: fields[1], Class: fields[2]})
		}
	}
	return devices, nil
}

// hidden reports whether a sandbox masks the file, or the device was just removed.
func hidden(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
}

func readHex(root fs.FS, name string) (uint32, error) {
	text, err := fs.ReadFile(root, name)
	if err != nil {
		return 0, err
	}
	n, err := strconv.ParseUint(strings.TrimSpace(string(text)), 0, 32)
	return uint32(n), err
}
