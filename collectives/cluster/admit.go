package cluster

import (
	"context"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/meet"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Admit calls start once every process in l has called Admit with an equal l.
// Processes start the launches that they share in the same order. If one is
// missing when a context ends, or they disagree, no process starts, each gets
// an error that says who and why, and the job carries on.
//
// If the last process arrives just as ctx ends, the launch may still go ahead,
// and Admit then succeeds. If start fails, so does the job: the other processes
// have launched, and that cannot be undone.
func (c *Cluster) Admit(ctx context.Context, l client.Launch, start func() error) error {
	if err := c.checkLaunch(l); err != nil {
		return err
	}
	if ctx.Err() != nil {
		why := meet.Why(ctx)
		c.GiveUp(l, why)
		return notLaunched(l, codeOf(why), why)
	}
	if len(l.Processes) == 1 {
		return start()
	}
	t := c.apply(l)
	if t == nil {
		return notLaunched(l, pjrtc.FailedPrecondition, ErrClosed)
	}
	defer c.applicant.calls.Done()
	if err := c.await(ctx, t); err != nil {
		return err
	}

	defer close(t.started)
	select {
	case <-t.turn:
	case <-c.ctx.Done():
		return c.ended(l)
	}
	err := start()
	if err != nil {
		c.fail("%s could not start %s after the others had: %v", processName(c.config.ProcessIndex), meet.Name(l.Key, l.Step), err)
	}
	return err
}

// Delay says why this process has not yet called Admit for l. Until it does, or
// gives up, the other processes' logs and errors repeat the reason.
func (c *Cluster) Delay(l client.Launch, why string) {
	c.notify(message{Kind: kindDelay, Launch: l, Text: why})
}

// GiveUp says why this process will not call Admit for l, and ends the wait of those that have.
func (c *Cluster) GiveUp(l client.Launch, why error) {
	c.notify(message{Kind: kindGiveUp, Launch: l, Code: codeForOthers(why), Text: why.Error()})
}

func (c *Cluster) notify(m message) {
	if c.checkLaunch(m.Launch) == nil && len(m.Launch.Processes) > 1 {
		c.toSequencer(m)
	}
}

func (c *Cluster) checkLaunch(l client.Launch) error {
	if c.ctx.Err() != nil {
		return c.ended(l)
	}
	ok := slices.Contains(l.Processes, c.config.ProcessIndex)
	for i, p := range l.Processes {
		ok = ok && p >= 0 && p < c.config.ProcessCount && (i == 0 || p > l.Processes[i-1])
	}
	if !ok {
		return pjrtc.Errorf(pjrtc.InvalidArgument, "Admit", "the processes %v must ascend, be among the job's %d, and include this one, %d",
			l.Processes, c.config.ProcessCount, c.config.ProcessIndex)
	}
	return nil
}

func (c *Cluster) ended(l client.Launch) error {
	return notLaunched(l, pjrtc.Unavailable, context.Cause(c.ctx))
}

func notLaunched(l client.Launch, code pjrtc.Code, why error) error {
	return pjrtc.Errorf(code, "Admit", "%s did not start: %w", meet.Name(l.Key, l.Step), why)
}

// codeForOthers returns the code that the other processes get when this one stops waiting.
func codeForOthers(why error) pjrtc.Code {
	if code := codeOf(why); code == pjrtc.DeadlineExceeded {
		return code
	}
	return pjrtc.Aborted
}
