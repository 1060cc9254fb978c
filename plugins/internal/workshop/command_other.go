//go:build !linux

package workshop

import "os/exec"

// endWithParent has nothing to do: only Linux can tie a child's life to its parent's.
func endWithParent(*exec.Cmd) {}
