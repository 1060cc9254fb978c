package main

import "slices"

// driver is what differs between Go libraries in an execute step. B is a buffer or an array.
// A library that has no arrays lists the first device's buffers, then the second's, and so on.
type driver[B any] struct {
	launch func(args []B) ([]B, error) // consumes the arguments that are donated
	wait   func(B) error
	read   func(b B, to []byte) error
	free   func(...B) error
}

// execute sets t.run to steps on args, which it frees with t.
func (d driver[B]) execute(t *trial, args []B) {
	w, h, state := &t.w, t.h, slices.Clone(args)
	t.later(func() error { return d.free(state...) })
	t.repeat(func(keep bool) (err error) {
		for k := range w.Chain {
			results, failed := d.launch(state)
			if failed != nil {
				return failed
			}
			last := k == w.Chain-1
			if w.Read > 0 {
				err = first(err, d.read(results[w.Read], part(h.trace(), k, w.Chain)))
			} else if last {
				err = first(err, d.wait(results[0]))
			}
			if last && keep {
				err = first(err, d.keep(t, results))
			}
			if k > 0 {
				err = first(err, d.free(state[w.Donated:w.Carry]...))
			}
			copy(state, results[:w.Carry])
			err = first(err, d.free(results[w.Carry:]...))
		}
		if w.Carry > w.Donated {
			err = first(err, d.free(state[w.Donated:w.Carry]...))
			copy(state[w.Donated:w.Carry], args[w.Donated:])
		}
		return err
	})
}

// create sets t.run to steps that make all the results, wait for each, and free them.
func (d driver[B]) create(t *trial, results func() ([]B, error)) {
	t.repeat(func(keep bool) error {
		made, err := results()
		if err != nil {
			return err
		}
		for _, b := range made {
			err = first(err, d.wait(b))
		}
		if keep {
			err = first(err, d.keep(t, made))
		}
		return first(err, d.free(made...))
	})
}

// keep copies a step's results to the host.
func (d driver[B]) keep(t *trial, results []B) (err error) {
	n := len(t.w.Results)
	for j, b := range results {
		err = first(err, d.read(b, part(t.h.results[j%n], j/n, len(results)/n)))
	}
	return err
}

// donated lists the arguments that a launch consumes.
func (w workload) donated() (indices []int) {
	for i := range w.Donated {
		indices = append(indices, i)
	}
	return indices
}
