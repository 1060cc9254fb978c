package client

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/tpu"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// VirtualID is the id of the virtual logical device of SPMD mode.
const VirtualID sharding.DeviceID = -1

// Device is a runtime device, or the virtual logical device of SPMD mode. It is
// immutable.
type Device struct {
	info    description
	client  *Client
	handle  pjrtc.Device // 0 unless this process drives it
	ordinal int
	queue   *queue
}

// description is what processes tell each other of their devices.
type description struct {
	ID         sharding.DeviceID
	Process    int
	Kind       string
	Attributes []pjrtc.NamedValue
}

// ID returns the global device id.
func (d *Device) ID() sharding.DeviceID { return orZero(d).info.ID }

// ProcessIndex returns the process that drives the device.
func (d *Device) ProcessIndex() int { return orZero(d).info.Process }

// Kind returns the plugin's name for the hardware, such as "TPU v4".
func (d *Device) Kind() string { return orZero(d).info.Kind }

// Attributes returns what else the plugin says of the device.
func (d *Device) Attributes() []pjrtc.NamedValue { return slices.Clone(orZero(d).info.Attributes) }

// IsAddressable reports whether this process can place data on the device.
func (d *Device) IsAddressable() bool { return orZero(d).handle != 0 || d.IsVirtual() }

// IsVirtual reports whether this is the logical device of SPMD mode.
func (d *Device) IsVirtual() bool { return d.ID() == VirtualID }

// Ordinal returns the device's index among the runtime devices, and 0 for the
// virtual device.
func (d *Device) Ordinal() int { return orZero(d).ordinal }

// Client returns the client that the device belongs to.
func (d *Device) Client() *Client { return orZero(d).client }

func (d *Device) String() string {
	if d.IsVirtual() {
		return "the virtual device"
	}
	return fmt.Sprintf("device %d", d.ID())
}

// enter makes the caller a user of the client of an addressable runtime device.
func (d *Device) enter(op string) (*Client, error) {
	switch {
	case d == nil || d.client == nil:
		return nil, nilError(op, "the device")
	case d.IsVirtual():
		return nil, invalid(op, "this needs a runtime device, not the virtual one; see AddressableDevices")
	case d.handle == 0:
		return nil, invalid(op, "%s is driven by process %d, not by this one", d, d.info.Process)
	}
	return d.client, d.client.enter(op)
}

// RuntimeDevices returns the devices of all processes, ordered by id.
func (c *Client) RuntimeDevices() []*Device { return slices.Clone(orZero(c).runtime) }

// AddressableDevices returns the runtime devices that this process drives.
func (c *Client) AddressableDevices() []*Device { return slices.Clone(orZero(c).addressable) }

// LogicalDevices returns what a framework shows its user: the runtime devices
// or, in SPMD mode, one virtual device. Data placed on that is replicated until
// it is sharded. The first call in SPMD mode logs a warning.
func (c *Client) LogicalDevices() []*Device {
	if !c.IsSPMD() {
		return c.RuntimeDevices()
	}
	c.warnLogical.Do(func() {
		c.logger.Warn("SPMD mode shows one logical device; use RuntimeDevices or AddressableDevices for the real ones",
			"runtime_devices", len(c.runtime))
	})
	return []*Device{c.virtual}
}

// IsSPMD reports whether the client is in SPMD mode.
func (c *Client) IsSPMD() bool { return orZero(c).virtual != nil }

// WorldSize returns the number of logical devices.
func (c *Client) WorldSize() int {
	if c.IsSPMD() {
		return 1
	}
	return len(orZero(c).runtime)
}

// Ordinal returns the index of this process's first logical device.
func (c *Client) Ordinal() int {
	if c.IsSPMD() || len(orZero(c).addressable) == 0 {
		return 0
	}
	return c.addressable[0].ordinal
}

// Device returns the runtime device with this id.
func (c *Client) Device(id sharding.DeviceID) (*Device, error) {
	if d := orZero(c).byID[id]; d != nil {
		return d, nil
	}
	return nil, unknownDevice("look up a device", id, deviceIDs(orZero(c).runtime))
}

func unknownDevice(op string, id sharding.DeviceID, known []sharding.DeviceID) error {
	return invalid(op, "unknown device id %d; the devices are %s", id, briefly(known))
}

// briefly prints a list that may hold thousands of ids.
func briefly(ids []sharding.DeviceID) string {
	if len(ids) > 32 {
		return fmt.Sprintf("%v and %d more", ids[:32], len(ids)-32)
	}
	return fmt.Sprint(ids)
}

func byID(a, b *Device) int { return cmp.Compare(a.info.ID, b.info.ID) }

func deviceIDs(devices []*Device) []sharding.DeviceID {
	ids := make([]sharding.DeviceID, len(devices))
	for i, d := range devices {
		ids[i] = d.info.ID
	}
	return ids
}

// Mesh arranges all runtime devices along the axes, following the interconnect
// where the devices have coordinates. Without axes it has one, "devices".
func (c *Client) Mesh(axes ...sharding.Axis) (*sharding.Mesh, error) {
	return meshOf(c.Platform(), orZero(c).runtime, axes)
}

// LocalMesh is Mesh over this process's addressable devices.
func (c *Client) LocalMesh(axes ...sharding.Axis) (*sharding.Mesh, error) {
	return meshOf(c.Platform(), orZero(c).addressable, axes)
}

func meshOf(platform string, devices []*Device, axes []sharding.Axis) (*sharding.Mesh, error) {
	ids := deviceIDs(devices)
	var places []tpu.Place
	for _, d := range devices {
		if place, ok := tpu.PlaceOf(d.info.Attributes); ok && platform == "tpu" {
			places = append(places, place)
		}
	}
	if len(places) == len(ids) {
		ids = tpu.Order(ids, places, axes)
	}
	mesh, err := sharding.NewMesh(ids, axes...)
	if err != nil {
		return nil, wrap(pjrtc.InvalidArgument, "make a mesh", err)
	}
	return mesh, nil
}

func (c *Client) findDevices(ctx context.Context, cfg *config, store pjrtc.KeyValueStore) error {
	list := pjrtc.ClientDevicesArgs{Client: c.handle}
	if err := c.api.ClientDevices(&list); err != nil {
		return err
	}
	var remote []*Device
	for _, handle := range pjrtc.View(list.Devices, list.NumDevices) {
		d, err := c.readDevice(handle)
		if err != nil {
			return err
		}
		if d.handle == 0 {
			remote = append(remote, d)
		} else {
			c.addressable = append(c.addressable, d)
		}
	}
	if cfg.visible != nil {
		present := deviceIDs(c.addressable)
		for _, id := range cfg.visible {
			if !slices.Contains(present, id) {
				return unknownDevice("restrict the visible devices", id, present)
			}
		}
		c.addressable = slices.DeleteFunc(c.addressable, func(d *Device) bool { return !slices.Contains(cfg.visible, d.info.ID) })
	}
	if len(c.addressable) == 0 {
		return pjrtc.Errorf(pjrtc.FailedPrecondition, "open", "this process has no visible device")
	}
	if c.cluster == nil {
		c.processIndex = c.addressable[0].info.Process
	} else {
		var err error
		if remote, err = c.exchangeDevices(ctx, store); err != nil {
			return err
		}
	}

	slices.SortFunc(c.addressable, byID)
	c.runtime = slices.SortedFunc(slices.Values(append(remote, c.addressable...)), byID)
	c.byID = make(map[sharding.DeviceID]*Device, len(c.runtime))
	for i, d := range c.runtime {
		if other := c.byID[d.info.ID]; other != nil {
			return pjrtc.Errorf(pjrtc.FailedPrecondition, "open", "process %d and process %d both have %s: the plugin does not span processes",
				other.info.Process, d.info.Process, d)
		}
		d.ordinal, c.byID[d.info.ID] = i, d
	}
	c.target.kind = c.addressable[0].info.Kind
	if *cfg.spmd {
		mesh, err := c.Mesh()
		if err != nil {
			return err
		}
		c.replicated = sharding.Replicated(mesh)
		c.virtual = &Device{client: c, info: description{ID: VirtualID, Process: c.processIndex, Kind: "spmd"}}
	}
	return nil
}

func (c *Client) readDevice(handle pjrtc.Device) (*Device, error) {
	get := pjrtc.DeviceGetDescriptionArgs{Device: handle}
	if err := c.api.DeviceGetDescription(&get); err != nil {
		return nil, err
	}
	info, err := readDescription(c.api, get.DeviceDescription)
	if err != nil {
		return nil, err
	}
	d := &Device{client: c, info: info}
	local := pjrtc.DeviceIsAddressableArgs{Device: handle}
	if err = c.api.DeviceIsAddressable(&local); local.IsAddressable {
		d.handle, d.queue = handle, new(queue)
	}
	return d, err
}

func readDescription(api *pjrtc.API, d pjrtc.DeviceDescription) (description, error) {
	id := pjrtc.DeviceDescriptionIDArgs{DeviceDescription: d}
	process := pjrtc.DeviceDescriptionProcessIndexArgs{DeviceDescription: d}
	kind := pjrtc.DeviceDescriptionKindArgs{DeviceDescription: d}
	attributes := pjrtc.DeviceDescriptionAttributesArgs{DeviceDescription: d}
	err := cmp.Or(api.DeviceDescriptionID(&id), api.DeviceDescriptionProcessIndex(&process),
		api.DeviceDescriptionKind(&kind), api.DeviceDescriptionAttributes(&attributes))
	return description{
		ID: sharding.DeviceID(id.ID), Process: int(process.ProcessIndex),
		Kind:       pjrtc.GoString(kind.DeviceKind, kind.DeviceKindSize),
		Attributes: pjrtc.DecodeValues(attributes.Attributes, attributes.NumAttributes),
	}, err
}
