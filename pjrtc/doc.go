// Package pjrtc wraps the PJRT C API thinly, with no C type in its interface.
//
// [Load] opens a plugin. Each function of its table is a method of [API] that
// takes a Go struct with the C layout, sets struct_size, checks that the plugin
// has the function and turns its error into an [*Error]. A method pins the Go
// memory that the struct's own fields point to; the caller pins anything deeper,
// and anything that the plugin keeps after the call. [API.Execute],
// [API.Upload] and [API.Watch] do in one crossing what would take several.
//
// This package is as unsafe as the C API: a stale handle or a wrong argument can
// end the process. Package client is the safe interface.
package pjrtc
