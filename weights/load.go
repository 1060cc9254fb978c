package weights

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const opLoad = "load weights"

// Load reads a tensor onto an addressable device. On the virtual device of SPMD
// mode it is replicated.
func (f *File) Load(ctx context.Context, d *client.Device, name string) (*client.Buffer, error) {
	c := d.Client()
	if d.IsVirtual() {
		mesh, err := c.Mesh()
		if err != nil {
			return nil, err
		}
		a, err := f.LoadSharded(ctx, c, sharding.Replicated(mesh), name)
		if err != nil {
			return nil, err
		}
		return a.Virtual()
	}
	if !d.IsAddressable() {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, opLoad, "the device is nil or another process's; use one of AddressableDevices")
	}
	a, err := f.LoadSharded(ctx, c, sharding.SingleDevice(d.ID()), name)
	if err != nil {
		return nil, err
	}
	return a.Shards()[0], nil
}

// LoadSharded reads the tiles of a tensor that this process's devices hold, each
// one once. Processes need not call it together.
func (f *File) LoadSharded(ctx context.Context, c *client.Client, s *sharding.Sharding, name string) (*client.Array, error) {
	t, err := f.find(name)
	if err != nil {
		return nil, err
	}
	var a *client.Array
	if in := t.findInterleaved(c, s); in != nil {
		a, err = t.loadInterleaved(ctx, s, in)
	} else {
		a, err = client.DistributeFunc(c, s, t.Shape, func(tile sharding.Tile, dst []byte) error {
			return t.ReadTile(ctx, t.part, tile.Start, tile.Size, dst)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: tensor %q (%s): %w", t.part.Name(), name, t.Shape, err)
	}
	return a, nil
}

// LoadAll is [File.Load] for every tensor. After an error none stays loaded.
func (f *File) LoadAll(ctx context.Context, d *client.Device) (map[string]*client.Buffer, error) {
	return loadEach(ctx, f.Tensors(), func(ctx context.Context, name string) (*client.Buffer, error) {
		return f.Load(ctx, d, name)
	})
}

// LoadAllSharded is [File.LoadSharded] for every tensor. Before it reads any, it
// asks choose for the sharding of each, and leaves out those for which that is
// nil. After an error none stays loaded.
func (f *File) LoadAllSharded(ctx context.Context, c *client.Client, choose func(Tensor) (*sharding.Sharding, error)) (map[string]*client.Array, error) {
	var chosen []Tensor
	shardings := map[string]*sharding.Sharding{}
	for _, t := range f.Tensors() {
		s, err := choose(t)
		if err != nil {
			return nil, fmt.Errorf("choosing the sharding of tensor %q: %w", t.Name, err)
		}
		if s != nil {
			chosen, shardings[t.Name] = append(chosen, t), s
		}
	}
	return loadEach(ctx, chosen, func(ctx context.Context, name string) (*client.Array, error) {
		return f.LoadSharded(ctx, c, shardings[name], name)
	})
}

// maxInFlight bounds the tensors being read at once, and so the host memory that
// loading onto an accelerator takes. Each is itself read by all cores.
const maxInFlight = 4

func loadEach[V io.Closer](ctx context.Context, tensors []Tensor, load func(context.Context, string) (V, error)) (map[string]V, error) {
	values := make([]V, len(tensors))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxInFlight))
	for i, t := range tensors {
		group.Go(func() (err error) {
			if err = context.Cause(ctx); err == nil {
				values[i], err = load(ctx, t.Name)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		for _, v := range values {
			_ = v.Close() // a nil buffer or array may be closed too
		}
		return nil, err
	}
	loaded := make(map[string]V, len(tensors))
	for i, t := range tensors {
		loaded[t.Name] = values[i]
	}
	return loaded, nil
}
