// Command suites runs GoMLX's own graph and ML tests, and the compliance suite
// of github.com/gomlx/compute, on GoMLX's XLA backend and on this one, with the
// same CPU plugin. It prints both counts, and fails if a test passes only there.
//
// Run it from the module's folder:
//
//	go run ./tools/suites [-work DIR] [-resume] [PACKAGE...]
//
// A work folder keeps the results, so the XLA backend runs each package only once.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/integrations/gomlx/internal/peer"
)

// The two backends, as GOMLX_BACKEND names them. GoMLX's tests look for "xla:cpu".
const (
	theirBackend = peer.Theirs + ":cpu"
	ourBackend   = peer.Ours + ":cpu"
)

var (
	work   = flag.String("work", "", "keep the copy of GoMLX, the test binaries, the logs and the results in this `folder`")
	resume = flag.Bool("resume", false, "keep this backend's results too, and repeat only the tests that passed on the XLA backend alone")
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
	env, err := environment(ctx, dir)
	if err != nil {
		return err
	}

	theirs, ours := outcomes{}, outcomes{}
	for _, s := range suites {
		there, here, err := s.compare(ctx, env)
		if err != nil {
			return err
		}
		log.Printf("%s: %d tests, %d lost", s.name, len(there), len(lost(there, here)))
		maps.Copy(theirs, there)
		maps.Copy(ours, here)
	}
	return report(theirs, ours)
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
			fmt.Printf("%-12s %-12s %7d %7d %7d\n", group, []string{theirBackend, ourBackend}[i], count["pass"], count["fail"], count["skip"])
		}
	}
	missing := lost(theirs, ours)
	for _, test := range slices.Sorted(maps.Keys(ours)) {
		if ours[test] == "fail" && theirs[test] != "pass" {
			fmt.Printf("%s: fail on %s, %s on %s\n", test, ourBackend, cmp.Or(theirs[test], "absent"), theirBackend)
		}
	}
	for _, test := range missing {
		fmt.Printf("%s: %s on %s, PASS on %s\n", test, cmp.Or(ours[test], "absent"), ourBackend, theirBackend)
	}
	if len(missing) > 0 {
		return fmt.Errorf("%d tests pass on %s alone", len(missing), theirBackend)
	}
	return nil
}
