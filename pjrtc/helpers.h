// The C side of package pjrtc. Handles cross as integers, which spares cgo its
// pointer checks.

#ifndef PJRTGO_PJRTC_HELPERS_H_
#define PJRTGO_PJRTC_HELPERS_H_

#include "pjrt_c_api.h"

// load.c

// Opens a plugin. On failure returns NULL with the loader's words in `problem`.
const PJRT_Api* pjrtgo_open(const char* path, char* problem, size_t size);
uintptr_t pjrtgo_call(uintptr_t function, void* args);
void pjrtgo_call_void(uintptr_t function, void* args);
// Like pjrtgo_call, but undoes what the call does to Go's signal handlers.
uintptr_t pjrtgo_call_keeping_signals(uintptr_t function, void* args);

// launch.c

enum { PJRTGO_RUNNING = 0, PJRTGO_DONE = 1 };

// Tracks events that were not ready. After `state` becomes PJRTGO_DONE the plugin's
// threads no longer touch it.
typedef struct {
  // PJRTGO_RUNNING, PJRTGO_DONE, or a Go handle to wake, shifted left by one.
  uintptr_t state;
  uintptr_t error;
  size_t remaining;
  size_t count;
  const PJRT_Api* api;
  PJRT_Event* events[];
} pjrtgo_completion;

typedef struct {
  uintptr_t refused;  // the error of a call that started nothing
  uintptr_t failed;   // the error of work that has ended
  uintptr_t running;  // a pjrtgo_completion for work that has not
  uintptr_t value;
} pjrtgo_outcome;

pjrtgo_outcome pjrtgo_watch(uintptr_t api, uintptr_t event);
// Frees a completion that is done, and returns its error.
uintptr_t pjrtgo_collect(uintptr_t completion);
// `handles` holds each device's arguments, then room for each device's results.
pjrtgo_outcome pjrtgo_execute(uintptr_t api, uintptr_t executable, uintptr_t device, uintptr_t* handles,
                              size_t devices, size_t arguments, size_t results, int64_t* keep, size_t keep_size,
                              int launch_id, uintptr_t options);
pjrtgo_outcome pjrtgo_upload(uintptr_t api, uintptr_t client, uintptr_t device, int type, int64_t* dims,
                             size_t rank, uint8_t* data, bool ready_on_return);
// Leaves in `running` the bare event at which the plugin is done with `data`.
pjrtgo_outcome pjrtgo_lend(uintptr_t api, uintptr_t client, uintptr_t device, int type, int64_t* dims, size_t rank,
                           uint8_t* data);
pjrtgo_outcome pjrtgo_destroy_lent(uintptr_t api, uintptr_t buffer, uintptr_t event);
pjrtgo_outcome pjrtgo_buffer_data(uintptr_t api, uintptr_t buffer);
uintptr_t pjrtgo_buffer_destroy(uintptr_t api, uintptr_t buffer);
// Destroys every buffer, and returns the first error.
uintptr_t pjrtgo_buffers_destroy(uintptr_t api, uintptr_t* buffers, size_t count);

// store.c

// Sets the three key-value callbacks of a PJRT_Client_Create_Args.
void pjrtgo_store_attach(void* args, uintptr_t store);
PJRT_Error* pjrtgo_callback_error(PJRT_CallbackError* make, int code, const char* message, size_t size);

#endif
