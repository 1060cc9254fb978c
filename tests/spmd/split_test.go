package spmd

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
)

// The CPU plugin gathers an array where XLA would get an operation wrong. The usual ways to split a model must not pay for that.
func TestUsualShardingsGatherNothing(t *testing.T) {
	const (
		convolution = `"stablehlo.convolution"(%%x, %%w) {dimension_numbers = #stablehlo.conv<%s>, padding = dense<1> : tensor<1x2xi64>,
		  feature_group_count = %d : i64, batch_group_count = %d : i64}`
		gathered          = "depthwise convolution by space, which does gather"
		forward, backward = "[b, 0, f]x[0, i, o]->[b, 0, f]", "[f, 0, b]x[i, 0, o]->[0, b, f]"
		lookup            = `"stablehlo.gather"(%x, %w) {slice_sizes = array<i64: 1, 4>,
		  dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}`
	)
	type placed struct {
		spec string
		dims []int
	}
	images, rows := placed{"x,_,_", []int{8, 16, 4}}, placed{"x,_", []int{8, 4}}
	kernel, table := placed{"_,_,_", []int{3, 4, 4}}, placed{"_,_", []int{16, 4}}
	depthwise, lines := placed{"_,_,_", []int{3, 1, 4}}, placed{"_,x,_", images.dims}
	for name, c := range map[string]struct {
		operation string
		x, w, y   placed
	}{
		"convolution by batch":    {fmt.Sprintf(convolution, forward, 1, 1), images, kernel, images},
		"convolution by space":    {fmt.Sprintf(convolution, forward, 1, 1), lines, kernel, lines},
		"a kernel's gradient":     {fmt.Sprintf(convolution, backward, 1, 1), images, images, kernel},
		"depthwise convolution":   {fmt.Sprintf(convolution, forward, 4, 1), images, depthwise, images},
		"a depthwise gradient":    {fmt.Sprintf(convolution, backward, 1, 4), images, images, depthwise},
		"embedding by batch":      {lookup, table, placed{"x,_", []int{8, 1}}, rows},
		"embedding by vocabulary": {lookup, placed{"x,_", table.dims}, placed{"_,_", []int{8, 1}}, placed{"_,_", rows.dims}},
		gathered:                  {fmt.Sprintf(convolution, forward, 4, 1), lines, depthwise, lines},
	} {
		t.Run(name, func(t *testing.T) {
			m := mesh("x=4", 0, 1, 2, 3)
			program := fmt.Sprintf("func.func @main(%%x: %[1]s, %%w: %[2]s) -> %[3]s {\n%%y = %[4]s : (%[1]s, %[2]s) -> %[3]s\nreturn %%y : %[3]s\n}",
				tensor(c.x.dims), tensor(c.w.dims), tensor(c.y.dims), c.operation)
			exe := compile(t, shared, program, client.WithInputShardings(split(m, c.x.spec), split(m, c.w.spec)), client.WithOutputShardings(split(m, c.y.spec)))
			code, _, err := exe.OptimizedProgram()
			require.NoError(t, err)
			require.Equal(t, name == gathered, bytes.Contains(code, []byte("all-gather")))
		})
	}
}
