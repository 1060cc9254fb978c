package client

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// users counts the calls that are using a handle, beside two flags.
type users struct{ state atomic.Int64 }

const (
	closedFlag  = 1 << iota
	donatedFlag // claimed by an execution, which closes it unless the launch fails
	oneUser
)

func (u *users) acquire() bool {
	for {
		s := u.state.Load()
		if s&(closedFlag|donatedFlag) != 0 {
			return false
		}
		if u.state.CompareAndSwap(s, s+oneUser) {
			return true
		}
	}
}

// claim is acquire that also shuts out later users. sole reports whether there
// were no earlier ones.
func (u *users) claim() (ok, sole bool) {
	for {
		s := u.state.Load()
		if s&(closedFlag|donatedFlag) != 0 {
			return false, false
		}
		if u.state.CompareAndSwap(s, s+oneUser+donatedFlag) {
			return true, s == 0
		}
	}
}

// release and close report whether the caller must now destroy the handle.
func (u *users) release() bool { return u.state.Add(-oneUser)&^donatedFlag == closedFlag }
func (u *users) close() bool   { return u.state.Or(closedFlag) == 0 }

// owner holds all that must be destroyed with a client or a topology. Nothing in
// it leads back to the values that users hold, so that those can be collected.
type owner struct {
	api   *pjrtc.API
	users users
	// drain waits for the devices' work. If it reports false, that work will never
	// end, and nothing may be destroyed.
	drain   func() bool
	destroy func() error
	gone    chan struct{} // closed after the teardown, which sets err
	err     error

	liveBytes atomic.Int64
	loans     sync.WaitGroup // of destroyed buffers, which the plugin has not given back

	reaping sync.Mutex // held through closeDropped

	mu        sync.Mutex
	blocks    []block
	forgetAt  int // the number of blocks at which to look for closed ones
	resources map[*resource]struct{}
}

func newOwner(api *pjrtc.API, destroy func() error) *owner {
	return &owner{
		api: api, destroy: destroy, drain: func() bool { return true }, gone: make(chan struct{}),
		resources: map[*resource]struct{}{},
	}
}

func (o *owner) exit() {
	if o.users.release() {
		go o.teardown()
	}
}

func (o *owner) close() {
	if o.users.close() {
		go o.teardown()
	}
}

// closeGrace is how long Close waits for calls and launches to end.
const closeGrace = 2 * time.Second

// waitBriefly returns the teardown's error, if it comes in time.
func (o *owner) waitBriefly() error {
	select {
	case <-o.gone:
		return o.err
	case <-time.After(closeGrace):
		return nil
	}
}

// abandoned keeps the owners whose work never ended, and so the memory that they lent to it.
var abandoned sync.Map

// teardown runs once the owner is closed and has no users, so nobody else can
// touch a child.
func (o *owner) teardown() {
	defer close(o.gone)
	if !o.drain() {
		abandoned.Store(o, nil)
		return
	}
	o.mu.Lock()
	blocks, resources := o.blocks, o.resources
	o.blocks, o.resources = nil, nil
	o.mu.Unlock()
	for _, b := range blocks {
		o.err = errors.Join(o.err, o.closeCells(b.cells))
	}
	for r := range resources {
		o.err = errors.Join(o.err, r.destroy())
	}
	o.loans.Wait()
	o.err = errors.Join(o.err, o.destroy())
}

// A cell holds one PJRT_Buffer, apart from the Buffer that points to it.
type cell struct {
	users
	handle pjrtc.Buffer
	weight int64 // what it adds to liveBytes
	loan   *loan // if the buffer lies in lent memory
}

func (o *owner) destroyCell(c *cell) error {
	if c.handle == 0 {
		return nil // never handed out
	}
	o.liveBytes.Add(-c.weight)
	if c.loan != nil {
		return o.destroyLent(c)
	}
	return o.api.DestroyBuffer(c.handle)
}

func (o *owner) releaseCell(c *cell) {
	if c.release() {
		_ = o.destroyCell(c) // its Close has already returned
	}
}

func (o *owner) closeCell(c *cell) error {
	if c.close() {
		return o.destroyCell(c)
	}
	return nil
}

func (o *owner) closeCells(cells []cell) (err error) {
	for i := range cells {
		if c := &cells[i]; c.state.Load()&closedFlag == 0 {
			err = errors.Join(err, o.closeCell(c))
		}
	}
	return err
}

// A resource is a child of an owner other than a buffer, such as an executable.
type resource struct {
	users
	owner   *owner
	destroy func() error
}

// adopt makes o responsible for a child, which is also closed once holder is
// unreachable. destroy must not refer to holder. The caller is a user of o.
func adopt[T any](o *owner, holder *T, destroy func() error) *resource {
	r := &resource{owner: o, destroy: destroy}
	o.mu.Lock()
	o.resources[r] = struct{}{}
	o.mu.Unlock()
	runtime.AddCleanup(holder, func(r *resource) { _ = r.Close() }, r)
	return r
}

// enter makes the caller a user of the resource and its owner, until exit.
func (r *resource) enter(op, what string) error {
	if r == nil {
		return nilError(op, what)
	}
	if !r.owner.users.acquire() {
		return closedError(op, "the client")
	}
	if !r.acquire() {
		r.owner.exit()
		return closedError(op, what)
	}
	return nil
}

func (r *resource) exit() {
	if r.release() {
		_ = r.finish() // its Close has already returned
	}
	r.owner.exit()
}

func (r *resource) Close() error {
	if r == nil || !r.owner.users.acquire() {
		return nil
	}
	defer r.owner.exit()
	if r.close() {
		return r.finish()
	}
	return nil
}

func (r *resource) finish() error {
	r.owner.mu.Lock()
	delete(r.owner.resources, r)
	r.owner.mu.Unlock()
	return r.destroy()
}
