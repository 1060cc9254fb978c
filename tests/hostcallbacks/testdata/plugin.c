// Wraps the plugin at REAL_PLUGIN, which computes every result. An execution also
// calls its callbacks: on each device, every recv for 8 bytes, and then every send
// with those bytes (or "unfilled") in two chunks. The launch id picks how.
// Channel 99 is sent the count of chunks and streams that are not yet freed.

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "pjrt_c_api.h"

enum { INLINE = 0, THREAD = 1, REFUSE = 2, FAIL_TRANSFER = 3 };
enum { SIZE = 8, LEAKS = 99, MAX = 1 << 14 };

static const PJRT_Api* real;
static PJRT_Api api;
static _Atomic int live;

// Our errors and events come from pools, so that an address tells them from the real ones.
typedef struct { PJRT_Error_Code code; char* text; } Error;
typedef struct { _Atomic int arrivals; _Atomic bool ready; PJRT_Error* error; PJRT_Event_OnReadyCallback callback; void* arg; } Event;
static Error errors[MAX];
static Event events[MAX];
static _Atomic int error_count, event_count;
#define OURS(pool, p) ((uintptr_t)(p) - (uintptr_t)pool < sizeof(pool))

static PJRT_Error* new_error(PJRT_Error_Code code, const char* text, size_t size) {
  Error* e = &errors[error_count++];
  *e = (Error){code, strndup(text, size)};
  return (PJRT_Error*)e;
}
static void error_destroy(PJRT_Error_Destroy_Args* a) {
  if (OURS(errors, a->error)) free(((Error*)a->error)->text); else real->PJRT_Error_Destroy(a);
}
static void error_message(PJRT_Error_Message_Args* a) {
  if (OURS(errors, a->error)) a->message_size = strlen(a->message = ((Error*)a->error)->text); else real->PJRT_Error_Message(a);
}
static PJRT_Error* error_code(PJRT_Error_GetCode_Args* a) {
  if (!OURS(errors, a->error)) return real->PJRT_Error_GetCode(a);
  a->code = ((Error*)a->error)->code;
  return NULL;
}

// The second of an event's result and its listener to arrive makes the call.
static void arrive(Event* e) { if (++e->arrivals == 2) e->callback(e->error, e->arg); }
static void set(Event* e, PJRT_Error* error) { e->error = error; e->ready = true; arrive(e); }
static PJRT_Error* event_destroy(PJRT_Event_Destroy_Args* a) { return OURS(events, a->event) ? NULL : real->PJRT_Event_Destroy(a); }
static PJRT_Error* event_error(PJRT_Event_Error_Args* a) { return OURS(events, a->event) ? ((Event*)a->event)->error : real->PJRT_Event_Error(a); }
static PJRT_Error* event_is_ready(PJRT_Event_IsReady_Args* a) {
  if (!OURS(events, a->event)) return real->PJRT_Event_IsReady(a);
  a->is_ready = ((Event*)a->event)->ready;
  return NULL;
}
static PJRT_Error* event_on_ready(PJRT_Event_OnReady_Args* a) {
  if (!OURS(events, a->event)) return real->PJRT_Event_OnReady(a);
  Event* e = (Event*)a->event;
  e->callback = a->callback;
  e->arg = a->user_arg;
  arrive(e);
  return NULL;
}

typedef struct { PJRT_ExecuteOptions options; size_t device; PJRT_Event* real; Event* done; char value[SIZE]; sem_t full; } Run;
struct PJRT_CopyToDeviceStream { Run* run; int mode; };

static PJRT_Error* total_bytes(PJRT_CopyToDeviceStream_TotalBytes_Args* a) { a->total_bytes = SIZE; return NULL; }
static PJRT_Error* stream_destroy(PJRT_CopyToDeviceStream_Destroy_Args* a) { free(a->stream); live--; return NULL; }
static PJRT_Error* add_chunk(PJRT_CopyToDeviceStream_AddChunk_Args* a) {
  if (a->chunk->size != SIZE) abort();
  memcpy(a->stream->run->value, a->chunk->data, SIZE);
  a->chunk->deleter(a->chunk->data, a->chunk->deleter_arg);
  Event* e = &events[event_count++];
  set(e, a->stream->mode == FAIL_TRANSFER ? new_error(PJRT_Error_Code_DATA_LOSS, "lost", 4) : NULL);
  a->transfer_complete = (PJRT_Event*)e;
  sem_post(&a->stream->run->full);
  return NULL;
}

static void poison(void* data, void* unused) { explicit_bzero(data, SIZE / 2); free(data); live--; }

static void* transfer(void* arg) {
  Run* r = arg;
  for (size_t i = 0; i < r->options.num_recv_ops; i++) {
    PJRT_RecvCallbackInfo* info = &r->options.recv_callbacks[r->device][i];
    PJRT_CopyToDeviceStream* stream = malloc(sizeof(*stream));
    *stream = (PJRT_CopyToDeviceStream){r, r->options.launch_id};
    live++;
    info->recv_callback(stream, info->user_arg);
    while (sem_wait(&r->full)) {}
  }
  PJRT_Error* error = NULL;
  PJRT_CallbackError make = new_error;
  for (size_t i = 0; i < r->options.num_send_ops && !error; i++) {
    PJRT_SendCallbackInfo* info = &r->options.send_callbacks[r->device][i];
    int64_t leaks = live;
    const char* value = info->channel_id == LEAKS ? (char*)&leaks : r->value;
    for (int half = 0; half < 2 && !error; half++) {
      PJRT_Chunk chunk = {memcpy(malloc(SIZE / 2), value + half * SIZE / 2, SIZE / 2), SIZE / 2, poison, NULL};
      live++;
      error = info->send_callback(&chunk, &make, SIZE, half == 1, info->user_arg);
    }
  }
  PJRT_Error* computed = real->PJRT_Event_Await(&(PJRT_Event_Await_Args){PJRT_Event_Await_Args_STRUCT_SIZE, NULL, r->real});
  real->PJRT_Event_Destroy(&(PJRT_Event_Destroy_Args){PJRT_Event_Destroy_Args_STRUCT_SIZE, NULL, r->real});
  set(r->done, error ? error : computed);
  free(r);
  return NULL;
}

static PJRT_Error* execute(PJRT_LoadedExecutable_Execute_Args* a) {
  PJRT_ExecuteOptions options = *a->options;
  if (options.launch_id == REFUSE) return new_error(PJRT_Error_Code_UNAVAILABLE, "refused", 7);
  a->options->num_send_ops = a->options->num_recv_ops = 0;
  PJRT_Error* error = real->PJRT_LoadedExecutable_Execute(a);
  for (size_t d = 0; !error && d < a->num_devices; d++) {
    Run* r = malloc(sizeof(*r));
    *r = (Run){options, d, a->device_complete_events[d], &events[event_count++], "unfilled"};
    sem_init(&r->full, 0, 0);
    a->device_complete_events[d] = (PJRT_Event*)r->done;
    pthread_t thread;
    if (options.launch_id != THREAD) transfer(r);
    else if (pthread_create(&thread, NULL, transfer, r) || pthread_detach(thread)) abort();
  }
  return error;
}

const PJRT_Api* GetPjrtApi(void) {
  if (real) return &api;
  real = ((const PJRT_Api* (*)(void))dlsym(dlopen(REAL_PLUGIN, RTLD_NOW), "GetPjrtApi"))();
  memcpy(&api, real, real->struct_size < sizeof(api) ? real->struct_size : sizeof(api));
  api.PJRT_Error_Destroy = error_destroy;
  api.PJRT_Error_Message = error_message;
  api.PJRT_Error_GetCode = error_code;
  api.PJRT_Event_Destroy = event_destroy;
  api.PJRT_Event_Error = event_error;
  api.PJRT_Event_IsReady = event_is_ready;
  api.PJRT_Event_OnReady = event_on_ready;
  api.PJRT_CopyToDeviceStream_TotalBytes = total_bytes;
  api.PJRT_CopyToDeviceStream_AddChunk = add_chunk;
  api.PJRT_CopyToDeviceStream_Destroy = stream_destroy;
  api.PJRT_LoadedExecutable_Execute = execute;
  return &api;
}
