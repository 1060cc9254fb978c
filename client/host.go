package client

import (
	"maps"
	"slices"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// SendFunc takes one value that a program on d sent to the host, in row-major
// order. It may keep data. Devices call it concurrently.
type SendFunc func(d *Device, data []byte) error

// RecvFunc fills data with one value that a program on d receives from the host,
// in row-major order. data has the value's size, and starts as zeros. It may be
// called concurrently.
type RecvFunc func(d *Device, data []byte) error

// hostTransfers binds the callbacks of options to the devices of a launch.
func hostTransfers(options *ExecuteOptions, devices []*Device) (*pjrtc.HostTransfers, error) {
	send, err := hostCallbacks("Send", options.Send, devices)
	if err != nil {
		return nil, err
	}
	recv, err := hostCallbacks("Recv", options.Recv, devices)
	if err != nil {
		return nil, err
	}
	return &pjrtc.HostTransfers{Send: send, Recv: recv}, nil
}

func hostCallbacks[F SendFunc | RecvFunc](field string, funcs map[int64]F, devices []*Device) ([]pjrtc.HostCallback, error) {
	var callbacks []pjrtc.HostCallback
	for _, channel := range slices.Sorted(maps.Keys(funcs)) {
		f := funcs[channel]
		if f == nil {
			return nil, invalid(opExecute, "ExecuteOptions.%s has a nil function for channel %d", field, channel)
		}
		callbacks = append(callbacks, pjrtc.HostCallback{
			Channel: channel,
			Call:    func(device int, data []byte) error { return f(devices[device], data) },
		})
	}
	return callbacks, nil
}
