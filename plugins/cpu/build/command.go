package build

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	heartbeat     = 20 * time.Second
	maxErrorBytes = 4000
)

// run runs a program in the scratch folder and returns what it printed.
func (in *installer) run(ctx context.Context, program string, args ...string) ([]byte, error) {
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = in.scratch()
	cmd.Env = append(os.Environ(), "TMPDIR="+in.scratch())
	cmd.Stdout, cmd.Stderr = &output, &output
	endWithParent(cmd)

	done := make(chan error, 1)
	go func() { done <- cmd.Run() }()
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for start := time.Now(); ; {
		select {
		case <-ticker.C:
			in.say("%s is still at work (%s)", filepath.Base(program), time.Since(start).Round(time.Second))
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
