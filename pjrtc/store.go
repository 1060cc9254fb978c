package pjrtc

// #include "helpers.h"
import "C"

import (
	"context"
	"runtime"
	"runtime/cgo"
	"time"
	"unsafe"
)

// KeyValueStore is shared by the processes of a job. Plugins use it, from any
// thread, to find each other.
type KeyValueStore interface {
	// Get waits until the key exists.
	Get(ctx context.Context, key string) ([]byte, error)
	// TryGet gives a [NotFound] error if the key does not exist.
	TryGet(ctx context.Context, key string) ([]byte, error)
	Put(ctx context.Context, key string, value []byte) error
}

type boundStore struct {
	ctx   context.Context
	store KeyValueStore
}

// CreateClient calls PJRT_Client_Create. The plugin's calls of store, which may
// be nil, run under ctx for the client's whole life. destroy destroys the client.
func (a *API) CreateClient(ctx context.Context, options []NamedValue, store KeyValueStore) (client Client, destroy func() error, err error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	var args ClientCreateArgs
	handle := cgo.NewHandle(boundStore{ctx, store})
	if store != nil {
		C.pjrtgo_store_attach(unsafe.Pointer(&args), C.uintptr_t(handle))
	}
	args.CreateOptions, args.NumOptions = EncodeValues(&pins, options)
	if err := a.ClientCreate(&args); err != nil {
		handle.Delete()
		return 0, nil, err
	}
	return args.Client, func() error {
		defer handle.Delete()
		return a.ClientDestroy(&ClientDestroyArgs{Client: args.Client})
	}, nil
}

func cBytes(data *C.char, size C.size_t) []byte {
	return View((*byte)(unsafe.Pointer(data)), int(size))
}

//export pjrtgoStoreGet
func pjrtgoStoreGet(handle C.uintptr_t, key *C.char, keySize C.size_t, wait C.bool, timeoutMillis C.int,
	newError *C.PJRT_CallbackError, value **C.char, valueSize *C.size_t,
) *C.PJRT_Error {
	return callbackError(newError, guard("read the key-value store", func() error {
		s := cgo.Handle(handle).Value().(boundStore)
		ctx, get := s.ctx, s.store.TryGet
		if wait {
			get = s.store.Get
		}
		if timeoutMillis > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, time.Duration(timeoutMillis)*time.Millisecond)
			defer cancel()
		}
		found, err := get(ctx, string(cBytes(key, keySize)))
		if err == nil {
			*value, *valueSize = C.CString(string(found)), C.size_t(len(found))
		}
		return err
	}))
}

//export pjrtgoStorePut
func pjrtgoStorePut(handle C.uintptr_t, key *C.char, keySize C.size_t, value *C.char, valueSize C.size_t, newError *C.PJRT_CallbackError) *C.PJRT_Error {
	return callbackError(newError, guard("write the key-value store", func() error {
		s := cgo.Handle(handle).Value().(boundStore)
		return s.store.Put(s.ctx, string(cBytes(key, keySize)), append([]byte(nil), cBytes(value, valueSize)...))
	}))
}
