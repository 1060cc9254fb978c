package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/plugins"
)

// opening is what a contender is opened once for.
type opening struct {
	name               string
	devices, processes int
}

// prepare has the trial's contender set it up.
func (b *bench) prepare(t *trial) error {
	switch {
	case slices.Contains(b.without, t.name), t.name == nameJAX && b.python == "":
		return errCannot
	case t.w.Processes > 0 && (t.name == nameC || t.name == nameGoXLA): // neither has a way to form a job
		return errCannot
	case t.w.Kind == startUp || t.w.Kind == cli:
		return b.prepareStartUp(t)
	case t.w.Kind == job:
		return b.prepareJob(t)
	}
	c, err := b.contender(t.name, t.w)
	if err != nil {
		return err
	}
	return c.prepare(t)
}

func (b *bench) contender(name string, w workload) (c contender, err error) {
	key := opening{name, w.Devices, w.Processes}
	if b.plugin.Name != plugins.CPU {
		key.devices = 1 // one client has all of an accelerator's devices
	}
	c = b.opened[key]
	if r, isRemote := c.(*remote); c != nil && (!isRemote || !r.broken) {
		return c, nil
	}
	switch {
	case name == nameJAX || w.Processes > 0:
		c, err = b.startRemote(name, w)
	case name == nameBinding:
		c, err = openBinding(b.ctx, b.plugin, w.Devices)
	case name == nameC:
		c, err = openBare(b.plugin, w.Devices)
	default:
		c, err = openGoXLA(b.plugin, w.Devices)
	}
	if err == nil {
		b.opened[key] = c
	}
	return c, err
}

// retire closes the contenders that none of the rows needs, so that they take nothing from those.
func (b *bench) retire(rows []workload) (err error) {
	for key, c := range b.opened {
		if !slices.ContainsFunc(rows, func(w workload) bool {
			return b.plugin.Name != plugins.CPU || w.Kind != job && w.Devices == key.devices && w.Processes == key.processes
		}) {
			if closing := c.Close(); closing != nil {
				err = errors.Join(err, fmt.Errorf("closing %s: %w", key.name, closing))
			}
			delete(b.opened, key)
		}
	}
	return err
}
