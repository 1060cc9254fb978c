package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/weights"
)

// binding is this project, used as its documentation shows.
type binding struct {
	*client.Client
	ctx     context.Context
	options []client.Option
}

func openBinding(ctx context.Context, p *plugins.Plugin, devices int, more ...client.Option) (binding, error) {
	options := append([]client.Option{
		client.WithPlugin(p.Path), client.WithCPUDevices(devices), client.WithCPUAsync(true), client.WithSPMD(false),
		client.WithCacheDir(""), client.WithPluginOptions(cuda.Options{OnDemand: p.Name == plugins.CUDA}.Values()...),
	}, more...)
	c, err := client.Open(ctx, options...)
	return binding{c, ctx, options}, err
}

func (b binding) prepare(t *trial) (err error) {
	w := t.w
	if w.Devices > 1 {
		return b.prepareArrays(t)
	}
	var exe *client.Executable
	program := w.program()
	switch w.Kind {
	case load:
		b.prepareWeights(t)
		return nil
	case cached:
		if b.Client, err = client.Open(b.ctx, append(slices.Clip(b.options), client.WithCacheDir(filepath.Join(t.dir, "pjrtgo")))...); err != nil {
			return err
		}
		t.later(b.Close)
	case kernel:
		k, err := b.RegisterKernel(kernelName, twice)
		if err != nil {
			return err
		}
		t.later(k.Close)
	}
	build := func() (*client.Executable, error) { return b.Compile(b.ctx, program) }
	if w.Kind != compile { // which fills the cache, if there is one
		if exe, err = build(); err != nil {
			return err
		}
		t.later(exe.Close)
	}
	switch w.Kind {
	case compile, cached:
		compiling(t, build, (*client.Executable).Close, b.prepareExecute)
	case roundTrip, noCopy:
		b.prepareRoundTrip(t, exe)
	default:
		return b.prepareExecute(t, exe)
	}
	return nil
}

func (b binding) buffers() driver[*client.Buffer] {
	return driver[*client.Buffer]{
		wait: func(x *client.Buffer) error { return x.Await(b.ctx) },
		read: func(x *client.Buffer, to []byte) error { return x.ReadInto(b.ctx, to) },
		free: client.CloseAll,
	}
}

func (b binding) prepareExecute(t *trial, exe *client.Executable) (err error) {
	args := make([]*client.Buffer, len(t.w.Args))
	for i, shape := range t.w.Args {
		if args[i], err = client.FromBytes(b.AddressableDevices()[0], shape, t.h.args[i]); err != nil {
			return err
		}
	}
	d := b.buffers()
	d.launch = func(args []*client.Buffer) ([]*client.Buffer, error) { return exe.Execute(b.ctx, args...) }
	if options := (client.ExecuteOptions{Donate: t.w.donated()}); t.w.Donated > 0 {
		d.launch = func(args []*client.Buffer) ([]*client.Buffer, error) { return exe.ExecuteWith(b.ctx, options, args...) }
	}
	d.execute(t, args)
	return nil
}

func (b binding) prepareRoundTrip(t *trial, exe *client.Executable) {
	device, copying := b.AddressableDevices()[0], t.w.Kind == roundTrip
	in, out := as[float32](t.h.in), as[float32](t.h.out)
	t.repeat(func(keep bool) (err error) {
		var x *client.Buffer
		if copying {
			x, err = client.FromSlice(device, in, len(in))
		} else {
			x, err = client.Alias(device, in, len(in))
		}
		if err != nil {
			return err
		}
		results, err := exe.Execute(b.ctx, x)
		if err != nil {
			return errors.Join(err, x.Close())
		}
		if copying {
			err = client.CopyTo(b.ctx, out, results[0])
		} else {
			err = b.readInPlace(results[0], out, keep)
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

func (b binding) prepareWeights(t *trial) {
	b.buffers().create(t, func() ([]*client.Buffer, error) {
		file, err := weights.Open(filepath.Join(t.dir, weightsFile))
		if err != nil {
			return nil, err
		}
		byName, err := file.LoadAll(b.ctx, b.AddressableDevices()[0])
		loaded := make([]*client.Buffer, len(t.w.Args))
		for i := range loaded {
			loaded[i] = byName[tensorName(i)]
		}
		return loaded, first(err, file.Close())
	})
}

// twice is the kernel. It works in place.
func twice(call *client.KernelCall) error {
	in, err := client.KernelArg[float32](call, 0)
	if err != nil {
		return err
	}
	out, err := client.KernelResult[float32](call, 0)
	if err != nil {
		return err
	}
	y := unsafe.Slice((*float32)(out.UnsafePointer()), out.Len())
	for i, x := range unsafe.Slice((*float32)(in.UnsafePointer()), in.Len()) {
		y[i] = x + x
	}
	return nil
}
