package gomlx

import (
	"context"
	"fmt"

	"github.com/gomlx/compute"

	"github.com/pjrtgo/pjrtgo/client"
)

// Execute returns once the work is launched. Only if the program reads a shared
// buffer does it wait, since GoMLX may write to that as soon as it returns.
func (e *executable) Execute(inputs []compute.Buffer, donate []bool, device compute.DeviceNum) ([]compute.Buffer, error) {
	a := arguments{inputs: inputs, donate: donate}
	defer a.release()

	devices, slot := e.devices, 0
	if len(devices) == 0 {
		if _, err := e.backend.device(device); err != nil {
			return nil, err
		}
		devices, slot = []compute.DeviceNum{device}, int(device)%len(e.current)
	}
	if err := a.collect(e, devices); err != nil {
		return nil, err
	}
	c, err := e.choose(slot, &a)
	if err != nil {
		return nil, err
	}
	results, err := e.record(c, &a, len(devices))
	if err != nil {
		return nil, e.backend.explain(err)
	}
	if len(a.shared) > 0 {
		for _, list := range results {
			settle(list[0])
		}
	}
	return c.wrap(results, devices), nil
}

// settle waits for buffers. A failure stays with them, and surfaces when one is used.
func settle(buffers ...*client.Buffer) {
	for _, b := range buffers {
		_ = b.Await(context.Background())
	}
}

// arguments are GoMLX's inputs in the client's terms.
type arguments struct {
	inputs []compute.Buffer
	donate []bool

	held      []*client.Buffer // device by device, like inputs
	donated   []int            // the parameters that the client consumes on every device
	leftovers []*client.Buffer // what must be closed after the run
	shared    []*buffer        // the inputs that count this run among their readers
}

func (a *arguments) collect(e *executable, devices []compute.DeviceNum) error {
	n := len(e.program.Parameters)
	if len(a.inputs) != n*len(devices) || len(a.donate) != 0 && len(a.donate) != len(a.inputs) {
		return fmt.Errorf("the computation takes %d inputs on each of %d devices, but got %d, with %d marks for donation", n, len(devices), len(a.inputs), len(a.donate))
	}
	a.held = make([]*client.Buffer, len(a.inputs))
	for i := range n {
		everywhere := len(a.donate) != 0
		for d, device := range devices {
			at := d*n + i
			b, _ := a.inputs[at].(*buffer)
			if b == nil || b.backend != e.backend {
				return fmt.Errorf("input %q (a %T) is not a buffer of this backend", e.program.Parameters[i].Name, a.inputs[at])
			}
			if b.device != device {
				return fmt.Errorf("input %q is on device number %d, but is needed on %d", e.program.Parameters[i].Name, b.device, device)
			}
			a.held[at] = b.held
			if b.shared != nil {
				b.readers.Add(1) // before resident looks for a Finalize, so that one sees the other
				a.shared = append(a.shared, b)
				held, err := b.resident()
				if err != nil {
					return err
				}
				if a.held[at] = held; held != b.held {
					a.leftovers = append(a.leftovers, held)
				}
			}
			if everywhere = everywhere && a.donate[at]; everywhere {
				b.closeView()
			}
		}
		if everywhere {
			if a.donated == nil {
				a.donated = make([]int, 0, n-i)
			}
			a.donated = append(a.donated, i)
		}
	}
	return nil
}

// release frees what the client has not consumed. GoMLX gives up a donated input
// even if the run fails.
func (a *arguments) release() {
	_ = client.CloseAll(a.leftovers...)
	for _, b := range a.shared {
		b.readers.Add(-1)
	}
	for i, input := range a.inputs[:min(len(a.inputs), len(a.donate))] {
		if b, _ := input.(*buffer); b != nil && a.donate[i] {
			_ = b.discard()
		}
	}
}

// choose returns the program for a slot, compiling it if there is none or if its
// guess at donations has cost too much.
func (e *executable) choose(slot int, a *arguments) (*compiled, error) {
	c := e.current[slot].Load()
	if c != nil {
		waste := c.saved
		for _, i := range a.donated {
			if c.aliased[i] {
				waste -= e.stakes[i]
			} else {
				waste += e.stakes[i]
			}
		}
		if waste == 0 || c.wasted.Add(waste) < c.budget {
			return c, nil
		}
	}
	donate := make([]bool, len(e.stakes))
	for _, i := range a.donated {
		donate[i] = true
	}
	return e.compile(slot, c, donate)
}

func (c *compiled) launch(a *arguments, devices int) ([][]*client.Buffer, error) {
	ctx, options := context.Background(), client.ExecuteOptions{Donate: a.donated}
	if devices == 1 {
		results, err := c.ExecuteWith(ctx, options, a.held...)
		return [][]*client.Buffer{results}, err
	}
	lists, n := make([][]*client.Buffer, devices), len(a.held)/devices
	for d := range lists {
		lists[d] = a.held[d*n : (d+1)*n]
	}
	return c.ExecuteDevices(ctx, options, lists)
}

// wrap gives small results one allocation between them. A large one has its own,
// or keeping any result would keep the collector from freeing it.
func (c *compiled) wrap(results [][]*client.Buffer, devices []compute.DeviceNum) []compute.Buffer {
	outputs := make([]compute.Buffer, 0, len(devices)*len(c.large))
	small := make([]buffer, len(devices)*c.small)
	for d, list := range results {
		for i, held := range list {
			var b *buffer
			if c.large[i] {
				b = new(buffer)
			} else {
				b, small = &small[0], small[1:]
			}
			b.kind, b.held = &c.kinds[devices[d]][i], held
			outputs = append(outputs, b)
		}
	}
	return outputs
}
