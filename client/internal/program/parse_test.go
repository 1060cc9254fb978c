package program

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func fixture(t testing.TB, name string) []byte {
	code, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return code
}

func mustParse[T string | []byte](t testing.TB, code T) *Program {
	t.Helper()
	p, err := Parse([]byte(code))
	require.NoError(t, err)
	return p
}

func signature(p *Program) string {
	parameters, results, _ := p.Signature()
	return fmt.Sprint(parameters, results)
}

// identity returns a program that passes on a value of some type.
func identity(typ string) string {
	return fmt.Sprintf("func.func @main(%%a: %s) -> %[1]s { return %%a : %[1]s }", typ)
}

func TestSignatures(t *testing.T) {
	for text, want := range map[string]string{
		"func.func @main() { return }":                                                                            "[] []",
		"func.func @main() -> () { return }":                                                                      "[] []",
		identity("tensor<2x0x3xcomplex<f64>>"):                                                                    "[c128[2,0,3]] [c128[2,0,3]]",
		identity("tensor< 2 x 3 x ui8 >"):                                                                         "[u8[2,3]] [u8[2,3]]",
		identity("!stablehlo.token"):                                                                              "[token[]] [token[]]",
		"!e = i1\n!t = tensor<4x!e>\n!u = !t\n" + identity("!u"):                                                  "[pred[4]] [pred[4]]",
		`func.func @"main"(%a: tensor<i4> {b = "}) \" {"} loc("(")) {}`:                                           "[s4[]] []",
		"// func.func @main(\r" + identity("tensor<f32>"):                                                         "[f32[]] [f32[]]",
		"module { module @inner { func.func @main() {} }\n" + identity("tensor<f16>") + "}":                       "[f16[]] [f16[]]",
		"func.func private @f() {}\nfunc.func @g(%a: tensor<f64>) attributes {x = affine_set<(d) : (d >= 0)>} {}": "[f64[]] []",
		`"func.func"() ({}) {function_type = (tensor<1xi8>) -> tensor<bf16>, sym_name = "main"} : () -> ()`:       "[s8[1]] [bf16[]]",
		identity("tensor<f32>") + "\n{-# dialect_resources: { builtin: { blob: \"0x0400000000\" } } #-}\n":        "[f32[]] [f32[]]",
		"func.func @main(%a: tensor<f32>) { stablehlo.custom_call @main(%a) : (tensor<f32>) -> ()\n return }":     "[f32[]] []",
	} {
		assert.Equal(t, want, signature(mustParse(t, text)), text)
	}
}

func TestEveryElementType(t *testing.T) {
	for _, typ := range dtype.All() {
		if shape := (dtype.Shape{DType: typ, Dims: []int{3}}); typ.MLIR() != "" {
			parameters, _, _ := mustParse(t, identity(shape.MLIR())).Signature()
			assert.Equal(t, []dtype.Shape{shape}, parameters)
		}
	}
}

func TestFixturesInEveryFormat(t *testing.T) {
	for name, format := range map[string]Format{
		"gspmd.mlir": Text, "sdy.mlir": Text, "generic.mlir": Text,
		"gspmd.pb": HLO, "sdy.pb": HLO, "gspmd.mlirbc": Bytecode, "sdy.mlirbc": Bytecode,
	} {
		t.Run(name, func(t *testing.T) {
			p := mustParse(t, fixture(t, "constraints."+name))
			assert.Equal(t, format, p.Format())
			assert.Equal(t, 4, p.Partitions())
			assert.Equal(t, !strings.HasPrefix(name, "gspmd"), p.marks.shardy())
			if format != HLO {
				assert.Equal(t, 1, p.Replicas())
			}
			if _, _, known := p.Signature(); !known {
				assert.Equal(t, Bytecode, format)
				return
			}
			assert.Equal(t, "[f32[8,4] f32[8,4]] [f32[8,4] f32[4,4]]", signature(p))
			if p.marks.shardy() {
				assert.Equal(t, []sharding.Axis{{Name: "x", Size: 2}, {Name: "y", Size: 2}}, p.Axes())
			}
		})
	}
}

func TestModuleInsideADump(t *testing.T) {
	module := fixture(t, "plain.pb")
	assert.Equal(t, module, mustParse(t, appendBytes(nil, withConfigModule, module)).code)
}

func TestRefusals(t *testing.T) {
	bytecode := fixture(t, "too_new.mlirbc")
	for code, want := range map[string]string{
		"":                               "empty",
		" \n// nothing\n":                "empty",
		"HloModule m\nENTRY e {}":        "HLO text",
		"\x93NUMPY\x01\x00v\x00{'descr'": "NumPy array",
		"PK\x03\x04\x14\x00":             "archive",
		"\x10\x00\x00\x00\x00\x00\x00\x00{\"w\":{}}":           "safetensors",
		"\x1c\x00\x00\x00" + string(bytecode):                  "jax.export",
		"m\x00o\x00d\x00u\x00l\x00e\x00":                       "UTF-16",
		"It's a \"module (of prose":                            "no MLIR module",
		"model.mlir":                                           "no MLIR module",
		string(bytecode[:len(bytecode)-9]):                     "cut short",
		string(fixture(t, "plain.pb")[:300]):                   "cut short",
		"module {\n func.func @main() {\n":                     "line 2, column 20: this '{' is never closed",
		"func.func @main() { \"x }":                            "string is never closed",
		"func.func @main() { ] }":                              "closes nothing",
		"func.func @main() { x.y dense_resource<__elided__> }": "without eliding",
		"module {}":                                  "no function",
		"func.func @a() {}\nfunc.func @b() {}":       "[@a @b]",
		"func.func @main() {}\nfunc.func @main() {}": "defined twice",
		"func.func @main() { call @f() }\nfunc.func @f() { call @main() }":   "recursion",
		"module attributes {mhlo.num_replicas = 0} { func.func @main() {} }": "mhlo.num_replicas",
		identity("tensor<?x4xf32>"):                                          "dynamic shape",
		identity("tensor<*xf32>"):                                            "dynamic shape",
		identity("tensor<?xf32, #stablehlo.bounds<4>>"):                      "dynamic shape",
		identity("tuple<tensor<f32>>"):                                       "tuple",
		identity("f32"):                                                      "not a tensor",
		identity("tensor<2xindex>"):                                          `type "index"`,
		identity("tensor<99999999999999999999xf32>"):                         "too large",
		identity("tensor<4294967296x4294967296xf32>"):                        "too large",
	} {
		_, err := Parse([]byte(code))
		assert.ErrorContains(t, err, want, "%.60q", code)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, name := range []string{"manual.sdy.mlir", "constraints.sdy.mlirbc"} {
		code := fixture(t, name)
		// The last section of bytecode holds properties, and whether those are needed is the plugin's to say.
		for n := range len(code) - 200 {
			_, err := Parse(code[:n])
			require.Error(t, err, "%s cut at %d", name, n)
		}
	}
}

func TestRecursionInVersionedText(t *testing.T) {
	for _, function := range []string{
		`vhlo.func_v1 @%s() -> () { "vhlo.call_v1"() <{callee = #vhlo.string_v1<"%s">}> : () -> () } {sym_visibility = #vhlo.string_v1<"f">}`,
		`"vhlo.func_v1"() <{sym_name = #vhlo.string_v1<"%s">}> ({ "vhlo.composite_v1"() <{decomposition = #vhlo.string_v1<"%s">, name = #vhlo.string_v1<"f">}> : () -> () }) : () -> ()`,
		`"vhlo.func_v1"() ({ "vhlo.custom_call_v1"() {called_computations = #vhlo.array_v1<[#vhlo.string_v1<"%[2]s">]>} : () -> () }) {sym_name = #vhlo.string_v1<"%[1]s">} : () -> ()`,
	} {
		module := func(callee string) string {
			return "module {\n" + fmt.Sprintf(function, "main", "f") + "\n" + fmt.Sprintf(function, "f", callee) + "\n}"
		}
		mustParse(t, module("g"))
		_, err := Parse([]byte(module("f")))
		assert.ErrorContains(t, err, "@f calls itself", function)
	}
}

func TestNestingCountsAliasesAndCalls(t *testing.T) {
	chain := func(n int, link, end string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, link, i+1, i)
		}
		return text.String() + end
	}
	for name, program := range map[string]func(n int) string{
		"brackets": func(n int) string {
			return "func.func @main() attributes {a = " + strings.Repeat("[", n) + strings.Repeat("]", n) + "} {}"
		},
		"locations": func(n int) string {
			return chain(n*MaxLocationNesting/MaxNesting, "#l%d = loc(#l%d)\n", "func.func @main() {}")
		},
		"types": func(n int) string { return chain(n, "!t%d = tuple<!t%d>\n", "func.func @main() {}") },
		"callees": func(n int) string {
			return chain(n, "func.func private @f%d() { call @f%d() }\n", "func.func @main() {}")
		},
		"callers": func(n int) string {
			return chain(n, "func.func private @f%[2]d() { call @f%[1]d() }\n", "func.func @main() {}")
		},
		"affine": func(n int) string {
			return "#m = affine_map<(d) -> (" + strings.Repeat("- ", n) + "d)>\nfunc.func @main() {}"
		},
	} {
		_, err := Parse([]byte(program(MaxNesting - 16)))
		assert.NoError(t, err, name)
		_, err = Parse([]byte(program(MaxNesting + 2)))
		assert.ErrorIs(t, err, errTooDeep, name)
	}
}
