package sharding

import (
	"encoding/binary"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Assignment gives a device to each partition of each replica of a program.
type Assignment struct {
	replicas, partitions int
	ids                  []DeviceID
}

// NewAssignment returns the assignment in which a replica's partition runs on
// ids[replica*partitions+partition].
func NewAssignment(replicas, partitions int, ids []DeviceID) (*Assignment, error) {
	if err := checkDeviceCount(len(ids)); err != nil {
		return nil, err
	}
	if replicas < 1 || len(ids)%replicas != 0 || len(ids)/replicas != partitions {
		return nil, fmt.Errorf("%d replicas of %d partitions do not fit %d devices; give one device for each partition of each replica",
			replicas, partitions, len(ids))
	}
	a := &Assignment{replicas, partitions, slices.Clone(ids)}
	if _, err := indexDevices(a.ids); err != nil {
		return nil, err
	}
	return a, nil
}

// Assignment returns one replica with a partition for each position of the mesh.
func (m *Mesh) Assignment() *Assignment {
	if m.Size() == 0 {
		return nil
	}
	return &Assignment{1, len(m.ids), m.ids}
}

// Replicas returns the number of replicas.
func (a *Assignment) Replicas() int {
	if a == nil {
		return 0
	}
	return a.replicas
}

// Partitions returns the number of partitions in each replica.
func (a *Assignment) Partitions() int {
	if a == nil {
		return 0
	}
	return a.partitions
}

// Devices returns the devices, replica after replica.
func (a *Assignment) Devices() []DeviceID {
	if a == nil {
		return nil
	}
	return slices.Clone(a.ids)
}

// The fields of DeviceAssignmentProto in XLA's xla_data.proto, and of the
// ComputationDevice that it has for each partition.
const (
	fieldReplicas   = 1
	fieldPartitions = 2
	fieldPartition  = 3
	fieldReplicaIDs = 1
)

// Proto returns the serialized DeviceAssignmentProto, which holds global ids.
func (a *Assignment) Proto() []byte {
	if a.Replicas() == 0 {
		return nil
	}
	b := make([]byte, 0, 8+8*len(a.ids))
	b = appendInt(appendInt(b, fieldReplicas, a.replicas), fieldPartitions, a.partitions)
	for partition := range a.partitions {
		size := 0
		for i := partition; i < len(a.ids); i += a.partitions {
			size += protowire.SizeVarint(uint64(a.ids[i]))
		}
		b = appendLength(b, fieldPartition, protowire.SizeTag(fieldReplicaIDs)+protowire.SizeBytes(size))
		b = appendLength(b, fieldReplicaIDs, size)
		for i := partition; i < len(a.ids); i += a.partitions {
			b = binary.AppendUvarint(b, uint64(a.ids[i]))
		}
	}
	return b
}

// AssignmentFromProto reads a serialized DeviceAssignmentProto.
func AssignmentFromProto(b []byte) (*Assignment, error) {
	var replicas, partitions, listed, longest int
	var columns []int // partition after partition
	err := readFields(b, func(f field) error {
		switch f.number {
		case fieldReplicas:
			return f.readInt(&replicas)
		case fieldPartitions:
			return f.readInt(&partitions)
		case fieldPartition:
			before := len(columns)
			err := readFields(f.data, func(f field) error {
				if f.number != fieldReplicaIDs {
					return nil
				}
				return f.readInts(&columns, MaxDevices)
			})
			listed, longest = listed+1, max(longest, len(columns)-before)
			return err
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the device assignment: %w", err)
	}
	if listed != partitions || longest != replicas || len(columns) != replicas*partitions {
		return nil, fmt.Errorf("a device assignment of %d replicas and %d partitions has %d devices in %d lists",
			replicas, partitions, len(columns), listed)
	}
	ids := make([]DeviceID, len(columns))
	for i, id := range columns {
		ids[i%replicas*partitions+i/replicas] = DeviceID(id)
	}
	return NewAssignment(replicas, partitions, ids)
}
