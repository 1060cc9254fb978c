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

func (b *bare) prepare(t *trial, w workload, h host) error {
	options, err := compileOptions(w.Devices)
	if err != nil {
		return err
	}
	work := &C.bare_work{
		on: b.client, devices: C.size_t(w.Devices), args: C.size_t(w.Args), results: C.size_t(w.Results),
		shard: C.int64_t(w.Elements / w.Devices),
	}
	code := w.program()
	if err := failure(C.bare_compile(work, chars(code), C.size_t(len(code)), chars(options), C.size_t(len(options)))); err != nil {
		return err
	}
	t.later(func() error { return failure(C.bare_release(work)) })
	in, out := (*C.float)(&h.in[0]), (*C.float)(&h.out[0])
	if w.Kind != execute {
		t.loop(w, h, func(n int, keep bool) error {
			return failure(C.bare_round_trip(work, C.size_t(n), in, out, w.Kind == roundTrip, C.bool(keep)))
		})
		return nil
	}
	t.loop(w, h, func(n int, keep bool) error { return failure(C.bare_execute(work, C.size_t(n), out, C.bool(keep))) })
	return failure(C.bare_upload_arguments(work, in))
}

// compileOptions returns a CompileOptionsProto for the first devices. With the
// devices fixed, a launch needs no execute_device, which is the API's cheapest way.
func compileOptions(devices int) ([]byte, error) {
	const (
		fieldBuildOptions  = 3 // in CompileOptionsProto
		fieldDeviceOrdinal = 1 // in ExecutableBuildOptionsProto
		fieldReplicas      = 4
		fieldPartitions    = 5
		fieldUseSPMD       = 6
		fieldAssignment    = 9
	)
	ids := make([]sharding.DeviceID, devices)
	for i := range ids {
		ids[i] = sharding.DeviceID(i)
	}
	assignment, err := sharding.NewAssignment(1, devices, ids)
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
	set(fieldReplicas, 1)
	set(fieldPartitions, devices)
	if devices > 1 {
		set(fieldUseSPMD, 1)
	}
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

// memcpy copies the array once, on one core, to memory that is already mapped.
type memcpy struct{}

func (memcpy) Close() error { return nil }

func (memcpy) prepare(t *trial, w workload, h host) error {
	t.loop(w, h, func(n int, _ bool) error {
		C.bare_memcpy(C.size_t(n), unsafe.Pointer(&h.out[0]), unsafe.Pointer(&h.in[0]), C.size_t(4*w.Elements))
		return nil
	})
	return nil
}
