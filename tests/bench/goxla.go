package main

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/go-xla/pjrt"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins"
)

// goXLA is go-xla's pjrt package. Its calls return when their work is done.
type goXLA struct{ client *pjrt.Client }

// openGoXLA loads the plugin at an absolute path, so go-xla neither searches nor downloads.
func openGoXLA(p *plugins.Plugin, devices int) (contender, error) {
	plugin, err := pjrt.GetPlugin(p.Path)
	if err != nil {
		return nil, err
	}
	c, err := plugin.NewClient(map[string]pjrt.NamedValuesMap{
		plugins.CPU:  {"cpu_device_count": int64(devices), "asynchronous": true},
		plugins.CUDA: {"preallocate": false},
	}[p.Name])
	return goXLA{c}, err
}

func (g goXLA) Close() error { return g.client.Destroy() }

var goXLADriver = driver[*pjrt.Buffer]{
	wait: func(*pjrt.Buffer) error { return nil },
	read: (*pjrt.Buffer).ToHost,
	free: func(all ...*pjrt.Buffer) (err error) {
		for _, b := range all {
			err = first(err, b.Destroy())
		}
		return err
	},
}

func (g goXLA) prepare(t *trial) error {
	w, program := t.w, t.w.program()
	build := func() (*pjrt.LoadedExecutable, error) {
		config := g.client.Compile().WithStableHLO(program)
		if w.Devices > 1 {
			config = config.WithSPMD(w.Devices)
		}
		return config.Done()
	}
	switch w.Kind {
	case cached, kernel:
		return errCannot
	case compile:
		compiling(t, build, (*pjrt.LoadedExecutable).Destroy, g.prepareExecute)
	case distribute:
		goXLADriver.create(t, func() ([]*pjrt.Buffer, error) { return g.upload(&t.w, t.h.in) })
	case load:
		goXLADriver.create(t, func() (loaded []*pjrt.Buffer, err error) {
			err = withWeights(t, func(data []byte) (err error) {
				loaded, err = g.upload(&t.w, data)
				return err
			})
			return loaded, err
		})
	case gather, gatherInto:
		return g.prepareGather(t)
	default:
		exe, err := build()
		if err != nil {
			return err
		}
		t.later(exe.Destroy)
		if w.Kind != roundTrip && w.Kind != noCopy {
			return g.prepareExecute(t, exe)
		}
		g.prepareRoundTrip(t, exe)
	}
	return nil
}

// upload copies all arguments to their devices.
func (g goXLA) upload(w *workload, data []byte) (args []*pjrt.Buffer, err error) {
	args = make([]*pjrt.Buffer, w.Devices*len(w.Args))
	for i, shape := range w.Args {
		element, size := dtypes.Float32, shape.Bytes()
		if shape.DType == dtype.S32 {
			element = dtypes.Int32
		}
		for d := range w.Devices {
			args[d*len(w.Args)+i], err = g.client.BufferFromHost().FromRawData(data[:size], element, shape.Dims).ToDeviceNum(d).Done()
			if err != nil {
				return nil, err
			}
			data = data[size:]
		}
	}
	return args, nil
}

func (g goXLA) prepareExecute(t *trial, exe *pjrt.LoadedExecutable) error {
	args, err := g.upload(&t.w, t.h.in)
	if err != nil {
		return err
	}
	d := goXLADriver
	d.launch = func(args []*pjrt.Buffer) ([]*pjrt.Buffer, error) { return exe.Execute(args...).Done() }
	if donated := t.w.donated(); donated != nil {
		d.launch = func(args []*pjrt.Buffer) ([]*pjrt.Buffer, error) {
			return exe.Execute(args...).Donate(donated...).Done()
		}
	}
	d.execute(t, args)
	return nil
}

func (g goXLA) prepareGather(t *trial) error {
	shards, err := g.upload(&t.w, t.h.in)
	if err != nil {
		return err
	}
	t.later(func() error { return goXLADriver.free(shards...) })
	t.repeat(func(keep bool) (err error) {
		whole := t.h.out
		if t.w.Kind == gather {
			whole = make([]byte, len(whole))
		}
		for d, shard := range shards {
			err = first(err, shard.ToHost(part(whole, d, len(shards))))
		}
		if keep {
			copy(t.h.out, whole)
		}
		return err
	})
	return nil
}

func (g goXLA) prepareRoundTrip(t *trial, exe *pjrt.LoadedExecutable) {
	dims, in, out, copying := t.w.Args[0].Dims, t.h.in, t.h.out, t.w.Kind == roundTrip
	var pins runtime.Pinner // go-xla leaves that to the caller
	pins.Pin(&in[0])
	t.later(func() error { pins.Unpin(); return nil })
	t.repeat(func(keep bool) (err error) {
		var x *pjrt.Buffer
		if copying {
			x, err = g.client.BufferFromHost().FromRawData(in, dtypes.Float32, dims).Done()
		} else {
			x, err = g.client.CreateViewOfDeviceBuffer(unsafe.Pointer(&in[0]), dtypes.Float32, dims)
		}
		if err != nil {
			return err
		}
		results, err := exe.Execute(x).Done()
		if err != nil {
			return errors.Join(err, x.Destroy())
		}
		if copying {
			err = results[0].ToHost(out)
		} else {
			err = g.readInPlace(results[0], out, keep)
		}
		return first(first(err, results[0].Destroy()), x.Destroy())
	})
}

func (goXLA) readInPlace(r *pjrt.Buffer, out []byte, keep bool) error {
	data, err := r.UnsafePointer()
	if err != nil {
		return err
	}
	if !keep {
		out = out[:4]
	}
	copy(out, unsafe.Slice((*byte)(data), len(out)))
	return nil
}
