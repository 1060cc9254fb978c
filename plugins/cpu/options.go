package cpu

import (
	"os"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// MaxDevices is the most runtime devices that one CPU client can have.
const MaxDevices = 256

const optionsOp = "configure the CPU plugin"

// Settings say what kind of CPU client to create. The zero value leaves it to the environment.
type Settings struct {
	// Devices is the number of devices in this process. Zero means CPU_NUM_DEVICES, or else one.
	Devices int
	// Async says whether a launch may return before its program has run. Nil
	// means PJRT_CPU_ASYNC_CLIENT, or else CPU_ASYNC_CLIENT, or else true.
	Async *bool
	// ProcessIndex and ProcessCount place the client in a job. A count of zero means one.
	ProcessIndex, ProcessCount int
	// Host is the address that Gloo listens on, and Interface, which takes
	// precedence, its network interface. With neither it listens on loopback.
	Host, Interface string
}

// Options returns the options for PJRT_Client_Create. For one process they
// are those that upstream's own CPU plugin takes as well.
func Options(s Settings) ([]pjrtc.NamedValue, error) {
	devices, err := deviceCount(s.Devices)
	if err != nil {
		return nil, err
	}
	async, err := asynchronous(s.Async)
	if err != nil {
		return nil, err
	}
	options := []pjrtc.NamedValue{pjrtc.Int64("cpu_device_count", int64(devices)), pjrtc.Bool("asynchronous", async)}
	if s.ProcessCount <= 1 {
		return options, nil
	}
	options = append(options, pjrtc.Int64("process_id", int64(s.ProcessIndex)), pjrtc.Int64("num_processes", int64(s.ProcessCount)))
	if s.Host != "" {
		options = append(options, pjrtc.String("gloo_hostname", s.Host))
	}
	if s.Interface != "" {
		options = append(options, pjrtc.String("gloo_interface", s.Interface))
	}
	return options, nil
}

func deviceCount(given int) (int, error) {
	if given < 0 || given > MaxDevices {
		return 0, pjrtc.Errorf(pjrtc.InvalidArgument, optionsOp, "cannot have %d devices: want 1 to %d", given, MaxDevices)
	}
	if given > 0 {
		return given, nil
	}
	text := strings.TrimSpace(os.Getenv("CPU_NUM_DEVICES"))
	if text == "" {
		return 1, nil
	}
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 || count > MaxDevices {
		return 0, pjrtc.Errorf(pjrtc.InvalidArgument, optionsOp, "CPU_NUM_DEVICES is %q: want a number from 1 to %d", text, MaxDevices)
	}
	return count, nil
}

func asynchronous(given *bool) (bool, error) {
	if given != nil {
		return *given, nil
	}
	for _, name := range []string{"PJRT_CPU_ASYNC_CLIENT", "CPU_ASYNC_CLIENT"} {
		switch text := strings.TrimSpace(os.Getenv(name)); strings.ToLower(text) {
		case "":
		case "1", "t", "true", "y", "yes", "on":
			return true, nil
		case "0", "f", "false", "n", "no", "off":
			return false, nil
		default:
			return false, pjrtc.Errorf(pjrtc.InvalidArgument, optionsOp, "%s is %q: want true or false", name, text)
		}
	}
	return true, nil
}
