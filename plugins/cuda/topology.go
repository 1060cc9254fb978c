package cuda

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Topology describes GPUs to compile for, which need not be present. Its values are the
// plugin options for client.OpenTopology, whose name is then "".
type Topology struct {
	// Target is the text of a GpuTargetConfigProto.
	Target string
	// Partitions, Hosts and GPUs multiply: the hosts are those of one partition, and the
	// GPUs those of one host. Zero means one.
	Partitions, Hosts, GPUs int
}

// maxGPUs bounds a topology, since the plugin makes an object for each GPU.
const maxGPUs = 1 << 17

// requiredFields are those that the compiler divides by or sizes its kernels with. Without
// some of them it ends the process.
var requiredFields = []string{
	"major", "core_count", "threads_per_warp", "threads_per_block_limit", "threads_per_core_limit", "block_dim_limit_x", "shared_memory_per_block",
}

var (
	comment       = regexp.MustCompile(`#.*`)
	positiveField = regexp.MustCompile(`(\w+)\s*:\s*[1-9]`)
)

// Values checks the topology, and returns its options by the plugin's names.
func (t Topology) Values() ([]pjrtc.NamedValue, error) {
	const op = "describe GPUs"
	given := map[string]bool{}
	for _, match := range positiveField.FindAllStringSubmatch(comment.ReplaceAllString(t.Target, ""), -1) {
		given[match[1]] = true
	}
	for _, field := range requiredFields {
		if !given[field] {
			return nil, pjrtc.Errorf(pjrtc.InvalidArgument, op, "the target gives no %s: it must be a GpuTargetConfigProto as text, with at least %s",
				field, strings.Join(requiredFields, ", "))
		}
	}
	var shape []string
	total := 1
	for _, n := range []int{t.Partitions, t.Hosts, t.GPUs} {
		if n < 0 || n > maxGPUs/total {
			return nil, pjrtc.Errorf(pjrtc.InvalidArgument, op, "cannot have %dx%dx%d GPUs: want 1 to %d in all", t.Partitions, t.Hosts, t.GPUs, maxGPUs)
		}
		total *= max(n, 1)
		shape = append(shape, strconv.Itoa(max(n, 1)))
	}
	return []pjrtc.NamedValue{
		pjrtc.String("target_config", strings.TrimPrefix(t.Target, "\ufeff")),
		pjrtc.String("topology", strings.Join(shape, "x")),
	}, nil
}
