package spmd

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pjrtgo/pjrtgo/client"
)

// XLA pads uneven tiles, and reversing has to move the padding from one end to
// the other. That shows whether resharding has kept track of it.
func TestReversingUnevenTiles(t *testing.T) {
	m := mesh("x=2,y=2", 0, 1, 2, 3)
	for _, rows := range []int{2, 3, 5, 7} {
		for _, specs := range [][2]string{{"x+y,_", "x+y,_"}, {"x+y,_", "y+x,_"}, {"x,_", "x+y,_"}, {"_,_", "x+y,_"}, {"x+y,_", "x,y"}, {"x,y", "y,_"}, {"y,x", "x+y,_"}} {
			program := fmt.Sprintf(`func.func @main(%%x: %[1]s) -> %[1]s {
			  %%y = stablehlo.reverse %%x, dims = [0, 1] : %[1]s
			  return %%y : %[1]s
			}`, fmt.Sprintf("tensor<%dx2xi32>", rows))
			in, out := split(m, specs[0]), split(m, specs[1])
			exe := compile(t, shared, program, client.WithInputShardings(in), client.WithOutputShardings(out))
			want := counting(rows, 2)
			slices.Reverse(want)
			got := must(client.Gather[int32](t.Context(), run(t, exe, distribute(t, shared, in, rows, 2))[0]))
			assert.Equal(t, want, got, "%d rows, %s", rows, specs)
		}
	}
}
