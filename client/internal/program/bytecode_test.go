package program

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Deep bytecode is tested on the real plugin, in tests/conformance.

func TestRecursionInBytecode(t *testing.T) {
	paths, err := filepath.Glob("testdata/calls/*.mlirbc")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		_, err := Parse(fixture(t, strings.TrimPrefix(path, "testdata/")))
		if strings.Contains(path, "recursive") {
			assert.ErrorContains(t, err, "@f calls itself", path)
		} else {
			assert.NoError(t, err, path)
		}
	}
}

func TestAnUnknownVersionOfBytecodeIsLeftToThePlugin(t *testing.T) {
	code := slices.Clone(fixture(t, "calls/plain.call.recursive.mlirbc"))
	code[len(bytecodeMagic)] = (newestBytecode+1)<<1 | 1
	assert.Equal(t, Bytecode, mustParse(t, code).Format())
}

func TestAnAttributeThatContainsItselfIsDamage(t *testing.T) {
	// An array (code 0) of one element: the attribute 0.
	b := bytecode{attributes: 1, entries: []encoding{{data: []byte{0<<1 | 1, 1<<1 | 1, 0<<1 | 1}, dialect: builtin}}}
	assert.ErrorIs(t, b.checkEntries(), errBytecode)
}
