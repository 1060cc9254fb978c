package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/pjrtgo/pjrtgo/client"
)

// profiled calls work under the plugin's profiler, unless dir is empty. It saves
// the profile even if work fails.
func profiled(c *client.Client, dir string, log io.Writer, work func() error) error {
	if dir == "" {
		return work()
	}
	if err := prepareFolder("--profile", dir); err != nil {
		return err
	}
	profiler, err := c.StartProfiler()
	if err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	failure := work()
	profile, err := profiler.Stop()
	if err != nil {
		return errors.Join(failure, err)
	}
	path, err := profile.Save(dir)
	if err == nil {
		_, err = fmt.Fprintf(log, "wrote the profile %s\n", path)
	}
	return errors.Join(failure, err)
}
