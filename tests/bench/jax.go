package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

//go:embed jax_peer.py
var jaxScript string

// jax is a Python process that times its own steps, and is idle between requests.
type jax struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

type jaxRequest struct {
	Do       string   `json:"do"`
	Workload workload `json:"workload,omitzero"`
	Steps    int      `json:"steps,omitzero"`
}

func openJAX(ctx context.Context, python, platform string, devices int) (contender, error) {
	process := exec.CommandContext(ctx, python, "-c", jaxScript)
	process.Env = append(os.Environ(), "JAX_PLATFORMS="+platform, "XLA_PYTHON_CLIENT_PREALLOCATE=false",
		fmt.Sprint("JAX_NUM_CPU_DEVICES=", devices))
	process.Stderr = os.Stderr
	requests, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &jax{process, requests, json.NewDecoder(replies)}, process.Start()
}

func (j *jax) Close() error { return first(j.requests.Close(), j.process.Wait()) }

func (j *jax) ask(request jaxRequest) (took time.Duration, err error) {
	var reply struct {
		Took  time.Duration
		Error string
	}
	if err = json.NewEncoder(j.requests).Encode(request); err == nil {
		err = j.replies.Decode(&reply)
	}
	if err != nil {
		return 0, fmt.Errorf("%s gave no answer to %q: %w", j.process.Path, request.Do, err)
	}
	if reply.Error != "" {
		return 0, errors.New(reply.Error)
	}
	return reply.Took, nil
}

func (j *jax) tell(request jaxRequest) error {
	_, err := j.ask(request)
	return err
}

func (j *jax) prepare(t *trial, w workload, _ host) error {
	if w.Kind == gatherInto {
		return errCannot
	}
	if err := j.tell(jaxRequest{Do: "prepare", Workload: w}); err != nil {
		return err
	}
	t.later(func() error { return j.tell(jaxRequest{Do: "release"}) })
	t.check = func() error { return j.tell(jaxRequest{Do: "check"}) }
	t.run = func(n int) (time.Duration, error) { return j.ask(jaxRequest{Do: "run", Steps: n}) }
	return nil
}
