package client

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/pjrtgo/pjrtgo/client/internal/program"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Executable is a compiled program loaded on a client's devices. It is safe for
// concurrent use.
type Executable struct {
	Compiled
	client  *Client
	loaded  pjrtc.LoadedExecutable
	devices []*Device // addressable, in the order of a launch
	single  bool      // it runs on one device in the whole job

	elsewhere *sync.Map // from *Device to *Executable: see on

	processes []int // nil unless it spans several
	signature string

	in, out []*layout
	aliased []int64
	// blocked counts the results that share a block of buffers, the largest of
	// which takes blockedBytes. The others have a block to themselves.
	blocked      int
	blockedBytes int
	weight       int64 // of one device's results
}

// Devices returns the addressable devices that the program runs on, in the order
// of [Executable.ExecuteDevices].
func (e *Executable) Devices() []*Device { return slices.Clone(orZero(e).devices) }

// Client returns the client that the program is loaded on.
func (e *Executable) Client() *Client { return orZero(e).client }

// Close frees the program. Executions that have been launched are not affected.
func (e *Executable) Close() error { return orZero(e).Compiled.Close() }

// participants returns a program's devices, and those of them that this process drives.
func (c *Client) participants(op string, o *outline) (all, local []*Device, err error) {
	if all, err = c.site().lookUp(op, o.assignment.Devices()); err != nil {
		return nil, nil, err
	}
	local = slices.DeleteFunc(slices.Clone(all), func(d *Device) bool { return d.handle == 0 })
	if len(local) == 0 {
		return nil, nil, invalid(op, "this process drives none of the program's devices %s", briefly(deviceIDs(all)))
	}
	return all, local, nil
}

// newExecutable takes over loaded. The caller is a user of the client.
func (c *Client) newExecutable(op string, loaded pjrtc.LoadedExecutable, p *plan) (*Executable, error) {
	api := c.api
	get := pjrtc.LoadedExecutableGetExecutableArgs{LoadedExecutable: loaded}
	err := api.LoadedExecutableGetExecutable(&get)
	handle := get.Executable
	e := &Executable{Compiled: Compiled{target: &c.target, handle: handle}, client: c, loaded: loaded, elsewhere: new(sync.Map)}
	e.resource = adopt(c.owner, e, func() (err error) {
		if handle != 0 {
			err = api.ExecutableDestroy(&pjrtc.ExecutableDestroyArgs{Executable: handle})
		}
		return errors.Join(err, api.LoadedExecutableDestroy(&pjrtc.LoadedExecutableDestroyArgs{Executable: loaded}))
	})
	if err == nil {
		err = e.inspect(op, p)
	}
	if err == nil {
		err = e.findDevices(op)
	}
	if err == nil {
		e.in, err = c.layouts(op, e.parameters, e.facts.Parameters)
	}
	if err == nil {
		e.out, err = c.layouts(op, e.results, e.facts.Results)
	}
	if err != nil {
		_ = e.Close()
		return nil, err
	}
	for _, i := range e.facts.Aliased {
		e.aliased = append(e.aliased, int64(i))
	}
	for _, l := range e.out {
		e.weight += l.shard.weight()
		if l.shard.bytes < largeBytes {
			e.blocked++
			e.blockedBytes = max(e.blockedBytes, l.shard.bytes)
		}
	}
	return e, nil
}

func (e *Executable) findDevices(op string) error {
	all, local, err := e.client.participants(op, &e.outline)
	if err != nil {
		return err
	}
	e.devices, e.single = local, len(all) == 1
	if processes := processesOf(all); len(processes) > 1 {
		e.processes = processes
		shapes := make([]string, min(len(e.parameters), 8))
		for i := range shapes {
			shapes[i] = e.parameters[i].Shape.String()
		}
		e.signature = fmt.Sprintf("%s%v (program %.12s on devices %s)", e.name, shapes, e.outline.fingerprint, briefly(deviceIDs(all)))
	}
	if e.outline.portable {
		return nil
	}
	// The plugin's order decides which list of arguments goes to which device.
	args := pjrtc.LoadedExecutableAddressableDevicesArgs{Executable: e.loaded}
	if err := e.client.api.LoadedExecutableAddressableDevices(&args); err != nil {
		return err
	}
	order := pjrtc.View(args.AddressableDevices, args.NumAddressableDevices)
	slices.SortStableFunc(local, func(a, b *Device) int { return slices.Index(order, a.handle) - slices.Index(order, b.handle) })
	if !slices.EqualFunc(local, order, func(d *Device, handle pjrtc.Device) bool { return d.handle == handle }) {
		return pjrtc.Errorf(pjrtc.Internal, op, "the plugin did not load the program on the devices %s", briefly(deviceIDs(local)))
	}
	return nil
}

func (c *Client) layouts(op string, values []Value, compiled []program.Value) ([]*layout, error) {
	layouts := make([]*layout, len(values))
	for i, v := range values {
		whole, shard := newForm(v.Shape, arrangement{}), newForm(v.ShardShape, arrangementOf(compiled[i]))
		if i > 0 && values[i-1].Sharding == v.Sharding {
			layouts[i] = &layout{placement: layouts[i-1].placement, whole: whole, shard: shard}
			continue
		}
		place, err := c.place(op, v.Sharding)
		if err != nil {
			return nil, err
		}
		layouts[i] = &layout{placement: place, whole: whole, shard: shard}
	}
	return layouts, nil
}

// on returns a portable executable as one whose arrays lie on d.
func (e *Executable) on(d *Device) *Executable {
	if d == e.devices[0] {
		return e
	}
	if moved, ok := e.elsewhere.Load(d); ok {
		return moved.(*Executable)
	}
	moved := *e
	moved.devices = []*Device{d}
	p := &placement{client: e.client, sharding: sharding.SingleDevice(d.ID()), all: moved.devices, local: moved.devices, slots: []int{0}}
	for _, layouts := range []*[]*layout{&moved.in, &moved.out} {
		*layouts = slices.Clone(*layouts)
		for i, l := range *layouts {
			(*layouts)[i] = &layout{p, l.whole, l.shard}
		}
	}
	e.elsewhere.Store(d, &moved)
	return &moved
}

// nextLaunchID returns an id on which the program's processes agree without
// talking, since they launch in one order. The caller holds meshLaunch.
func (e *Executable) nextLaunchID() int32 {
	c, group := e.client, crc32.ChecksumIEEE(fmt.Append(nil, e.processes))
	if c.launchIDs == nil {
		c.launchIDs = map[uint32]uint32{}
	}
	c.launchIDs[group]++
	return int32((group+c.launchIDs[group])%(1<<31-1)) + 1
}
