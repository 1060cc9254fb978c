package sharding_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/sharding"
)

type ids = []sharding.DeviceID

var square = mesh("7,5,6,4", "data=2,model=2")

func TestMistakesAreNamed(t *testing.T) {
	x := func(size int) sharding.Axis { return sharding.Axis{Name: "x", Size: size} }
	rows := split(square, "data,_")
	for want, err := range map[string]error{
		"duplicate device id 5, at positions 0 and 2":   errorOf(sharding.NewMesh(ids{5, 1, 5})),
		"duplicate device id 1":                         errorOf(sharding.NewAssignment(2, 1, ids{1, 1})),
		"duplicate device id 2":                         errorOf(sharding.ParseDeviceIDs("0..3,2")),
		"device id -1 is out of range":                  errorOf(sharding.NewMesh(ids{-1})),
		"no devices were given":                         errorOf(sharding.NewMesh(nil, x(2))),
		"x=2 need 2 devices, but 3 were given":          errorOf(sharding.NewMesh(ids{0, 1, 2}, x(2))),
		`axis "x" has size 0`:                           errorOf(sharding.NewMesh(ids{0}, x(0))),
		`mesh axis "x" is repeated`:                     errorOf(sharding.NewMesh(ids{0}, x(1), x(1))),
		"needs a name":                                  errorOf(sharding.ParseAxes("=2")),
		`"data" is not NAME=SIZE`:                       errorOf(sharding.ParseAxes("data")),
		`"one" is not a device id`:                      errorOf(sharding.ParseDeviceIDs("0,one")),
		"entry 1 of the dimensions":                     errorOf(sharding.ParseSpec("data,,model")),
		`unknown axis "batch"; the mesh has the axes [`: errorOf(sharding.New(square, sharding.Spec{{"batch"}})),
		`axis "data" is repeated`:                       errorOf(sharding.New(square, sharding.Spec{{"data"}, {"model", "data"}})),
		`axis "one" is repeated`:                        errorOf(sharding.New(mesh("3", "one=1"), sharding.Spec{{"one", "one"}})),
		`axis "model" is repeated`:                      errorOf(square.Groups("model", "model")),
		`unknown axis "z"`:                              errorOf(square.Sub("z", 0)),
		`cannot take [1:3] of mesh axis "data"`:         errorOf(square.Slice("data", 1, 3)),
		"the array has rank 3, but the sharding":        errorOf(rows.ShardShape([]int{2, 2, 2})),
		"the array has rank 1, but the sharding":        errorOf(split(square, "_,_").Tile(7, []int{2})),
		"the array has rank 0, but the sharding":        errorOf(rows.SDY("mesh", 0)),
		"negative dimension":                            errorOf(rows.Picture([]int{2, -2})),
		"unknown device 0":                              errorOf(rows.Tile(0, []int{2, 2})),
		"mixed meshes: the sharding [data,_]":           errorOf(rows.On(line(4))),
		"same devices as the mesh devices=8":            errorOf(rows.On(line(8))),
		"2 replicas of 2 partitions do not fit 3":       errorOf(sharding.NewAssignment(2, 2, ids{0, 1, 2})),
		"has no sdy.sharding attribute":                 errorOf(sharding.Manual(square).SDY("mesh", 1)),
		"2 partitions has 1 devices in 1 lists":         errorOf(sharding.AssignmentFromProto([]byte("\x08\x01\x10\x02\x1a\x02\x08\x05"))),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestNilAndZeroValues(t *testing.T) {
	for _, m := range []*sharding.Mesh{nil, {}} {
		for _, err := range []error{
			errorOf(sharding.New(m, nil)), errorOf(m.Sub("x", 0)), errorOf(m.Groups()), errorOf(sharding.FromProto(nil, m)),
			errorOf(sharding.ParseHLO("{replicated}", m)), errorOf(sharding.ParseSDY("<@m, []>", m)), errorOf(sharding.Replicated(square).On(m)),
		} {
			assert.ErrorContains(t, err, "sharding.NewMesh")
		}
		_, found := m.Position(0)
		assert.False(t, found || m.Equal(square) || square.Equal(m))
		assert.Equal(t, "no mesh", m.String()+m.SDY())
		assert.Zero(t, m.Size()+len(m.Devices())+len(m.Axes()))
		assert.Nil(t, m.Assignment())
		assert.Nil(t, sharding.Replicated(m))
		assert.Nil(t, sharding.Manual(m))
	}
	for _, s := range []*sharding.Sharding{nil, {}, sharding.SingleDevice(-1)} {
		for _, err := range []error{
			errorOf(s.ShardShape(nil)), errorOf(s.Tile(0, nil)), errorOf(s.Picture(nil)), errorOf(s.On(square)), errorOf(s.SDY("m", 0)),
		} {
			assert.ErrorContains(t, err, "sharding.New")
		}
		assert.False(t, s.IsReplicated() || s.IsManual() || s.IsMaximal() || s.Equivalent(s) || sharding.Replicated(square).Equivalent(s))
		assert.Equal(t, "no sharding", s.String()+s.HLO())
		assert.Zero(t, s.Mesh().Size()+len(s.Tiles())+len(s.Proto())+len(s.OpenDims()))
	}
	for _, a := range []*sharding.Assignment{nil, {}} {
		assert.Zero(t, a.Replicas()+a.Partitions()+len(a.Devices())+len(a.Proto()))
	}
}

func TestCallersCannotChangeAValue(t *testing.T) {
	devices, axes, spec := square.Devices(), square.Axes(), sharding.Spec{{"data"}, {"model"}}
	m := must(sharding.NewMesh(devices, axes...))
	s := must(sharding.New(m, spec))
	a := must(sharding.NewAssignment(1, 4, devices))
	for _, list := range append(must(m.Groups("model")), devices, m.Devices(), a.Devices(), m.Assignment().Devices()) {
		clear(list)
	}
	clear(axes)
	clear(m.Axes())
	clear(spec[0])
	clear(s.Tiles())
	must(m.Sub("data", 0))
	assert.Equal(t, "[data,model] over data=2,model=2 on devices 7,5,6,4", s.String())
	assert.Equal(t, []int{2, 2}, s.Tiles())
	assert.Equal(t, ids{7, 5, 6, 4}, a.Devices())
}

func TestListsAsPeopleTypeThem(t *testing.T) {
	assert.Equal(t, square.Axes(), must(sharding.ParseAxes(" data = 2, model=2\r\n")))
	assert.Equal(t, ids{7, 0, 1, 2}, must(sharding.ParseDeviceIDs("7, 0..2 ")))
	spec := must(sharding.ParseSpec(" data , _, x + y"))
	assert.Equal(t, sharding.Spec{{"data"}, nil, {"x", "y"}}, spec)
	assert.Equal(t, "data,_,x+y", spec.String())
	assert.Empty(t, must(sharding.ParseSpec("")))
}

func TestUnevenAndHugeDimensions(t *testing.T) {
	s := split(line(4), "devices")
	for dim, sizes := range map[int][]int{
		0: {0, 0, 0, 0}, 1: {1, 0, 0, 0}, 5: {2, 2, 1, 0}, 7: {2, 2, 2, 1},
		math.MaxInt: {1 << 61, 1 << 61, 1 << 61, 1<<61 - 1},
	} {
		assert.Equal(t, sizes[:1], must(s.ShardShape([]int{dim})))
		start := 0
		for id, size := range sizes {
			assert.Equal(t, sharding.Tile{Start: []int{start}, Size: []int{size}, Index: id}, must(s.Tile(sharding.DeviceID(id), []int{dim})))
			start += size
		}
	}
}

func TestKindsDiffer(t *testing.T) {
	kinds := map[string]*sharding.Sharding{
		"replicated over data=2,model=2 on devices 7,5,6,4": sharding.Replicated(square),
		"manual over data=2,model=2 on devices 7,5,6,4":     sharding.Manual(square),
		"whole on device 5":                                          sharding.SingleDevice(5),
		"replicated over devices=64 on devices 0..63":                sharding.Replicated(line(64)),
		"only on device 5 of data=2,model=2 on devices 7,5,6,4":      must(sharding.ParseHLO("{maximal device=1}", square)),
		"[devices:(2)2] over devices=4 on devices 0,1,2,3":           must(sharding.ParseHLO("{devices=[2,2]0,2,1,3 last_tile_dim_replicate}", line(4))),
		"tiles [2] on devices {7,4},{5,6}":                           must(sharding.ParseHLO("{devices=[2,2]0,3,1,2 last_tile_dim_replicate}", square)),
		"tiles [2] in 2 manual subgroups on devices {7},{5},{6},{4}": must(sharding.ParseHLO("{devices=[2,2]<=[4] last_tile_dims={manual}}", square)),
	}
	for text, s := range kinds {
		assert.Equal(t, text, s.String())
		assert.Equal(t, strings.Contains(text, "manual"), s.IsManual(), text)
		assert.Equal(t, strings.HasPrefix(text, "only"), s.IsMaximal(), text)
		assert.Equal(t, strings.HasPrefix(text, "replicated") || strings.HasPrefix(text, "whole"), s.IsReplicated(), text)
		requireRoundTrips(t, s, 1)
		for other, o := range kinds {
			assert.Equal(t, text == other, s.Equivalent(o), "%s and %s", text, other)
		}
	}
}

func TestEquivalentIsConcurrentAndDoesNotAllocate(t *testing.T) {
	a, b := split(square, "data"), split(mesh("5,4,7,6", "p=2,q=2"), "q")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { assert.True(t, a.Equivalent(b)) })
	}
	group.Wait()
	require.Zero(t, testing.AllocsPerRun(10, func() { a.Equivalent(b) }))
}

func TestPictureOfALargeMeshIsShort(t *testing.T) {
	picture := must(split(mesh("0..16383", "a=32,b=16,c=32"), "a,b").Picture([]int{64, 64}))
	assert.Contains(t, picture, "devices 0,1,2,3,4,5,6,7 and 24 more")
	assert.True(t, strings.HasSuffix(picture, "and 256 more tiles\n"))
}

// BenchmarkBuild16384 makes a mesh, a sharding and an assignment, and serializes
// the last two.
func BenchmarkBuild16384(b *testing.B) {
	ordered := line(16384).Devices()
	shuffled := slices.Clone(ordered)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	axes := must(sharding.ParseAxes("data=64,fsdp=32,model=8"))
	for name, devices := range map[string]ids{"ordered": ordered, "shuffled": shuffled} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				m := must(sharding.NewMesh(devices, axes...))
				must(sharding.New(m, sharding.Spec{{"model"}, {"data"}})).Proto()
				m.Assignment().Proto()
			}
		})
	}
}

func BenchmarkEquivalent(b *testing.B) {
	s, o := split(line(16384), "devices"), split(line(16384), "devices")
	for b.Loop() {
		s.Equivalent(o)
	}
}
