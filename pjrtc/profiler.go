package pjrtc

// #include "helpers.h"
import "C"

import (
	"bytes"
	"runtime"
	"slices"
	"unsafe"
)

// Profiler is a profiler of the plugin's profiler extension. It is not safe for
// concurrent use.
type Profiler struct {
	api    *C.PLUGIN_Profiler_Api
	handle *C.PLUGIN_Profiler
}

// NewProfiler creates a profiler from a serialized tensorflow.ProfileOptions.
func (a *API) NewProfiler(options []byte) (*Profiler, error) {
	var layout C.PJRT_Profiler_Extension
	base, err := a.Extension(ExtensionTypeProfiler, int(unsafe.Offsetof(layout.traceme_context_id)))
	if err != nil {
		return nil, err
	}
	api := (*C.PJRT_Profiler_Extension)(unsafe.Pointer(base)).profiler_api
	if api == nil || uintptr(api.struct_size) < unsafe.Offsetof(api.consume) || slices.Contains([]C.uintptr_t{
		functionAddress(api.error_destroy), functionAddress(api.error_message), functionAddress(api.error_get_code),
		functionAddress(api.create), functionAddress(api.destroy), functionAddress(api.start), functionAddress(api.stop),
		functionAddress(api.collect_data),
	}, 0) {
		return nil, a.Unsupported("the profiler")
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	data, size := CString(&pins, options)
	args := C.PLUGIN_Profiler_Create_Args{
		struct_size: C.PLUGIN_Profiler_Create_Args_STRUCT_SIZE,
		options:     (*C.char)(unsafe.Pointer(data)), options_size: C.size_t(size),
	}
	p := &Profiler{api: api}
	if err := p.call("PLUGIN_Profiler_Create", functionAddress(api.create), unsafe.Pointer(&args)); err != nil {
		return nil, err
	}
	p.handle = args.profiler
	return p, nil
}

// Start begins recording.
func (p *Profiler) Start() error {
	args := C.PLUGIN_Profiler_Start_Args{struct_size: C.PLUGIN_Profiler_Start_Args_STRUCT_SIZE, profiler: p.handle}
	return p.call("PLUGIN_Profiler_Start", functionAddress(p.api.start), unsafe.Pointer(&args))
}

// Stop ends recording.
func (p *Profiler) Stop() error {
	args := C.PLUGIN_Profiler_Stop_Args{struct_size: C.PLUGIN_Profiler_Stop_Args_STRUCT_SIZE, profiler: p.handle}
	return p.call("PLUGIN_Profiler_Stop", functionAddress(p.api.stop), unsafe.Pointer(&args))
}

// Collect returns a copy of what a stopped profiler recorded, as a serialized XSpace.
func (p *Profiler) Collect() ([]byte, error) {
	args := C.PLUGIN_Profiler_CollectData_Args{struct_size: C.PLUGIN_Profiler_CollectData_Args_STRUCT_SIZE, profiler: p.handle}
	if err := p.call("PLUGIN_Profiler_CollectData", functionAddress(p.api.collect_data), unsafe.Pointer(&args)); err != nil {
		return nil, err
	}
	return bytes.Clone(View((*byte)(args.buffer), int(args.buffer_size_in_bytes))), nil
}

// Destroy frees the profiler, which must not be used again.
func (p *Profiler) Destroy() error {
	args := C.PLUGIN_Profiler_Destroy_Args{struct_size: C.PLUGIN_Profiler_Destroy_Args_STRUCT_SIZE, profiler: p.handle}
	return p.call("PLUGIN_Profiler_Destroy", functionAddress(p.api.destroy), unsafe.Pointer(&args))
}

func functionAddress[F any](f *F) C.uintptr_t { return C.uintptr_t(uintptr(unsafe.Pointer(f))) }

// call converts and destroys the function's error, which is not a PJRT_Error.
func (p *Profiler) call(op string, f C.uintptr_t, args unsafe.Pointer) error {
	raw := C.pjrtgo_call(f, args)
	if raw == 0 {
		return nil
	}
	failure := (*C.PLUGIN_Profiler_Error)(address(uintptr(raw)))
	defer p.destroyError(failure)
	message := C.PLUGIN_Profiler_Error_Message_Args{struct_size: C.PLUGIN_Profiler_Error_Message_Args_STRUCT_SIZE, error: failure}
	C.pjrtgo_call_void(functionAddress(p.api.error_message), unsafe.Pointer(&message))
	e := &Error{Code: Unknown, Op: op, Message: string(cBytes(message.message, message.message_size))}
	code := C.PLUGIN_Profiler_Error_GetCode_Args{struct_size: C.PLUGIN_Profiler_Error_GetCode_Args_STRUCT_SIZE, error: failure}
	if nested := C.pjrtgo_call(functionAddress(p.api.error_get_code), unsafe.Pointer(&code)); nested != 0 {
		p.destroyError((*C.PLUGIN_Profiler_Error)(address(uintptr(nested))))
	} else {
		e.Code = Code(code.code)
	}
	return e
}

func (p *Profiler) destroyError(failure *C.PLUGIN_Profiler_Error) {
	args := C.PLUGIN_Profiler_Error_Destroy_Args{struct_size: C.PLUGIN_Profiler_Error_Destroy_Args_STRUCT_SIZE, error: failure}
	C.pjrtgo_call_void(functionAddress(p.api.error_destroy), unsafe.Pointer(&args))
}
