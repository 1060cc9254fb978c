package pjrtc

// #include <stdlib.h>
// #include "ffi.h"
import "C"

import (
	"errors"
	"sync"
	"sync/atomic"
	"unsafe"
)

// MaxHandlers is how many names a process can pass to [API.RegisterHandler].
const MaxHandlers = C.PJRTGO_FFI_SLOTS

// Handler is the Go side of a custom call. XLA calls it from any thread.
type Handler func(CallFrame) error

type handlerName struct {
	api  *API
	name string
}

// XLA cannot forget a handler, so a name keeps its slot for the life of the process.
var handlers = struct {
	sync.Mutex
	byName map[handlerName]int
	slots  [MaxHandlers]struct {
		op      string
		handler atomic.Pointer[Handler] // nil once removed
	}
}{byName: map[handlerName]int{}}

// RegisterHandler makes h the target of the custom calls with this name that run
// on the host, in every client of the plugin. After remove they fail, until the
// name is registered again.
func (a *API) RegisterHandler(name string, h Handler) (remove func(), err error) {
	const op = "PJRT_FFI_Register_Handler"
	base, err := a.Extension(ExtensionTypeFFI, C.PJRT_FFI_Extension_STRUCT_SIZE)
	if err != nil {
		return nil, err
	}
	extension := (*C.PJRT_FFI_Extension)(unsafe.Pointer(base))
	if extension.register_handler == nil {
		return nil, a.Unsupported(op)
	}
	handlers.Lock()
	defer handlers.Unlock()
	index, known := handlers.byName[handlerName{a, name}]
	if !known {
		if index = len(handlers.byName); index == MaxHandlers {
			return nil, Errorf(ResourceExhausted, op, "no room for %q: a process can register %d names", name, MaxHandlers)
		}
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		handlers.slots[index].op = "kernel " + name
		if raw := C.pjrtgo_ffi_register(extension, text, C.size_t(len(name)), C.int(index)); raw != 0 {
			return nil, a.TakeError(op, RawError(raw))
		}
		handlers.byName[handlerName{a, name}] = index
	}
	current := &handlers.slots[index].handler
	if !current.CompareAndSwap(nil, &h) {
		return nil, Errorf(AlreadyExists, op, "%q is already registered", name)
	}
	return func() { current.CompareAndSwap(&h, nil) }, nil
}

//export pjrtgoFFICall
func pjrtgoFFICall(index C.int, frame *C.XLA_FFI_CallFrame, message **C.char) C.int {
	slot := &handlers.slots[index]
	h := slot.handler.Load()
	err := guard(slot.op, func() error {
		if h == nil {
			return Errorf(NotFound, slot.op, "it is no longer registered")
		}
		err := (*h)(CallFrame{frame})
		if err == nil {
			return nil
		}
		code := CodeOf(err)
		if _, valid := codeNames[code]; !valid {
			code = Unknown
		}
		return Errorf(code, slot.op, "%w", err)
	})
	if err == nil {
		return 0
	}
	// Without the code, which crosses on its own and is printed on the other side.
	failure, _ := errors.AsType[*Error](err)
	*message = C.CString(failure.Op + ": " + failure.Message)
	return C.int(failure.Code)
}
