package program

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func seed(f *testing.F, pattern string, wrap func([]byte) []byte) {
	paths, err := filepath.Glob(filepath.Join("testdata", pattern))
	require.NoError(f, err)
	require.NotEmpty(f, paths)
	for _, path := range paths {
		f.Add(wrap(fixture(f, strings.TrimPrefix(path, "testdata/"))))
	}
}

// fuzzPrograms checks that whatever Prepare makes is a program with the same
// signature, and that nothing meant for Shardy is left in it for GSPMD to pass over.
func fuzzPrograms(f *testing.F, pattern string) {
	seed(f, pattern, slices.Clone)
	requests := []Request{{}, {Mesh: square}, {Mesh: square, Shardy: true, Donatable: []int{0}, Results: specs(f, "a,b")}}
	f.Fuzz(func(t *testing.T, code []byte) {
		p, err := Parse(code)
		if err != nil {
			require.NotEmpty(t, err.Error())
			return
		}
		for _, r := range requests {
			prepared, err := p.Prepare(r)
			if err != nil {
				continue
			}
			again, err := Parse(prepared.Code)
			require.NoError(t, err)
			require.Equal(t, signature(p), signature(again))
			for _, port := range again.parameters {
				require.True(t, prepared.UseShardy || port.sdy == "")
			}
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add([]byte("!t = tensor<8x4xf32>\n" + identity("!t")))
	f.Add([]byte(inMain(`%0 = sdy.reshard %a <mesh<["z"=4]>, [{"z":(1)2, ?}p0]> : $`)))
	f.Add([]byte(`func.func @main() { x.y dense_resource<r> : tensor<2xi1> } {-# dialect_resources: { builtin: { r: "0x010000000100" } } #-}`))
	fuzzPrograms(f, "*.mlir")
}

func FuzzBytecode(f *testing.F) {
	seed(f, "calls/*.mlirbc", slices.Clone)
	fuzzPrograms(f, "*.mlirbc")
}

func FuzzHLO(f *testing.F) { fuzzPrograms(f, "*.pb") }

func FuzzReadCompiled(f *testing.F) {
	seed(f, "*.pb", func(module []byte) []byte { return appendBytes(nil, withConfigModule, module) })
	f.Fuzz(func(t *testing.T, message []byte) {
		c, err := ReadCompiled(message)
		if err != nil {
			return
		}
		for _, i := range c.Aliased {
			require.Less(t, uint(i), uint(len(c.Parameters)))
		}
	})
}
