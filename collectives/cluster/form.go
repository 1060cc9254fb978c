package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/pjrtgo/pjrtgo/collectives/internal/meet"
)

// A job's keys in etcd lie under /pjrt/JOB/:
//
//	seats/N            process N's seat, under its own lease
//	INCARNATION/S/KEY  the plugin's keys in store S, under a lease that all processes renew
//
// The seats of an earlier run linger until their leases end, and must not be
// taken for the living. So process 0 writes a new incarnation in its seat, the
// others copy it into theirs, and process 0 then lists those that did in a
// roster. A process believes only a roster that has its own new public key.

// seat is what a process publishes about itself.
type seat struct {
	Incarnation string
	Count       int
	Peer        peer
	Roster      *roster `json:",omitempty"` // in seat 0, once everyone is there
}

type peer struct {
	Address   string
	PublicKey []byte
}

type roster struct {
	Incarnation string
	Lease       clientv3.LeaseID
	Revision    int64 // at which all were seated
	Peers       []peer
}

func (c *Cluster) jobPrefix() string    { return "/pjrt/" + url.PathEscape(c.config.Job) + "/" }
func (c *Cluster) seatPrefix() string   { return c.jobPrefix() + "seats/" }
func (c *Cluster) seatKey(p int) string { return c.seatPrefix() + strconv.Itoa(p) }
func (c *Cluster) etcdName() string     { return "etcd at " + strings.Join(c.config.Endpoints, ",") }

// seatOwner returns the process of this job whose seat has this key.
func (c *Cluster) seatOwner(key []byte) (int, bool) {
	p, err := strconv.Atoi(strings.TrimPrefix(string(key), c.seatPrefix()))
	return p, err == nil && p >= 0 && p < c.config.ProcessCount
}

// form takes this process from nothing to a link with every other.
func (c *Cluster) form(ctx context.Context) (err error) {
	ctx, stop := c.bound(ctx)
	defer stop()
	if c.host, err = c.config.host(); err != nil {
		return err
	}
	if err := c.connect(ctx); err != nil {
		return err
	}
	self, err := newIdentity()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(c.host, "0"))
	if err != nil {
		return err
	}
	defer listener.Close()

	mine := seat{Count: c.config.ProcessCount, Peer: peer{listener.Addr().String(), self.publicKey}}
	agree := c.follow
	if c.config.ProcessIndex == 0 {
		mine.Incarnation, agree = uuid.NewString(), c.lead
	}
	if err := c.takeSeat(ctx, mine); err != nil {
		return err
	}
	logging := time.AfterFunc(meet.Patience, func() { c.logger.Warn("still joining", "job", c.config.Job, "status", c.unseated()) })
	defer logging.Stop()
	if err := agree(ctx, mine); err != nil {
		if ctx.Err() != nil && c.ctx.Err() == nil {
			return fmt.Errorf("%s: %w", c.unseated(), err)
		}
		return err
	}
	if err := c.keepAlive(c.roster.Lease); err != nil {
		return err
	}
	c.workers.Go(c.watchSeats)
	return c.linkAll(ctx, listener, self)
}

// connect opens etcd and takes out this process's lease.
func (c *Cluster) connect(ctx context.Context) error {
	config, err := c.config.etcd()
	if err != nil {
		return err
	}
	// The client outlives ctx, but logging in must not.
	life, abort := context.WithCancel(context.Background())
	defer context.AfterFunc(ctx, abort)()
	config.Context = life
	limited, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if c.etcd, err = clientv3.New(*config); err == nil {
		c.lease, err = c.grant(limited)
	}
	if err != nil {
		return fmt.Errorf("cannot use %s (check the endpoints, certificates and credentials): %w", c.etcdName(), err)
	}
	return c.keepAlive(c.lease)
}

func (c *Cluster) grant(ctx context.Context) (clientv3.LeaseID, error) {
	lease, err := c.etcd.Grant(ctx, int64(leaseTTL/time.Second))
	if err != nil {
		return 0, err
	}
	return lease.ID, nil
}

// takeSeat waits for a previous holder's lease to end, and publishes mine.
func (c *Cluster) takeSeat(ctx context.Context, mine seat) error {
	held := fmt.Errorf("another %s is running under this name: stop it, or name this job differently", processName(c.config.ProcessIndex))
	// A survivor of a failed run notices within silenceLimit, and then stops renewing.
	ctx, cancel := context.WithTimeoutCause(ctx, silenceLimit+leaseTTL+2*grace, held)
	defer cancel()
	key := c.seatKey(c.config.ProcessIndex)
	put, err := c.putSeat(mine)
	if err != nil {
		return err
	}
	err = c.observe(ctx, key, func(value []byte) (bool, error) {
		if value != nil {
			return false, nil
		}
		done, err := c.etcd.Txn(ctx).If(clientv3.Compare(clientv3.CreateRevision(key), "=", 0)).Then(put).Commit()
		return err == nil && done.Succeeded, err
	})
	if err != nil && !errors.Is(err, held) {
		return fmt.Errorf("take the seat %s, which an earlier run may still hold: %w", key, err)
	}
	return err
}

func (c *Cluster) putSeat(mine seat) (clientv3.Op, error) {
	value, err := json.Marshal(mine)
	return clientv3.OpPut(c.seatKey(c.config.ProcessIndex), string(value), clientv3.WithLease(c.lease)), err
}

func (c *Cluster) updateSeat(ctx context.Context, mine seat) error {
	put, err := c.putSeat(mine)
	if err == nil {
		_, err = c.etcd.Do(ctx, put)
	}
	return err
}

// lead is process 0's part: it waits for every seat to bear its incarnation, and publishes the roster.
func (c *Cluster) lead(ctx context.Context, mine seat) error {
	present := map[int]peer{}
	revision, err := c.observeAll(ctx, c.seatPrefix(), func(key, value []byte) (bool, error) {
		var s seat
		p, ours := c.seatOwner(key)
		switch current := json.Unmarshal(value, &s) == nil && s.Incarnation == mine.Incarnation; {
		case current && s.Count != mine.Count:
			return false, fmt.Errorf("%s was told of %d processes, and process 0 of %d", processName(p), s.Count, mine.Count)
		case current && ours:
			present[p] = s.Peer
		default:
			delete(present, p)
		}
		return len(present) == mine.Count, nil
	}, clientv3.WithPrefix())
	if err != nil {
		return err
	}
	c.roster = roster{Incarnation: mine.Incarnation, Revision: revision, Peers: make([]peer, mine.Count)}
	for p, peer := range present {
		c.roster.Peers[p] = peer
	}
	if c.roster.Lease, err = c.grant(ctx); err != nil {
		return err
	}
	mine.Roster = &c.roster
	return c.updateSeat(ctx, mine)
}

// follow is the part of the others: they echo seat 0 until its roster lists them.
func (c *Cluster) follow(ctx context.Context, mine seat) error {
	miscounted := 0
	return c.observe(ctx, c.seatKey(0), func(value []byte) (bool, error) {
		if value == nil && miscounted != 0 {
			return false, fmt.Errorf("process 0 was told of %d processes and gave up; this one was told of %d", miscounted, mine.Count)
		}
		var first seat
		if json.Unmarshal(value, &first) != nil {
			return false, nil
		}
		if r := first.Roster; r != nil {
			if len(r.Peers) != mine.Count || string(r.Peers[c.config.ProcessIndex].PublicKey) != string(mine.Peer.PublicKey) {
				return false, nil
			}
			c.roster = *r
			return true, nil
		}
		if first.Count != mine.Count {
			miscounted = first.Count
		}
		mine.Incarnation = first.Incarnation
		return false, c.updateSeat(ctx, mine)
	})
}

// unseated says which processes have not taken their seats.
func (c *Cluster) unseated() string {
	ctx, cancel := context.WithTimeout(c.ctx, grace)
	defer cancel()
	seats, err := c.etcd.Get(ctx, c.seatPrefix(), clientv3.WithPrefix(), clientv3.WithKeysOnly())
	if err != nil {
		return "waiting for " + c.etcdName()
	}
	seated := make([]bool, c.config.ProcessCount)
	for _, kv := range seats.Kvs {
		if p, ok := c.seatOwner(kv.Key); ok {
			seated[p] = true
		}
	}
	var missing []int
	for p, ok := range seated {
		if !ok {
			missing = append(missing, p)
		}
	}
	if missing == nil {
		return "waiting for an earlier run to give up its seats"
	}
	return "waiting for " + meet.Names(missing, processName)
}
