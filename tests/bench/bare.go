package main

/*
#cgo CFLAGS: -O2 -I${SRCDIR}/../../third_party/pjrt_c_api
#cgo LDFLAGS: -ldl
#include <stdlib.h>
#include "bare.h"
*/
import "C"

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// bare is the C API with no binding. A whole sample is one call into C.
type bare struct{ client C.bare_client }

func openBare(p *plugins.Plugin, devices int) (contender, error) {
	if p.Name != plugins.CPU {
		devices = 0
	}
	name := C.CString(p.Path)
	defer C.free(unsafe.Pointer(name))
	b := new(bare)
	return b, failure(C.bare_open(&b.client, name, C.int64_t(devices), p.Name == plugins.CUDA))
}

func (b *bare) Close() error { return failure(C.bare_close(&b.client)) }

func (b *bare) prepare(t *trial) error {
	w := t.w
	if w.Kind == kernel {
		return errCannot
	}
	work, in, out := b.describe(t), chars(t.h.in), chars(t.h.out)
	switch w.Kind {
	case distribute:
		t.loop(func(n int, keep bool) error {
			return failure(C.bare_distribute(work, C.size_t(n), in, out, C.bool(keep)))
		})
		return nil
	case load:
		t.repeat(func(keep bool) error {
			return withWeights(t, func(data []byte) error { return failure(C.bare_distribute(work, 1, chars(data), out, C.bool(keep))) })
		})
		return nil
	case gather, gatherInto:
		t.loop(func(n int, keep bool) error {
			return failure(C.bare_gather(work, C.size_t(n), out, w.Kind == gather, C.bool(keep)))
		})
		return uploadArguments(t, work)
	}

	options, err := compileOptions(w.Devices)
	if err != nil {
		return err
	}
	code := w.program()
	build := func() (*C.bare_work, error) {
		return work, failure(C.bare_compile(work, chars(code), C.size_t(len(code)), chars(options), C.size_t(len(options))))
	}
	if w.Kind == compile {
		compiling(t, build, unload, prepareBareExecute)
		return nil
	}
	if _, err := build(); err != nil {
		return err
	}
	if w.Kind == cached {
		return prepareBareLoad(t, work)
	}
	t.later(func() error { return unload(work) })
	if w.Kind != roundTrip && w.Kind != noCopy {
		return prepareBareExecute(t, work)
	}
	t.loop(func(n int, keep bool) error {
		return failure(C.bare_round_trip(work, C.size_t(n), in, out, w.Kind == roundTrip, C.bool(keep)))
	})
	return nil
}

// describe returns the workload as C sees it.
func (b *bare) describe(t *trial) *C.bare_work {
	w, shapes := t.w, slices.Concat(t.w.Args, t.w.Results)
	memory := C.calloc(C.size_t(len(shapes)), C.sizeof_bare_shape)
	t.later(func() error { C.free(memory); return nil })
	for i, shape := range shapes {
		s := &unsafe.Slice((*C.bare_shape)(memory), len(shapes))[i]
		s._type, s.rank, s.bytes = C.PJRT_Buffer_Type(shape.DType), C.size_t(len(shape.Dims)), C.size_t(shape.Bytes())
		for d, n := range shape.Dims {
			s.dims[d] = C.int64_t(n)
		}
	}
	return &C.bare_work{
		on: b.client, shapes: (*C.bare_shape)(memory), devices: C.size_t(w.Devices), args: C.size_t(len(w.Args)), results: C.size_t(len(w.Results)),
		chain: C.size_t(w.Chain), carry: C.size_t(w.Carry), donated: C.size_t(w.Donated), read: C.size_t(w.Read),
	}
}

func unload(work *C.bare_work) error { return failure(C.bare_unload(work)) }

func uploadArguments(t *trial, work *C.bare_work) error {
	err := failure(C.bare_upload_arguments(work, chars(t.h.in)))
	if err == nil {
		t.later(func() error { return failure(C.bare_free_arguments(work)) })
	}
	return err
}

func prepareBareExecute(t *trial, work *C.bare_work) error {
	t.loop(func(n int, keep bool) error {
		return failure(C.bare_execute(work, C.size_t(n), chars(t.h.out), C.bool(keep)))
	})
	return uploadArguments(t, work)
}

// prepareBareLoad saves the compiled program, for steps that read the file and load it.
func prepareBareLoad(t *trial, work *C.bare_work) error {
	path := filepath.Join(t.dir, "executable")
	compiling(t, func() (*C.bare_work, error) {
		serialized, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return work, failure(C.bare_load(work, chars(serialized), C.size_t(len(serialized))))
	}, unload, prepareBareExecute)
	return first(failure(C.bare_save(work, chars([]byte(path+"\x00")))), unload(work))
}

// compileOptions returns a CompileOptionsProto for replicas on the first devices. With the
// devices fixed, a launch needs no execute_device, which is the API's cheapest way.
func compileOptions(devices int) ([]byte, error) {
	const (
		fieldBuildOptions  = 3 // in CompileOptionsProto
		fieldDeviceOrdinal = 1 // in ExecutableBuildOptionsProto
		fieldReplicas      = 4
		fieldPartitions    = 5
		fieldAssignment    = 9
	)
	ids := make([]sharding.DeviceID, devices)
	for i := range ids {
		ids[i] = sharding.DeviceID(i)
	}
	assignment, err := sharding.NewAssignment(devices, 1, ids)
	if err != nil {
		return nil, err
	}
	nested := func(field protowire.Number, message []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), message)
	}
	build := nested(fieldAssignment, assignment.Proto())
	set := func(field protowire.Number, value int) {
		build = protowire.AppendVarint(protowire.AppendTag(build, field, protowire.VarintType), uint64(value))
	}
	set(fieldDeviceOrdinal, -1)
	set(fieldReplicas, devices)
	set(fieldPartitions, 1)
	return nested(fieldBuildOptions, build), nil
}

func chars(b []byte) *C.char { return (*C.char)(unsafe.Pointer(&b[0])) }

func failure(message *C.char) error {
	if message == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(message))
	return errors.New(C.GoString(message))
}
