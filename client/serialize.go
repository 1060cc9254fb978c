package client

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/client/internal/program"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const opLoad = "load an executable"

// A serialized executable is the line of magic and version, the SHA-256 of all
// that follows it, one line of JSON, and the plugin's own bytes.
const (
	serialMagic   = "\x89pjrtgo executable "
	serialVersion = serialMagic + "1\n"
)

// serialHeader is that JSON. Its fields may be added to, but never changed.
type serialHeader struct {
	Platform    string              `json:"platform"`
	PluginAPI   string              `json:"plugin_api,omitempty"`
	Features    []string            `json:"cpu_features,omitempty"`
	Fingerprint string              `json:"fingerprint"`
	Replicas    int                 `json:"replicas"`
	Devices     []sharding.DeviceID `json:"devices"`
	AxisNames   []string            `json:"axis_names"`
	AxisSizes   []int               `json:"axis_sizes"`
	Portable    bool                `json:"portable,omitempty"`
	Parameters  []serialShape       `json:"parameters"`
	Results     []serialShape       `json:"results"`
}

type serialShape struct {
	Type dtype.DType `json:"type"` // a PJRT_Buffer_Type
	Dims []int       `json:"dims"`
}

func isSerialized(data []byte) bool { return bytes.HasPrefix(data, []byte(serialMagic)) }

// Serialize returns the program in a form that [Client.Load] takes.
func (p *Compiled) Serialize() ([]byte, error) {
	code, err := p.serializeCode()
	if err != nil {
		return nil, err
	}
	o := &p.outline
	h := serialHeader{
		Platform: p.target.platform, PluginAPI: p.target.apiVersion(), Features: p.target.features(), Fingerprint: o.fingerprint,
		Replicas: o.assignment.Replicas(), Devices: o.assignment.Devices(), Portable: o.portable,
		Parameters: serialShapes(p.parameters), Results: serialShapes(p.results),
	}
	for _, axis := range o.mesh.Axes() {
		h.AxisNames, h.AxisSizes = append(h.AxisNames, axis.Name), append(h.AxisSizes, axis.Size)
	}
	header, err := json.Marshal(h)
	return seal(slices.Concat(header, []byte("\n"), code)), err
}

func seal(body []byte) []byte {
	sum := sha256.Sum256(body)
	return slices.Concat([]byte(serialVersion), sum[:], body)
}

func serialShapes(values []Value) []serialShape {
	shapes := make([]serialShape, len(values))
	for i, v := range values {
		shapes[i] = serialShape{v.Shape.DType, v.Shape.Dims}
	}
	return shapes
}

// serializeCode returns the plugin's own bytes.
func (p *Compiled) serializeCode() ([]byte, error) {
	if err := p.enter("serialize"); err != nil {
		return nil, err
	}
	defer p.exit()
	args := pjrtc.ExecutableSerializeArgs{Executable: p.handle}
	if err := p.target.api.ExecutableSerialize(&args); err != nil {
		return nil, err
	}
	defer pjrtc.Release(args.SerializedExecutableDeleter, args.SerializedExecutable)
	return bytes.Clone(pjrtc.View(args.SerializedBytes, args.SerializedBytesSize)), nil
}

func deserialize(data []byte) (h serialHeader, o outline, code []byte, err error) {
	rest, ok := bytes.CutPrefix(data, []byte(serialVersion))
	switch {
	case !isSerialized(data):
		return h, o, nil, errors.New("this is not a serialized executable; give a program to Compile instead")
	case !ok:
		return h, o, nil, errors.New("the executable has a format that this release does not know, or was damaged by a transfer as text; upgrade pjrtgo or compile it again")
	case len(rest) < sha256.Size || sha256.Sum256(rest[sha256.Size:]) != [sha256.Size]byte(rest):
		return h, o, nil, fmt.Errorf("the executable is truncated or damaged; compile it again: %w", pjrtc.DataLoss)
	}
	header, code, _ := bytes.Cut(rest[sha256.Size:], []byte("\n"))
	if err := json.Unmarshal(header, &h); err != nil {
		return h, o, nil, err
	}
	o = outline{portable: h.Portable, fingerprint: h.Fingerprint, shapesKnown: true}
	for _, s := range h.Parameters {
		o.parameters = append(o.parameters, dtype.Shape{DType: s.Type, Dims: s.Dims})
	}
	for _, s := range h.Results {
		o.results = append(o.results, dtype.Shape{DType: s.Type, Dims: s.Dims})
	}
	if o.assignment, err = sharding.NewAssignment(h.Replicas, len(h.Devices)/max(h.Replicas, 1), h.Devices); err != nil {
		return h, o, nil, err
	}
	var axes []sharding.Axis
	for i, name := range h.AxisNames {
		axes = append(axes, sharding.Axis{Name: name, Size: at(h.AxisSizes, i)})
	}
	o.mesh, err = sharding.NewMesh(h.Devices[:o.assignment.Partitions()], axes...)
	return h, o, code, err
}

// Load loads what [Compiled.Serialize] returned, onto the device ids that it was
// compiled for. That is machine code: load only what you trust.
func (c *Client) Load(ctx context.Context, serialized []byte) (*Executable, error) {
	if err := checkContext(ctx, opLoad); err != nil {
		return nil, err
	}
	if err := c.enter(opLoad); err != nil {
		return nil, err
	}
	defer c.exit()
	h, o, code, err := deserialize(bytes.Clone(serialized))
	if err != nil {
		return nil, wrap(pjrtc.InvalidArgument, opLoad, err)
	}
	if h.Platform != c.target.platform {
		return nil, invalid(opLoad, "it was compiled for the platform %s, but this client is %s", h.Platform, c.target.platform)
	}
	// XLA's formats are not stable, and a plugin may abort on another version's.
	if ours := c.target.apiVersion(); h.PluginAPI != "" && h.PluginAPI != ours {
		return nil, pjrtc.Errorf(pjrtc.FailedPrecondition, opLoad, "it was compiled by a plugin of API %s, but this one has %s; compile it again with this plugin", h.PluginAPI, ours)
	}
	if missing := slices.DeleteFunc(h.Features, func(f string) bool { return slices.Contains(c.target.features(), f) }); len(missing) > 0 {
		return nil, pjrtc.Errorf(pjrtc.FailedPrecondition, opLoad, "it was compiled for a CPU with %v, which this one lacks; compile it again here", missing)
	}
	if o.portable {
		o.mesh = sharding.SingleDevice(c.addressable[0].ID()).Mesh()
		o.assignment = o.mesh.Assignment()
	}
	o.virtual = c.IsSPMD() && h.Replicas == 1
	if _, _, err := c.participants(opLoad, &o); err != nil {
		return nil, err
	}
	return c.build(ctx, opLoad, func() (*Executable, error) { return c.load(code, &plan{outline: o}) })
}

// Description is what can be told of a program or a serialized executable without
// a plugin.
type Description struct {
	// Compiled says that it is for [Client.Load] and not for [Client.Compile].
	Compiled bool
	// Replicas and Partitions are at least 1.
	Replicas, Partitions int
	// Axes are those of its mesh, if it names them.
	Axes []sharding.Axis
	// Platform and Devices are known once it is compiled.
	Platform string
	Devices  []sharding.DeviceID
}

// Describe tells what client a program or a serialized executable needs.
func Describe(code []byte) (Description, error) {
	const op = "read a program"
	if isSerialized(code) {
		h, o, _, err := deserialize(code)
		if err != nil {
			return Description{}, wrap(pjrtc.InvalidArgument, op, err)
		}
		if h.Portable {
			h.Devices = nil
		}
		return Description{true, h.Replicas, o.assignment.Partitions(), o.mesh.Axes(), h.Platform, h.Devices}, nil
	}
	p, err := program.Parse(code)
	if err != nil {
		return Description{}, invalid(op, "%w", err)
	}
	return Description{Replicas: max(p.Replicas(), 1), Partitions: max(p.Partitions(), 1), Axes: p.Axes()}, nil
}
