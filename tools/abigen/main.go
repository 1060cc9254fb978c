// Command abigen writes the PJRT declarations in third_party/pjrt_c_api and the
// mechanical half of package pjrtc. Run it from the repository's root:
//
//	go run ./tools/abigen PATH/TO/xla/pjrt/c/pjrt_c_api.h
//
// The headers of the extensions that pjrtc uses are read from their usual
// places beside that one.
package main

import (
	"errors"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
)

// companions are relative to the main header. Only C code uses them.
var companions = []string{
	"pjrt_c_api_ffi_extension.h",
	"pjrt_c_api_layouts_extension.h",
	"../../backends/profiler/plugin/profiler_c_api.h",
	"pjrt_c_api_profiler_extension.h",
	"../../ffi/api/c_api.h",
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/abigen PATH/TO/xla/pjrt/c/pjrt_c_api.h")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "abigen:", err)
		os.Exit(1)
	}
}

func run(header string) error {
	var a abi
	if err := a.read(header); err != nil {
		return err
	}
	if a.byName["PJRT_Api"] == nil {
		return fmt.Errorf("%s does not declare PJRT_Api", header)
	}
	files := map[string][]byte{
		"pjrtc/ztypes.go":       a.goTypes(),
		"pjrtc/zcalls.go":       a.goCalls(),
		"pjrtc/zlayout_test.go": a.goLayouts(),
	}
	for path, source := range files {
		var err error
		if files[path], err = format.Source(source); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, name := range companions {
		if err := a.read(filepath.Join(filepath.Dir(header), name)); err != nil {
			return err
		}
	}
	files["third_party/pjrt_c_api/pjrt_c_api.h"] = a.header()
	var err error
	for path, content := range files {
		err = errors.Join(err, os.WriteFile(path, content, 0o644))
	}
	return err
}

func (a *abi) read(path string) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := a.parse(string(source)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
