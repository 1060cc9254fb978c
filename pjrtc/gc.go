package pjrtc

import "runtime"

// forceGC collects garbage before a call into the plugin, under the forcegc
// build tag, so that a handle which nothing keeps alive is freed in time to
// fail a test.
func forceGC() {
	if ForcedGC {
		runtime.GC()
		runtime.Gosched()
	}
}
