package main

import (
	"go/format"
	"testing"

	"github.com/stretchr/testify/require"
)

const sample = `
#define PJRT_API_MAJOR 0
#define PJRT_API_MINOR 7  // a remark
#ifdef __cplusplus
extern "C" {
#endif
/* a remark; with { brackets */
typedef enum { PJRT_Kind_kOne = 1, PJRT_Kind_kTwo, PJRT_Kind_kBit = 1u << 3, } PJRT_Kind;
typedef struct PJRT_Error PJRT_Error;
struct PJRT_Thing_Id_Args {
  size_t struct_size;
  const char* const* names;
  union { int64_t a; float b; };
  void (*done)(void* data, PJRT_Kind);
};
PJRT_DEFINE_STRUCT_TRAITS(PJRT_Thing_Id_Args,
                          done);
typedef PJRT_Error* PJRT_Thing_Id(PJRT_Thing_Id_Args* args);
typedef struct PJRT_Api { size_t struct_size; PJRT_NO_DISCARD _PJRT_API_STRUCT_FIELD(PJRT_Thing_Id); } PJRT_Api;
`

func TestGenerate(t *testing.T) {
	var a abi
	require.NoError(t, a.parse(sample))
	header := string(a.header())
	require.NotContains(t, header, "remark")
	for _, line := range []string{"PJRT C API 0.7,", "PJRT_Kind_kTwo = 2,", "PJRT_Kind_kBit = 8,", "const char* const* names;", "void (*done)(void* data, PJRT_Kind);"} {
		require.Contains(t, header, line)
	}
	calls, err := format.Source(a.goCalls())
	require.NoError(t, err)
	require.Contains(t, string(calls), "func (a *API) ThingID(args *ThingIDArgs) error")
	require.Contains(t, string(calls), "pins.Pin(args.Names)")

	var withLayout abi
	require.NoError(t, withLayout.parse(sample+"struct PJRT_Layout { PJRT_Error* error; PJRT_Thing_Id_Args* extension_start; };"))
	require.Contains(t, string(withLayout.goTypes()), "ExtensionStart uintptr")

	require.ErrorContains(t, new(abi).parse("struct S { int cells[4]; };"), "cells")
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, source string) {
		var a abi
		if a.parse(source) == nil {
			require.NotEmpty(t, a.header())
		}
	})
}
