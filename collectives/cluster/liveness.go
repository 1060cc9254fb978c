package cluster

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// How each failure is told from the others:
//
//	killed     its connections close with no farewell
//	stopped    its lease ends, and etcd empties its seat
//	partition  it keeps its seat, but its connection falls silent
//	lost etcd  our own lease cannot be renewed

// fail ends the job, here and in every process that can still be reached.
func (c *Cluster) fail(format string, args ...any) {
	why := fmt.Sprintf(format, args...)
	if c.end(message{Kind: kindFail, Text: why}, pjrtc.Errorf(pjrtc.Unavailable, "Cluster", "the job has failed: %s", why)) {
		c.logger.Error("the job has failed", "job", c.config.Job, "cause", why)
	}
}

// end says farewell and ends the context, and reports whether this call was the
// one to do so. The farewell goes first: the program may exit as soon as the
// context ends, and the others would then blame this process.
func (c *Cluster) end(farewell message, cause error) (first bool) {
	c.ending.Do(func() {
		first = true
		c.eachLink(func(l *link) { _ = l.conn.SetWriteDeadline(time.Now().Add(grace)) })
		c.sequencer.retire()
		c.eachLink(func(l *link) { l.send(farewell) })
		c.cancel(cause)
	})
	return first
}

// spareThreads is enough for the goroutines that renew leases and send heartbeats, and for the calls that block meanwhile.
const spareThreads = 8

// reserveThreads leaves the Go runtime with idle threads, which it never ends. No thread can start
// while the C library loads a plugin, which on a slow disk or a busy host takes longer than a lease lasts.
var reserveThreads = sync.OnceFunc(func() {
	var started, all sync.WaitGroup
	started.Add(spareThreads)
	for range spareThreads {
		all.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			started.Done()
			started.Wait()
		})
	}
	all.Wait()
})

// keepAlive renews a lease until the job ends, and fails the job if it cannot.
func (c *Cluster) keepAlive(lease clientv3.LeaseID) error {
	renewals, err := c.etcd.KeepAlive(c.ctx, lease)
	if err != nil {
		return fmt.Errorf("renew a lease with %s: %w", c.etcdName(), err)
	}
	c.workers.Go(func() {
		for {
			if _, open := <-renewals; !open {
				c.fail("%s lost %s: it could not renew its lease for %v", processName(c.config.ProcessIndex), c.etcdName(), leaseTTL)
				return
			}
		}
	})
	return nil
}

// watchSeats fails the job when a process loses its seat without having left.
func (c *Cluster) watchSeats() {
	emptied := c.etcd.Watch(c.ctx, c.seatPrefix(), clientv3.WithPrefix(), clientv3.WithFilterPut(), clientv3.WithRev(c.roster.Revision+1))
	_, err := visitChanges(emptied, c.roster.Revision, func(key, _ []byte) (bool, error) {
		if p, ok := c.seatOwner(key); ok && !c.left[p].Load() {
			c.fail("%s stopped renewing its lease: it is stopped, frozen or cut off from etcd", processName(p))
		}
		return false, nil
	})
	c.fail("%s lost %s: %v", processName(c.config.ProcessIndex), c.etcdName(), err)
}

// release gives up the seat at once, and the job's keys too if no other process
// needs them. Whatever it fails to do, the end of the leases does.
func (c *Cluster) release() {
	if c.lease == clientv3.NoLease {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	if _, err := c.etcd.Revoke(ctx, c.lease); err != nil || c.roster.Lease == clientv3.NoLease {
		return
	}
	if seats, err := c.etcd.Get(ctx, c.seatPrefix(), clientv3.WithPrefix(), clientv3.WithCountOnly()); err == nil && seats.Count == 0 {
		_, _ = c.etcd.Revoke(ctx, c.roster.Lease)
	}
}
