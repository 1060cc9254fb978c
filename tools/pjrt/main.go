// Pjrt runs, inspects and compiles StableHLO programs on a PJRT plugin, and
// manages the plugins themselves. docs/cli.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// commands lists the commands. Each has a file of its own, takes its context
// from cmd.Context and writes to cmd.OutOrStdout and cmd.ErrOrStderr.
func commands() []*cobra.Command {
	return []*cobra.Command{
		newRunCommand(),
		newInspectCommand(),
		newCompileCommand(),
		newDevicesCommand(),
		newPluginsCommand(),
		newCheckCommand(),
		newBenchCommand(),
		newLaunchCommand(),
	}
}

// The exit codes, besides 0 and a signal's 128+N.
const (
	exitFailure = 1
	exitUsage   = 2
)

// exitError ends the process with a code of the command's choosing.
type exitError struct {
	code int
	err  error
}

func (e *exitError) Error() string { return e.err.Error() }
func (e *exitError) Unwrap() error { return e.err }

// usageErrorf reports a command line that is wrong whatever the files hold.
func usageErrorf(format string, args ...any) error {
	return &exitError{exitUsage, fmt.Errorf(format, args...)}
}

// signalError is the context.Cause of a command that a signal stopped.
type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return "stopped by a signal: " + e.signal.String() }

func main() {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		received, _ := (<-signals).(syscall.Signal)
		signal.Stop(signals) // a second signal ends the process at once
		cancel(signalError{received})
	}()
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// version returns the module's version, which in a checkout names the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "unknown"
}

// execute runs one command line and returns its exit code.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	// Cobra checks flags and arguments before any RunE, so its errors are all of usage.
	started := false
	root := &cobra.Command{
		Use:           "pjrt",
		Short:         "Run StableHLO programs on PJRT plugins",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			started = err == nil
			return err
		},
	}
	root.AddCommand(commands()...)
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	code := exitFailure
	if stop, ok := errors.AsType[signalError](context.Cause(ctx)); ok {
		code, err = 128+int(stop.signal), stop
	} else if exit, ok := errors.AsType[*exitError](err); ok {
		code = exit.code
	} else if !started {
		code, err = exitUsage, fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	}
	fmt.Fprintf(stderr, "%s: %v\n", cmd.CommandPath(), err)
	return code
}
