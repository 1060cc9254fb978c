package client

import (
	"runtime"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// donation is what an execution does with a parameter.
type donation uint8

const (
	kept    donation = iota
	donated          // the plugin may take its memory
	dropped          // donated, but someone is still reading it, so the plugin may not
)

// hold checks the arguments, becomes a user of each and fills in s.handles.
// Whether or not it succeeds, release must follow.
func (e *Executable) hold(s *scratch, donate []int, devices []*Device, args []*Buffer) error {
	s.held, s.claims = s.held[:0], 0
	n := len(e.in)
	for d, device := range devices {
		for i, b := range args[d*n : (d+1)*n] {
			want := e.in[i].shard
			if b == nil || b.device != device || b.form == nil || b.form.key != want.key && e.client.misfit(b.form, want) != "" {
				return e.mismatch(i, device, b)
			}
			// On several devices, one that skips the program would leave the rest waiting.
			if b.ready != nil && !e.single {
				if err := b.ready.Err(); err != nil {
					return pjrtc.Errorf(pjrtc.CodeOf(err), opExecute, "%s comes from work that failed: %w", e.describeArgument(i, device), err)
				}
			}
		}
	}
	var plan []donation
	if len(donate) > 0 {
		plan = resize(&s.donate, n)
		if err := e.claim(s, plan, donate, devices, args); err != nil {
			return err
		}
	}
	for d, device := range devices {
		list, handles := args[d*n:(d+1)*n], s.handles[d*n:(d+1)*n]
		for i, b := range list {
			cell := b.cell
			handles[i] = cell.handle
			if plan != nil && plan[i] != kept {
				continue
			}
			if !cell.acquire() {
				return e.refusal(s, i, device, list)
			}
			s.held = append(s.held, cell)
		}
	}
	runtime.KeepAlive(args)
	return nil
}

// claim takes the donated arguments, which come first in s.held.
func (e *Executable) claim(s *scratch, plan []donation, donate []int, devices []*Device, args []*Buffer) error {
	clear(plan)
	n := len(e.in)
	for _, i := range donate {
		if i < 0 || i >= n {
			return invalid(opExecute, "cannot donate argument %d: %s takes %d", i, e.name, n)
		}
		if plan[i] != kept {
			continue
		}
		plan[i] = donated
		for d, device := range devices {
			cell := args[d*n+i].cell
			ok, sole := cell.claim()
			if !ok {
				return e.refusal(s, i, device, args[d*n:(d+1)*n])
			}
			s.held = append(s.held, cell)
			s.claims++
			if !sole {
				plan[i] = dropped
			}
		}
	}
	s.keep = s.keep[:0]
	for _, i := range e.aliased {
		if plan[i] != donated {
			s.keep = append(s.keep, i)
		}
	}
	s.launch.Keep = s.keep
	return nil
}

// release undoes hold. Donated arguments are closed, unless the launch failed
// before the plugin took them.
func (e *Executable) release(s *scratch, attempted, launched bool) {
	o := e.client.owner
	for _, cell := range s.held[:s.claims] {
		if launched || attempted && e.wasTaken(cell) {
			cell.state.Or(closedFlag)
		} else {
			cell.state.And(^int64(donatedFlag))
		}
	}
	for _, cell := range s.held {
		o.releaseCell(cell)
	}
}

func (e *Executable) wasTaken(c *cell) bool {
	args := pjrtc.BufferIsDeletedArgs{Buffer: c.handle}
	return e.client.api.BufferIsDeleted(&args) != nil || args.IsDeleted
}
