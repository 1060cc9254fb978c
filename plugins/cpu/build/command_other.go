//go:build !linux

package build

import "os/exec"

// endWithParent has nothing to do: only Linux gets as far as running a command.
func endWithParent(*exec.Cmd) {}
