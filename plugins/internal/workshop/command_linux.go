package workshop

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a command from writing to the cache after the lock is
// gone: it dies with this process, and cancelling it ends its children too.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
