//go:build !forcegc

package pjrtc

// ForcedGC reports whether the forcegc build tag is set.
const ForcedGC = false
