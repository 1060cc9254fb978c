// Command suites runs GoMLX's own graph and ML tests, and the compliance suite
// of github.com/gomlx/compute, on GoMLX's XLA backend and on this one, with the
// same CPU plugin. It prints both counts, and fails if a test passes only there.
//
// Run it from the module's folder:
//
//	go run ./tools/suites [-work DIR] [-run REGEXP] [PACKAGE...]
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/peer"
)

var (
	work  = flag.String("work", "", "keep the copy of GoMLX, the test binaries and the logs in this `folder`")
	match = flag.String("run", "", "run only the tests that match this `regexp`")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	patterns := flag.Args()
	if len(patterns) == 0 {
		patterns = []string{"./compliance", "./core/...", "./internal/graph...", "./ml/..."}
	}
	if err := run(patterns); err != nil {
		log.Fatal(err)
	}
}

func run(patterns []string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir := *work
	if dir == "" {
		if dir, err = os.MkdirTemp("", "suites"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	suites, err := prepare(ctx, dir, patterns)
	if err != nil {
		return err
	}
	env, err := peer.Environment(ctx, dir)
	if err != nil {
		return err
	}

	theirs, ours := outcomes{}, outcomes{}
	for _, s := range suites {
		log.Print(s.name)
		if _, err := goCommand(ctx, s.dir, "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", s.binary); err != nil {
			return err
		}
		for backend, into := range map[string]outcomes{peer.Theirs: theirs, peer.Ours: ours} {
			if err := s.run(ctx, env, backend, into); err != nil {
				return err
			}
		}
	}
	return report(theirs, ours)
}

// outcomes maps a package and test to "pass", "fail" or "skip".
type outcomes map[string]string

// run records every test of the suite. A test that ends the process counts as
// failed, and those after it run in a new one.
func (s suite) run(ctx context.Context, env []string, backend string, into outcomes) error {
	var transcript strings.Builder
	var begun []string
	for finished := false; !finished; {
		skip := "^(" + strings.Join(begun, "|") + ")$"
		cmd := exec.CommandContext(ctx, "go", "tool", "test2json", s.binary,
			"-test.v=test2json", "-test.timeout=30m", "-test.run="+*match, "-test.skip="+skip)
		cmd.Dir, cmd.Env = s.dir, append(slices.Clip(env), "GOMLX_BACKEND="+backend)
		stream, exit := cmd.Output()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		before := len(begun)
		for events := json.NewDecoder(bytes.NewReader(stream)); events.More(); {
			var event struct{ Action, Test, Output string }
			if err := events.Decode(&event); err != nil {
				return err
			}
			transcript.WriteString(event.Output)
			// Some tests have a level that is named after the backend.
			key := s.name + " " + strings.ReplaceAll(event.Test, "/"+backend, "/BACKEND")
			switch {
			case event.Test == "":
				finished = finished || event.Output == "PASS\n" || event.Output == "FAIL\n"
			case event.Action == "run":
				into[key] = "fail"
				if !strings.Contains(event.Test, "/") {
					begun = append(begun, regexp.QuoteMeta(event.Test))
				}
			case event.Action == "pass" || event.Action == "skip":
				into[key] = event.Action
			}
		}
		if !finished && len(begun) == before {
			return fmt.Errorf("%s does not start on %s: %w\n%s", s.name, backend, exit, transcript.String())
		}
	}
	name, _, _ := strings.Cut(backend, ":")
	return os.WriteFile(s.binary+"."+name+".log", []byte(transcript.String()), 0o644)
}

func report(theirs, ours outcomes) error {
	fmt.Printf("%-12s %-12s %7s %7s %7s\n", "suite", "backend", "passed", "failed", "skipped")
	for _, group := range []string{"gomlx", "compliance"} {
		for i, all := range []outcomes{theirs, ours} {
			count := map[string]int{}
			for test, outcome := range all {
				if strings.HasPrefix(test, "compliance ") == (group == "compliance") {
					count[outcome]++
				}
			}
			fmt.Printf("%-12s %-12s %7d %7d %7d\n", group, []string{peer.Theirs, peer.Ours}[i], count["pass"], count["fail"], count["skip"])
		}
	}
	both := maps.Clone(theirs)
	maps.Copy(both, ours)
	lost := 0
	for _, test := range slices.Sorted(maps.Keys(both)) {
		there, here := cmp.Or(theirs[test], "absent"), cmp.Or(ours[test], "absent")
		if there == "pass" && here != "pass" {
			lost++
		} else if here != "fail" {
			continue
		}
		fmt.Printf("%s: %s on %s, %s on %s\n", test, there, peer.Theirs, here, peer.Ours)
	}
	if lost > 0 {
		return fmt.Errorf("%d tests pass on %s alone", lost, peer.Theirs)
	}
	return nil
}
