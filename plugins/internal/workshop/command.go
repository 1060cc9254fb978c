package workshop

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

const (
	heartbeat     = 20 * time.Second
	maxErrorBytes = 4000
)

// Run runs a program in the scratch folder and returns what it printed.
func (w *Workshop) Run(ctx context.Context, program string, args ...string) ([]byte, error) {
	return w.run(ctx, nil, program, args)
}

func (w *Workshop) run(ctx context.Context, env []string, program string, args []string) ([]byte, error) {
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = w.Scratch()
	cmd.Env = append(append(os.Environ(), "TMPDIR="+w.Scratch()), env...)
	cmd.Stdout, cmd.Stderr = &output, &output
	endWithParent(cmd)

	done := make(chan error, 1)
	go func() {
		// The command dies with the thread that started it, so no other goroutine may take and end that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		done <- cmd.Run()
	}()
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for start := time.Now(); ; {
		select {
		case <-ticker.C:
			w.Say("%s is still at work (%s)", filepath.Base(program), time.Since(start).Round(time.Second))
		case err := <-done:
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			if err != nil {
				tail := output.Bytes()[max(0, output.Len()-maxErrorBytes):]
				return nil, fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, bytes.TrimSpace(tail))
			}
			return output.Bytes(), nil
		}
	}
}

// FindConda returns the first conda client on PATH. Its error says how to get one.
func FindConda() (string, error) {
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("none of micromamba, mamba and conda is on PATH; " +
		"get one with `\"${SHELL}\" <(curl -L micro.mamba.pm/install.sh)` or `brew install micromamba`")
}

// CreateConda makes prefix anew from conda-forge. args are packages and flags, and env
// is added to the client's environment. A prefix cannot be made elsewhere and renamed,
// so the caller marks it as complete afterwards.
func (w *Workshop) CreateConda(ctx context.Context, prefix string, env []string, args ...string) error {
	conda, err := FindConda()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	_, err = w.run(ctx, env, conda, append([]string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}, args...))
	return err
}
