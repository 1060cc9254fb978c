package collectives

import (
	"context"
	"errors"
	"hash/crc32"
	"math"
	"sync/atomic"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// sequence counts the steps that were launched under one key. Since a step is
// launched in every process or in none, they all count alike without talking.
type sequence struct {
	key   string // with the group's tag
	seed  uint32
	turn  chan struct{} // held from reading steps until counting the launch
	steps atomic.Uint64
}

// sequence returns a key's sequence. The caller holds the lock.
func (g *Group) sequence(key string) *sequence {
	s := g.sequences[key]
	if s == nil {
		s = &sequence{key: key + g.tag, turn: make(chan struct{}, 1)}
		s.seed = crc32.ChecksumIEEE([]byte(s.key))
		g.sequences[key] = s
	}
	return s
}

// launchID is never 0, which means none. Keys start far apart, so that steps in flight together have different ids.
func (s *sequence) launchID(step uint64) int32 {
	return int32((uint64(s.seed)+step)%math.MaxInt32) + 1
}

// Steps returns how many steps have been launched under a key, which is the number of the next.
func (g *Group) Steps(key string) uint64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	if s := g.sequences[key]; s != nil {
		return s.steps.Load()
	}
	return 0
}

func (g *Group) launchOf(s *sequence) client.Launch {
	return client.Launch{Processes: g.processes, Key: s.key, Step: s.steps.Load()}
}

// launch makes start the next step of a sequence.
func (g *Group) launch(ctx context.Context, s *sequence, opts client.ExecuteOptions, start func(client.ExecuteOptions) error) error {
	select {
	case s.turn <- struct{}{}:
	default:
		select {
		case s.turn <- struct{}{}:
		case <-ctx.Done():
			return pjrtc.ContextError(ctx, "wait for the previous step")
		}
	}
	defer func() { <-s.turn }()
	l := g.launchOf(s)
	opts.Key, opts.Step, opts.LaunchID = l.Key, l.Step, s.launchID(l.Step)
	err := start(opts)
	if err == nil || errors.Is(err, client.ErrLaunched) {
		s.steps.Add(1)
	} else if g.spans() && !fromAdmit(err) {
		// The other processes wait for this one. Arriving with the error in place of a program tells them.
		l.Signature = "cannot launch (" + err.Error() + ")"
		_ = g.client.Cluster().Admit(ctx, l, func() error { return nil })
	}
	return err
}

// fromAdmit reports whether an error is the cluster's verdict, which every process has heard.
func fromAdmit(err error) bool {
	for {
		e, ok := errors.AsType[*pjrtc.Error](err)
		if !ok || e.Op == "Admit" {
			return ok
		}
		err = e.Err
	}
}

// informer is the part of *cluster.Cluster that tells other processes why this one has not arrived.
type informer interface {
	Delay(l client.Launch, why string)
	GiveUp(l client.Launch, why error)
}

func (g *Group) others() (informer, bool) {
	others, ok := g.client.Cluster().(informer)
	return others, ok && g.spans()
}
