// Package faults tests the binding against a plugin that wraps the real CPU plugin
// to count handles, note forbidden uses of them, delay calls and inject errors.
// It also calls host callbacks, which the CPU plugin lacks, and can spoil results.
// The CPU plugin alone forgives much that crashes an accelerator.
//
// The plugin's source is testdata/plugin.c, and [Plugin] controls it.
package faults

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>
#include "testdata/control.h"

static void* find_control(const char* path) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  return library ? dlsym(library, "FaultControl") : NULL;
}

static long control(void* f, int command, long a, long b, long c, long d) {
  return ((long (*)(enum fault_command, long, long, long, long))f)(command, a, b, c, d);
}

static const char* control_text(void* f, int command, const char* a) {
  return (const char*)control(f, command, (long)a, 0, 0, 0);
}
*/
import "C"

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// What can be failed, blocked and counted besides the functions of the table.
const (
	RegisterHandler pjrtc.Func = C.FAULT_REGISTER_HANDLER
	ProfilerCreate  pjrtc.Func = C.FAULT_PROFILER_CREATE
	ProfilerDestroy pjrtc.Func = C.FAULT_PROFILER_DESTROY
	ProfilerStart   pjrtc.Func = C.FAULT_PROFILER_START
	ProfilerStop    pjrtc.Func = C.FAULT_PROFILER_STOP
	ProfilerCollect pjrtc.Func = C.FAULT_PROFILER_COLLECT
	// ChunkArrival is the event of a chunk that a stream has taken. It cannot be blocked.
	ChunkArrival pjrtc.Func = C.FAULT_CHUNK_ARRIVAL
)

// Funcs names all that can be failed.
func Funcs() map[pjrtc.Func]string {
	names := map[pjrtc.Func]string{
		RegisterHandler: "PJRT_FFI_Register_Handler", ChunkArrival: "the arrival of a chunk",
		ProfilerCreate: "PLUGIN_Profiler_Create", ProfilerDestroy: "PLUGIN_Profiler_Destroy",
		ProfilerStart: "PLUGIN_Profiler_Start", ProfilerStop: "PLUGIN_Profiler_Stop", ProfilerCollect: "PLUGIN_Profiler_CollectData",
	}
	for _, f := range pjrtc.Funcs() {
		names[f] = f.String()
	}
	return names
}

// Plugin controls one copy of the fault plugin. Each file has a state of its own.
type Plugin struct {
	// Path is the file to give to the binding.
	Path    string
	control unsafe.Pointer
}

// Wrap makes the fault plugin at path forward to the plugin at inner.
func Wrap(path, inner string) (*Plugin, error) {
	runtime.LockOSThread() // the loader's message belongs to a thread
	defer runtime.UnlockOSThread()
	cPath, cInner := C.CString(path), C.CString(inner)
	defer C.free(unsafe.Pointer(cPath))
	defer C.free(unsafe.Pointer(cInner))
	p := &Plugin{Path: path, control: C.find_control(cPath)}
	if p.control == nil {
		return nil, fmt.Errorf("load the fault plugin: %s", C.GoString(C.dlerror()))
	}
	if problem := C.control_text(p.control, C.FAULT_WRAP, cInner); problem != nil {
		return nil, fmt.Errorf("load the plugin to wrap: %s", C.GoString(problem))
	}
	return p, nil
}

func (p *Plugin) do(command C.int, args ...int) int {
	var a [4]C.long
	for i, v := range args {
		a[i] = C.long(v)
	}
	return int(C.control(p.control, command, a[0], a[1], a[2], a[3]))
}

// Truncate ends the table before f. It must precede loading.
func (p *Plugin) Truncate(f pjrtc.Func) { p.do(C.FAULT_TRUNCATE, int(f)) }

// Remove leaves f's slot null. It must precede loading.
func (p *Plugin) Remove(f pjrtc.Func) { p.do(C.FAULT_REMOVE, int(f)) }

// SetVersion sets the API version that the plugin claims. It must precede loading.
func (p *Plugin) SetVersion(major, minor int) { p.do(C.FAULT_VERSION, major, minor) }

// Disguise makes the binding take its paths for an accelerator: the platform is
// not "cpu", and no event is ready when asked. It must precede loading.
func (p *Plugin) Disguise() { p.do(C.FAULT_DISGUISE) }

// StealSignals makes the plugin install fatal signal handlers as it loads and as
// it creates a client. It must precede loading.
func (p *Plugin) StealSignals() { p.do(C.FAULT_SIGNALS) }

// AddCompileOptions merges a serialized CompileOptionsProto into the options of
// every compilation. It must precede loading.
func (p *Plugin) AddCompileOptions(options []byte) {
	data := C.CBytes(options)
	defer C.free(data)
	p.do(C.FAULT_OPTIONS, int(uintptr(data)), len(options))
}

// Fail lets skip calls of f through and fails the next count. It replaces the
// previous Fail.
func (p *Plugin) Fail(f pjrtc.Func, skip, count int, code pjrtc.Code) {
	p.do(C.FAULT_FAIL, int(f), skip, count, int(code))
}

// Injected counts the calls that Fail has failed.
func (p *Plugin) Injected() int { return p.do(C.FAULT_INJECTED) }

// RejectSize makes f refuse its arguments as too small, in XLA's words.
func (p *Plugin) RejectSize(f pjrtc.Func) { p.do(C.FAULT_REJECT_SIZE, int(f)) }

// Block makes calls of f wait inside the plugin until Unblock.
func (p *Plugin) Block(f pjrtc.Func) { p.do(C.FAULT_BLOCK, int(f)) }

// Unblock ends Block.
func (p *Plugin) Unblock() { p.do(C.FAULT_BLOCK, -1) }

// Blocked counts the calls that are waiting for Unblock.
func (p *Plugin) Blocked() int { return p.do(C.FAULT_BLOCKED) }

// Hold keeps new events pending, and reads from their destinations, until Release.
func (p *Plugin) Hold() { p.do(C.FAULT_HOLD, 1) }

// Release ends Hold.
func (p *Plugin) Release() { p.do(C.FAULT_HOLD, 0) }

// Held counts the callbacks that are waiting for Release.
func (p *Plugin) Held() int { return p.do(C.FAULT_HELD) }

// CallFromThreads makes a launch's host callbacks come from threads of the plugin,
// and not from within the call that launches it.
func (p *Plugin) CallFromThreads() { p.do(C.FAULT_THREADS, 1) }

// Calls counts the calls of f.
func (p *Plugin) Calls(f pjrtc.Func) int { return p.do(C.FAULT_CALLS, int(f)) }

// Handles counts handles by kind.
type Handles struct {
	Clients, Buffers, Loaded, Executables, Serialized, Topologies, Events, Errors int
	Managers, Streams, Chunks, Profilers                                          int
}

// Live counts the handles that were created and not destroyed.
func (p *Plugin) Live() Handles {
	live := func(kind int) int { return p.do(C.FAULT_LIVE, kind) }
	return Handles{
		Clients: live(C.FAULT_CLIENT), Buffers: live(C.FAULT_BUFFER), Loaded: live(C.FAULT_LOADED),
		Executables: live(C.FAULT_EXECUTABLE), Serialized: live(C.FAULT_SERIALIZED),
		Topologies: live(C.FAULT_TOPOLOGY), Events: live(C.FAULT_EVENT), Errors: live(C.FAULT_ERROR),
		Managers: live(C.FAULT_MANAGER), Streams: live(C.FAULT_STREAM), Chunks: live(C.FAULT_CHUNK), Profilers: live(C.FAULT_PROFILER),
	}
}

// Violation describes the first use that the C API forbids, or is empty.
func (p *Plugin) Violation() string {
	return C.GoString(C.control_text(p.control, C.FAULT_VIOLATION, nil))
}
