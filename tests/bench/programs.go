package main

import (
	"fmt"
	"slices"
	"strings"
)

// kernelName is the custom call of the kernel rows.
const kernelName = "twice"

// program returns the StableHLO that each device runs as a replica.
func (w workload) program() []byte {
	switch {
	case w.code != nil:
		return terminated(w.code)
	case w.Op != "":
		return w.exchange()
	}
	return w.sums(fmt.Sprintf("mhlo.num_replicas = %d : i32", w.Devices), w.Args[0].MLIR(), "")
}

// shardedProgram is program over whole arrays, for the partitioner to split.
func (w workload) shardedProgram() []byte {
	return w.sums(fmt.Sprintf("mhlo.num_partitions = %d : i32", w.Devices), w.whole(w.Args[0]).MLIR(),
		fmt.Sprintf(` {mhlo.sharding = "{devices=[%d]<=[%[1]d]}"}`, w.Devices))
}

// sums returns a program in which result i is argument i plus the last argument.
func (w workload) sums(attributes, tensor, placement string) []byte {
	args, results := len(w.Args), len(w.Results)
	var body strings.Builder
	returned := "%x"
	if !w.Copies {
		returned = "%r"
		for i := range results {
			if w.Kind == kernel {
				fmt.Fprintf(&body, "%%r%d = stablehlo.custom_call @%s(%%x%[1]d) {api_version = 4 : i32} : (%[3]s) -> %[3]s\n", i, kernelName, tensor)
			} else {
				fmt.Fprintf(&body, "%%r%d = stablehlo.add %%x%[1]d, %%x%d : %s\n", i, args-1, tensor)
			}
		}
	}
	fmt.Fprintf(&body, "return %s : %s",
		list(results, func(i int) string { return fmt.Sprint(returned, i) }), list(results, func(int) string { return tensor }))
	return module(attributes, list(args, func(i int) string { return fmt.Sprintf("%%x%d: %s%s", i, tensor, placement) }),
		list(results, func(int) string { return tensor + placement }), body.String())
}

// exchange returns the plainest program that does w.Op. Only the peers run it.
func (w workload) exchange() []byte {
	const sum = "({\n^bb0(%a: tensor<f32>, %b: tensor<f32>):\n%c = stablehlo.add %a, %b : tensor<f32>\nstablehlo.return %c : tensor<f32>\n})"
	n, in, out := w.Devices, w.Args[0].MLIR(), w.Results[0].MLIR()
	groups := fmt.Sprintf("replica_groups = dense<[[%s]]> : tensor<1x%dxi64>", list(n, func(i int) string { return fmt.Sprint(i) }), n)
	var before, call string
	switch w.Op {
	case allReduce, barrier:
		call = `all_reduce"(%x) ` + sum + " {" + groups
	case broadcast: // the CPU compiler has no collective_broadcast
		before = "%id = stablehlo.replica_id : tensor<ui32>\n%root = stablehlo.constant dense<0> : tensor<ui32>\n" +
			"%mine = stablehlo.compare EQ, %id, %root : (tensor<ui32>, tensor<ui32>) -> tensor<i1>\n" +
			"%zeros = stablehlo.constant dense<0.0> : " + in + "\n%y = stablehlo.select %mine, %x, %zeros : tensor<i1>, " + in + "\n"
		call = `all_reduce"(%y) ` + sum + " {" + groups
	case reduceScatter:
		call = `reduce_scatter"(%x) ` + sum + " {scatter_dimension = 0 : i64, " + groups
	case allGather:
		call = `all_gather"(%x) {all_gather_dim = 0 : i64, ` + groups
	case allToAll:
		call = fmt.Sprintf(`all_to_all"(%%x) {split_dimension = %d : i64, concat_dimension = 0 : i64, split_count = %d : i64, %s`,
			len(w.Args[0].Dims)-1, n, groups)
	case permute:
		call = fmt.Sprintf(`collective_permute"(%%x) {source_target_pairs = dense<[%s]> : tensor<%dx2xi64>`,
			list(n, func(i int) string { return fmt.Sprintf("[%d, %d]", i, (i+1)%n) }), n)
	}
	return module(fmt.Sprintf("mhlo.num_replicas = %d : i32", n), "%x: "+in, out,
		fmt.Sprintf("%s%%r = \"stablehlo.%s} : (%s) -> %s\nreturn %%r : %[4]s", before, call, in, out))
}

func module(attributes, parameters, results, body string) []byte {
	return terminated(fmt.Appendf(nil, "module @bench attributes {%s} {\nfunc.func @main(%s) -> (%s) {\n%s\n}\n}\n", attributes, parameters, results, body))
}

// terminated puts a NUL after the text in memory, because the plugin's parser reads that byte.
func terminated(text []byte) []byte { return append(slices.Clip(text), 0)[:len(text)] }

func list(n int, item func(int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}
