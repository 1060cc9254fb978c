// The hot paths: each starts work and settles its events in one crossing.

#include <stdlib.h>

#include "_cgo_export.h"
#include "helpers.h"

// Declares the arguments of a PJRT function, zero-filled and sized.
#define ARGS(function, ...) function##_Args args = {.struct_size = function##_Args_STRUCT_SIZE, __VA_ARGS__}

static void drop_error(const PJRT_Api* api, PJRT_Error* error) {
  if (!error) return;
  ARGS(PJRT_Error_Destroy, .error = error);
  api->PJRT_Error_Destroy(&args);
}

static void drop_event(const PJRT_Api* api, PJRT_Event* event) {
  ARGS(PJRT_Event_Destroy, .event = event);
  drop_error(api, api->PJRT_Event_Destroy(&args));
}

static void keep_first_error(const PJRT_Api* api, uintptr_t* first, PJRT_Error* error) {
  uintptr_t none = 0;
  if (error &&
      !__atomic_compare_exchange_n(first, &none, (uintptr_t)error, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    drop_error(api, error);
  }
}

static bool is_ready(const PJRT_Api* api, PJRT_Event* event) {
  ARGS(PJRT_Event_IsReady, .event = event);
  PJRT_Error* error = api->PJRT_Event_IsReady(&args);
  drop_error(api, error);
  return !error && args.is_ready;
}

static PJRT_Error* await(const PJRT_Api* api, PJRT_Event* event) {
  ARGS(PJRT_Event_Await, .event = event);
  return api->PJRT_Event_Await(&args);
}

// Runs on a thread of the plugin. It enters Go only if a goroutine is parked.
static void on_ready(PJRT_Error* error, void* user_arg) {
  pjrtgo_completion* c = user_arg;
  keep_first_error(c->api, &c->error, error);
  if (__atomic_sub_fetch(&c->remaining, 1, __ATOMIC_ACQ_REL) > 0) return;
  uintptr_t waiter = __atomic_exchange_n(&c->state, PJRTGO_DONE, __ATOMIC_ACQ_REL);
  if (waiter != PJRTGO_RUNNING) pjrtgoWake(waiter >> 1);
}

// Takes over the events. If the plugin will not call back it waits here, so that
// nobody takes running work for ended.
static pjrtgo_outcome settle(const PJRT_Api* api, PJRT_Event** events, size_t count) {
  pjrtgo_outcome outcome = {0};
  for (; count > 0 && is_ready(api, events[0]); events++, count--) {
    ARGS(PJRT_Event_Error, .event = events[0]);
    keep_first_error(api, &outcome.failed, api->PJRT_Event_Error(&args));
    drop_event(api, events[0]);
  }
  if (count == 0) return outcome;

  pjrtgo_completion* c = malloc(sizeof(*c) + count * sizeof(PJRT_Event*));
  if (!c) abort();  // as Go's own allocator does
  *c = (pjrtgo_completion){.error = outcome.failed, .remaining = count, .count = count, .api = api};
  for (size_t i = 0; i < count; i++) {
    c->events[i] = events[i];
    ARGS(PJRT_Event_OnReady, .event = events[i], .callback = on_ready, .user_arg = c);
    PJRT_Error* error = api->PJRT_Event_OnReady(&args);
    if (error) {
      drop_error(api, error);
      on_ready(await(api, events[i]), c);
    }
  }
  return (pjrtgo_outcome){.running = (uintptr_t)c};
}

pjrtgo_outcome pjrtgo_watch(uintptr_t api, uintptr_t event) {
  PJRT_Event* events[] = {(PJRT_Event*)event};
  return settle((const PJRT_Api*)api, events, 1);
}

uintptr_t pjrtgo_collect(uintptr_t completion) {
  pjrtgo_completion* c = (pjrtgo_completion*)completion;
  for (size_t i = 0; i < c->count; i++) drop_event(c->api, c->events[i]);
  uintptr_t error = c->error;
  free(c);
  return error;
}

pjrtgo_outcome pjrtgo_execute(uintptr_t table, uintptr_t executable, uintptr_t device, uintptr_t* handles,
                              size_t devices, size_t arguments, size_t results, int64_t* keep, size_t keep_size,
                              int launch_id, uintptr_t extra) {
  const PJRT_Api* api = (const PJRT_Api*)table;
  PJRT_Buffer* const* inputs[devices];
  PJRT_Buffer** outputs[devices];
  PJRT_Event* events[devices];
  for (size_t d = 0; d < devices; d++) {
    inputs[d] = (PJRT_Buffer**)handles + d * arguments;
    outputs[d] = (PJRT_Buffer**)handles + devices * arguments + d * results;
  }
  PJRT_ExecuteOptions options = {0};
  if (extra) options = *(PJRT_ExecuteOptions*)extra;
  options.struct_size = PJRT_ExecuteOptions_STRUCT_SIZE;
  options.launch_id = launch_id;
  options.non_donatable_input_indices = keep;
  options.num_non_donatable_input_indices = keep_size;
  options.use_major_to_minor_data_layout_for_callbacks = true;
  ARGS(PJRT_LoadedExecutable_Execute, .executable = (PJRT_LoadedExecutable*)executable, .options = &options,
       .argument_lists = inputs, .num_devices = devices, .num_args = arguments, .output_lists = outputs,
       .device_complete_events = events, .execute_device = (PJRT_Device*)device);
  PJRT_Error* error = api->PJRT_LoadedExecutable_Execute(&args);
  if (error) return (pjrtgo_outcome){.refused = (uintptr_t)error};
  return settle(api, events, devices);
}

static PJRT_Error* ready_event(const PJRT_Api* api, PJRT_Buffer* buffer, PJRT_Event** event) {
  ARGS(PJRT_Buffer_ReadyEvent, .buffer = buffer);
  PJRT_Error* error = api->PJRT_Buffer_ReadyEvent(&args);
  *event = args.event;
  return error;
}

// Leaves the buffer in `value`, and in `running` the event at which the plugin is done with `data`.
static pjrtgo_outcome from_host(uintptr_t api, uintptr_t client, uintptr_t device, int type, int64_t* dims,
                                size_t rank, uint8_t* data, PJRT_HostBufferSemantics semantics) {
  static uint8_t nothing;  // plugins take a null pointer for a mistake, even with no elements
  ARGS(PJRT_Client_BufferFromHostBuffer, .client = (PJRT_Client*)client, .data = data ? data : &nothing,
       .type = (PJRT_Buffer_Type)type, .dims = dims, .num_dims = rank, .device = (PJRT_Device*)device,
       .host_buffer_semantics = semantics);
  PJRT_Error* error = ((const PJRT_Api*)api)->PJRT_Client_BufferFromHostBuffer(&args);
  if (error) return (pjrtgo_outcome){.refused = (uintptr_t)error};
  return (pjrtgo_outcome){.value = (uintptr_t)args.buffer, .running = (uintptr_t)args.done_with_host_buffer};
}

pjrtgo_outcome pjrtgo_upload(uintptr_t table, uintptr_t client, uintptr_t device, int type, int64_t* dims,
                             size_t rank, uint8_t* data, bool ready_on_return) {
  const PJRT_Api* api = (const PJRT_Api*)table;
  const pjrtgo_outcome made =
      from_host(table, client, device, type, dims, rank, data, PJRT_HostBufferSemantics_kImmutableOnlyDuringCall);
  if (made.refused) return made;
  drop_event(api, (PJRT_Event*)made.running);

  pjrtgo_outcome outcome = {0};
  if (!ready_on_return) {
    PJRT_Event* ready;
    PJRT_Error* error = ready_event(api, (PJRT_Buffer*)made.value, &ready);
    if (error) {
      drop_error(api, (PJRT_Error*)pjrtgo_buffer_destroy(table, made.value));
      return (pjrtgo_outcome){.refused = (uintptr_t)error};
    }
    outcome = settle(api, &ready, 1);
  }
  outcome.value = made.value;
  return outcome;
}

pjrtgo_outcome pjrtgo_lend(uintptr_t api, uintptr_t client, uintptr_t device, int type, int64_t* dims, size_t rank,
                           uint8_t* data) {
  return from_host(api, client, device, type, dims, rank, data, PJRT_HostBufferSemantics_kImmutableZeroCopy);
}

pjrtgo_outcome pjrtgo_destroy_lent(uintptr_t api, uintptr_t buffer, uintptr_t event) {
  const uintptr_t error = pjrtgo_buffer_destroy(api, buffer);
  pjrtgo_outcome outcome = pjrtgo_watch(api, event);
  outcome.refused = error;
  return outcome;
}

pjrtgo_outcome pjrtgo_buffer_data(uintptr_t api, uintptr_t buffer) {
  ARGS(PJRT_Buffer_OpaqueDeviceMemoryDataPointer, .buffer = (PJRT_Buffer*)buffer);
  PJRT_Error* error = ((const PJRT_Api*)api)->PJRT_Buffer_OpaqueDeviceMemoryDataPointer(&args);
  return (pjrtgo_outcome){.refused = (uintptr_t)error, .value = (uintptr_t)args.device_memory_ptr};
}

uintptr_t pjrtgo_buffer_destroy(uintptr_t api, uintptr_t buffer) {
  ARGS(PJRT_Buffer_Destroy, .buffer = (PJRT_Buffer*)buffer);
  return (uintptr_t)((const PJRT_Api*)api)->PJRT_Buffer_Destroy(&args);
}

uintptr_t pjrtgo_buffers_destroy(uintptr_t api, uintptr_t* buffers, size_t count) {
  uintptr_t first = 0;
  for (size_t i = 0; i < count; i++) {
    keep_first_error((const PJRT_Api*)api, &first, (PJRT_Error*)pjrtgo_buffer_destroy(api, buffers[i]));
  }
  return first;
}
