package pjrtc

// #include "helpers.h"
import "C"

import "unsafe"

// Launch describes one call of PJRT_LoadedExecutable_Execute.
type Launch struct {
	Executable LoadedExecutable
	Device     Device // where a portable executable runs; otherwise 0
	Devices    int    // at least 1
	Arguments  int    // for each device
	Results    int    // for each device
	Keep       []int64
	ID         int32
	Options    *ExecuteOptions // callbacks and contexts, pinned by the caller; or nil
}

// Execute launches a program. handles holds the arguments, device by device, and
// then receives the results likewise. The parameters in l.Keep are not donated.
func (a *API) Execute(l *Launch, handles []Buffer) (*Completion, error) {
	forceGC()
	handles = handles[:l.Devices*(l.Arguments+l.Results)]
	outcome := C.pjrtgo_execute(a.table, C.uintptr_t(l.Executable), C.uintptr_t(l.Device),
		(*C.uintptr_t)(unsafe.Pointer(unsafe.SliceData(handles))), C.size_t(l.Devices), C.size_t(l.Arguments), C.size_t(l.Results),
		(*C.int64_t)(unsafe.SliceData(l.Keep)), C.size_t(len(l.Keep)), C.int(l.ID), C.uintptr_t(uintptr(unsafe.Pointer(l.Options))))
	return a.completion(FuncLoadedExecutableExecute, &outcome), a.takeError(FuncLoadedExecutableExecute, outcome.refused)
}

// Upload copies a row-major array to a device. The plugin has finished with data
// on return. readyOnReturn spares the ready event where the copy is known to be
// synchronous, as on CPU.
func (a *API) Upload(client Client, device Device, t BufferType, dims []int, data []byte, readyOnReturn bool) (Buffer, *Completion, error) {
	forceGC()
	outcome := C.pjrtgo_upload(a.table, C.uintptr_t(client), C.uintptr_t(device), C.int(t),
		(*C.int64_t)(unsafe.Pointer(unsafe.SliceData(dims))), C.size_t(len(dims)), (*C.uint8_t)(unsafe.SliceData(data)), C.bool(readyOnReturn))
	const op = FuncClientBufferFromHostBuffer
	return Buffer(outcome.value), a.completion(op, &outcome), a.takeError(op, outcome.refused)
}

// Lend makes a buffer over a row-major array, which is pinned or outside the Go
// heap. The plugin reads it until the event, which goes to [API.DestroyLent].
func (a *API) Lend(client Client, device Device, t BufferType, dims []int, data []byte) (Buffer, Event, error) {
	forceGC()
	outcome := C.pjrtgo_lend(a.table, C.uintptr_t(client), C.uintptr_t(device), C.int(t),
		(*C.int64_t)(unsafe.Pointer(unsafe.SliceData(dims))), C.size_t(len(dims)), (*C.uint8_t)(unsafe.SliceData(data)))
	return Buffer(outcome.value), Event(outcome.running), a.takeError(FuncClientBufferFromHostBuffer, outcome.refused)
}

// DestroyLent destroys what [API.Lend] returned. Whatever the error, the memory is
// the caller's again when the Completion ends.
func (a *API) DestroyLent(b Buffer, returned Event) (*Completion, error) {
	outcome := C.pjrtgo_destroy_lent(a.table, C.uintptr_t(b), C.uintptr_t(returned))
	return a.completion(FuncClientBufferFromHostBuffer, &outcome), a.takeError(FuncBufferDestroy, outcome.refused)
}

// BufferData returns the address of a buffer's memory on its device.
func (a *API) BufferData(b Buffer) (unsafe.Pointer, error) {
	const op = FuncBufferOpaqueDeviceMemoryDataPointer
	if !a.Has(op) {
		return nil, a.Require(op)
	}
	forceGC()
	outcome := C.pjrtgo_buffer_data(a.table, C.uintptr_t(b))
	return address(uintptr(outcome.value)), a.takeError(op, outcome.refused)
}

// DestroyBuffer is BufferDestroy without an allocation.
func (a *API) DestroyBuffer(b Buffer) error {
	return a.takeError(FuncBufferDestroy, C.pjrtgo_buffer_destroy(a.table, C.uintptr_t(b)))
}

// DestroyBuffers destroys every buffer in one call into C, and returns the first error.
func (a *API) DestroyBuffers(buffers []Buffer) error {
	first := C.pjrtgo_buffers_destroy(a.table, (*C.uintptr_t)(unsafe.Pointer(unsafe.SliceData(buffers))), C.size_t(len(buffers)))
	return a.takeError(FuncBufferDestroy, first)
}
