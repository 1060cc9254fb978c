package weights

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/weights/internal/safetensors"
)

// Value is what can be saved: a [client.Buffer] or a [client.Array].
type Value interface {
	Shape() dtype.Shape
	Bytes(ctx context.Context) ([]byte, error)
	ReadInto(ctx context.Context, dst []byte) error
}

// Save writes values to a safetensors file, with metadata that may be nil. If it
// fails or the process is killed, whatever was at path is still there. It holds
// one value at a time in host memory. A symbolic link at path is replaced, not
// followed, and a folder, a device or a pipe is refused.
//
// Arrays that span processes are gathered, so each of their other processes must
// call Save or [Contribute] with the same names.
func Save[V Value](ctx context.Context, path string, values map[string]V, metadata map[string]string) error {
	header, q, err := newQueue(values, metadata)
	if err == nil {
		err = replace(path, func(w io.Writer) error {
			_, err := w.Write(header)
			for err == nil && len(q.names) > 0 {
				err = q.writeNext(ctx, w)
			}
			return err
		})
		if err != nil && !q.broken {
			// The other processes are not left waiting for one whose disk is full.
			err = errors.Join(err, q.contribute(ctx))
		}
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

// Contribute takes part in another process's [Save] of arrays that span
// processes, and writes nothing. It does not wait for the file to be complete.
func Contribute[V Value](ctx context.Context, values map[string]V) error {
	_, q, err := newQueue(values, nil)
	if err != nil {
		return err
	}
	return q.contribute(ctx)
}

// queue reads values in the file's order, which is the same in every process.
type queue[V Value] struct {
	values map[string]V
	names  []string // of those that remain
	memory []byte
	broken bool // a read has failed
}

func newQueue[V Value](values map[string]V, metadata map[string]string) (header []byte, q *queue[V], err error) {
	shapes := make(map[string]dtype.Shape, len(values))
	for name, v := range values {
		if Value(v) == nil || v.Shape().DType == dtype.Invalid {
			return nil, nil, fmt.Errorf("tensor %q is nil", name)
		}
		shapes[name] = v.Shape()
	}
	q = &queue[V]{values: values}
	header, q.names, err = safetensors.EncodeHeader(shapes, metadata)
	return header, q, err
}

func (q *queue[V]) writeNext(ctx context.Context, w io.Writer) (err error) {
	name := q.names[0]
	q.names = q.names[1:]
	v := q.values[name]
	shape := v.Shape()
	if shape.Bytes() > len(q.memory) {
		q.memory = nil // so that it can be collected to make room
		q.memory, err = v.Bytes(ctx)
	} else {
		err = v.ReadInto(ctx, q.memory[:shape.Bytes()])
	}
	if q.broken = err != nil; q.broken {
		return fmt.Errorf("tensor %q: %w", name, err)
	}
	_, err = w.Write(safetensors.Pack(shape.DType, q.memory[:shape.Bytes()]))
	return err
}

// contribute reads those of the remaining values that other processes cannot read alone.
func (q *queue[V]) contribute(ctx context.Context) error {
	for len(q.names) > 0 {
		if !isShared(q.values[q.names[0]]) {
			q.names = q.names[1:]
		} else if err := q.writeNext(ctx, io.Discard); err != nil {
			return err
		}
	}
	return nil
}

// isShared reports whether v is split between this process and others.
func isShared(v Value) bool {
	a, _ := v.(*client.Array)
	if b, ok := v.(*client.Buffer); ok {
		a = b.Array()
	}
	local := len(a.Shards())
	return local > 0 && local < a.Sharding().Mesh().Size() && !a.Sharding().IsReplicated()
}
