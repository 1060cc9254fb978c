package tpu

import (
	"math/bits"
	"slices"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// The physical dimensions. Links get slower from dimCore to dimSlice.
const (
	dimCore = iota
	dimX
	dimY
	dimZ
	dimSlice
	dimCount
)

// point is a place in, or the extents of, a box over the physical dimensions.
type point [dimCount]int

// Order arranges devices for a mesh with the given axes so that each axis follows the
// torus. places[i] belongs to ids[i], and the result suits sharding.NewMesh.
//
// Later axes get the faster links, so put the one that communicates most last. An axis
// takes the cores of a chip first, then whole dimensions of the torus where they fit,
// and otherwise parts of them. One that spans several dimensions walks them as a ring
// of neighbours. Slices go to the earliest axes.
//
// Devices that do not fill a box, or whose number is not the mesh's, keep their order.
func Order(ids []sharding.DeviceID, places []Place, axes []sharding.Axis) []sharding.DeviceID {
	grid, extents, ok := fillBox(ids, places)
	size := 1
	for _, axis := range axes {
		if axis.Size < 1 || axis.Size > len(ids)/size {
			return ids
		}
		size *= axis.Size
	}
	if !ok || size != len(ids) {
		return ids
	}

	// Build the mesh from its last axis outwards. Where two axes share a dimension,
	// the later one has the neighbours and the earlier one strides over them.
	shares := shareOut(extents, axes)
	points, stride := []point{{}}, point{1, 1, 1, 1, 1}
	for _, share := range slices.Backward(shares) {
		inner := points
		points = nil
		for _, step := range walk(share) {
			for _, p := range inner {
				for d := range p {
					p[d] += step[d] * stride[d]
				}
				points = append(points, p)
			}
		}
		for d := range stride {
			stride[d] *= share[d]
		}
	}
	ordered := make([]sharding.DeviceID, len(points))
	for i, p := range points {
		ordered[i] = grid[p]
	}
	return ordered
}

// fillBox numbers the values that occur along each dimension from 0, and reports
// whether there is exactly one device at every point of the box that results.
func fillBox(ids []sharding.DeviceID, places []Place) (grid map[point]sharding.DeviceID, extents point, ok bool) {
	if len(places) != len(ids) {
		return nil, extents, false
	}
	points := make([]point, len(places))
	for i, p := range places {
		points[i] = point{p.Core, p.Coords[0], p.Coords[1], p.Coords[2], p.Slice}
	}
	volume := 1
	for d := range dimCount {
		values := make([]int, len(points))
		for i := range points {
			values[i] = points[i][d]
		}
		slices.Sort(values)
		values = slices.Compact(values)
		for i := range points {
			points[i][d], _ = slices.BinarySearch(values, points[i][d])
		}
		extents[d] = len(values)
		volume = min(volume*len(values), len(ids)+1)
	}
	grid = make(map[point]sharding.DeviceID, len(ids))
	for i, p := range points {
		grid[p] = ids[i]
	}
	return grid, extents, volume == len(ids) && len(grid) == len(ids)
}

// shareOut gives each axis a factor of each dimension, such that they multiply to its size.
func shareOut(free point, axes []sharding.Axis) []point {
	shares := make([]point, len(axes))
	needs := make([]int, len(axes))
	take := func(axis, d int) {
		n := gcd(needs[axis], free[d])
		shares[axis][d] *= n
		needs[axis] /= n
		free[d] /= n
	}
	for i, axis := range axes {
		shares[i], needs[i] = point{1, 1, 1, 1, 1}, axis.Size
		take(i, dimSlice)
	}
	for i := range slices.Backward(axes) {
		take(i, dimCore)
		chosen := wholeDimensions(free, needs[i])
		for d := dimX; d <= dimZ; d++ {
			if chosen&(1<<(d-dimX)) != 0 {
				take(i, d)
			}
		}
	}
	return shares
}

// wholeDimensions returns, as a bit for each of x, y and z, the largest set of them whose
// extents multiply to size. Failing that it returns them all, to be taken in part.
func wholeDimensions(free point, size int) uint {
	for _, set := range []uint{0b111, 0b011, 0b101, 0b110, 0b001, 0b010, 0b100} {
		product := 1
		for rest := set; rest != 0; rest &= rest - 1 {
			product *= free[dimX+bits.TrailingZeros(rest)]
		}
		if product == size {
			return set
		}
	}
	return 0b111
}

// walk visits every point of a box: each chip's cores together, the chips of a slice
// from neighbour to neighbour, and one slice after another.
func walk(box point) []point {
	chips := []point{{}}
	for d := dimX; d <= dimZ; d++ {
		chips = sweep(chips, d, box[d])
	}
	var points []point
	for slice := range box[dimSlice] {
		for _, p := range chips {
			for core := range box[dimCore] {
				p[dimCore], p[dimSlice] = core, slice
				points = append(points, p)
			}
		}
	}
	return points
}

// sweep extends a path over n layers of dimension d. Its end lies next to its start
// whenever a grid of that shape has such a ring.
func sweep(path []point, d, n int) []point {
	var points []point
	visit := func(column, row int) {
		p := path[column]
		p[d] = row
		points = append(points, p)
	}
	columns, rows := len(path), n
	if rows%2 == 1 && columns%2 == 0 {
		straight := visit
		visit = func(column, row int) { straight(row, column) }
		columns, rows = rows, columns
	}
	// To and fro along the rows. With an even number of them, the first column is kept for the way back.
	kept := 0
	if rows%2 == 0 && columns > 1 {
		kept = 1
		visit(0, 0)
	}
	for row := range rows {
		for i := kept; i < columns; i++ {
			if row%2 == 0 {
				visit(i, row)
			} else {
				visit(columns-1+kept-i, row)
			}
		}
	}
	for row := rows - 1; kept == 1 && row > 0; row-- {
		visit(0, row)
	}
	return points
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
