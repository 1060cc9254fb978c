// Package cluster joins processes into a job.
//
// etcd introduces the processes to each other, holds the keys that plugins
// exchange, and keeps a lease for each process. Launches are agreed over direct
// connections, so that a step never waits for etcd. Array data travels by
// neither, but by the plugin's own transport.
//
// A job fails as a whole: when a process dies, stops or is cut off, or etcd is
// lost, [Cluster.Context] ends in every process within ten seconds, with a cause.
package cluster

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

const (
	leaseTTL       = 5 * time.Second
	heartbeat      = time.Second
	silenceLimit   = leaseTTL + 3*time.Second // past the lease, so that a process that is down is not called unreachable
	connectTimeout = 10 * time.Second
	joinTimeout    = 5 * time.Minute // for a context with no deadline
	grace          = time.Second     // for an answer that should come at once
)

// ErrClosed is the cause of a Cluster's context after Close.
var ErrClosed = errors.New("this process has left the job")

// Cluster is this process's membership of a job. Pass it to
// [client.WithCluster]. It is safe for concurrent use.
type Cluster struct {
	config Config
	logger *slog.Logger
	host   string

	ctx     context.Context
	cancel  context.CancelCauseFunc
	ending  sync.Once // the job fails or is left, whichever comes first
	closing sync.Once
	workers sync.WaitGroup
	stores  atomic.Uint64

	// A cluster of one process has none of these.
	etcd      *clientv3.Client
	lease     clientv3.LeaseID // this process's; it holds the seat
	roster    roster
	links     []atomic.Pointer[link] // by process
	left      []atomic.Bool          // by process
	sequencer *sequencer
	applicant applicant
}

var _ client.Cluster = (*Cluster)(nil)

// Option configures Join.
type Option func(*options)

type options struct {
	config *Config
	logger *slog.Logger
}

// WithConfig describes the process in place of the environment.
func WithConfig(config Config) Option { return func(o *options) { o.config = &config } }

// WithLogger sets where long waits and failures are logged. The default is nowhere.
func WithLogger(logger *slog.Logger) Option { return func(o *options) { o.logger = logger } }

// Join waits until every process of the job has joined: until ctx ends, or for
// five minutes if it has no deadline. Outside a job it returns a cluster of one
// process, which uses no etcd and no network, so one program runs both ways.
//
// Close the cluster after its clients. To the other processes, an exit without
// Close is a crash.
func Join(ctx context.Context, opts ...Option) (*Cluster, error) {
	var o options
	for _, opt := range opts {
		opt(&o)
	}
	c := &Cluster{logger: o.logger}
	if c.logger == nil {
		c.logger = slog.New(slog.DiscardHandler)
	}
	var err error
	if o.config != nil {
		c.config = *o.config
	} else {
		c.config, err = FromEnvironment()
	}
	if err == nil {
		err = c.config.Check()
	}
	if err != nil {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, "Join", "%w", err)
	}
	c.ctx, c.cancel = context.WithCancelCause(context.Background())
	if c.alone() {
		return c, nil
	}

	reserveThreads()
	c.links = make([]atomic.Pointer[link], c.config.ProcessCount)
	c.left = make([]atomic.Bool, c.config.ProcessCount)
	c.sequencer = newSequencer(c.send)
	c.applicant.init()
	if _, ok := ctx.Deadline(); !ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, joinTimeout)
		defer cancel()
	}
	if err := c.form(ctx); err != nil {
		c.fail("%s could not join: %v", processName(c.config.ProcessIndex), err)
		c.Close()
		return nil, pjrtc.Errorf(codeOf(err), "Join", "job %q: %w", c.config.Job, err)
	}
	return c, nil
}

func (c *Cluster) alone() bool { return c.config.ProcessCount == 1 }

// ProcessIndex returns this process's index in the job, from 0.
func (c *Cluster) ProcessIndex() int { return c.config.ProcessIndex }

// ProcessCount returns the number of processes that the job began with.
func (c *Cluster) ProcessCount() int { return c.config.ProcessCount }

// Transport returns the address and interface that the plugin's transport must
// bind to. Both are empty for loopback.
func (c *Cluster) Transport() (host, iface string) {
	if c.alone() || c.config.Interface == "" {
		return "", ""
	}
	return c.host, c.config.Interface
}

// Context ends when the job fails or this process leaves it. [context.Cause] says why.
func (c *Cluster) Context() context.Context { return c.ctx }

// Barrier waits until every process has reached the barrier of this name. If
// ctx ends first, the error names the processes that have not.
func (c *Cluster) Barrier(ctx context.Context, name string) error {
	everyone := make([]int, c.config.ProcessCount)
	for i := range everyone {
		everyone[i] = i
	}
	return c.Admit(ctx, client.Launch{Processes: everyone, Key: "barrier " + name, Signature: "a barrier"}, func() error { return nil })
}

// Close leaves the job. The other processes carry on, and only what needs this
// one fails. It takes a few seconds at most, and may be repeated.
func (c *Cluster) Close() error {
	c.closing.Do(func() {
		if c.alone() {
			c.cancel(ErrClosed)
			return
		}
		if !c.applicant.drain(c.ctx) {
			c.fail("%s left in the middle of a launch", processName(c.config.ProcessIndex))
		}
		c.end(message{Kind: kindLeave}, ErrClosed)
		heard := c.hangUp()
		if c.etcd != nil {
			// A process that has not heard the farewell would take the empty seat for a death.
			if heard {
				c.release()
			}
			c.etcd.Close()
		}
		c.workers.Wait()
	})
	return nil
}

// bound returns a context that also ends with the job, and then has its cause.
func (c *Cluster) bound(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(c.ctx, func() { cancel(context.Cause(c.ctx)) })
	return ctx, func() { stop(); cancel(nil) }
}

func processName(process int) string { return "process " + strconv.Itoa(process) }

// codeOf returns the code for a wait that ended with err.
func codeOf(err error) pjrtc.Code {
	if code := pjrtc.CodeOf(err); code != pjrtc.Unknown {
		return code
	}
	return pjrtc.Unavailable
}
