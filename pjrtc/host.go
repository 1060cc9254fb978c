package pjrtc

// #include <stdlib.h>
// #include "helpers.h"
// #include "host.h"
import "C"

import (
	"fmt"
	"runtime"
	"runtime/cgo"
	"sync"
	"unsafe"
)

// HostCallback serves one channel of a program's transfers to or from the host.
type HostCallback struct {
	Channel int64
	// Call gets the device's place in the launch and one whole value in Go's
	// memory: the value sent, or zeros to overwrite with the value to receive.
	Call func(device int, data []byte) error
}

// HostTransfers are the callbacks of one launch.
type HostTransfers struct {
	Send []HostCallback // device to host
	Recv []HostCallback // host to device
}

// hostLaunch holds what the plugin may use until a launch ends.
type hostLaunch struct {
	api       *API
	options   *C.PJRT_ExecuteOptions
	ports     []cgo.Handle
	receiving sync.WaitGroup
	failed    sync.Once
	err       error // the first failure of a callback
}

// hostPort is one channel on one device.
type hostPort struct {
	HostCallback
	launch  *hostLaunch
	device  int
	op      string
	mu      sync.Mutex
	partial []byte // the chunks so far of a value being sent
}

// ExecuteWithHost is [API.Execute] with callbacks, which take the place of
// l.Options. The Completion ends after the last of them has returned, with the
// first error of any in preference to the plugin's.
func (a *API) ExecuteWithHost(l *Launch, handles []Buffer, t *HostTransfers) (*Completion, error) {
	if len(t.Recv) > 0 {
		if err := a.Require(FuncCopyToDeviceStreamTotalBytes, FuncCopyToDeviceStreamAddChunk, FuncCopyToDeviceStreamDestroy); err != nil {
			return nil, err
		}
	}
	h := &hostLaunch{api: a, options: C.pjrtgo_host_options(C.size_t(l.Devices), C.size_t(len(t.Send)), C.size_t(len(t.Recv)))}
	for d := range l.Devices {
		for i, c := range t.Send {
			C.pjrtgo_host_set_send(h.options, C.size_t(d), C.size_t(i), C.int64_t(c.Channel), h.port("send", d, c))
		}
		for i, c := range t.Recv {
			C.pjrtgo_host_set_recv(h.options, C.size_t(d), C.size_t(i), C.int64_t(c.Channel), h.port("recv", d, c))
		}
	}
	launch := *l
	launch.Options = (*ExecuteOptions)(unsafe.Pointer(h.options))
	running, err := a.Execute(&launch, handles)
	if err != nil {
		return nil, h.end(err)
	}
	// A record without events, which only endWith ends.
	record := (*C.pjrtgo_completion)(C.malloc(C.sizeof_pjrtgo_completion))
	record.state = C.PJRTGO_RUNNING
	done := &Completion{api: a, op: FuncLoadedExecutableExecute, record: uintptr(unsafe.Pointer(record))}
	go func() {
		<-running.Done()
		done.endWith(h.end(running.Err()))
	}()
	return done, nil
}

// endWith ends a Completion whose record the plugin has never seen.
func (c *Completion) endWith(err error) {
	c.mu.Lock()
	waiter := *c.state()
	C.free(address(c.record))
	c.record, c.err = 0, err
	c.done.Store(true)
	c.mu.Unlock()
	if waiter != C.PJRTGO_RUNNING {
		pjrtgoWake(C.uintptr_t(waiter >> 1))
	}
}

func (h *hostLaunch) port(kind string, device int, c HostCallback) C.uintptr_t {
	handle := cgo.NewHandle(&hostPort{HostCallback: c, launch: h, device: device, op: fmt.Sprintf("%s on channel %d", kind, c.Channel)})
	h.ports = append(h.ports, handle)
	return C.uintptr_t(handle)
}

// end frees the callbacks of a launch that the plugin has ended with err, and
// returns the launch's error.
func (h *hostLaunch) end(err error) error {
	h.receiving.Wait()
	for _, port := range h.ports {
		port.Delete()
	}
	C.free(unsafe.Pointer(h.options))
	h.failed.Do(func() { h.err = err })
	return h.err
}

// note keeps err for the launch, if it is the first, and returns it.
func (p *hostPort) note(err error) error {
	if err != nil {
		err = Errorf(CodeOf(err), p.op, "%w", err)
		p.launch.failed.Do(func() { p.launch.err = err })
	}
	return err
}

// call runs the callback on a goroutine of its own, since runtime.Goexit on a
// thread of the plugin would end the process.
func (p *hostPort) call(data []byte) error {
	result := make(chan error)
	go func() {
		err := Errorf(Internal, "callback", "the goroutine exited")
		defer func() { result <- err }()
		err = guard("callback", func() error { return p.Call(p.device, data) })
	}()
	return p.note(<-result)
}

//export pjrtgo_host_send
func pjrtgo_host_send(port C.uintptr_t, chunk unsafe.Pointer, size C.size_t, last C.bool, newError *C.PJRT_CallbackError) *C.PJRT_Error { //nolint:revive // a C symbol
	p := cgo.Handle(port).Value().(*hostPort)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.partial = append(p.partial, View((*byte)(chunk), int(size))...)
	if !last {
		return nil
	}
	value := p.partial
	p.partial = nil
	return callbackError(newError, p.call(value))
}

//export pjrtgo_host_recv
func pjrtgo_host_recv(port, stream C.uintptr_t) { //nolint:revive // a C symbol
	p := cgo.Handle(port).Value().(*hostPort)
	// The stream is ours now, so the plugin's thread need not wait.
	p.launch.receiving.Go(func() {
		s := CopyToDeviceStream(stream)
		_ = p.note(p.feed(s))
		_ = p.note(p.launch.api.CopyToDeviceStreamDestroy(&CopyToDeviceStreamDestroyArgs{Stream: s}))
	})
}

// feed gives a stream its whole value as one chunk, which suits any granule.
func (p *hostPort) feed(stream CopyToDeviceStream) error {
	a, total := p.launch.api, CopyToDeviceStreamTotalBytesArgs{Stream: stream}
	if err := a.CopyToDeviceStreamTotalBytes(&total); err != nil {
		return err
	}
	if total.TotalBytes < 0 {
		return Errorf(Internal, FuncCopyToDeviceStreamTotalBytes.String(), "the plugin asks for %d bytes", total.TotalBytes)
	}
	data := make([]byte, total.TotalBytes)
	if p.call(data) != nil {
		clear(data) // a stream cannot carry an error, and the device waits until it is full
	}
	if len(data) == 0 {
		return nil // an empty stream is complete, and refuses a chunk
	}
	chunk := &C.PJRT_Chunk{data: C.CBytes(data), size: C.size_t(len(data)), deleter: (*[0]byte)(C.pjrtgo_host_free_chunk)}
	var pins runtime.Pinner
	defer pins.Unpin()
	pins.Pin(chunk)
	add := CopyToDeviceStreamAddChunkArgs{Stream: stream, Chunk: (*Chunk)(unsafe.Pointer(chunk))}
	if err := a.CopyToDeviceStreamAddChunk(&add); err != nil {
		return err
	}
	transfer := a.Watch(FuncCopyToDeviceStreamAddChunk, add.TransferComplete)
	<-transfer.Done()
	return transfer.Err()
}
