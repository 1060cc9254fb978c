// Package launch runs a job's processes on this host, and ends them together.
package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Process is one process to start.
type Process struct {
	Index int      // in the job
	Env   []string // NAME=value, added to the launcher's own
}

// Job is the part of a job that runs on this host.
type Job struct {
	Command        []string
	Processes      []Process
	Stdout, Stderr io.Writer
	Signals        <-chan os.Signal // forwarded to every process
	Grace          time.Duration    // from asking processes to end until killing them
}

// Failure reports the process whose end ended the job.
type Failure struct {
	Process int
	Status  syscall.WaitStatus
}

func (f *Failure) Error() string {
	if f.Status.Signaled() {
		return fmt.Sprintf("process %d was ended by %s", f.Process, unix.SignalName(f.Status.Signal()))
	}
	return fmt.Sprintf("process %d exited with status %d", f.Process, f.Status.ExitStatus())
}

// ExitCode returns the status that a shell would report for the process.
func (f *Failure) ExitCode() int {
	if f.Status.Signaled() {
		return 128 + int(f.Status.Signal())
	}
	return f.Status.ExitStatus()
}

// settle is how long the others get, after a failure, to report it in their own words.
const settle = 500 * time.Millisecond

// child is a running process, which leads a process group of its own.
type child struct {
	index   int
	cmd     *exec.Cmd
	outputs [2]*output
}

// Run starts the processes and returns when all have ended, along with
// whatever they left in their process groups. The first to fail ends the
// others, and is returned as a [*Failure].
func (j Job) Run(ctx context.Context) error {
	// The kernel sends Pdeathsig when the thread that started a process ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	var terminal sync.Mutex
	var all []*child
	exited := make(chan *child, len(j.Processes))
	defer func() {
		deadline := time.Now().Add(settle)
		for _, c := range all {
			c.outputs[0].finish(deadline)
			c.outputs[1].finish(deadline)
		}
	}()
	var failure error
	for _, p := range j.Processes {
		c, err := j.start(p, &terminal)
		if err != nil {
			failure = fmt.Errorf("start process %d: %w", p.Index, err)
			break
		}
		all = append(all, c)
		go func() { c.awaitExit(); exited <- c }()
	}
	return j.supervise(ctx, slices.Clone(all), exited, failure)
}

func (j Job) supervise(ctx context.Context, running []*child, exited <-chan *child, failure error) error {
	var terminate, kill <-chan time.Time
	signalled := false
	broadcast := func(signal syscall.Signal) {
		for _, c := range running {
			c.signal(signal)
			c.signal(syscall.SIGCONT) // a stopped process would not see it
		}
	}
	if failure != nil {
		terminate = time.After(0)
	}
	for done := ctx.Done(); len(running) > 0; {
		select {
		case c := <-exited:
			running = slices.DeleteFunc(running, func(r *child) bool { return r == c })
			if err := c.reap(); err != nil && failure == nil {
				if failure = err; !signalled {
					terminate = time.After(settle)
				}
			}
		case received := <-j.Signals:
			signal, _ := received.(syscall.Signal)
			switch {
			case signal == syscall.SIGUSR1 || signal == syscall.SIGUSR2:
				broadcast(signal)
			case signalled:
				broadcast(syscall.SIGKILL)
			default:
				signalled, kill = true, time.After(j.Grace)
				broadcast(signal)
			}
		case <-done:
			// A signal may have ended the context too, and is then passed on in its own name.
			done, terminate = nil, time.After(settle)
		case <-terminate:
			if kill == nil {
				kill = time.After(j.Grace)
				broadcast(syscall.SIGTERM)
			}
		case <-kill:
			broadcast(syscall.SIGKILL)
		}
	}
	return failure
}

func (j Job) start(p Process, terminal *sync.Mutex) (*child, error) {
	c := &child{index: p.Index, cmd: exec.Command(j.Command[0], j.Command[1:]...)}
	c.cmd.Env = append(os.Environ(), p.Env...)
	c.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	var pipes [2]*os.File
	for i, to := range []io.Writer{j.Stdout, j.Stderr} {
		var err error
		if c.outputs[i], pipes[i], err = newOutput(to, terminal, fmt.Sprintf("[%d] ", p.Index)); err != nil {
			return nil, err
		}
		defer pipes[i].Close()
	}
	c.cmd.Stdout, c.cmd.Stderr = pipes[0], pipes[1]
	return c, c.cmd.Start()
}

// signal signals the child's process group. That fails only if it is empty.
func (c *child) signal(signal syscall.Signal) { _ = syscall.Kill(-c.cmd.Process.Pid, signal) }

// awaitExit leaves the child unreaped, so that its id cannot pass to a stranger while we may still signal it.
func (c *child) awaitExit() {
	for {
		var info unix.Siginfo
		if err := unix.Waitid(unix.P_PID, c.cmd.Process.Pid, &info, unix.WEXITED|unix.WNOWAIT, nil); !errors.Is(err, unix.EINTR) {
			return
		}
	}
}

// reap kills what an exited child left running, and returns its failure, if any.
func (c *child) reap() error {
	c.signal(syscall.SIGKILL)
	err := c.cmd.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, _ := exit.Sys().(syscall.WaitStatus)
		return &Failure{c.index, status}
	}
	return err
}
