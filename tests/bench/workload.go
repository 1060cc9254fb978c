package main

import (
	"fmt"
	"strings"

	"github.com/pjrtgo/pjrtgo/client"
)

// kind is what one step of a workload does. jax_peer.py knows these names.
type kind string

const (
	execute    kind = "execute"     // launch, wait once, free each result
	roundTrip  kind = "round-trip"  // copy in, execute, copy out to existing memory, free
	noCopy     kind = "no-copy"     // alias, execute, read in place, free
	distribute kind = "distribute"  // copy a host array to its shards, wait, free
	gather     kind = "gather"      // copy the shards to new host memory
	gatherInto kind = "gather-into" // copy the shards to existing host memory
)

// workload is one row of a table. All its arrays are f32 vectors of one length,
// split evenly over its devices.
type workload struct {
	Kind     kind `json:"kind"`
	Args     int  `json:"args"`
	Results  int  `json:"results"`
	Elements int  `json:"elements"`
	Devices  int  `json:"devices"`
	// Copies makes each result a copy of its argument, since compiling a kernel
	// for each of hundreds of results takes longer than the whole benchmark.
	Copies bool `json:"copies"`
}

func executing(args, results, devices int) workload {
	return workload{Kind: execute, Args: args, Results: results, Elements: 4 * devices, Devices: devices, Copies: results > 100}
}

func moving(k kind, bytes, devices int) workload {
	return workload{Kind: k, Args: 1, Results: 1, Elements: bytes / 4, Devices: devices}
}

func (w workload) String() string {
	switch {
	case w.Kind != execute:
		return fmt.Sprintf("%s/%s", w.Kind, byteCount(4*w.Elements))
	case w.Devices > 1:
		return fmt.Sprintf("sharded/%d-to-%d", w.Args, w.Results)
	}
	return fmt.Sprintf("execute/%d-to-%d", w.Args, w.Results)
}

func (w workload) runsProgram() bool {
	return w.Kind == execute || w.Kind == roundTrip || w.Kind == noCopy
}

// program returns StableHLO text in which result i is argument i plus the last
// argument. A NUL follows it in memory, because the plugin's parser reads that byte.
func (w workload) program() []byte {
	tensor := fmt.Sprintf("tensor<%dxf32>", w.Elements)
	placed := tensor
	if w.Devices > 1 {
		placed += fmt.Sprintf(` {mhlo.sharding = "{devices=[%d]<=[%[1]d]}"}`, w.Devices)
	}
	list := func(n int, item func(int) string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = item(i)
		}
		return strings.Join(items, ", ")
	}
	text := fmt.Appendf(nil, "module @bench attributes {mhlo.num_partitions = %d : i32} {\nfunc.func @main(%s) -> (%s) {\n", w.Devices,
		list(w.Args, func(i int) string { return fmt.Sprintf("%%x%d: %s", i, placed) }),
		list(w.Results, func(int) string { return placed }))
	returned := "%x"
	if !w.Copies {
		returned = "%r"
		for i := range w.Results {
			text = fmt.Appendf(text, "%%r%d = stablehlo.add %%x%[1]d, %%x%d : %s\n", i, w.Args-1, tensor)
		}
	}
	text = fmt.Appendf(text, "return %s : %s\n}\n}\n\x00",
		list(w.Results, func(i int) string { return fmt.Sprint(returned, i) }),
		list(w.Results, func(int) string { return tensor }))
	return text[:len(text)-1]
}

// host is a workload's host memory, which the contenders in this process share.
// Each holds its arrays one after another.
type host struct{ in, out []float32 }

func (w workload) newHost() host {
	h := host{client.AlignedSlice[float32](w.Args * w.Elements), client.AlignedSlice[float32](w.Results * w.Elements)}
	for i := range h.in {
		h.in[i] = float32(1 + i%65521) // a prime, so that no two shards are equal
	}
	return h
}

// vector returns the ith array of all.
func (w workload) vector(all []float32, i int) []float32 {
	return all[i*w.Elements : (i+1)*w.Elements]
}

// verify compares every element of h.out with what Go computes from h.in.
func (w workload) verify(h host) error {
	adds, last := w.runsProgram() && !w.Copies, w.vector(h.in, w.Args-1)
	for i := range w.Results {
		got := w.vector(h.out, i)
		for j, want := range w.vector(h.in, i) {
			if adds {
				want += last[j]
			}
			if got[j] != want {
				return fmt.Errorf("element %d of result %d is %v, want %v", j, i, got[j], want)
			}
		}
	}
	return nil
}
