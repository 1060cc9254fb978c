package cluster

import (
	"context"
	"crypto/tls"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/meet"
	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// message is all that processes say to each other.
type message struct {
	Kind   kind
	Ticket uint64        // an arrival's number, in the process that made it
	Launch client.Launch // in kindArrive, kindDelay and kindGiveUp
	Code   pjrtc.Code    // why a launch does not go ahead
	Text   string
}

type kind uint8

const (
	kindHeartbeat kind = iota
	kindLeave
	kindFail

	// To the sequencer.
	kindArrive
	kindWithdraw // the caller's context has ended
	kindAsk      // who is missing?
	kindUnstick  // the same, from a caller with no deadline: break a circular wait
	kindDelay    // why this process has not arrived
	kindGiveUp   // why it will not

	// From the sequencer. Each arrival gets one kindStart or kindAbort.
	kindStart
	kindAbort
	kindStatus
)

// link is the connection with one other process.
type link struct {
	conn *tls.Conn
	done chan struct{} // closed when nothing more is read

	mu      sync.Mutex
	encoder *gob.Encoder
}

// send ignores failure, since the link's reader sees the same and can tell what it means.
func (l *link) send(m message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.encoder.Encode(&m)
}

func (c *Cluster) eachLink(do func(*link)) {
	for p := range c.links {
		if l := c.links[p].Load(); l != nil {
			do(l)
		}
	}
}

// send delivers a message to a process, which may be this one.
func (c *Cluster) send(to int, m message) {
	if to == c.config.ProcessIndex {
		c.receive(to, m)
	} else {
		c.links[to].Load().send(m)
	}
}

func (c *Cluster) receive(from int, m message) {
	switch m.Kind {
	case kindHeartbeat:
	case kindFail:
		c.fail("%s", m.Text)
	case kindLeave:
		c.left[from].Store(true)
		c.sequencer.receive(from, m)
		c.reroute()
	case kindStart, kindAbort, kindStatus:
		c.answer(m)
	default:
		c.sequencer.receive(from, m)
	}
}

// linkAll dials the processes before this one, and accepts those after it.
func (c *Cluster) linkAll(ctx context.Context, listener net.Listener, self identity) error {
	c.workers.Go(c.beat)
	ctx, cancel := context.WithCancel(ctx)
	var accepting sync.WaitGroup
	defer func() { cancel(); listener.Close(); accepting.Wait() }()

	me, peers := c.config.ProcessIndex, c.roster.Peers
	later := peers[me+1:]
	accepted := make(chan struct{}, len(later))
	accepting.Go(func() {
		for {
			raw, err := listener.Accept()
			if err != nil {
				if ctx.Err() == nil {
					c.fail("%s cannot accept connections: %v", processName(me), err)
				}
				return
			}
			accepting.Go(func() {
				conn := tls.Server(raw, self.tlsConfig(later))
				if conn.HandshakeContext(ctx) == nil && c.addLink(me+1+whichPeer(conn.ConnectionState(), later), conn) {
					accepted <- struct{}{}
				} else {
					raw.Close()
				}
			})
		}
	})

	dialing, dialCtx := errgroup.WithContext(ctx)
	dialing.SetLimit(16)
	for p := range me {
		dialing.Go(func() error {
			dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: connectTimeout}, Config: self.tlsConfig(peers[p : p+1])}
			conn, err := dialer.DialContext(dialCtx, "tcp", peers[p].Address)
			if err != nil {
				return fmt.Errorf("cannot reach %s at %s (across hosts, each must name the interface that reaches the others): %w",
					processName(p), peers[p].Address, err)
			}
			c.addLink(p, conn.(*tls.Conn))
			return nil
		})
	}
	if err := dialing.Wait(); err != nil && ctx.Err() == nil {
		return err
	}
	for range later {
		select {
		case <-accepted:
		case <-ctx.Done():
		}
	}
	var missing []int
	for p := range peers {
		if p != me && c.links[p].Load() == nil {
			missing = append(missing, p)
		}
	}
	if missing != nil {
		return fmt.Errorf("no connection with %s: %w", meet.Names(missing, processName), context.Cause(ctx))
	}
	return nil
}

func (c *Cluster) addLink(p int, conn *tls.Conn) bool {
	l := &link{conn: conn, done: make(chan struct{}), encoder: gob.NewEncoder(conn)}
	if !c.links[p].CompareAndSwap(nil, l) {
		return false
	}
	c.workers.Go(func() { c.read(p, l) })
	return true
}

// read handles a process's messages until it says farewell, and acknowledges that by closing.
func (c *Cluster) read(p int, l *link) {
	defer close(l.done)
	defer l.conn.NetConn().Close()
	decoder := gob.NewDecoder(l.conn)
	for {
		var m message
		_ = l.conn.SetReadDeadline(time.Now().Add(silenceLimit))
		err := decoder.Decode(&m)
		switch {
		case err == nil:
			if c.receive(p, m); m.Kind != kindLeave && m.Kind != kindFail {
				continue
			}
		case errors.Is(err, os.ErrDeadlineExceeded):
			c.fail("%s has not heard from %s at %s for %v, though it holds its lease: the network between them is partitioned",
				processName(c.config.ProcessIndex), processName(p), c.roster.Peers[p].Address, silenceLimit)
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET):
			c.fail("%s is gone: it was killed, crashed, or exited without closing its Cluster", processName(p))
		default:
			c.fail("%s lost its connection with %s: %v", processName(c.config.ProcessIndex), processName(p), err)
		}
		return
	}
}

func (c *Cluster) beat() {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			c.eachLink(func(l *link) { l.send(message{Kind: kindHeartbeat}) })
		case <-c.ctx.Done():
			return
		}
	}
}

// hangUp closes the links, and reports whether every process acknowledged the farewell first.
func (c *Cluster) hangUp() bool {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	c.eachLink(func(l *link) {
		select {
		case <-l.done:
		case <-ctx.Done():
		}
	})
	heard := ctx.Err() == nil
	c.eachLink(func(l *link) { l.conn.NetConn().Close() })
	return heard
}
