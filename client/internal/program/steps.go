package program

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// placer says what an sdy construct is for GSPMD, whether that is then written as text or as HLO.
type placer struct {
	mesh    *sharding.Mesh
	widened bool             // the program was made for one device
	known   map[string]local // programs repeat a few shardings many times
}

func (p *Program) placer(mesh *sharding.Mesh) *placer {
	return &placer{mesh, p.widened(mesh.Size()), map[string]local{}}
}

func (p *placer) within(s sdySharding, manual []string) (l local, err error) {
	if p.widened {
		if len(manual) > 0 {
			return local{}, errors.New("this manual computation is made for one device")
		}
		return local{hlo: "{replicated}", groups: 1}, nil
	}
	key := fmt.Sprint(s.mesh, s.dims, manual)
	l, ok := p.known[key]
	if !ok {
		if l, err = s.within(manual, p.mesh); err == nil {
			p.known[key] = l
		}
	}
	return l, err
}

// attribute returns the sharding of each result of an operation; none if nothing is asked.
func (p *placer) attribute(all []sdySharding, manual []string) (leaves []string, err error) {
	if !slices.ContainsFunc(all, func(s sdySharding) bool { return !s.free() }) {
		return nil, nil
	}
	for _, s := range all {
		l, err := p.within(s, manual)
		if err != nil {
			return nil, err
		}
		leaves = append(leaves, l.hlo)
	}
	return leaves, nil
}

// step is a custom call with one operand that GSPMD understands.
type step struct{ target, config, hlo string }

const targetSharding = "Sharding"

// constraint returns the step that pins a value. Its shape is zero if no buffer could have it.
func (p *placer) constraint(s sdySharding, shape dtype.Shape, manual []string) (step, error) {
	l, err := p.within(s, manual)
	if err != nil {
		return step{}, err
	}
	_, err = l.shard(shape)
	return step{targetSharding, s.unspecified(l), l.hlo}, err
}

// cross returns the steps that take a value into or out of a region where more axes
// are manual. The last gives it its shape on the other side.
func (p *placer) cross(s sdySharding, outside, inside dtype.Shape, manual, axes []string, enter bool) ([]step, error) {
	outer, outerErr := p.within(s, manual)
	inner, innerErr := p.within(s, slices.Concat(manual, axes))
	whole, wholeErr := outer.shard(outside)
	part, partErr := inner.shard(inside)
	if err := cmp.Or(outerErr, innerErr, wholeErr, partErr); err != nil {
		return nil, err
	}
	if !whole.Equal(part) { // XLA would abort
		return nil, fmt.Errorf("a manual computation's sharding cuts %s into shards of %s, but its body has %s", outside, whole, part)
	}
	config := s.unspecified(inner)
	steps := []step{{targetSharding, config, inner.hlo}, {"SPMDShardToFullShape", config, outer.hlo}}
	if enter {
		steps = []step{{targetSharding, config, outer.hlo}, {"SPMDFullToShardShape", config, inner.hlo}}
	}
	if inner.groups == outer.groups { // the new axes have size 1
		return steps[:1], nil
	}
	return steps, nil
}

// groupID reads an attribute such as "3 : i64".
func groupID(text string) (int64, error) {
	number, _, _ := strings.Cut(text, ":")
	id, err := strconv.ParseUint(strings.TrimSpace(number), 10, 63)
	if err != nil {
		return 0, fmt.Errorf("a sharding group has the id %s, which is no number", excerpt([]byte(text)))
	}
	return int64(id), nil
}

// local is a sharding as GSPMD sees it where some axes are manual.
type local struct {
	hlo    string
	tiles  []int // for each dimension, without the manual axes
	groups int   // into how many parts the manual axes divide the devices
}

// shard returns the part of an array that each device holds.
func (l local) shard(shape dtype.Shape) (dtype.Shape, error) {
	if l.tiles == nil || shape.DType == dtype.Invalid {
		return shape, nil
	}
	if len(l.tiles) != len(shape.Dims) {
		return shape, fmt.Errorf("a sharding of %d dimensions is given for %s", len(l.tiles), shape)
	}
	shape = shape.Clone()
	for i, n := range l.tiles {
		shape.Dims[i] = (shape.Dims[i] + n - 1) / n
	}
	return shape, nil
}

// within returns the sharding inside a region whose manual axes, each in quotes, are given.
func (s sdySharding) within(manual []string, mesh *sharding.Mesh) (local, error) {
	// To GSPMD, manual axes are one more dimension of the tiling, with a label.
	rank, inner := len(s.dims), sdySharding{mesh: s.mesh}
	for _, axes := range s.dims {
		inner.dims = append(inner.dims, slices.DeleteFunc(slices.Clone(axes), func(axis string) bool {
			return slices.ContainsFunc(manual, func(name string) bool { return strings.HasPrefix(axis, name) })
		}))
	}
	placed, err := inner.on(mesh)
	if err != nil {
		return local{}, err
	}
	l := local{hlo: placed.HLO(), tiles: placed.Tiles(), groups: 1}
	if len(manual) == 0 || placed.IsMaximal() {
		return l, nil
	}
	inner.dims = append(inner.dims, manual)
	if placed, err = inner.on(mesh); err != nil {
		return local{}, err
	}
	if tiles := placed.Tiles(); tiles != nil && tiles[rank] > 1 {
		l.groups = tiles[rank]
		tiling, partial := strings.CutSuffix(strings.TrimSuffix(placed.HLO(), "}"), " last_tile_dim_replicate")
		switch {
		case l.groups == mesh.Size():
			l.hlo = "{manual}"
		case partial:
			l.hlo = tiling + " last_tile_dims={manual, replicated}}"
		default:
			l.hlo = tiling + " last_tile_dims={manual}}"
		}
	}
	return l, nil
}

// unspecified returns the backend_config that leaves the open dimensions to GSPMD.
func (s sdySharding) unspecified(l local) string {
	if len(s.open) == 0 || l.hlo == "{manual}" {
		return ""
	}
	return "unspecified_dims=" + strings.ReplaceAll(fmt.Sprint(s.open), " ", ",")
}

// manualAxes returns the quoted names in a list of manual axes.
func manualAxes(text string) []string {
	var axes []string
	for l := lexString(text); !l.done(); l.next() {
		if l.tok.kind == kindString {
			axes = append(axes, l.text(l.tok.span))
		}
	}
	return axes
}
