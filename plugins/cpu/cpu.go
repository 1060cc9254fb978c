// Package cpu holds what is particular to XLA's CPU plugin: where pjrtgo's
// build of it lies, and the options that its clients take. Package
// [github.com/pjrtgo/pjrtgo/plugins/cpu/build] installs it.
package cpu

import "github.com/pjrtgo/pjrtgo/plugins/cpu/internal/glue"

// GlueAttribute names the plugin attribute that only pjrtgo's build of the CPU
// plugin has. Its value is a hash of the glue that the plugin was built from.
const GlueAttribute = "pjrtgo_glue"

// Path returns where the plugin for this version of pjrtgo lies in the user's
// cache, whether or not it is installed.
func Path() (string, error) {
	cache, err := glue.UserCache()
	if err != nil {
		return "", err
	}
	return cache.Plugin(), nil
}

// XLASources returns the root of the XLA sources that the plugin is built
// against. Its PJRT header is xla/pjrt/c/pjrt_c_api.h below that.
func XLASources() (string, error) {
	cache, err := glue.UserCache()
	if err != nil {
		return "", err
	}
	return cache.XLA(), nil
}
