package pjrtc

/*
#cgo CFLAGS: -O2 -I${SRCDIR}/../third_party/pjrt_c_api
#cgo LDFLAGS: -ldl
#include <stdlib.h>
#include "helpers.h"
*/
import "C"

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"unsafe"

	_ "github.com/pjrtgo/pjrtgo/third_party/pjrt_c_api" // the header
)

// Func is a function's place in the table.
type Func int

// String returns the function's C name.
func (f Func) String() string { return funcNames[f] }

func (f Func) offset() int {
	var table C.PJRT_Api
	return int(unsafe.Offsetof(table.PJRT_Error_Destroy)) + int(f)*int(unsafe.Sizeof(uintptr(0)))
}

// Funcs returns every function of the table.
func Funcs() []Func {
	all := make([]Func, len(funcNames))
	for i := range all {
		all[i] = Func(i)
	}
	return all
}

// API is a loaded plugin. It is safe for concurrent use, and stays loaded until
// the process ends.
type API struct {
	path         string
	table        C.uintptr_t
	major, minor int
	slots        [len(funcNames)]uintptr // 0 where the plugin lacks the function
	extensions   *ExtensionBase
}

// essential are the functions that the C helpers call without a check.
var essential = []Func{
	FuncExecutableDestroy, FuncLoadedExecutableDestroy,
	FuncErrorDestroy, FuncErrorMessage, FuncErrorGetCode, FuncPluginInitialize,
	FuncEventDestroy, FuncEventIsReady, FuncEventError, FuncEventAwait, FuncEventOnReady,
	FuncClientCreate, FuncClientDestroy, FuncClientBufferFromHostBuffer,
	FuncBufferDestroy, FuncBufferReadyEvent, FuncLoadedExecutableExecute,
}

var loaded = struct {
	sync.Mutex
	byTable map[*C.PJRT_Api]*API
}{byTable: map[*C.PJRT_Api]*API{}}

// Load opens and initializes the plugin at path, once however often it is asked.
func Load(path string) (*API, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = checkLibrary(path)
	}
	if err != nil {
		return nil, Errorf(FailedPrecondition, "load plugin", "%s: %w", path, err)
	}
	loaded.Lock()
	defer loaded.Unlock()
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	var problem [4096]C.char
	table := C.pjrtgo_open(name, &problem[0], C.size_t(len(problem)))
	if table == nil {
		return nil, Errorf(FailedPrecondition, "load plugin", "%s: %s", path, C.GoString(&problem[0]))
	}
	if a := loaded.byTable[table]; a != nil {
		return a, nil
	}

	a := &API{
		path:       path,
		table:      C.uintptr_t(uintptr(unsafe.Pointer(table))),
		major:      int(table.pjrt_api_version.major_version),
		minor:      int(table.pjrt_api_version.minor_version),
		extensions: (*ExtensionBase)(unsafe.Pointer(table.extension_start)),
	}
	if a.major != MajorVersion {
		return nil, Errorf(Unimplemented, "load plugin", "%s has another major version: %s", path, a.versions())
	}
	for _, f := range Funcs() {
		if f.offset() < int(table.struct_size) {
			a.slots[f] = *(*uintptr)(unsafe.Add(unsafe.Pointer(table), f.offset()))
		}
	}
	if err := a.Require(essential...); err != nil {
		return nil, err
	}
	if err := a.PluginInitialize(&PluginInitializeArgs{}); err != nil {
		return nil, err
	}
	loaded.byTable[table] = a
	return a, nil
}

// checkLibrary refuses a truncated library, on which the loader dies of SIGBUS.
// Whatever else is wrong with a file, the loader says better.
func checkLibrary(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	file, err := elf.Open(path)
	if err != nil {
		if f, openErr := os.Open(path); openErr == nil {
			defer f.Close()
			magic := make([]byte, len(elf.ELFMAG))
			if _, _ = f.Read(magic); string(magic) == elf.ELFMAG {
				return fmt.Errorf("the library is truncated or damaged: %w", err)
			}
		}
		return nil
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if end := segment.Off + segment.Filesz; end > uint64(info.Size()) {
			return fmt.Errorf("the library is truncated: it has %d bytes of at least %d", info.Size(), end)
		}
	}
	return nil
}

// Path returns the file that the plugin was loaded from.
func (a *API) Path() string { return a.path }

// Version returns the version of the C API that the plugin was built with.
func (a *API) Version() (major, minor int) { return a.major, a.minor }

func (a *API) versions() string {
	return fmt.Sprintf("the plugin has PJRT API %d.%d and pjrtgo has %d.%d", a.major, a.minor, MajorVersion, MinorVersion)
}

// Has reports whether the plugin's table holds the function.
func (a *API) Has(f Func) bool { return a.slots[f] != 0 }

// Require returns an [Unimplemented] error if the table lacks any of the functions.
func (a *API) Require(funcs ...Func) error {
	for _, f := range funcs {
		if !a.Has(f) {
			return a.Unsupported(f.String())
		}
	}
	return nil
}

// Unsupported returns the [Unimplemented] error for something that the plugin lacks.
func (a *API) Unsupported(what string) error {
	return Errorf(Unimplemented, what, "not supported by %s (%s)", a.path, a.versions())
}

func (a *API) call(f Func, args unsafe.Pointer) error {
	if err := a.Require(f); err != nil {
		return err
	}
	forceGC()
	if f == FuncPluginInitialize || f == FuncClientCreate {
		return a.takeError(f, C.pjrtgo_call_keeping_signals(C.uintptr_t(a.slots[f]), args))
	}
	return a.takeError(f, C.pjrtgo_call(C.uintptr_t(a.slots[f]), args))
}

func (a *API) callVoid(f Func, args unsafe.Pointer) error {
	if err := a.Require(f); err != nil {
		return err
	}
	C.pjrtgo_call_void(C.uintptr_t(a.slots[f]), args)
	return nil
}

// takeError converts and destroys an error of the plugin.
func (a *API) takeError(f Func, raw C.uintptr_t) error {
	if raw == 0 {
		return nil
	}
	return a.TakeError(f.String(), RawError(raw))
}

// Release calls a deleter that the plugin handed out with an object of its own.
func Release[H ~uintptr](deleter uintptr, object H) {
	if deleter != 0 {
		C.pjrtgo_call_void(C.uintptr_t(deleter), address(uintptr(object)))
	}
}

// address returns a pointer to memory outside the Go heap.
func address(p uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&p)) }

// String returns the extension's C name.
func (t ExtensionType) String() string {
	if name, ok := extensionNames[t]; ok {
		return name
	}
	return fmt.Sprintf("extension %d", int(t))
}

// Extensions lists the extensions that the plugin offers.
func (a *API) Extensions() []ExtensionType {
	var types []ExtensionType
	for e := a.extensions; e != nil; e = e.Next {
		types = append(types, e.Type)
	}
	return types
}

// Extension returns the head of an extension's struct, in the plugin's memory.
// It is [Unimplemented] unless the struct has at least size bytes.
func (a *API) Extension(t ExtensionType, size int) (*ExtensionBase, error) {
	for e := a.extensions; e != nil; e = e.Next {
		if e.Type == t && e.StructSize >= size {
			return e, nil
		}
	}
	return nil, a.Unsupported("the " + t.String() + " extension")
}
