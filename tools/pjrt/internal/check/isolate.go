package check

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A child writes its result to this descriptor, since plugins print to the first two.
const resultFD = 3

// Report hands a child's result to the process that called Isolate.
func Report(result Result) error {
	return json.NewEncoder(os.NewFile(resultFD, "result")).Encode(result)
}

// Isolate runs a command that calls Run and Report, so that a plugin which crashes or
// hangs fails this check alone.
func (c Check) Isolate(ctx context.Context, timeout time.Duration, command ...string) Result {
	start := time.Now()
	result, err := runChild(ctx, timeout, command)
	if err != nil {
		if result.Detail != "" {
			err = fmt.Errorf("%s; then %w", result.Detail, err)
		}
		result = Result{Name: c.Name, Status: Failed, Detail: err.Error()}
	}
	result.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	return result
}

func runChild(ctx context.Context, timeout time.Duration, command []string) (result Result, err error) {
	report, err := os.CreateTemp("", "pjrt-check-")
	if err != nil {
		return result, err
	}
	defer report.Close()
	if err := os.Remove(report.Name()); err != nil {
		return result, err
	}

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var log excerpt
	child := exec.CommandContext(ctx, command[0], command[1:]...)
	child.Stdout, child.Stderr, child.ExtraFiles = &log, &log, []*os.File{report}
	child.WaitDelay = time.Second
	runErr := child.Run()
	reportErr := json.NewDecoder(io.NewSectionReader(report, 0, 1<<20)).Decode(&result)
	switch {
	case runErr != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return result, fmt.Errorf("no end after %v (--timeout gives it longer)%s", timeout, log.String())
	case runErr != nil:
		return result, fmt.Errorf("the process ended with %w%s", runErr, log.String())
	case reportErr != nil:
		return result, fmt.Errorf("the process ended without a result%s", log.String())
	}
	return result, nil
}

const excerptBytes = 1500

// excerpt keeps the end of what a process printed before Go's dump of its goroutines,
// which is where the cause of a crash is.
type excerpt struct {
	text []byte
	done bool
}

func (e *excerpt) Write(p []byte) (int, error) {
	if !e.done {
		e.text, _, e.done = bytes.Cut(append(e.text, p...), []byte("\ngoroutine "))
		e.text = e.text[max(0, len(e.text)-excerptBytes):]
	}
	return len(p), nil
}

func (e *excerpt) String() string {
	return strings.TrimRight("\n"+strings.TrimSpace(strings.ToValidUTF8(string(e.text), "")), "\n")
}
