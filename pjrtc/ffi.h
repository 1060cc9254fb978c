// The C side of custom calls.

#ifndef PJRTGO_PJRTC_FFI_H_
#define PJRTGO_PJRTC_FFI_H_

#include "pjrt_c_api.h"

enum { PJRTGO_FFI_SLOTS = 256 };

// Registers the trampoline of `slot` for the host platform. Returns a PJRT_Error.
uintptr_t pjrtgo_ffi_register(const PJRT_FFI_Extension* extension, const char* name, size_t size, int slot);

#endif
