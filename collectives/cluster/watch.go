package cluster

import (
	"context"
	"errors"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
)

// visitor is shown a key's value, nil if it was deleted, and says whether it has seen enough.
type visitor func(key, value []byte) (done bool, err error)

// observe shows visit one key's value, nil while it has none, and then each change to it.
func (c *Cluster) observe(ctx context.Context, key string, visit func(value []byte) (bool, error)) error {
	_, err := c.observeAll(ctx, key, func(_, value []byte) (bool, error) { return visit(value) })
	return err
}

// observeAll shows visit the keys that match, or a nil value if none does, and
// then each change to them. It returns the revision at which visit was done.
func (c *Cluster) observeAll(ctx context.Context, key string, visit visitor, opts ...clientv3.OpOption) (revision int64, err error) {
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
	}()
	for {
		if revision, err = c.observeOnce(ctx, key, visit, opts); !errors.Is(err, rpctypes.ErrCompacted) {
			return revision, err
		}
	}
}

// observeOnce watches first and reads second. The other way round, any write in between
// would make the watch start in the past, and etcd serves those only every 100 ms.
func (c *Cluster) observeOnce(ctx context.Context, key string, visit visitor, opts []clientv3.OpOption) (int64, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	changes := c.etcd.Watch(ctx, key, opts...) // returns once etcd has made the watch
	now, err := c.etcd.Get(ctx, key, opts...)
	if err != nil {
		return 0, err
	}
	if len(now.Kvs) == 0 {
		if done, err := visit([]byte(key), nil); done || err != nil {
			return now.Header.Revision, err
		}
	}
	for _, kv := range now.Kvs {
		if done, err := visit(kv.Key, present(kv.Value)); done || err != nil {
			return now.Header.Revision, err
		}
	}
	return visitChanges(changes, now.Header.Revision, visit)
}

// visitChanges shows visit each change after a revision.
func visitChanges(watch clientv3.WatchChan, after int64, visit visitor) (int64, error) {
	for changes := range watch {
		if err := changes.Err(); err != nil {
			return 0, err
		}
		for _, event := range changes.Events {
			if event.Kv.ModRevision <= after {
				continue
			}
			var value []byte
			if event.Type == clientv3.EventTypePut {
				value = present(event.Kv.Value)
			}
			if done, err := visit(event.Kv.Key, value); done || err != nil {
				return event.Kv.ModRevision, err
			}
		}
	}
	return 0, errors.New("etcd ended the watch")
}

// present keeps an empty value apart from an absent one.
func present(value []byte) []byte {
	if value == nil {
		return []byte{}
	}
	return value
}
