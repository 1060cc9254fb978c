package client

import (
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// CompileOption configures a compilation.
//
// The devices come from [WithDevice], [WithMesh] or [WithAssignment], or else
// from the shardings given. With none of these, a program annotated for n devices
// takes the first n. Any other runs on whichever addressable device holds its
// arguments or, in SPMD mode, on all devices.
type CompileOption func(*compileConfig)

type compileConfig struct {
	device              *Device
	mesh                *sharding.Mesh
	assignment          *sharding.Assignment
	parameters, results []*sharding.Sharding
	donatable           []int
	flags               []pjrtc.NamedValue
	err                 error
}

func (c *compileConfig) need(present bool, what string) {
	if !present {
		c.err = nilError(opCompile, what)
	}
}

// WithDevice compiles for one logical or runtime device.
func WithDevice(d *Device) CompileOption {
	return func(c *compileConfig) { c.device = d; c.need(d.Client() != nil, "the device") }
}

// WithMesh partitions the program over a mesh.
func WithMesh(m *sharding.Mesh) CompileOption {
	return func(c *compileConfig) { c.mesh = m; c.need(m != nil && m.Size() > 0, "the mesh") }
}

// WithAssignment says which device runs each replica of each partition.
func WithAssignment(a *sharding.Assignment) CompileOption {
	return func(c *compileConfig) { c.assignment = a; c.need(a != nil && a.Replicas() > 0, "the assignment") }
}

// WithInputShardings shards the parameters of a StableHLO text or HLO program, in
// order. Nil and missing entries keep what the program says, or are replicated.
func WithInputShardings(shardings ...*sharding.Sharding) CompileOption {
	return func(c *compileConfig) { c.parameters = slices.Clone(shardings) }
}

// WithOutputShardings is [WithInputShardings] for results. Where neither it nor
// the program says, the compiler chooses.
func WithOutputShardings(shardings ...*sharding.Sharding) CompileOption {
	return func(c *compileConfig) { c.results = slices.Clone(shardings) }
}

// WithDonatable lets results take over the memory of these parameters, in those
// executions that donate them: see [ExecuteOptions].
func WithDonatable(parameters ...int) CompileOption {
	return func(c *compileConfig) { c.donatable = append(c.donatable, parameters...) }
}

// WithXLAFlags overrides XLA's debug options for this program, as in
// pjrtc.Bool("xla_cpu_enable_fast_math", false). The rest follow XLA_FLAGS.
func WithXLAFlags(flags ...pjrtc.NamedValue) CompileOption {
	return func(c *compileConfig) {
		for _, f := range flags {
			if f.Type == pjrtc.NamedValueInt64List {
				c.err = invalid(opCompile, "the XLA flag %s cannot be a list", f.Name)
			}
		}
		c.flags = append(c.flags, flags...)
	}
}

// Field numbers from xla/pjrt/compile_options.proto.
const (
	fieldBuildOptions = 3 // in CompileOptionsProto
	fieldPortable     = 4
	fieldOverrides    = 7

	fieldDeviceOrdinal      = 1 // in ExecutableBuildOptionsProto
	fieldReplicas           = 4
	fieldPartitions         = 5
	fieldUseSPMD            = 6
	fieldAssignment         = 9
	fieldPropagateToResults = 12
	fieldUseShardy          = 19

	fieldString = 1 // in OptionOverrideProto
	fieldBool   = 2
	fieldInt    = 3
	fieldDouble = 4
)

// message is a protocol buffer being written.
type message []byte

func (m message) int(field protowire.Number, v int64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(v))
}

func (m message) bool(field protowire.Number, v bool) message {
	return m.int(field, int64(protowire.EncodeBool(v)))
}

func (m message) bytes(field protowire.Number, v []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), v)
}

// encodeOptions returns the CompileOptionsProto. It never has debug_options, since
// even an empty one wipes out XLA's defaults and XLA_FLAGS.
func (p *plan) encodeOptions(flags []pjrtc.NamedValue) []byte {
	partitioned := p.assignment.Partitions() > 1
	build := message{}.int(fieldDeviceOrdinal, -1).
		int(fieldReplicas, int64(p.assignment.Replicas())).
		int(fieldPartitions, int64(p.assignment.Partitions())).
		bool(fieldUseSPMD, partitioned).
		bool(fieldUseShardy, p.prepared.UseShardy)
	if !p.portable {
		build = build.bytes(fieldAssignment, p.assignment.Proto())
	}
	if partitioned && p.shapesKnown {
		for i := range p.results {
			asked := at(p.prepared.Results, i)
			build = build.bool(fieldPropagateToResults, asked == nil || len(asked.OpenDims()) > 0)
		}
	}
	options := message{}.bytes(fieldBuildOptions, build).bool(fieldPortable, p.portable)
	for _, f := range flags {
		var value message
		switch f.Type {
		case pjrtc.NamedValueBool:
			value = value.bool(fieldBool, f.Bool)
		case pjrtc.NamedValueInt64:
			value = value.int(fieldInt, f.Int)
		case pjrtc.NamedValueFloat:
			value = protowire.AppendFixed64(protowire.AppendTag(nil, fieldDouble, protowire.Fixed64Type), math.Float64bits(float64(f.Float)))
		default:
			value = value.bytes(fieldString, []byte(f.Str))
		}
		options = options.bytes(fieldOverrides, message{}.bytes(1, []byte(f.Name)).bytes(2, value))
	}
	return options
}

// at returns list[i], or the zero value past its end.
func at[T any](list []T, i int) (element T) {
	if i < len(list) {
		element = list[i]
	}
	return element
}
