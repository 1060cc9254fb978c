// Package sharding says which device holds which part of an array.
//
// A [Mesh] arranges devices along named axes. A [Sharding] splits the
// dimensions of an array along some of those axes and repeats it along the
// rest. An [Assignment] lists the devices of a program by replica and partition.
//
// Devices are always named by their global [DeviceID]. XLA's own forms (the
// OpSharding message, mhlo.sharding text and sdy text) count positions in a mesh
// from 0 instead, so they are read against a mesh and written for one.
//
// Meshes, shardings and assignments are immutable and safe for concurrent use.
// They copy the slices that they are given and the slices that they return. A
// nil or zero one has no devices: its methods return an error where they can,
// and zero values where they cannot.
package sharding

import "errors"

// Limits. Input past them is refused before memory is set aside for it.
const (
	MaxDevices    = 1 << 20   // devices in a mesh or an assignment
	MaxDeviceID   = 1<<31 - 1 // PJRT holds an id in a C int
	MaxAxes       = 64        // axes in a mesh
	MaxRank       = 64        // dimensions of an array
	MaxNesting    = 32        // depth of tuples and metadata in sharding text
	MaxInputBytes = 32 << 20  // one text or message
)

// ErrUnknown is returned for XLA's "unknown" sharding, a placeholder that
// leaves the choice to the compiler.
var ErrUnknown = errors.New("the sharding is unknown: it leaves the choice to the compiler")

var (
	errNoMesh     = errors.New("the mesh is nil or zero; make one with sharding.NewMesh")
	errNoSharding = errors.New("the sharding is nil or zero; make one with sharding.New from a mesh")
	errUnreduced  = errors.New("unreduced shardings (partial sums on each device) are not supported; reduce the value in the program")
	errNamed      = errors.New("XLA's named shardings (HloShardingV3) are not supported; export the program with tile assignments or sdy attributes")
)
