package cluster

import (
	"bytes"
	"context"
	"fmt"
	"sync"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Store returns an empty key-value store that the job's processes share: the
// nth call of each gives the same one. It waits until all have made that call.
// The keys last until the job ends, and a restarted job does not see them.
func (c *Cluster) Store(ctx context.Context) (pjrtc.KeyValueStore, error) {
	if err := c.Barrier(ctx, "before opening a client"); err != nil {
		return nil, err
	}
	if c.alone() {
		return &memoryStore{values: map[string][]byte{}, changed: make(chan struct{})}, nil
	}
	return &etcdStore{c, fmt.Sprintf("%s%s/%d/", c.jobPrefix(), c.roster.Incarnation, c.stores.Add(1))}, nil
}

type etcdStore struct {
	cluster *Cluster
	prefix  string
}

// do runs a request so that it ends with the job.
func (s *etcdStore) do(ctx context.Context, op, key string, request func(context.Context) error) error {
	ctx, stop := s.cluster.bound(ctx)
	defer stop()
	err := request(ctx)
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return keyError(op, key, err)
}

// read returns a key's value, or nil if it has none.
func (s *etcdStore) read(ctx context.Context, key string) ([]byte, error) {
	found, err := s.cluster.etcd.Get(ctx, s.prefix+key)
	if err != nil || len(found.Kvs) == 0 {
		return nil, err
	}
	return present(found.Kvs[0].Value), nil
}

func (s *etcdStore) Get(ctx context.Context, key string) (value []byte, err error) {
	err = s.do(ctx, "Get", key, func(ctx context.Context) (err error) {
		// Most keys are there already, and need no watch.
		if value, err = s.read(ctx, key); value != nil || err != nil {
			return err
		}
		return s.cluster.observe(ctx, s.prefix+key, func(v []byte) (bool, error) {
			value = v
			return v != nil, nil
		})
	})
	return value, err
}

func (s *etcdStore) TryGet(ctx context.Context, key string) (value []byte, err error) {
	err = s.do(ctx, "TryGet", key, func(ctx context.Context) (err error) {
		value, err = s.read(ctx, key)
		return err
	})
	if err == nil && value == nil {
		return nil, notFound(key)
	}
	return value, err
}

func (s *etcdStore) Put(ctx context.Context, key string, value []byte) error {
	return s.do(ctx, "Put", key, func(ctx context.Context) error {
		_, err := s.cluster.etcd.Put(ctx, s.prefix+key, string(value), clientv3.WithLease(s.cluster.roster.Lease))
		return err
	})
}

func keyError(op, key string, err error) error {
	return pjrtc.Errorf(codeOf(err), op, "key %q: %w", key, err)
}

func notFound(key string) error {
	return pjrtc.Errorf(pjrtc.NotFound, "TryGet", "no process has put key %q", key)
}

// memoryStore is the store of a single process.
type memoryStore struct {
	mu      sync.Mutex
	values  map[string][]byte
	changed chan struct{} // closed and replaced by each Put
}

func (s *memoryStore) Get(ctx context.Context, key string) ([]byte, error) {
	for {
		s.mu.Lock()
		changed := s.changed
		s.mu.Unlock()
		if value, err := s.TryGet(ctx, key); err == nil {
			return value, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, keyError("Get", key, context.Cause(ctx))
		}
	}
}

func (s *memoryStore) TryGet(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	value, ok := s.values[key]
	if !ok {
		return nil, notFound(key)
	}
	return present(bytes.Clone(value)), nil
}

func (s *memoryStore) Put(_ context.Context, key string, value []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[key] = bytes.Clone(value)
	close(s.changed)
	s.changed = make(chan struct{})
	return nil
}
