package sharding

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
)

// A deviceIndex finds an id in a list. It is an open hash table, at most half
// full, of positions plus one. Filling a Go map instead would take as long as
// all the rest of building a large mesh, its sharding and its assignment.
type deviceIndex []int32

// hashKey differs in each process, so that no list of ids is always slow.
var hashKey = rand.Uint64()

// indexDevices checks that ids are in range and distinct.
func indexDevices(ids []DeviceID) (deviceIndex, error) {
	index := make(deviceIndex, 1<<bits.Len(uint(max(2*len(ids)-1, 0))))
	for position, id := range ids {
		if id < 0 || id > MaxDeviceID {
			return nil, fmt.Errorf("device id %d is out of range; ids run from 0 to %d", id, MaxDeviceID)
		}
		entry := index.find(ids, id)
		if *entry != 0 {
			return nil, fmt.Errorf("duplicate device id %d, at positions %d and %d; list each device once", id, *entry-1, position)
		}
		*entry = int32(position) + 1
	}
	return index, nil
}

// find returns the entry of an id, or the empty one where it belongs.
func (x deviceIndex) find(ids []DeviceID, id DeviceID) *int32 {
	const golden = 0x9e3779b97f4a7c15
	i, _ := bits.Mul64((uint64(id)^hashKey)*golden, uint64(len(x)))
	for x[i] != 0 && ids[x[i]-1] != id {
		i = (i + 1) & uint64(len(x)-1)
	}
	return &x[i]
}
