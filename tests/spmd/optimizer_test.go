package spmd

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// XLA's optimizer gets these wrong on one device too, so comparing two runs would not show it.
func TestProgramsThatXLAOptimizesWrongly(t *testing.T) {
	for name, c := range map[string]struct {
		body string // It makes %y from %x, which is 1 to 8, and %far, a 6 that the compiler does not know.
		want []int32
	}{
		"a slice of a slice": {`
		  %part = stablehlo.dynamic_slice %x, %far, sizes = [4] : (tensor<8xi32>, tensor<i32>) -> tensor<4xi32>
		  %before = stablehlo.negate %far : tensor<i32>
		  %two = stablehlo.dynamic_slice %part, %before, sizes = [2] : (tensor<4xi32>, tensor<i32>) -> tensor<2xi32>
		  %y = stablehlo.concatenate %two, %two, %two, %two, dim = 0 : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<8xi32>`,
			[]int32{5, 6, 5, 6, 5, 6, 5, 6}},
		"an update of a slice": {`
		  %part = stablehlo.dynamic_slice %x, %far, sizes = [4] : (tensor<8xi32>, tensor<i32>) -> tensor<4xi32>
		  %zero = stablehlo.constant dense<0> : tensor<1xi32>
		  %first = stablehlo.constant dense<0> : tensor<i32>
		  %new = stablehlo.dynamic_update_slice %part, %zero, %first : (tensor<4xi32>, tensor<1xi32>, tensor<i32>) -> tensor<4xi32>
		  %y = stablehlo.dynamic_update_slice %x, %new, %far : (tensor<8xi32>, tensor<4xi32>, tensor<i32>) -> tensor<8xi32>`,
			[]int32{1, 2, 3, 4, 0, 6, 7, 8}},
		"a window of one element that crops": {`
		  %zero = stablehlo.constant dense<0> : tensor<i32>
		  %middle = "stablehlo.reduce_window"(%x, %zero) ({
		    ^bb0(%a: tensor<i32>, %b: tensor<i32>):
		      %c = stablehlo.add %a, %b : tensor<i32>
		      stablehlo.return %c : tensor<i32>
		  }) {window_dimensions = array<i64: 1>, padding = dense<-2> : tensor<1x2xi64>} : (tensor<8xi32>, tensor<i32>) -> tensor<4xi32>
		  %y = stablehlo.concatenate %middle, %middle, dim = 0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<8xi32>`,
			[]int32{3, 4, 5, 6, 3, 4, 5, 6}},
		"a bitcast of a constant to small elements": {`
		  %bytes = stablehlo.constant dense<[0x21, 0x43, 0x65, 0xF7]> : tensor<4xui8>
		  %pairs = stablehlo.bitcast_convert %bytes : (tensor<4xui8>) -> tensor<4x2xi4>
		  %wide = stablehlo.convert %pairs : (tensor<4x2xi4>) -> tensor<4x2xi32>
		  %y = stablehlo.reshape %wide : (tensor<4x2xi32>) -> tensor<8xi32>`,
			[]int32{1, 2, 3, 4, 5, 6, 7, -1}},
		"a broadcast that only permutes": {`
		  %cube = stablehlo.reshape %x : (tensor<8xi32>) -> tensor<2x2x2xi32>
		  %turned = stablehlo.broadcast_in_dim %cube, dims = [2, 0, 1] : (tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
		  %y = stablehlo.reshape %turned : (tensor<2x2x2xi32>) -> tensor<8xi32>`,
			[]int32{1, 5, 2, 6, 3, 7, 4, 8}},
	} {
		t.Run(name, func(t *testing.T) {
			exe := compile(t, shared, `func.func @main(%x: tensor<8xi32>) -> tensor<8xi32> {
		  %sixth = stablehlo.slice %x [5:6] : (tensor<8xi32>) -> tensor<1xi32>
		  %far = stablehlo.reshape %sixth : (tensor<1xi32>) -> tensor<i32>`+c.body+`
		  return %y : tensor<8xi32>
		}`)
			y := run(t, exe, distribute(t, shared, sharding.SingleDevice(devices(0)[0]), 8))[0]
			assert.Equal(t, c.want, must(client.Gather[int32](t.Context(), y)))
		})
	}
}
