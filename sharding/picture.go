package sharding

import (
	"fmt"
	"slices"
	"strings"
)

// A picture shows at most this many grids, rows, columns, and devices in a cell.
const pictureLimit = 16

// Picture draws which devices hold which tile of an array. The last two
// dimensions that are split make a grid, and any others repeat it:
//
//	+------------+------------+
//	| device 7   | device 5   |
//	| [0:2, 0:3] | [0:2, 3:6] |
//	+------------+------------+
//	| device 6   | device 4   |
//	| [2:4, 0:3] | [2:4, 3:6] |
//	+------------+------------+
//
// Of a large mesh it draws the first tiles, and says how many it left out.
func (s *Sharding) Picture(dims []int) (string, error) {
	if err := s.checkDims(dims); err != nil {
		return "", err
	}
	holders := make([][]DeviceID, product(s.tiles))
	for position, id := range s.mesh.ids {
		if slot := s.slot(position); slot >= 0 {
			holders[slot/s.groups] = append(holders[slot/s.groups], id)
		}
	}
	rows, columns := s.grid()
	var b strings.Builder
	drawn := 0
	for first := 0; first < min(len(holders), pictureLimit*rows*columns); first += rows * columns {
		var cells [][]cell
		for row := range min(rows, pictureLimit) {
			cells = append(cells, nil)
			for column := range min(columns, pictureLimit) {
				index := first + row*columns + column
				cells[row] = append(cells[row], newCell(holders[index], s.tileAt(index, dims)))
				drawn++
			}
		}
		drawGrid(&b, cells)
	}
	if drawn < len(holders) {
		fmt.Fprintf(&b, "and %d more tiles\n", len(holders)-drawn)
	}
	return b.String(), nil
}

// grid returns the tile counts of the last two dimensions that are split. A
// matrix split only by rows is drawn so.
func (s *Sharding) grid() (rows, columns int) {
	split := slices.DeleteFunc(slices.Clone(s.tiles), func(n int) bool { return n == 1 })
	switch n := len(split); {
	case n == 0:
		return 1, 1
	case n > 1:
		return split[n-2], split[n-1]
	case s.tiles[len(s.tiles)-1] == 1:
		return split[0], 1
	}
	return 1, split[0]
}

// A cell has two lines: the devices, and the slice that they hold.
type cell [2]string

func newCell(holders []DeviceID, t Tile) cell {
	devices := "device " + joinInts(holders, ",")
	if n := len(holders); n > pictureLimit {
		devices = fmt.Sprintf("devices %s and %d more", joinInts(holders[:pictureLimit/2], ","), n-pictureLimit/2)
	} else if n > 1 {
		devices = "devices " + joinInts(holders, ",")
	}
	ranges := make([]string, len(t.Start))
	for i, start := range t.Start {
		ranges[i] = fmt.Sprintf("%d:%d", start, start+t.Size[i])
	}
	return cell{devices, "[" + strings.Join(ranges, ", ") + "]"}
}

func drawGrid(b *strings.Builder, cells [][]cell) {
	width := 0
	for _, c := range slices.Concat(cells...) {
		width = max(width, len(c[0]), len(c[1]))
	}
	rule := strings.Repeat("+"+strings.Repeat("-", width+2), len(cells[0])) + "+\n"
	b.WriteString(rule)
	for _, row := range cells {
		for line := range len(cell{}) {
			for _, c := range row {
				fmt.Fprintf(b, "| %-*s ", width, c[line])
			}
			b.WriteString("|\n")
		}
		b.WriteString(rule)
	}
}
