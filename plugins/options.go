package plugins

import (
	"os"
	"runtime/debug"
	"strconv"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
)

const (
	opOptions     = "client options"
	frameworkName = "pjrtgo"
	modulePath    = "github.com/pjrtgo/pjrtgo"
)

// Settings are what a client asks of any kind of plugin. Each kind takes what applies to it.
type Settings struct {
	CPUDevices int   // 0 means CPU_NUM_DEVICES, or else 1
	CPUAsync   *bool // nil means PJRT_CPU_ASYNC_CLIENT or CPU_ASYNC_CLIENT, or else true

	ProcessIndex, ProcessCount int // a count of 0 or 1 is a process on its own

	Host      string // the address that the plugin's transport binds to; "" is loopback
	Interface string // the network interface that has it, if the user named one
}

// ClientOptions returns the options to create a client with. Plugins reject options that
// they do not know, so one of an unknown kind gets none.
func (p *Plugin) ClientOptions(s Settings) ([]pjrtc.NamedValue, error) {
	switch p.Name {
	case CPU:
		return p.cpuOptions(s)
	case CUDA:
		return cudaOptions(s)
	case TPU:
		// libtpu learns of the other processes from the environment.
		return []pjrtc.NamedValue{
			pjrtc.String("ml_framework_name", frameworkName),
			pjrtc.String("ml_framework_version", moduleVersion()),
			pjrtc.Int64("max_inflight_computations", 32),
		}, nil
	}
	return nil, nil
}

func (p *Plugin) cpuOptions(s Settings) ([]pjrtc.NamedValue, error) {
	if s.ProcessCount > 1 && !p.ownCPU {
		return nil, pjrtc.Errorf(pjrtc.Unimplemented, opOptions,
			"the CPU plugin %s cannot span processes: use the one that `pjrt plugins install cpu --update` builds", p.Path)
	}
	return cpu.Options(cpu.Settings{
		Devices: s.CPUDevices, Async: s.CPUAsync,
		ProcessIndex: s.ProcessIndex, ProcessCount: s.ProcessCount, Host: s.Host, Interface: s.Interface,
	})
}

func cudaOptions(s Settings) ([]pjrtc.NamedValue, error) {
	if s.ProcessCount <= 1 {
		return nil, nil
	}
	share, err := gpuShare()
	if err != nil {
		return nil, err
	}
	return append(cuda.Options{VisibleDevices: share}.Values(),
		pjrtc.Int64("node_id", int64(s.ProcessIndex)), pjrtc.Int64("num_nodes", int64(s.ProcessCount))), nil
}

// gpuShare divides the host's GPUs among the processes that a launcher started on it,
// since NCCL refuses two on one GPU. It returns nil where the process takes all it sees.
func gpuShare() ([]int, error) {
	const envIndex, envCount = "PJRT_LOCAL_PROCESS_INDEX", "PJRT_LOCAL_PROCESS_COUNT"
	if getenv(envCount) == "" {
		return nil, nil
	}
	index, indexErr := strconv.Atoi(getenv(envIndex))
	count, countErr := strconv.Atoi(getenv(envCount))
	if indexErr != nil || countErr != nil || index < 0 || index >= count {
		return nil, pjrtc.Errorf(pjrtc.InvalidArgument, opOptions, "%s is %q and %s is %q: want an index from 0 and a count above it",
			envIndex, getenv(envIndex), envCount, getenv(envCount))
	}
	gpus := cuda.Usable(machine, os.LookupEnv)
	_, usersChoice := os.LookupEnv("CUDA_VISIBLE_DEVICES")
	if count == 1 || gpus == 0 || gpus < count && usersChoice {
		return nil, nil
	}
	if gpus < count {
		return nil, pjrtc.Errorf(pjrtc.FailedPrecondition, opOptions, "%d processes on this host need a GPU each, and it has %d: start fewer", count, gpus)
	}
	share := make([]int, gpus/count)
	for i := range share {
		share[i] = index*len(share) + i
	}
	return share, nil
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && module.Version != "" {
				return module.Version
			}
		}
	}
	return "unknown"
}
