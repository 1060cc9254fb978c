package main

import (
	"context"
	"errors"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// binding is this project's client package, used as its documentation shows.
type binding struct {
	*client.Client
	ctx context.Context
}

func openBinding(ctx context.Context, p *plugins.Plugin, devices int) (contender, error) {
	var options cuda.Options
	options.OnDemand = p.Name == plugins.CUDA
	c, err := client.Open(ctx, client.WithPlugin(p.Path), client.WithCPUDevices(devices), client.WithCPUAsync(true),
		client.WithSPMD(false), client.WithCacheDir(""), client.WithPluginOptions(options.Values()...))
	return binding{c, ctx}, err
}

func (b binding) prepare(t *trial, w workload, h host) (err error) {
	var exe *client.Executable
	if w.runsProgram() {
		if exe, err = b.Compile(b.ctx, w.program()); err != nil {
			return err
		}
		t.later(exe.Close)
	}
	switch {
	case w.Devices > 1:
		return b.prepareArrays(t, w, h, exe)
	case w.Kind == execute:
		return b.prepareExecute(t, w, h, exe)
	}
	b.prepareRoundTrip(t, w, h, exe)
	return nil
}

func (b binding) prepareExecute(t *trial, w workload, h host, exe *client.Executable) (err error) {
	args := make([]*client.Buffer, w.Args)
	for i := range args {
		if args[i], err = client.FromSlice(b.AddressableDevices()[0], w.vector(h.in, i), w.Elements); err != nil {
			return err
		}
		t.later(args[i].Close)
	}
	t.repeat(w, h, func(keep bool) error {
		results, err := exe.Execute(b.ctx, args...)
		if err != nil {
			return err
		}
		err = results[0].Await(b.ctx)
		for i, r := range results {
			if keep {
				err = first(err, client.CopyTo(b.ctx, w.vector(h.out, i), r))
			}
			err = first(err, r.Close())
		}
		return err
	})
	return nil
}

func (b binding) prepareRoundTrip(t *trial, w workload, h host, exe *client.Executable) {
	device, copying := b.AddressableDevices()[0], w.Kind == roundTrip
	t.repeat(w, h, func(keep bool) (err error) {
		var x *client.Buffer
		if copying {
			x, err = client.FromSlice(device, h.in, w.Elements)
		} else {
			x, err = client.Alias(device, h.in, w.Elements)
		}
		if err != nil {
			return err
		}
		results, err := exe.Execute(b.ctx, x)
		if err != nil {
			return errors.Join(err, x.Close())
		}
		if copying {
			err = client.CopyTo(b.ctx, h.out, results[0])
		} else {
			err = b.readInPlace(results[0], h.out, keep)
		}
		return first(first(err, results[0].Close()), x.Close())
	})
}

func (b binding) readInPlace(r *client.Buffer, out []float32, keep bool) error {
	view, err := client.ViewOf[float32](b.ctx, r)
	if err != nil {
		return err
	}
	if keep {
		err = view.Read(out, 0)
	} else {
		out[0], err = view.At(0)
	}
	return first(err, view.Close())
}

func (b binding) prepareArrays(t *trial, w workload, h host, exe *client.Executable) error {
	mesh, err := b.Mesh(sharding.Axis{Name: "x", Size: w.Devices})
	if err != nil {
		return err
	}
	split, err := sharding.New(mesh, sharding.Spec{{"x"}})
	if err != nil {
		return err
	}
	if w.Kind == distribute {
		t.repeat(w, h, func(keep bool) error {
			a, err := client.Distribute(b.Client, split, h.in, w.Elements)
			if err != nil {
				return err
			}
			return b.finish(w, h, keep, a)
		})
		return nil
	}
	args := make([]*client.Array, w.Args)
	for i := range args {
		if args[i], err = client.Distribute(b.Client, split, w.vector(h.in, i), w.Elements); err != nil {
			return err
		}
		t.later(args[i].Close)
	}
	switch w.Kind {
	case gather:
		t.repeat(w, h, func(keep bool) error {
			whole, err := client.Gather[float32](b.ctx, args[0])
			if keep {
				copy(h.out, whole)
			}
			return err
		})
	case gatherInto:
		t.repeat(w, h, func(bool) error { return client.GatherTo(b.ctx, h.out, args[0]) })
	default:
		t.repeat(w, h, func(keep bool) error {
			results, err := exe.ExecuteArrays(b.ctx, args...)
			if err != nil {
				return err
			}
			return b.finish(w, h, keep, results...)
		})
	}
	return nil
}

// finish waits for the arrays of one step and closes them.
func (b binding) finish(w workload, h host, keep bool, arrays ...*client.Array) error {
	err := arrays[0].Await(b.ctx)
	for i, a := range arrays {
		if keep {
			err = first(err, client.GatherTo(b.ctx, w.vector(h.out, i), a))
		}
		err = first(err, a.Close())
	}
	return err
}

// first is errors.Join for timed code: it is inlined, and keeps one error.
func first(a, b error) error {
	if a != nil {
		return a
	}
	return b
}
