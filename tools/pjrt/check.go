package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/check"
)

type checkFlags struct {
	sharedFlags
	json, child bool
	timeout     time.Duration
}

// checkReport is what `pjrt check --json` prints.
type checkReport struct {
	Plugin      string         `json:"plugin"`
	Path        string         `json:"path"`
	Checks      []check.Result `json:"checks"`
	Passed      int            `json:"passed"`
	Failed      int            `json:"failed"`
	Unsupported int            `json:"unsupported"`
}

func newCheckCommand() *cobra.Command {
	var names []string
	for _, c := range check.All() {
		names = append(names, c.Name)
	}
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [CHECK...]",
		Short: "Find out what works on a plugin",
		Long: "Run small programs on a plugin and compare their results with ones computed in Go. Each check has a process\n" +
			"of its own, and ends as passed, failed or unsupported. The exit code is 1 if any failed.\n\nThe checks: " + strings.Join(names, ", ") + ".",
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = names
			}
			var checks []check.Check
			for _, name := range args {
				c, ok := check.Lookup(strings.ToLower(name))
				if !ok {
					return usageErrorf("there is no check %q; the checks are %s", name, strings.Join(names, ", "))
				}
				checks = append(checks, c)
			}
			if f.timeout <= 0 {
				return usageErrorf("--timeout must be positive, such as 30s")
			}
			if f.child {
				return check.Report(checks[0].Run(cmd.Context(), f.plugin))
			}
			return f.runChecks(cmd, checks)
		},
	}
	f.addPlugin(cmd)
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	cmd.Flags().DurationVar(&f.timeout, "timeout", 2*time.Minute, "fail a check that takes longer than this `DURATION`")
	cmd.Flags().BoolVar(&f.child, "child", false, "")
	cmd.Flags().Lookup("child").Hidden = true
	return cmd
}

// runChecks never loads the plugin itself: on a TPU, that would lock the children out.
func (f *checkFlags) runChecks(cmd *cobra.Command, checks []check.Check) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	if err := install.Ensure(ctx, f.plugin, cmd.ErrOrStderr()); err != nil {
		return err
	}
	location, err := plugins.Find(f.plugin)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if !f.json {
		fmt.Fprintf(out, "%s plugin: %s\n", location.Name, location.Path)
	}
	report := checkReport{Plugin: location.Name, Path: location.Path}
	counts := map[check.Status]*int{check.Passed: &report.Passed, check.Failed: &report.Failed, check.Unsupported: &report.Unsupported}
	for _, c := range checks {
		result := c.Isolate(ctx, f.timeout, self, "check", "--child", "--plugin="+f.plugin, c.Name)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		report.Checks = append(report.Checks, result)
		*counts[result.Status]++
		if !f.json {
			row := fmt.Sprintf("%-12s %-14s %6.1fs  %s", result.Status, result.Name, result.Seconds, strings.ReplaceAll(result.Detail, "\n", "\n    "))
			fmt.Fprintln(out, strings.TrimSpace(row))
		}
		if c.Name == check.First && result.Status == check.Failed {
			break
		}
	}
	if f.json {
		err = printJSON(out, report)
	} else {
		_, err = fmt.Fprintf(out, "%d passed, %d failed, %d unsupported\n", report.Passed, report.Failed, report.Unsupported)
	}
	if err == nil && report.Failed > 0 {
		err = fmt.Errorf("%d of %d checks failed", report.Failed, len(report.Checks))
	}
	return err
}
