package collectives

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/meet"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// watchInterval is how often waiting ranks are looked in on. A step pays for no timer of its own.
const watchInterval = 50 * time.Millisecond

// step is what the ranks of one meeting share. Nothing else holds it, so it is freed when they return.
type step struct {
	sequence *sequence
	done     chan struct{}
	err      error

	// Under the group's lock:
	endless   bool                    // some rank has no deadline
	interrupt context.CancelCauseFunc // set once the last rank has arrived
	told      string                  // what the other processes last heard of the wait
	warnings  int
}

// meet waits for this process's other ranks. The last to arrive launches for all.
func (g *Group) meet(ctx context.Context, rank int, c *call) ([]*client.Buffer, error) {
	c.signature = signature(c.op, c.args)
	g.mu.Lock()
	m, err := g.arrive(ctx, rank, c)
	if err != nil {
		g.mu.Unlock()
		return nil, err
	}
	s := c.step
	if m.Complete() {
		g.meetings.Remove(m)
		ctx, s.interrupt = context.WithCancelCause(ctx)
		g.mu.Unlock()
		s.err = g.launch(ctx, s.sequence, c.opts, func(opts client.ExecuteOptions) error {
			if slices.ContainsFunc(m.Seats, func(o *call) bool { return !c.agrees(o) }) {
				return notLaunched(c, m, pjrtc.InvalidArgument, errors.New("the ranks disagree. "+m.Differences(g.rankName, (*call).describe)))
			}
			return g.launchCalls(ctx, opts, m.Seats)
		})
		close(s.done)
		s.interrupt(nil)
		return c.results, s.err
	}
	if g.watchdog == nil {
		g.watchdog = time.AfterFunc(watchInterval, g.watch)
	}
	g.mu.Unlock()

	select {
	case <-s.done:
	case <-ctx.Done():
		g.giveUp(m, rank, s, meet.Why(ctx))
		// Until the launch has ended one way or the other, it may be using this rank's buffers.
		<-s.done
	}
	return c.results, s.err
}

// arrive seats a call. The caller holds the lock.
func (g *Group) arrive(ctx context.Context, rank int, c *call) (*meet.Meeting[call], error) {
	place := meet.Place{Key: c.opts.Key}
	switch m := g.meetings.First(place); {
	case g.closed:
		return nil, pjrtc.Errorf(pjrtc.FailedPrecondition, c.name(), "%w", errClosed)
	case m == nil:
		c.step = &step{sequence: g.sequence(place.Key), done: make(chan struct{})}
	case m.Has(rank):
		return nil, pjrtc.Errorf(pjrtc.FailedPrecondition, c.name(),
			"%s already waits at %s: give each goroutine that shares a rank its own key", g.rankName(rank), m)
	default:
		c.step = anyCall(m).step
	}
	if _, ok := ctx.Deadline(); !ok {
		c.step.endless = true
	}
	return g.meetings.Arrive(place, c.step.sequence.steps.Load(), g.local, rank, c), nil
}

func anyCall(m *meet.Meeting[call]) *call {
	return m.Seats[slices.IndexFunc(m.Seats, func(c *call) bool { return c != nil })]
}

func notLaunched(c *call, m *meet.Meeting[call], code pjrtc.Code, why error) error {
	return pjrtc.Errorf(code, c.name(), "%s did not start: %w", m, why)
}

// giveUp ends a step for all its ranks, unless it is too late to stop.
func (g *Group) giveUp(m *meet.Meeting[call], rank int, s *step, why error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if s.interrupt != nil {
		s.interrupt(why)
	} else if s.err == nil {
		g.fail(m, pjrtc.CodeOf(why), fmt.Errorf("%s gave up %s: %w", g.rankName(rank), g.meetings.Missing(m, g.rankName), why))
	}
}

// fail ends a meeting that still lacks ranks, here and in the other processes. The caller holds the lock.
func (g *Group) fail(m *meet.Meeting[call], code pjrtc.Code, why error) {
	g.meetings.Abandon(m)
	c := anyCall(m)
	if others, ok := g.others(); ok {
		others.GiveUp(g.launchOf(c.step.sequence), why)
	}
	c.step.err = notLaunched(c, m, code, why)
	close(c.step.done)
}

func (g *Group) failAll(code pjrtc.Code, why error) {
	for _, m := range g.meetings.Open() {
		g.fail(m, code, why)
	}
}

// watch tells of ranks that keep others waiting, and ends the waits that can never succeed.
func (g *Group) watch() {
	for _, w := range g.inspect() {
		g.client.Logger().Warn("a collective is held up", "launch", w.launch, "status", w.status)
	}
}

type warning struct{ launch, status string }

func (g *Group) inspect() (warnings []warning) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.spans() {
		if err := context.Cause(g.client.Cluster().Context()); err != nil {
			g.failAll(pjrtc.Unavailable, err)
		}
	}
	for _, m := range g.meetings.Open() {
		s := anyCall(m).step
		if s.err != nil || m.Age() < watchInterval {
			continue
		}
		missing := g.meetings.Missing(m, g.rankName)
		if others, ok := g.others(); ok && missing != s.told {
			s.told = missing
			others.Delay(g.launchOf(s.sequence), missing)
		}
		if m.Age() < time.Duration(s.warnings+1)*meet.Patience {
			continue
		}
		s.warnings++
		warnings = append(warnings, warning{m.String(), missing})
		if s.endless {
			for _, stuck := range g.meetings.Circle(m) {
				g.fail(stuck, pjrtc.Aborted, errors.New(g.meetings.Missing(stuck, g.rankName)+": "+meet.CircleAdvice))
			}
		}
	}
	if len(g.meetings.Open()) == 0 {
		g.watchdog = nil
	} else {
		g.watchdog.Reset(watchInterval)
	}
	return warnings
}
