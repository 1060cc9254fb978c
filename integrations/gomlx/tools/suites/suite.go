package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// suite is one package of tests.
type suite struct{ name, dir, binary string }

// outcomes maps a package and test, with a space between, to "pass", "fail" or "skip".
type outcomes map[string]string

// lost returns the tests that pass on the XLA backend alone.
func lost(theirs, ours outcomes) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(theirs)), func(test string) bool {
		return theirs[test] != "pass" || ours[test] == "pass"
	})
}

// compare returns the suite's outcomes on both backends. It runs what the work
// folder does not hold.
func (s suite) compare(ctx context.Context, env []string) (theirs, ours outcomes, err error) {
	if theirs, err = s.load(theirBackend); err != nil {
		return nil, nil, err
	}
	if *resume && theirs != nil {
		if ours, err = s.load(ourBackend); err != nil {
			return nil, nil, err
		}
	}
	var again []string // top-level tests; none means all
	if ours != nil {
		for _, test := range lost(theirs, ours) {
			again = append(again, s.topLevel(test))
		}
		if len(again) == 0 {
			return theirs, ours, nil
		}
		maps.DeleteFunc(ours, func(test, _ string) bool { return slices.Contains(again, s.topLevel(test)) })
	}
	if _, err := goCommand(ctx, s.dir, "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", s.binary); err != nil {
		return nil, nil, err
	}
	if ours, err = s.run(ctx, env, ourBackend, again, ours); err != nil {
		return nil, nil, err
	}
	if theirs == nil {
		theirs, err = s.run(ctx, env, theirBackend, nil, nil)
	}
	return theirs, ours, err
}

func (s suite) topLevel(test string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(test, s.name+" "), "/")
	return name
}

// file returns where the work folder keeps something about a backend's run.
func (s suite) file(backend, extension string) string {
	name, _, _ := strings.Cut(backend, ":")
	return s.binary + "." + name + extension
}

// load returns the outcomes of an earlier run, or nil if there was none.
func (s suite) load(backend string) (kept outcomes, err error) {
	text, err := os.ReadFile(s.file(backend, ".json"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &kept); err != nil {
		return nil, fmt.Errorf("%s: %w", s.file(backend, ".json"), err)
	}
	return kept, nil
}

// run adds the outcomes of some tests, or of all, to those kept, and stores them.
// A test that ends the process counts as failed, and those after it run in a new one.
func (s suite) run(ctx context.Context, env []string, backend string, only []string, kept outcomes) (outcomes, error) {
	all := outcomes{}
	maps.Copy(all, kept)
	var transcript strings.Builder
	var begun []string
	for finished := false; !finished; {
		cmd := exec.CommandContext(ctx, "go", "tool", "test2json", s.binary,
			"-test.v=test2json", "-test.timeout=30m", "-test.run="+oneOf(only), "-test.skip="+oneOf(begun))
		cmd.Dir, cmd.Env = s.dir, append(slices.Clip(env), "GOMLX_BACKEND="+backend)
		stream, exit := cmd.Output()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		before := len(begun)
		for events := json.NewDecoder(bytes.NewReader(stream)); events.More(); {
			var event struct{ Action, Test, Output string }
			if err := events.Decode(&event); err != nil {
				return nil, err
			}
			transcript.WriteString(event.Output)
			// Some tests have a level that is named after the backend.
			key := s.name + " " + strings.ReplaceAll(event.Test, "/"+backend, "/BACKEND")
			switch {
			case event.Test == "":
				finished = finished || event.Output == "PASS\n" || event.Output == "FAIL\n"
			case event.Action == "run":
				all[key] = "fail"
				if !strings.Contains(event.Test, "/") {
					begun = append(begun, event.Test)
				}
			case event.Action == "pass" || event.Action == "skip":
				all[key] = event.Action
			}
		}
		if !finished && len(begun) == before {
			return nil, fmt.Errorf("%s does not start on %s: %w\n%s", s.name, backend, exit, transcript.String())
		}
	}
	text, err := json.Marshal(all)
	if err != nil {
		return nil, err
	}
	return all, errors.Join(write(s.file(backend, ".log"), transcript.String()), write(s.file(backend, ".json"), string(text)))
}

// oneOf returns a pattern for go test that matches just these names, or an empty
// one if there are none.
func oneOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	return "^(" + strings.Join(quoted, "|") + ")$"
}
