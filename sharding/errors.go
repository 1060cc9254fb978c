package sharding

import (
	"errors"
	"fmt"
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

func errPosition(m *Mesh, position int) error {
	return fmt.Errorf("the sharding names position %d, but the mesh has %d devices (%s); XLA's shardings count positions from 0, not device ids",
		position, m.Size(), m)
}
