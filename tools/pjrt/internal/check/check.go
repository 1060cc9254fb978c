// Package check is the conformance run behind `pjrt check`: small programs whose right
// answers are computed in Go, for any plugin.
package check

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Status is how a check ended.
type Status string

// A check is unsupported if the plugin says that it lacks something, or has too few devices.
const (
	Passed      Status = "passed"
	Failed      Status = "failed"
	Unsupported Status = "unsupported"
)

// Result is the outcome of a check.
type Result struct {
	Name    string  `json:"name"`
	Status  Status  `json:"status"`
	Detail  string  `json:"detail,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Check tests one feature.
type Check struct {
	Name string

	essential bool // a plugin without the feature is of no use, and so fails
	devices   int  // the fewest that it needs
	run       func(*session) error
}

// First names the check that only opens a client. If it fails, so would all the others.
const First = "client"

// All lists the checks, the most basic first.
func All() []Check {
	return []Check{
		{First, true, 1, checkClient},
		{"transfers", true, 1, checkTransfers},
		{"device-copies", false, 2, checkDeviceCopies},
		{"execution", true, 1, checkExecution},
		{"element-types", false, 1, checkTypes(commonTypes)},
		{"wide-types", false, 1, checkTypes(wideTypes)},
		{"small-types", false, 1, checkTypes(smallTypes)},
		{"donation", false, 1, checkDonation},
		{"memory", false, 1, checkMemory},
		{"serialization", false, 1, checkSerialization},
		{"sharding", false, 2, checkSharding},
		{"shardy", false, 2, checkShardy},
		{"sub-meshes", false, 4, checkSubMeshes},
		{"collectives", false, 2, checkCollectives},
		{"cache", false, 1, checkCache},
		{"weights", false, 1, checkWeights},
		{"kernels", false, 1, checkKernels},
		{"profiler", false, 1, checkProfiler},
	}
}

// Lookup returns the check of that name.
func Lookup(name string) (Check, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(c Check) bool { return c.Name == name }); i >= 0 {
		return all[i], true
	}
	return Check{}, false
}

// Run runs the check in this process, on a client of its own.
func (c Check) Run(ctx context.Context, plugin string) Result {
	err := c.runOnClient(ctx, plugin)
	switch {
	case err == nil:
		return Result{Name: c.Name, Status: Passed}
	case errors.Is(err, pjrtc.Unimplemented) && !c.essential:
		return Result{Name: c.Name, Status: Unsupported, Detail: err.Error()}
	}
	return Result{Name: c.Name, Status: Failed, Detail: err.Error()}
}

func (c Check) runOnClient(ctx context.Context, plugin string) error {
	dir, err := os.MkdirTemp("", "pjrt-check-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := &session{ctx: ctx, plugin: plugin, dir: dir}
	if err := s.open(); err != nil {
		return err
	}
	if len(s.devices) < c.devices {
		err = pjrtc.Errorf(pjrtc.Unimplemented, c.Name, "needs %d devices, and there are %d", c.devices, len(s.devices))
	} else {
		err = c.run(s)
	}
	// Shutting down frees all that the check made, and is part of what is checked.
	if closeErr := s.client.Shutdown(ctx); closeErr != nil && (err == nil || errors.Is(err, pjrtc.Unimplemented)) {
		return closeErr
	}
	return err
}
