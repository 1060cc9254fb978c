// Package spmd tests sharded arrays and programs through the public API, on the
// plugin that PJRT_DEVICE names. The tests need eight addressable devices, which
// the CPU plugin is asked for.
package spmd
