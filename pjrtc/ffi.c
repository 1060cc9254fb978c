// The handlers that XLA calls. A handler gets no user data, so each registered
// name has a trampoline of its own, which knows its slot in the table in Go.

#include "ffi.h"

#include <stdlib.h>
#include <string.h>

#include "_cgo_export.h"

// XLA's threads treat denormals as zero, and Go code expects IEEE arithmetic.
#ifdef __x86_64__
#include <xmmintrin.h>

static unsigned enter_go_arithmetic(void) {
  const unsigned flush_to_zero = 1 << 15, denormals_are_zero = 1 << 6, before = _mm_getcsr();
  _mm_setcsr(before & ~(flush_to_zero | denormals_are_zero));
  return before;
}
static void leave_go_arithmetic(unsigned before) { _mm_setcsr(before); }
#else
static unsigned enter_go_arithmetic(void) { return 0; }
static void leave_go_arithmetic(unsigned before) { (void)before; }
#endif

// Answers XLA's question about the handler, if the frame is one. It claims version
// 0.1 of the FFI, the oldest with all that is used here, and writes no later field.
static bool describe(XLA_FFI_CallFrame* frame) {
  for (XLA_FFI_Extension_Base* e = frame->extension_start; e != NULL; e = e->next) {
    if (e->type != XLA_FFI_Extension_Metadata) continue;
    XLA_FFI_Metadata* metadata = ((XLA_FFI_Metadata_Extension*)e)->metadata;
    metadata->api_version = (XLA_FFI_Api_Version){XLA_FFI_Api_Version_STRUCT_SIZE, NULL, 0, 1};
    metadata->traits = 0;
    return true;
  }
  return false;
}

__attribute__((noinline)) static XLA_FFI_Error* handle(XLA_FFI_CallFrame* frame, int slot) {
  if (describe(frame)) return NULL;
  char* message = NULL;
  const unsigned arithmetic = enter_go_arithmetic();
  const int code = pjrtgoFFICall(slot, frame, &message);
  leave_go_arithmetic(arithmetic);
  if (code == XLA_FFI_Error_Code_OK) return NULL;
  XLA_FFI_Error_Create_Args args = {XLA_FFI_Error_Create_Args_STRUCT_SIZE, NULL, message, (XLA_FFI_Error_Code)code};
  XLA_FFI_Error* error = frame->api->XLA_FFI_Error_Create(&args);
  free(message);
  return error;
}

// EACH_SLOT applies F to 0x00 ... 0xff.
#define SIXTEEN(F, p) \
  F(p##0) F(p##1) F(p##2) F(p##3) F(p##4) F(p##5) F(p##6) F(p##7) \
  F(p##8) F(p##9) F(p##a) F(p##b) F(p##c) F(p##d) F(p##e) F(p##f)
#define EACH_SLOT(F) \
  SIXTEEN(F, 0x0) SIXTEEN(F, 0x1) SIXTEEN(F, 0x2) SIXTEEN(F, 0x3) \
  SIXTEEN(F, 0x4) SIXTEEN(F, 0x5) SIXTEEN(F, 0x6) SIXTEEN(F, 0x7) \
  SIXTEEN(F, 0x8) SIXTEEN(F, 0x9) SIXTEEN(F, 0xa) SIXTEEN(F, 0xb) \
  SIXTEEN(F, 0xc) SIXTEEN(F, 0xd) SIXTEEN(F, 0xe) SIXTEEN(F, 0xf)

#define DEFINE(slot) \
  static XLA_FFI_Error* trampoline_##slot(XLA_FFI_CallFrame* frame) { return handle(frame, slot); }
#define LIST(slot) trampoline_##slot,

EACH_SLOT(DEFINE)
static XLA_FFI_Handler* const trampolines[] = {EACH_SLOT(LIST)};
_Static_assert(sizeof(trampolines) / sizeof(trampolines[0]) == PJRTGO_FFI_SLOTS, "a trampoline for each slot");

uintptr_t pjrtgo_ffi_register(const PJRT_FFI_Extension* extension, const char* name, size_t size, int slot) {
  static const char platform[] = "Host";
  PJRT_FFI_Register_Handler_Args args = {
      .struct_size = PJRT_FFI_Register_Handler_Args_STRUCT_SIZE,
      .target_name = name,
      .target_name_size = size,
      .handler = (void*)trampolines[slot],
      .platform_name = platform,
      .platform_name_size = strlen(platform),
  };
  return (uintptr_t)extension->register_handler(&args);
}
