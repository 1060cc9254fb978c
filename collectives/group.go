package collectives

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"sync"
	"time"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
	"github.com/pjrtgo/pjrtgo/collectives/internal/meet"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

var errClosed = errors.New("the group is closed")

// Group is an ordered set of runtime devices. Its operations take arrays that
// lie on exactly those devices, and treat each shard as one rank's operand.
//
// A Group is safe for concurrent use. The goroutines of a process must share
// one; each process with a device in it makes its own.
type Group struct {
	Operations[*client.Array]

	client     *client.Client
	mesh       *sharding.Mesh
	axes       []string // that the operations run along
	assignment *sharding.Assignment
	rings      emit.Rings
	devices    []*client.Device // by rank
	ranks      []*Rank          // this process's
	local      []int            // their indices
	processes  []int
	tag        string // tells this group's keys from another's
	programs   programs

	mu        sync.Mutex
	closed    bool
	sequences map[string]*sequence
	results   map[resultKey]*sharding.Sharding
	meetings  meet.Table[call]
	watchdog  *time.Timer // nil unless it is due
}

// NewGroup returns the group whose rank i is devices[i].
func NewGroup(devices ...*client.Device) (*Group, error) {
	if len(devices) == 0 {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, "NewGroup", "a group needs at least one device")
	}
	ids := make([]sharding.DeviceID, len(devices))
	for i, d := range devices {
		if d.Client() == nil || d.Client() != devices[0].Client() || d.IsVirtual() {
			return nil, pjrtc.Errorf(pjrtc.InvalidArgument, "NewGroup", "rank %d: the devices must be runtime devices of one client", i)
		}
		ids[i] = d.ID()
	}
	mesh, err := sharding.NewMesh(ids, sharding.Axis{Name: "ranks", Size: len(ids)})
	if err != nil {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, "NewGroup", "%w", err)
	}
	return AlongAxes(devices[0].Client(), mesh, "ranks")
}

// AlongAxes returns the group of all a mesh's devices, in which an operation
// joins those that differ only along the named axes. A rank's index is its
// position in the mesh, but roots and pairs count along the axes.
func AlongAxes(c *client.Client, mesh *sharding.Mesh, axes ...string) (*Group, error) {
	g := &Group{client: c, mesh: mesh, axes: slices.Clone(axes), sequences: map[string]*sequence{}, results: map[resultKey]*sharding.Sharding{}}
	if err := g.place(); err != nil {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, "NewGroup", "%w", err)
	}
	g.Operations = Operations[*client.Array]{key: DefaultKey, run: g.runArrays}
	g.programs.compiling = make(chan struct{}, 1)
	for _, index := range g.local {
		r := &Rank{group: g, index: index}
		r.Operations = Operations[*client.Buffer]{key: DefaultKey, run: r.run}
		g.ranks = append(g.ranks, r)
	}
	return g, nil
}

// place finds the group's devices, and who exchanges with whom.
func (g *Group) place() error {
	if len(g.axes) == 0 {
		return errors.New("name at least one axis of the mesh")
	}
	rings, err := g.mesh.Groups(g.axes...)
	if err != nil {
		return err
	}
	for _, ring := range rings {
		ranks := make([]int, len(ring))
		for i, id := range ring {
			ranks[i], _ = g.mesh.Position(id)
		}
		g.rings = append(g.rings, ranks)
	}
	ids := g.mesh.Devices()
	var processes []int
	for rank, id := range ids {
		d, err := g.client.Device(id)
		if err != nil {
			return err
		}
		if d.IsAddressable() {
			g.local = append(g.local, rank)
		}
		g.devices, processes = append(g.devices, d), append(processes, d.ProcessIndex())
	}
	if g.local == nil {
		return fmt.Errorf("process %d drives none of the devices %v: only processes that take part make the group", g.client.ProcessIndex(), ids)
	}
	g.processes = slices.Compact(slices.Sorted(slices.Values(processes)))
	hash := fnv.New32a()
	fmt.Fprint(hash, ids, rings)
	g.tag = fmt.Sprintf("@%08x", hash.Sum32())
	g.assignment, err = sharding.NewAssignment(len(ids), 1, ids)
	return err
}

func (g *Group) spans() bool { return len(g.processes) > 1 }

// Size returns the number of ranks, in all processes.
func (g *Group) Size() int { return len(g.devices) }

// Ranks returns the ranks that this process drives, in order.
func (g *Group) Ranks() []*Rank { return slices.Clone(g.ranks) }

// Mesh returns the group's devices, for sharding arrays over. That of
// [NewGroup] has one axis, "ranks".
func (g *Group) Mesh() *sharding.Mesh { return g.mesh }

// Assignment makes rank i replica i. Compile a program for the group with [client.WithAssignment].
func (g *Group) Assignment() *sharding.Assignment { return g.assignment }

// Close frees the group's programs, and ends the waits of ranks for each other.
// Work that was launched goes on. It may be repeated.
func (g *Group) Close() error {
	g.mu.Lock()
	g.closed = true
	g.failAll(pjrtc.FailedPrecondition, errClosed)
	g.mu.Unlock()
	return g.programs.close()
}

func (g *Group) rankName(rank int) string {
	return fmt.Sprintf("rank %d (device %d)", rank, g.devices[rank].ID())
}
