package tpu

import "github.com/pjrtgo/pjrtgo/pjrtc"

// Place is where a runtime device lies in the interconnect.
type Place struct {
	Coords [3]int // of its chip, within its slice
	Core   int    // which of the chip's runtime devices it is
	Slice  int    // 0 unless the job spans several slices
}

// PlaceOf reads a TPU device's attributes. It reports false if they hold no coordinates.
func PlaceOf(attributes []pjrtc.NamedValue) (Place, bool) {
	coords, _ := pjrtc.Lookup(attributes, "coords")
	core, _ := pjrtc.Lookup(attributes, "core_on_chip")
	slice, _ := pjrtc.Lookup(attributes, "slice_index")
	if len(coords.List) != 3 {
		return Place{}, false
	}
	return Place{[3]int{int(coords.List[0]), int(coords.List[1]), int(coords.List[2])}, int(core.Int), int(slice.Int)}, true
}
