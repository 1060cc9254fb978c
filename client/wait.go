package client

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// maxInFlight bounds a queue. A device is served by two, its own and that of
// launches on several devices, and plugins block the calling thread past 32.
const maxInFlight = 16

// A queue holds work that had not ended when its call returned, so that its
// events get destroyed and the client outlives it.
type queue struct {
	length atomic.Int32
	mu     sync.Mutex
	work   []*pjrtc.Completion
}

func (q *queue) push(w *pjrtc.Completion) {
	if w == nil {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.work = append(q.work, w)
	q.prune()
}

// prune forgets the oldest work that has ended. The caller holds mu.
func (q *queue) prune() {
	ended := 0
	for ended < len(q.work) && q.work[ended].Ready() {
		ended++
	}
	if ended > 0 {
		n := copy(q.work, q.work[ended:])
		clear(q.work[n:])
		q.work = q.work[:n]
	}
	q.length.Store(int32(len(q.work)))
}

// blocker returns work that must end before fewer than limit remain, or nil.
func (q *queue) blocker(limit int) *pjrtc.Completion {
	if int(q.length.Load()) < limit {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.prune(); len(q.work) < limit {
		return nil
	}
	// Waiting for half of them makes a fast producer wake up less often.
	if w := q.work[len(q.work)/2]; !w.Ready() {
		return w
	}
	return q.work[0]
}

// drain waits until the queue is empty or stop is closed, and says which.
func (q *queue) drain(stop <-chan struct{}) bool {
	for w := q.blocker(1); w != nil; w = q.blocker(1) {
		select {
		case <-w.Done():
		case <-stop:
			return q.blocker(1) == nil
		}
	}
	return true
}

// throttle waits until q has room.
func (c *Client) throttle(ctx context.Context, op string, q *queue) error {
	for w := q.blocker(maxInFlight); w != nil; w = q.blocker(maxInFlight) {
		if err := c.park(ctx, op, w); err != nil {
			return err
		}
	}
	return nil
}

// park waits for w to end, whatever its result.
func (c *Client) park(ctx context.Context, op string, w *pjrtc.Completion) error {
	if w.Ready() {
		return nil
	}
	select {
	case <-w.Done():
		return nil
	case <-ctx.Done():
		return pjrtc.ContextError(ctx, op)
	case <-c.job.Done():
		return c.jobError(op)
	}
}

// wait waits for w and returns its error.
func (c *Client) wait(ctx context.Context, op string, w *pjrtc.Completion) error {
	if w == nil {
		return nil
	}
	if err := c.park(ctx, op, w); err != nil {
		return err
	}
	if err := w.Err(); err != nil {
		return c.blamePeer(ctx, op, explain(nil, op, err))
	}
	return nil
}

// detach runs a C call that cannot be interrupted on a goroutine of its own, so
// that the caller can stop waiting. A result that comes too late is discarded.
func detach[T any](ctx context.Context, op string, call func() (T, error), discard func(T) error) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result)
	go func() {
		value, err := call()
		select {
		case done <- result{value, err}:
		case <-ctx.Done():
			if err == nil {
				_ = discard(value)
			}
		}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, pjrtc.ContextError(ctx, op)
	}
}
