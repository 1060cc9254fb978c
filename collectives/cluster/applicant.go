package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/meet"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// applicant is this process's side of its dealings with the sequencer.
type applicant struct {
	// route is held while sending, so that a change of sequencer loses and
	// repeats no arrival. Verdicts need only mu, so they are always read.
	route     sync.Mutex
	sequencer int

	mu      sync.Mutex
	issued  uint64
	waiting map[uint64]*ticket
	last    chan struct{} // closed once the launch last admitted has started
	leaving chan struct{}
	calls   sync.WaitGroup
}

// ticket is one call of Admit.
type ticket struct {
	id     uint64
	launch client.Launch

	withdrawn bool // the caller has asked to be let off
	forsaken  bool // and has returned without an answer

	decided       chan struct{}
	verdict       message
	turn, started chan struct{}
}

func (a *applicant) init() {
	a.waiting = map[uint64]*ticket{}
	a.leaving, a.last = make(chan struct{}), make(chan struct{})
	close(a.last)
}

// drain refuses new calls and withdraws those that wait. It reports whether all returned in good time.
func (a *applicant) drain(job context.Context) bool {
	a.mu.Lock()
	close(a.leaving)
	a.mu.Unlock()
	ctx, cancel := context.WithTimeout(job, 2*grace)
	defer cancel()
	returned := make(chan struct{})
	go func() { a.calls.Wait(); close(returned) }()
	select {
	case <-returned:
		return true
	case <-ctx.Done():
		return false
	}
}

// apply tells the sequencer of an arrival. It returns nil if this process is leaving.
func (c *Cluster) apply(l client.Launch) *ticket {
	a := &c.applicant
	l.Processes = slices.Clone(l.Processes)
	t := &ticket{launch: l, decided: make(chan struct{})}
	a.route.Lock()
	defer a.route.Unlock()
	a.mu.Lock()
	select {
	case <-a.leaving:
		a.mu.Unlock()
		return nil
	default:
	}
	a.issued++
	t.id = a.issued
	a.waiting[t.id] = t
	a.calls.Add(1)
	a.mu.Unlock()
	c.send(a.sequencer, message{Kind: kindArrive, Ticket: t.id, Launch: l})
	return t
}

func (c *Cluster) toSequencer(m message) (sequencer int) {
	a := &c.applicant
	a.route.Lock()
	defer a.route.Unlock()
	c.send(a.sequencer, m)
	return a.sequencer
}

// await returns nil if the ticket is admitted.
func (c *Cluster) await(ctx context.Context, t *ticket) error {
	impatience := time.NewTicker(meet.Patience)
	defer impatience.Stop()
	for {
		select {
		case <-t.decided:
			return t.outcome(nil)
		case <-c.ctx.Done():
			return c.ended(t.launch)
		case <-ctx.Done():
			return c.withdraw(t, meet.Why(ctx))
		case <-c.applicant.leaving:
			return c.withdraw(t, ErrClosed)
		case <-impatience.C:
			question := kindUnstick
			if _, ok := ctx.Deadline(); ok {
				question = kindAsk
			}
			c.toSequencer(message{Kind: question, Ticket: t.id})
		}
	}
}

// withdraw asks to be let off. Only the sequencer can grant that, since it may
// already have told the others to start.
func (c *Cluster) withdraw(t *ticket, why error) error {
	a := &c.applicant
	a.mu.Lock()
	t.withdrawn = true
	a.mu.Unlock()
	sequencer := c.toSequencer(message{Kind: kindWithdraw, Ticket: t.id, Code: codeForOthers(why)})
	select {
	case <-t.decided:
	case <-c.ctx.Done():
		return c.ended(t.launch)
	case <-time.After(grace):
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if t.forsaken = a.waiting[t.id] != nil; t.forsaken {
		return notLaunched(t.launch, codeOf(why), fmt.Errorf("%s, which orders the job's launches, does not answer: %w", processName(sequencer), why))
	}
	return t.outcome(why)
}

// outcome returns the verdict as an error. why is this caller's own reason to stop waiting, if it had one.
func (t *ticket) outcome(why error) error {
	switch v := t.verdict; {
	case v.Kind == kindStart:
		return nil
	case why != nil:
		return notLaunched(t.launch, codeOf(why), fmt.Errorf("%s: %w", v.Text, why))
	case v.Code == pjrtc.DeadlineExceeded:
		return notLaunched(t.launch, v.Code, fmt.Errorf("%s: %w", v.Text, context.DeadlineExceeded))
	default:
		return notLaunched(t.launch, v.Code, fmt.Errorf("%s", v.Text))
	}
}

// answer takes a message from the sequencer.
func (c *Cluster) answer(m message) {
	a := &c.applicant
	a.mu.Lock()
	defer a.mu.Unlock()
	t := a.waiting[m.Ticket]
	if t == nil {
		return
	}
	// Logging and failing happen apart, since the sequencer's own process gets here under its lock.
	switch name := func() string { return meet.Name(t.launch.Key, t.launch.Step) }; {
	case m.Kind == kindStatus:
		c.workers.Go(func() { c.logger.Warn("a launch is held up", "launch", name(), "status", m.Text) })
	case m.Kind == kindStart && t.forsaken:
		delete(a.waiting, t.id)
		c.workers.Go(func() {
			c.fail("%s had given up on %s when word came that the others had started it", processName(c.config.ProcessIndex), name())
		})
	default:
		a.decide(t, m)
	}
}

func (a *applicant) decide(t *ticket, verdict message) {
	delete(a.waiting, t.id)
	if t.verdict = verdict; verdict.Kind == kindStart {
		t.turn, t.started = a.last, make(chan struct{})
		a.last = t.started
	}
	close(t.decided)
}

// reroute turns to the next sequencer if the present one has left. A farewell
// follows every verdict on the same link, so what still waits was never decided.
func (c *Cluster) reroute() {
	a := &c.applicant
	a.route.Lock()
	defer a.route.Unlock()
	if !c.left[a.sequencer].Load() {
		return
	}
	gone := processName(a.sequencer)
	for c.left[a.sequencer].Load() {
		a.sequencer++
	}
	var again []*ticket
	a.mu.Lock()
	for _, id := range slices.Sorted(maps.Keys(a.waiting)) {
		if t := a.waiting[id]; t.withdrawn {
			a.decide(t, message{Kind: kindAbort, Text: gone + " left the job while this one waited"})
		} else {
			again = append(again, t)
		}
	}
	a.mu.Unlock()
	for _, t := range again {
		c.send(a.sequencer, message{Kind: kindArrive, Ticket: t.id, Launch: t.launch})
	}
}
