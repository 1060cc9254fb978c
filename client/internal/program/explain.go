package program

import (
	"regexp"
	"strings"
)

var missingTarget = regexp.MustCompile(`(?i)(?:custom call to|custom call target|FFI handler for|FFI handler registered for|registered implementation for [\w ]*call to|Symbols not found: \[) *['"]?([\w.$]+)`)

// Explain returns the way out of a failure to compile p, or "" if it knows none.
// For a failure at run time, p may be nil.
func Explain(p *Program, pluginMessage string) string {
	has := func(parts ...string) bool {
		for _, part := range parts {
			if strings.Contains(pluginMessage, part) {
				return true
			}
		}
		return false
	}
	if match := missingTarget.FindStringSubmatch(pluginMessage); match != nil {
		return explainCustomCall(match[1])
	}
	switch {
	case p != nil && p.format == Bytecode && has("Failed to parse", "vhlo", "bytecode", "deserializ"):
		return "the bytecode (from " + excerpt([]byte(p.producer)) + ") is probably newer than the plugin's StableHLO; compile the program's text instead " +
			"(in JAX, lowered.as_text() or exported.mlir_module()), serialize it for an older version " +
			"(stablehlo-translate --serialize --target=VERSION), or use a newer plugin"
	case has("custom op '", "unregistered operation", "unregistered dialect", "is unknown"):
		return "the program uses an operation that this plugin does not know; lower it to StableHLO, or, if it is StableHLO already, use a newer plugin"
	case has("PartitionId instruction is not supported for SPMD"):
		return "partition_id needs values that differ between devices: give the program's parameters and results a manual sharding, or use it inside shard_map"
	case has("Cross-partition allreduce must be in", "Side-effect HLO must have sharding", "Side-effect ops cannot be replicated"):
		return "in a partitioned program, collectives and side effects need a manual sharding: give one to the parameters and results, or use shard_map"
	case has("can't be translated to XLA HLO", "nbounded dynamism", "requires all operands and results to have static shape"):
		return "XLA needs fixed shapes and plain StableHLO; export the program for concrete sizes"
	}
	return ""
}

func explainCustomCall(target string) string {
	starts := regexp.MustCompile(`^(lapack|blas|cusolver|cublas|hipsolver|cu_|cpu_|tridiagonal|ducc)`)
	switch {
	case starts.MatchString(target):
		return "the custom call " + target + " is a linear algebra kernel that lives in jaxlib, not in the plugin; export the program for a platform " +
			"that has no such kernels (in JAX, jax.export.export(f, platforms=['tpu'])), or register a handler of that name"
	case strings.Contains(target, "python"):
		return "the custom call " + target + " calls back into Python; export the program without jax.debug.print, pure_callback and io_callback"
	case strings.HasPrefix(target, "check."):
		return "the custom call " + target + " belongs to StableHLO's interpreter; return its operands and compare them instead"
	}
	return "the plugin has no custom call named " + target + "; register a handler of that name before compiling, or export the program for this plugin's platform"
}
