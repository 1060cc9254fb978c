// A failure ends the row, so these functions free nothing on their way out of one.

#include "bare.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define TRY(call)                \
  do {                           \
    char* message = (call);      \
    if (message) return message; \
  } while (0)

// Calls a PJRT function, and leaves its arguments in a new variable.
#define CALL(api, variable, function, ...)                                              \
  function##_Args variable = {.struct_size = function##_Args_STRUCT_SIZE, __VA_ARGS__}; \
  TRY(describe(api, (api)->function(&variable)))

static char* describe(const PJRT_Api* api, PJRT_Error* error) {
  if (!error) return NULL;
  PJRT_Error_Message_Args text = {.struct_size = PJRT_Error_Message_Args_STRUCT_SIZE, .error = error};
  api->PJRT_Error_Message(&text);
  char* message = strndup(text.message, text.message_size);
  PJRT_Error_Destroy_Args destroy = {.struct_size = PJRT_Error_Destroy_Args_STRUCT_SIZE, .error = error};
  api->PJRT_Error_Destroy(&destroy);
  return message;
}

static char* await(const PJRT_Api* api, PJRT_Event* event) {
  CALL(api, wait, PJRT_Event_Await, .event = event);
  CALL(api, destroy, PJRT_Event_Destroy, .event = event);
  return NULL;
}

static char* destroy(const PJRT_Api* api, PJRT_Buffer** buffers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!buffers[i]) continue;
    CALL(api, args, PJRT_Buffer_Destroy, .buffer = buffers[i]);
    buffers[i] = NULL;
  }
  return NULL;
}

static char* upload(bare_work* w, size_t device, const float* data, bool copying, PJRT_Buffer** buffer) {
  CALL(w->on.api, put, PJRT_Client_BufferFromHostBuffer, .client = w->on.client, .data = data,
       .type = PJRT_Buffer_Type_F32, .dims = &w->shard, .num_dims = 1, .device = w->on.devices[device],
       .host_buffer_semantics = copying ? PJRT_HostBufferSemantics_kImmutableOnlyDuringCall
                                        : PJRT_HostBufferSemantics_kImmutableZeroCopy);
  *buffer = put.buffer;
  CALL(w->on.api, drop, PJRT_Event_Destroy, .event = put.done_with_host_buffer);
  return NULL;
}

static char* download(bare_work* w, PJRT_Buffer* buffer, float* to) {
  CALL(w->on.api, get, PJRT_Buffer_ToHostBuffer, .src = buffer, .dst = to, .dst_size = w->shard * sizeof(float));
  return await(w->on.api, get.event);
}

static char* launch(bare_work* w, bool wait) {
  PJRT_Buffer* const* inputs[w->devices];
  PJRT_Buffer** outputs[w->devices];
  PJRT_Event* events[w->devices];
  for (size_t d = 0; d < w->devices; d++) {
    inputs[d] = w->inputs + d * w->args;
    outputs[d] = w->outputs + d * w->results;
  }
  PJRT_ExecuteOptions options = {.struct_size = PJRT_ExecuteOptions_STRUCT_SIZE};
  CALL(w->on.api, call, PJRT_LoadedExecutable_Execute, .executable = w->executable, .options = &options,
       .argument_lists = inputs, .num_devices = w->devices, .num_args = w->args, .output_lists = outputs,
       .device_complete_events = wait ? events : NULL);
  for (size_t d = 0; wait && d < w->devices; d++) TRY(await(w->on.api, events[d]));
  return NULL;
}

char* bare_open(bare_client* c, const char* path, int64_t cpu_devices, bool cuda) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  const PJRT_Api* (*get_api)(void) = library ? dlsym(library, "GetPjrtApi") : NULL;
  if (!get_api) return strdup(dlerror());
  c->api = get_api();
  c->on_host = cpu_devices > 0;
  PJRT_NamedValue option = {.struct_size = PJRT_NamedValue_STRUCT_SIZE, .name = "cpu_device_count",
                            .type = PJRT_NamedValue_kInt64, .int64_value = cpu_devices, .value_size = 1};
  if (cuda) option.name = "preallocate", option.type = PJRT_NamedValue_kBool, option.bool_value = false;
  option.name_size = strlen(option.name);
  CALL(c->api, create, PJRT_Client_Create, .create_options = &option, .num_options = c->on_host || cuda);
  c->client = create.client;
  CALL(c->api, list, PJRT_Client_AddressableDevices, .client = c->client);
  c->devices = list.addressable_devices;
  return list.num_addressable_devices >= (size_t)cpu_devices ? NULL : strdup("the plugin ignored cpu_device_count");
}

char* bare_close(bare_client* c) {
  CALL(c->api, args, PJRT_Client_Destroy, .client = c->client);
  return NULL;
}

char* bare_compile(bare_work* w, char* code, size_t code_size, const char* options, size_t options_size) {
  PJRT_Program program = {.struct_size = PJRT_Program_STRUCT_SIZE, .code = code, .code_size = code_size,
                          .format = "mlir", .format_size = 4};
  CALL(w->on.api, compile, PJRT_Client_Compile, .client = w->on.client, .program = &program,
       .compile_options = options, .compile_options_size = options_size);
  w->executable = compile.executable;
  w->inputs = calloc(w->devices * (w->args + w->results), sizeof(PJRT_Buffer*));
  if (!w->inputs) return strdup("out of memory");
  w->outputs = w->inputs + w->devices * w->args;
  return NULL;
}

char* bare_upload_arguments(bare_work* w, const float* in) {
  for (size_t i = 0; i < w->args; i++) {
    for (size_t d = 0; d < w->devices; d++, in += w->shard) TRY(upload(w, d, in, true, &w->inputs[d * w->args + i]));
  }
  return NULL;
}

char* bare_release(bare_work* w) {
  TRY(destroy(w->on.api, w->inputs, w->devices * (w->args + w->results)));
  free(w->inputs);
  CALL(w->on.api, args, PJRT_LoadedExecutable_Destroy, .executable = w->executable);
  return NULL;
}

char* bare_execute(bare_work* w, size_t n, float* out, bool keep) {
  while (n--) {
    TRY(launch(w, true));
    for (size_t i = 0; keep && i < w->results; i++) {
      for (size_t d = 0; d < w->devices; d++) {
        TRY(download(w, w->outputs[d * w->results + i], out + (i * w->devices + d) * w->shard));
      }
    }
    TRY(destroy(w->on.api, w->outputs, w->devices * w->results));
  }
  return NULL;
}

char* bare_round_trip(bare_work* w, size_t n, const float* in, float* out, bool copying, bool keep) {
  while (n--) {
    TRY(upload(w, 0, in, copying, w->inputs));
    TRY(launch(w, w->on.on_host));  // on an accelerator, the copy out queues behind the launch
    if (copying) {
      TRY(download(w, w->outputs[0], out));
    } else {
      CALL(w->on.api, place, PJRT_Buffer_OpaqueDeviceMemoryDataPointer, .buffer = w->outputs[0]);
      memcpy(out, place.device_memory_ptr, (keep ? w->shard : 1) * sizeof(float));
    }
    TRY(destroy(w->on.api, w->outputs, 1));
    TRY(destroy(w->on.api, w->inputs, 1));
  }
  return NULL;
}

void bare_memcpy(size_t n, void* to, const void* from, size_t size) {
  while (n--) {
    memcpy(to, from, size);
    __asm__ volatile("" ::: "memory");  // or the compiler may keep only the last copy
  }
}
