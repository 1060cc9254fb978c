package main

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
)

// kind is what one step of a workload does. jax_peer.py knows these names.
type kind string

const (
	execute    kind = "execute"     // launch, wait once, free the results
	kernel     kind = "kernel"      // execute, with the addition done by the host language
	collective kind = "collective"  // execute, with one caller for all devices
	ranks      kind = "ranks"       // collective, with a goroutine for each device where that is offered
	reshard    kind = "reshard"     // give an array another sharding, wait, free
	roundTrip  kind = "round-trip"  // copy in, execute, copy out to existing memory, free
	noCopy     kind = "no-copy"     // alias, execute, read in place, free
	distribute kind = "distribute"  // copy a host array to its shards, wait, free
	gather     kind = "gather"      // copy the shards to new host memory
	gatherInto kind = "gather-into" // copy the shards to existing host memory
	load       kind = "weights"     // copy a file's tensors to the device, wait, free
	compile    kind = "compile"     // compile a program
	cached     kind = "cache"       // load a program that was compiled before, from a file
	startUp    kind = "start-up"    // a new process reads an array, computes and writes the result
	cli        kind = "pjrt-run"    // startUp, with the pjrt command for the binding
	job        kind = "job"         // new processes join, and do one collective
)

// The operations of collectives and reshards.
const (
	allReduce     = "all-reduce"
	reduceScatter = "reduce-scatter"
	allGather     = "all-gather"
	allToAll      = "all-to-all" // splits the last dimension and joins along the first
	broadcast     = "broadcast"  // from rank 0
	permute       = "permute"    // to the next rank
	barrier       = "barrier"
)

// launchesTogether is how many launches a workload's threads share in one step.
const launchesTogether = 4096

// workload is one row of the table. Workers get its exported fields.
type workload struct {
	Name          string
	Kind          kind
	Args, Results []dtype.Shape // on each device
	Devices       int           // in all processes
	Processes     int           // 0 for a row that needs no job
	Op            string        // of a collective or a reshard
	Model         string        // the function of tests/models/export.py that JAX runs
	Threads       int           // how many launch at once; 0 for a plain loop

	// A step is Chain launches. Each passes its first Carry results to the next as its first
	// arguments. The first Donated of those are donated, and pass on to the next step too.
	Chain, Carry, Donated int
	// Read, if not 0, is a result that the host reads after each launch, in place of a wait.
	Read int
	// Copies makes each result a copy of its argument, since compiling a kernel
	// for each of hundreds of results takes longer than the whole benchmark.
	Copies bool

	code   []byte                         // of a model
	inputs func() [][]byte                // of a model
	verify func(w workload, h host) error // compares h.results with what they should be
}

// launches returns what the time of a step is divided by.
func (w workload) launches() int {
	if w.Threads > 0 {
		return launchesTogether
	}
	return w.Chain
}

// slow reports whether one step fills a sample, however fast the machine.
func (w workload) slow() bool {
	return slices.Contains([]kind{compile, cached, startUp, cli, job}, w.Kind)
}

// whole returns the shape of an array whose shards, joined along the first dimension, have shape s.
func (w workload) whole(s dtype.Shape) dtype.Shape {
	s.Dims = slices.Clone(s.Dims)
	s.Dims[0] *= w.Devices
	return s
}

// host is a workload's host memory, which the contenders in a process share.
// An array holds its shards one after another.
type host struct {
	in, out       []byte   // all of args, and all of results
	args, results [][]byte // results ends with one more: what was read after each launch
	slack         float64  // multiplies the tolerance of inexact results
}

func (w workload) newHost() (h host) {
	lay := func(shapes ...dtype.Shape) (all []byte, arrays [][]byte) {
		size := 0
		for _, s := range shapes {
			size += s.Bytes() * w.Devices
		}
		all = client.AlignedSlice[byte](size)
		rest := all
		for _, s := range shapes {
			n := s.Bytes() * w.Devices
			arrays, rest = append(arrays, rest[:n:n]), rest[n:]
		}
		return all, arrays
	}
	trace := vector(0)
	if w.Read > 0 {
		trace = vector(w.Chain * w.Results[w.Read].Len())
	}
	h.in, h.args = lay(w.Args...)
	h.out, h.results = lay(append(slices.Clone(w.Results), trace)...)
	if w.inputs != nil {
		copy(h.in, slices.Concat(w.inputs()...))
		return h
	}
	in := as[float32](h.in)
	for i := range in {
		in[i] = float32(1 + i%65521) // a prime, so that no two shards are equal
	}
	return h
}

func (h host) trace() []byte { return h.results[len(h.results)-1] }

// part returns the ith of n equal parts.
func part[T any](all []T, i, n int) []T {
	size := len(all) / n
	return all[i*size : (i+1)*size]
}

func as[T float32 | int32](b []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/4)
}

func vector(n int) dtype.Shape { return dtype.Shape{DType: dtype.F32, Dims: []int{n}} }

func (w workload) processes() int { return cmp.Or(w.Processes, 1) }
