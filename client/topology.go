package client

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Topology describes devices that need not be present, for compiling ahead of
// time. It is safe for concurrent use.
type Topology struct {
	owner   *owner
	handle  pjrtc.TopologyDescription
	target  target
	devices []*Device
}

// OpenTopology asks a plugin for a topology, such as "v4:2x2x1" on TPU. Of the
// options, [WithPlugin] and [WithPluginOptions] apply.
func OpenTopology(ctx context.Context, name string, options ...Option) (*Topology, error) {
	const op = "open a topology"
	if err := checkContext(ctx, op); err != nil {
		return nil, err
	}
	cfg, err := newConfig(options)
	if err != nil {
		return nil, err
	}
	return detach(ctx, op, func() (*Topology, error) { return openTopology(name, cfg) }, (*Topology).Close)
}

func openTopology(name string, cfg *config) (*Topology, error) {
	plugin, err := plugins.Load(cfg.plugin)
	if err != nil {
		return nil, err
	}
	api := plugin.API
	var pins runtime.Pinner
	defer pins.Unpin()
	var args pjrtc.TopologyDescriptionCreateArgs
	args.TopologyName, args.TopologyNameSize = pjrtc.CString(&pins, name)
	args.CreateOptions, args.NumOptions = pjrtc.EncodeValues(&pins, cfg.pluginOptions)
	if err := api.TopologyDescriptionCreate(&args); err != nil {
		return nil, err
	}
	t := &Topology{handle: args.Topology, owner: newOwner(api, func() error {
		return api.TopologyDescriptionDestroy(&pjrtc.TopologyDescriptionDestroyArgs{Topology: args.Topology})
	})}
	if err := t.describe(api); err != nil {
		_ = t.Close()
		return nil, err
	}
	runtime.AddCleanup(t, (*owner).close, t.owner)
	return t, nil
}

func (t *Topology) describe(api *pjrtc.API) error {
	name := pjrtc.TopologyDescriptionPlatformNameArgs{Topology: t.handle}
	version := pjrtc.TopologyDescriptionPlatformVersionArgs{Topology: t.handle}
	list := pjrtc.TopologyDescriptionGetDeviceDescriptionsArgs{Topology: t.handle}
	if err := cmp.Or(api.TopologyDescriptionPlatformName(&name), api.TopologyDescriptionPlatformVersion(&version),
		api.TopologyDescriptionGetDeviceDescriptions(&list)); err != nil {
		return err
	}
	t.target = newTarget(api, pjrtc.GoString(name.PlatformName, name.PlatformNameSize),
		pjrtc.GoString(version.PlatformVersion, version.PlatformVersionSize))
	for _, d := range pjrtc.View(list.Descriptions, list.NumDescriptions) {
		info, err := readDescription(api, d)
		if err != nil {
			return err
		}
		t.devices = append(t.devices, &Device{info: info})
	}
	if len(t.devices) == 0 {
		return invalid("open a topology", "it has no devices")
	}
	slices.SortFunc(t.devices, byID)
	return nil
}

// Platform returns the plugin's name for its hardware.
func (t *Topology) Platform() string { return orZero(t).target.platform }

// RuntimeDevices describes the devices. None is addressable.
func (t *Topology) RuntimeDevices() []*Device { return slices.Clone(orZero(t).devices) }

// Mesh is [Client.Mesh] for the topology's devices.
func (t *Topology) Mesh(axes ...sharding.Axis) (*sharding.Mesh, error) {
	return meshOf(t.Platform(), orZero(t).devices, axes)
}

// Compile is [Client.Compile] without the devices. Serialize the result, and Load
// it where they are.
func (t *Topology) Compile(ctx context.Context, program []byte, options ...CompileOption) (*Compiled, error) {
	if t == nil || t.owner == nil {
		return nil, nilError(opCompile, "the topology")
	}
	if err := checkContext(ctx, opCompile); err != nil {
		return nil, err
	}
	p, err := newPlan(site{runtime: t.devices, addressable: t.devices, shardy: t.target.hasShardy()}, program, options)
	if err != nil {
		return nil, err
	}
	return detach(ctx, opCompile, func() (*Compiled, error) { return t.compile(p) }, (*Compiled).Close)
}

func (t *Topology) compile(p *plan) (*Compiled, error) {
	if !t.owner.users.acquire() {
		return nil, closedError(opCompile, "the topology")
	}
	defer t.owner.exit()
	api := t.target.api
	var pins runtime.Pinner
	defer pins.Unpin()
	args := pjrtc.CompileArgs{Topology: t.handle, Program: pjrtc.NewProgram(&pins, p.prepared.Code, p.prepared.Format)}
	args.CompileOptions, args.CompileOptionsSize = pjrtc.CString(&pins, p.options)
	if err := api.Compile(&args); err != nil {
		return nil, explain(p.source, opCompile, err)
	}
	handle := args.Executable
	c := &Compiled{target: &t.target, handle: handle} // which keeps t reachable
	c.resource = adopt(t.owner, c, func() error { return api.ExecutableDestroy(&pjrtc.ExecutableDestroyArgs{Executable: handle}) })
	if err := c.inspect(opCompile, p); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// Close closes the topology and the programs compiled for it.
func (t *Topology) Close() error {
	if t == nil || t.owner == nil {
		return nil
	}
	t.owner.close()
	return t.owner.waitBriefly()
}
