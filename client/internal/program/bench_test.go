package program

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// layered returns a program in the sdy dialect with n parameters, each of which
// passes through a few operations, a constraint and a manual computation.
func layered(n int) []byte {
	var parameters []string
	var body strings.Builder
	for i := range n {
		parameters = append(parameters, fmt.Sprintf(`%%a%d: $ {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}`, i))
		fmt.Fprintf(&body, `
			%%b%d = stablehlo.constant dense<"0x%s"> : $
			%%c%[1]d = stablehlo.add %%a%[1]d, %%b%[1]d : $ loc("layer")
			%%d%[1]d = sdy.sharding_constraint %%c%[1]d <@m, [{"y"}, {?}]> : $
			%%e%[1]d = sdy.manual_computation(%%d%[1]d) in_shardings=[<@m, [{}, {}]>] out_shardings=[<@m, [{}, {}]>] manual_axes={"x", "y"} (%%v: $) {
				sdy.return %%v : $
			} : ($) -> $`, i, strings.Repeat("00", 128))
	}
	text := fmt.Sprintf(`sdy.mesh @m = <["x"=2, "y"=2]> func.func @main(%s) {%s`+"\nreturn }", strings.Join(parameters, ", "), &body)
	return []byte(strings.ReplaceAll(text, "$", "tensor<8x4xf32>"))
}

// BenchmarkGrowth takes a usual size, then ten and a hundred times that. The
// MB/s should hold steady, and the B/op should grow tenfold.
func BenchmarkGrowth(b *testing.B) {
	for _, job := range []string{"shardy", "translate"} {
		for _, n := range []int{200, 2000, 20000} {
			code := layered(n)
			b.Run(fmt.Sprintf("%s/layers=%d", job, n), func(b *testing.B) {
				b.SetBytes(int64(len(code)))
				b.ReportAllocs()
				for b.Loop() {
					_, err := mustParse(b, code).Prepare(Request{Mesh: square, Shardy: job == "shardy"})
					require.NoError(b, err)
				}
			})
		}
	}
}

func BenchmarkReadCompiled(b *testing.B) {
	for _, n := range []int{2000, 20000} {
		instructions := make([][]byte, n)
		for i := range instructions {
			instructions[i] = newInstruction(int64(i), "add", f32Shape(8, make([]byte, 100)...), 1, 2)
		}
		message := withConfig(f32Shape(8), f32Shape(8), nil, instructions...)
		b.Run(fmt.Sprintf("instructions=%d", n), func(b *testing.B) {
			b.SetBytes(int64(len(message)))
			b.ReportAllocs()
			for b.Loop() {
				_, err := ReadCompiled(message)
				require.NoError(b, err)
			}
		})
	}
}
