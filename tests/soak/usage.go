// Package soak runs mixed work on the real CPU plugin, and fails if the process
// keeps growing. By default it runs for a few seconds. For a real soak:
//
//	go test ./tests/soak -v -timeout 30m -run MixedWork -soak.time 20m
package soak

// #include <malloc.h>
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
)

// Usage is what the process holds. Memory is in bytes.
type Usage struct {
	RSS, CHeap, GoHeap         int
	Threads, Goroutines, Files int
}

// goroutines leaves out those with no frame of their own. The runtime keeps one
// such for each thread of the plugin that has ever called into Go.
func goroutines() (n int) {
	records := make([]runtime.StackRecord, runtime.NumGoroutine())
	count, whole := runtime.GoroutineProfile(records)
	if !whole {
		return goroutines()
	}
	for _, r := range records[:count] {
		if len(r.Stack()) > 1 {
			n++
		}
	}
	return n
}

// Measure collects garbage, and returns what is left. RSS also counts what the
// allocators keep for reuse, so the two heaps show a small leak much sooner.
func Measure() (Usage, error) {
	debug.FreeOSMemory()
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	malloc := C.mallinfo2()
	threads, threadsErr := os.ReadDir("/proc/self/task")
	files, filesErr := os.ReadDir("/proc/self/fd")
	statm, statmErr := os.ReadFile("/proc/self/statm")
	var size, resident int
	_, scanErr := fmt.Sscan(string(statm), &size, &resident)
	return Usage{
		RSS: resident * os.Getpagesize(), CHeap: int(malloc.uordblks + malloc.hblkhd), GoHeap: int(heap.HeapAlloc),
		Threads: len(threads), Goroutines: goroutines(), Files: len(files),
	}, errors.Join(threadsErr, filesErr, statmErr, scanErr)
}
