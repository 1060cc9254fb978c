// Package program reads and edits programs on their way to the compiler, and
// reads what the compiler made of them.
//
// It understands only what the binding needs: the signature of the entry
// function, the shardings, and how deeply things nest. The plugin judges the
// operations. Every function takes time in proportion to its input.
package program

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Limits on a program.
const (
	// MaxBytes is what a protocol buffer can hold, and the compiler makes one of every program.
	MaxBytes = 1<<31 - 1
	// MaxNesting bounds brackets, aliases of aliases and calls within calls,
	// counted together. The compiler recurses on each, on the stack of a C thread.
	// On a stack of 8 MB, the first to overflow were calls, between 1024 and 2048 deep.
	MaxNesting = 256
	// MaxLocationNesting bounds debug locations through their aliases. A Python
	// traceback takes two levels for each frame, and these cost little stack.
	MaxLocationNesting = 4096
)

func errTooLarge(size int) error {
	return fmt.Errorf("the program has %d bytes, and the limit is 2 GiB; pass large constants, such as weights, as arguments", size)
}

// Names of attributes.
const (
	attrGSPMD      = "mhlo.sharding"
	attrSDY        = "sdy.sharding"
	attrFrontend   = "mhlo.frontend_attributes"
	attrDonor      = "jax.buffer_donor"
	attrAlias      = "tf.aliasing_output"
	attrReplicas   = "mhlo.num_replicas"
	attrPartitions = "mhlo.num_partitions"

	// Where the sdy dialect cannot go, XLA carries it in frontend attributes and custom calls.
	carriedPrefix     = "xla.sdy."
	carriedSharding   = carriedPrefix + "sharding"
	carriedMeshes     = carriedPrefix + "meshes"
	carriedManualAxes = carriedPrefix + "manual_axes"
	carriedIn         = carriedPrefix + "in_shardings"
	carriedOut        = carriedPrefix + "out_shardings"
	carriedGroup      = carriedPrefix + "sharding_group_id"
)

// Custom calls that carry sdy, after carriedPrefix.
const (
	targetResult = "FuncResultSharding"
	targetGroup  = "ShardingGroup"
	targetEnter  = "GlobalToLocalShape"
	targetLeave  = "LocalToGlobalShape"
)

// Format is the way in which a program is written.
type Format int

// The formats.
const (
	Text     Format = iota + 1 // StableHLO text
	Bytecode                   // MLIR bytecode
	HLO                        // a serialized HloModuleProto
)

func (f Format) String() string {
	return [...]string{"an unknown format", "StableHLO text", "MLIR bytecode", "an HloModuleProto"}[f]
}

// Program is a parsed program. It is immutable, and refers to the bytes that it was parsed from.
type Program struct {
	format               Format
	code                 []byte
	parameters, results  []port
	replicas, partitions int // as declared; 0 if not
	implied              int // the partitions that its shardings span; 0 if they fit any number
	marks                marks
	meshes               meshes

	text     *outline // set for text that can be edited
	hlo      *module  // set for HLO
	producer string   // of bytecode
}

// port is a parameter or result of the entry function.
type port struct {
	shape dtype.Shape
	gspmd *string // its sharding for GSPMD, as text or an OpSharding
	sdy   string  // its sharding for Shardy
	donor bool
}

// marks says which annotations a program has, anywhere.
type marks struct {
	gspmd   map[string]struct{} // the distinct shardings for GSPMD
	sdy     bool                // the sdy dialect
	carried bool                // sdy in frontend attributes
	unread  bool                // shardings for GSPMD that cannot be read
	donors  bool                // donors that cannot be read
}

func (m *marks) addGSPMD(s string) {
	if m.gspmd == nil {
		m.gspmd = map[string]struct{}{}
	}
	m.gspmd[s] = struct{}{}
}

func (m *marks) shardy() bool { return m.sdy || m.carried }

// CheckSize refuses a program past MaxBytes. Parse does so too; this is for a caller that copies first.
func CheckSize(code []byte) error {
	if len(code) > MaxBytes {
		return errTooLarge(len(code))
	}
	return nil
}

// Parse reads StableHLO text, MLIR bytecode or an HloModuleProto. The caller
// must leave code unchanged while the Program, or what it prepares, is in use.
func Parse(code []byte) (*Program, error) {
	if err := CheckSize(code); err != nil {
		return nil, err
	}
	parse := parseText
	if bytes.HasPrefix(code, []byte(bytecodeMagic)) {
		parse = parseBytecode
	} else if inner, ok := findModule(code); ok {
		code, parse = inner, parseHLO
	}
	p, err := parse(code)
	if err != nil {
		return nil, err
	}
	p.implied = p.meshes.size
	for s := range p.marks.gspmd {
		p.implied = max(p.implied, spannedDevices(s))
	}
	return p, nil
}

// Format returns how the program is written.
func (p *Program) Format() Format { return p.format }

// readable reports whether the signature is known, and can be edited.
func (p *Program) readable() bool { return p.text != nil || p.hlo != nil }

// Signature returns the global shapes of the entry function. They are not known for bytecode.
func (p *Program) Signature() (parameters, results []dtype.Shape, known bool) {
	return shapesOf(p.parameters), shapesOf(p.results), p.readable()
}

func shapesOf(ports []port) []dtype.Shape {
	var shapes []dtype.Shape
	for _, p := range ports {
		shapes = append(shapes, p.shape.Clone())
	}
	return shapes
}

// Replicas returns the number of replicas that the program declares, or 0.
func (p *Program) Replicas() int { return p.replicas }

// Partitions returns the number of partitions that the program declares or its
// shardings imply, or 0. A program that says 1 may still be prepared for more.
func (p *Program) Partitions() int { return max(p.partitions, p.implied) }

// Axes returns the axes of the program's sdy mesh, if it has one.
func (p *Program) Axes() []sharding.Axis {
	if p.meshes.size == 0 || p.meshes.size != p.Partitions() {
		return nil
	}
	return slices.Clone(p.meshes.main.Axes())
}
