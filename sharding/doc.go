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
