package sharding

import (
	"errors"
	"fmt"
)

// Limits. Input past them is refused before memory is set aside for it.
const (
	MaxDevices    = 1 << 20   // devices in a mesh or an assignment
	MaxDeviceID   = 1<<31 - 1 // PJRT holds an id in a C int
	MaxAxes       = 64        // axes in a mesh
	MaxRank       = 64        // dimensions of an array
	MaxNesting    = 32        // depth of tuples and metadata in sharding text
	MaxInputBytes = 32 << 20  // one text or message
)

// maxDims bounds the shape of a tile assignment: an array's rank, and subgroups.
const maxDims = 2 * MaxRank

// maxRefs bounds the references that one sharding can make without overlap:
// whole axes, and sub-axes that at least halve the mesh.
const maxRefs = MaxAxes + 20

// maxElements bounds the elements of a tuple.
const maxElements = 1 << 20

var errElements = fmt.Errorf("a tuple has too many elements; the limit is %d", maxElements)

func checkDeviceCount(n int) error {
	if n == 0 {
		return errors.New("no devices were given; at least one is needed")
	}
	if n > MaxDevices {
		return fmt.Errorf("%d devices were given; the limit is %d", n, MaxDevices)
	}
	return nil
}

func checkRank(rank int) error {
	if rank < 0 || rank > MaxRank {
		return fmt.Errorf("rank %d is out of range; the limit is %d dimensions", rank, MaxRank)
	}
	return nil
}

func checkInputSize(n int) error {
	if n > MaxInputBytes {
		return fmt.Errorf("the input has %d bytes; the limit is %d", n, MaxInputBytes)
	}
	return nil
}
