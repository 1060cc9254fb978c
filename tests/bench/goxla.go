package main

import (
	"errors"
	"unsafe"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/go-xla/pjrt"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins"
)

// goXLA is go-xla's pjrt package on one device.
type goXLA struct{ client *pjrt.Client }

// openGoXLA loads the plugin at an absolute path, so go-xla neither searches nor downloads.
func openGoXLA(p *plugins.Plugin) (contender, error) {
	plugin, err := pjrt.GetPlugin(p.Path)
	if err != nil {
		return nil, err
	}
	c, err := plugin.NewClient(map[string]pjrt.NamedValuesMap{
		plugins.CPU:  {"cpu_device_count": int64(1), "asynchronous": true},
		plugins.CUDA: {"preallocate": false},
	}[p.Name])
	return goXLA{c}, err
}

func (g goXLA) Close() error { return g.client.Destroy() }

func (g goXLA) prepare(t *trial, w workload, h host) error {
	exe, err := g.client.Compile().WithStableHLO(w.program()).Done()
	if err != nil {
		return err
	}
	t.later(exe.Destroy)
	if w.Kind != execute {
		g.prepareRoundTrip(t, w, h, exe)
		return nil
	}
	args := make([]*pjrt.Buffer, w.Args)
	for i := range args {
		if args[i], err = pjrt.ArrayToBuffer(g.client, w.vector(h.in, i), w.Elements); err != nil {
			return err
		}
		t.later(args[i].Destroy)
	}
	t.repeat(w, h, func(keep bool) error {
		results, err := exe.Execute(args...).Done() // waits, and donates nothing
		for i, r := range results {
			if keep {
				err = first(err, r.ToHost(dtype.AsBytes(w.vector(h.out, i))))
			}
			err = first(err, r.Destroy())
		}
		return err
	})
	return nil
}

func (g goXLA) prepareRoundTrip(t *trial, w workload, h host, exe *pjrt.LoadedExecutable) {
	dims, in, out := []int{w.Elements}, dtype.AsBytes(h.in), dtype.AsBytes(h.out)
	copying := w.Kind == roundTrip
	t.repeat(w, h, func(keep bool) (err error) {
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
			err = g.readInPlace(results[0], h.out, keep)
		}
		return first(first(err, results[0].Destroy()), x.Destroy())
	})
}

func (goXLA) readInPlace(r *pjrt.Buffer, out []float32, keep bool) error {
	data, err := r.UnsafePointer()
	if err != nil {
		return err
	}
	if !keep {
		out = out[:1]
	}
	copy(out, unsafe.Slice((*float32)(data), len(out)))
	return nil
}
