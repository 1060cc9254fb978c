package pjrtc

// #include "helpers.h"
import "C"

import (
	"runtime/cgo"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Completion is the end of some work of the plugin: one event, or one for each
// device. A nil Completion stands for work that has already succeeded.
//
// It is safe for concurrent use. Its events are destroyed by the first call that
// finds them ready, so its owner must call Ready until it is true, or Done, or
// OnDone.
type Completion struct {
	api  *API
	op   Func
	done atomic.Bool

	mu     sync.Mutex
	record uintptr // a pjrtgo_completion, until done
	err    error
	signal chan struct{}
	onDone func()
}

var alreadyDone = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

func (a *API) completion(op Func, outcome *C.pjrtgo_outcome) *Completion {
	if outcome.running|outcome.failed == 0 {
		return nil
	}
	c := &Completion{api: a, op: op, record: uintptr(outcome.running), err: a.takeError(op, outcome.failed)}
	c.done.Store(c.record == 0)
	return c
}

// Watch takes over an event that op returned.
func (a *API) Watch(op Func, event Event) *Completion {
	outcome := C.pjrtgo_watch(a.table, C.uintptr_t(event))
	return a.completion(op, &outcome)
}

func (c *Completion) state() *uintptr {
	return (*uintptr)(unsafe.Pointer(&(*C.pjrtgo_completion)(address(c.record)).state))
}

// Ready reports whether the work has ended. Until then it makes no C call.
func (c *Completion) Ready() bool { return c == nil || c.done.Load() || c.poll() }

func (c *Completion) poll() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.record != 0 && atomic.LoadUintptr(c.state()) == C.PJRTGO_DONE {
		c.err = c.api.takeError(c.op, C.pjrtgo_collect(C.uintptr_t(c.record)))
		c.record = 0
		c.done.Store(true)
	}
	return c.record == 0
}

// Err returns the error of work that has ended, and nil before that.
func (c *Completion) Err() error {
	if c == nil || !c.Ready() {
		return nil
	}
	return c.err
}

// Done returns a channel that is closed when the work ends.
func (c *Completion) Done() <-chan struct{} {
	if c.Ready() || !c.listen(nil) {
		return alreadyDone
	}
	return c.signal
}

// OnDone calls f when the work ends, perhaps on a thread of the plugin. f must
// neither block nor destroy a handle. It must be the only way in which anyone
// waits for this Completion.
func (c *Completion) OnDone(f func()) {
	if c.Ready() || !c.listen(f) {
		f()
	}
}

// listen asks the plugin's thread for a wake-up, unless the work has ended.
func (c *Completion) listen(f func()) bool {
	c.mu.Lock()
	if c.signal == nil && c.record != 0 {
		c.signal, c.onDone = make(chan struct{}), f
		handle := cgo.NewHandle(c)
		if !atomic.CompareAndSwapUintptr(c.state(), C.PJRTGO_RUNNING, uintptr(handle)<<1) {
			handle.Delete()
			c.signal = nil
		}
	}
	listening := c.signal != nil
	c.mu.Unlock()
	return listening || !c.poll()
}

//export pjrtgoWake
func pjrtgoWake(waiter C.uintptr_t) {
	handle := cgo.Handle(waiter)
	c := handle.Value().(*Completion)
	handle.Delete()
	c.poll()
	close(c.signal)
	if c.onDone != nil {
		c.onDone()
	}
}
