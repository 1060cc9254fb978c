package conformance

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const (
	mainFunction = `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %y = stablehlo.multiply %x, %c : tensor<4xf32>
  return %y : tensor<4xf32>
}
`
	clean = "module @m {\n" + mainFunction + "}\n"

	generic = `"builtin.module"() <{sym_name = "m"}> ({
  "func.func"() <{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> ({
  ^bb0(%x: tensor<4xf32>):
    %c = "stablehlo.constant"() <{value = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
    %y = "stablehlo.multiply"(%x, %c) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    "func.return"(%y) : (tensor<4xf32>) -> ()
  }) : () -> ()
}) {mhlo.num_partitions = 1 : i32} : () -> ()
`
	located = `#file = loc("C:\\modèles\\{a}.py":1:2)
module @m {
  func.func @main(%x: tensor<4xf32> loc("x"(#file))) -> tensor<4xf32> {
    %c = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32> loc(unknown)
    %y = stablehlo.multiply %x, %c : tensor<4xf32> loc(#late)
    return %y : tensor<4xf32> loc(fused[#file, "func.func @main("])
  } loc(#file)
} loc(#late)
#late = loc(callsite("sdy.mesh"(#file) at #file))
`
)

// variants returns the clean program as editors, shells and printers leave it.
func variants(t *testing.T) map[string]string {
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(located, "\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	return map[string]string{
		"clean":               clean,
		"CRLF":                strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark":     "\ufeff" + clean,
		"UTF-16":              utf16(unicode.LittleEndian),
		"UTF-16, big-endian":  utf16(unicode.BigEndian),
		"blank lines first":   "\n\n\t" + clean,
		"one line":            strings.ReplaceAll(clean, "\n", " "),
		"comments":            "// func.func @main(\"é\n" + strings.NewReplacer("\n", " // } \" ) {\n", "(", "( // %z: tensor<f32>,\n").Replace(clean) + "// end",
		"debug locations":     located,
		"generic syntax":      generic,
		"older generic":       strings.NewReplacer(`<{function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"}> `, "", "  }) :", `}) {function_type = (tensor<4xf32>) -> tensor<4xf32>, sym_name = "main"} :`).Replace(generic),
		"no module":           mainFunction,
		"main last":           "func.func private @main2(%a: tensor<i1>) -> tensor<i1> { return %a : tensor<i1> }\n" + mainFunction,
		"another name":        strings.Replace(clean, "@main", "@scale", 1),
		"generic, other name": strings.Replace(generic, `"main"`, `"scale"`, 1),
		"braces in strings":   strings.Replace(clean, "%x: tensor<4xf32>", `%x: tensor<4xf32> {my.note = "}) -> \" {\\"}`, 1),
		"type aliases":        "!t = tensor<4xf32>\n" + strings.ReplaceAll(clean, "tensor<4xf32>", "!t"),
		"resources": strings.Replace(clean, "dense<[1.0, 2.0, 3.0, 4.0]>", "dense_resource<scale>", 1) +
			`{-# dialect_resources: { builtin: { scale: "0x040000000000803F000000400000404000008040" } } #-}`,
	}
}

func TestFilesAsUsersBringThem(t *testing.T) {
	c := open(t)
	mesh, err := c.Mesh(sharding.Axis{Name: "x", Size: 2})
	require.NoError(t, err)
	split, err := sharding.New(mesh, sharding.Spec{{"x"}})
	require.NoError(t, err)
	shape, x, want := dtype.Shape{DType: dtype.F32, Dims: []int{4}}, []float32{5, 6, 7, 8}, []float32{5, 12, 21, 32}
	for name, text := range variants(t) {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []array{{shape, dtype.AsBytes(want)}}, run(t, c, []byte(text), array{shape, dtype.AsBytes(x)}))

			// Shardings and donation have to be written into the text.
			exe, err := c.Compile(t.Context(), []byte(text), client.WithMesh(mesh),
				client.WithInputShardings(split), client.WithOutputShardings(split), client.WithDonatable(0))
			require.NoError(t, err)
			assert.Equal(t, []int{2}, exe.Parameters()[0].ShardShape.Dims)
			assert.Equal(t, []int{2}, exe.Results()[0].ShardShape.Dims)
			a, err := client.Distribute(c, split, x, 4)
			require.NoError(t, err)
			results, err := exe.ExecuteArrays(t.Context(), a)
			require.NoError(t, err)
			got, err := client.Gather[float32](t.Context(), results[0])
			require.NoError(t, err)
			assert.Equal(t, want, got)
		})
	}
}

// Current MLIR prints a large i1 constant with a byte for each element, and older MLIR with a bit.
func TestMaskInEitherSpelling(t *testing.T) {
	c, want := open(t), []byte{1, 0, 0, 1, 1, 0, 0, 0, 0, 1}
	for _, digits := range []string{"01000001010000000001", "1902"} {
		got := run(t, c, []byte(`func.func @main() -> tensor<2x5xi1> {
			%c = stablehlo.constant dense<"0x`+digits+`"> : tensor<2x5xi1>
			return %c : tensor<2x5xi1>
		}`))
		assert.Equal(t, want, got[0].data)
	}
}

func TestFilesThatAreNoProgram(t *testing.T) {
	c := open(t)
	for text, want := range map[string]string{
		"":                                      "empty",
		"HloModule m\n":                         "this is HLO text",
		"\x93NUMPY\x01\x00v\x00{'descr': ":      "NumPy array",
		"\x1b[32m" + clean + "\x1b[0m":          "colour codes",
		"Dear reader,":                          "a program is StableHLO text",
		clean[:len(clean)/2]:                    "cut short",
		"ML\xefR\rStableHLO_v1.9.0\x00\x01":     "cut short",
		strings.ReplaceAll(clean, "<4x", "<?x"): "concrete sizes",
		strings.Replace(clean, "return", "call @main(%y)\n", 1): "recursion",
	} {
		_, err := c.Compile(t.Context(), []byte(text))
		assert.ErrorIs(t, err, pjrtc.InvalidArgument)
		assert.ErrorContains(t, err, want)
	}
}
