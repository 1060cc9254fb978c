package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

const (
	kb = 1 << 10
	mb = 1 << 20

	meshDevices  = 8
	groupDevices = 4
)

// hotPath names the rows that have a geometric mean.
var hotPath = []string{"execute/1-to-1", "execute/32-to-32", "execute/512-to-1", "round-trip/16B"}

// allRows returns the table's rows, in order.
func allRows() []workload {
	small, large := training("small", "transformer_donate"), training("large", "large")
	rows := slices.Concat(
		each(moving(startUp, 1), 16),
		each(moving(cli, 1), 16, 32*mb),
		[]workload{
			small.as(compile, "compile/small"), large.as(compile, "compile/large"),
			small.as(cached, "cache/small"), large.as(cached, "cache/large"),
		},
		each(func(n int) workload { return executing(n, 1, 1) }, 1, 32, 512, 4000),
		each(func(n int) workload { return executing(n, n, 1) }, 32, 256, 4000),
		each(pipelined, 16, mb),
		each(concurrent, 1, 4, 16, 64),
		[]workload{executing(200, 1, meshDevices), executing(200, 200, meshDevices)},
		each(moving(roundTrip, 1), 16, 64*kb, mb, 32*mb, 256*mb),
		each(moving(noCopy, 1), 16, 64*kb, mb, 256*mb),
		each(moving(distribute, meshDevices), kb, mb, 256*mb),
		each(moving(gather, meshDevices), kb, mb, 256*mb),
		each(moving(gatherInto, meshDevices), kb, mb, 256*mb),
		each(resharding("to-columns", allToAll), 16, 2048),
		each(resharding("to-replicas", allGather), 16, 2048),
	)
	for _, processes := range []int{0, 2} {
		for _, op := range []string{allReduce, reduceScatter, allGather, allToAll, broadcast, permute} {
			rows = append(rows, each(exchanging(op, processes), kb, 8*mb)...)
		}
		rows = append(rows, exchanging(barrier, processes)(4))
	}
	return slices.Concat(rows,
		each(func(bytes int) workload {
			w := exchanging(allReduce, 0)(bytes)
			return w.as(ranks, "per-rank/"+w.Name)
		}, kb, 8*mb),
		each(func(n int) workload { return exchanging(allReduce, n)(16).as(job, fmt.Sprint("job/", n)) }, 2, 8, 32),
		[]workload{small, large, decoding("small", 16, 32), decoding("large", 256, 1024)},
		each(loading, mb, 256*mb),
		each(moving(kernel, 1), 16, mb),
	)
}

func each(row func(int) workload, sizes ...int) (rows []workload) {
	for _, n := range sizes {
		rows = append(rows, row(n))
	}
	return rows
}

func (w workload) as(k kind, name string) workload {
	w.Kind, w.Name = k, name
	return w
}

// uniform returns a workload whose arrays all have one shape on each device.
func uniform(k kind, name string, args, results, devices int, s dtype.Shape) workload {
	return workload{
		Kind: k, Name: name, Devices: devices, Chain: 1, verify: verifySums,
		Args: slices.Repeat([]dtype.Shape{s}, args), Results: slices.Repeat([]dtype.Shape{s}, results),
	}
}

func executing(args, results, devices int) workload {
	family := "execute"
	if devices > 1 {
		family = "sharded"
	}
	w := uniform(execute, fmt.Sprintf("%s/%d-to-%d", family, args, results), args, results, devices, vector(4))
	w.Copies = results > 100
	return w
}

func pipelined(bytes int) workload {
	w := uniform(execute, "pipelined/"+byteCount(bytes), 2, 1, 1, vector(bytes/4))
	w.Chain, w.Carry = 100, 1
	return w
}

func concurrent(threads int) workload {
	w := uniform(execute, fmt.Sprint("goroutines/", threads), 1, 1, 1, vector(4))
	w.Threads = threads
	return w
}

// moving makes rows of one array, whose size in all is given.
func moving(k kind, devices int) func(bytes int) workload {
	return func(bytes int) workload {
		w := uniform(k, fmt.Sprint(k, "/", byteCount(bytes)), 1, 1, devices, vector(bytes/4/devices))
		w.Copies = k == distribute || k == gather || k == gatherInto
		return w
	}
}

func loading(bytes int) workload {
	const tensors = 16
	w := uniform(load, "weights/"+byteCount(bytes), tensors, tensors, 1, vector(bytes/4/tensors))
	w.Copies = true
	return w
}

// exchanging makes rows of a collective, with the size of one rank's operand.
func exchanging(op string, processes int) func(bytes int) workload {
	return func(bytes int) workload {
		name, devices := op, groupDevices
		if op != barrier {
			name += "/" + byteCount(bytes)
		}
		if processes > 0 {
			name, devices = fmt.Sprint(processes, "-processes/", name), processes
		}
		w := uniform(collective, name, 1, 1, devices, vector(bytes/4)).withOp(op)
		w.Processes = processes
		return w
	}
}

// resharding makes rows of a square matrix that is split by rows.
func resharding(name, op string) func(side int) workload {
	return func(side int) workload {
		shard := dtype.Shape{DType: dtype.F32, Dims: []int{side / meshDevices, side}}
		return uniform(reshard, fmt.Sprint("reshard/", name, "/", byteCount(4*side*side)), 1, 1, meshDevices, shard).withOp(op)
	}
}

func (w workload) withOp(op string) workload {
	dims := slices.Clone(w.Args[0].Dims)
	if op == reduceScatter || op == allToAll {
		dims[len(dims)-1] /= w.Devices
	}
	if op == allGather || op == allToAll {
		dims[0] *= w.Devices
	}
	w.Op, w.Results[0].Dims, w.verify = op, dims, verifyExchange
	return w
}

func modelled(name, function string, m *models.Model) workload {
	w := workload{Kind: execute, Name: name, Model: function, Devices: 1, Chain: 1, Donated: len(m.Donate), code: m.Program, inputs: m.Inputs}
	for _, p := range m.Parameters {
		w.Args = append(w.Args, p.Shape)
	}
	for _, r := range m.Results {
		w.Results = append(w.Results, r.Shape)
	}
	return w
}

// training is a transformer's step, which donates the weights and reads the loss.
func training(size, model string) workload {
	m := models.Get(model)
	w := modelled("train/"+size, "transformer", m)
	w.Carry, w.Read = w.Donated, len(w.Results)-1
	w.verify = func(_ workload, h host) error { return verifyModel(m, h) }
	return w
}

// decoding generates tokens one by one, and reads each. The exported program has a width
// of 16, and 32 positions and words. Those are the only such numbers in it, so it scales as text.
func decoding(size string, width, length int) workload {
	m := models.Get("decode")
	m.Program = []byte(strings.NewReplacer("f32", "f32", "i32", "i32", "%16", "%16", "%32", "%32",
		"1.600000e+01", fmt.Sprint(width, ".0"), "16", strconv.Itoa(width), "32", strconv.Itoa(length)).Replace(string(m.Program)))
	for _, v := range slices.Concat(m.Parameters, m.Results) {
		for i, n := range v.Shape.Dims {
			v.Shape.Dims[i] = map[int]int{2: 2, 16: width, 32: length}[n]
		}
	}
	w := modelled("decode/"+size, "decode", m)
	w.Chain, w.Carry, w.Read, w.verify = 28, 4, 2, verifyDecode
	w.inputs = func() [][]byte {
		inputs := m.Inputs()
		for _, matrix := range inputs[5:] { // or wider attention would be sharp, and magnify rounding
			for i := range as[float32](matrix) {
				as[float32](matrix)[i] *= 16 / float32(width)
			}
		}
		return inputs
	}
	return w
}

func byteCount(n int) string {
	switch {
	case n >= mb:
		return fmt.Sprint(n/mb, "MB")
	case n >= kb:
		return fmt.Sprint(n/kb, "KB")
	}
	return fmt.Sprint(n, "B")
}
