// A failure ends the row, so these functions free nothing on their way out of one.

#include "bare.h"

#include <dlfcn.h>
#include <stdio.h>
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
    CALL(api, args, PJRT_Buffer_Destroy, .buffer = buffers[i]);
  }
  return NULL;
}

static char* upload(bare_work* w, size_t device, const bare_shape* s, const char* data, PJRT_HostBufferSemantics semantics,
                    PJRT_Buffer** buffer) {
  CALL(w->on.api, put, PJRT_Client_BufferFromHostBuffer, .client = w->on.client, .data = data, .type = s->type,
       .dims = s->dims, .num_dims = s->rank, .device = w->on.devices[device], .host_buffer_semantics = semantics);
  *buffer = put.buffer;
  CALL(w->on.api, drop, PJRT_Event_Destroy, .event = put.done_with_host_buffer);
  return NULL;
}

// Starts all copies of the arguments, and then waits for them.
static char* upload_all(bare_work* w, const char* in, PJRT_Buffer** buffers) {
  for (size_t i = 0; i < w->args; i++) {
    for (size_t d = 0; d < w->devices; d++, in += w->shapes[i].bytes) {
      TRY(upload(w, d, &w->shapes[i], in, PJRT_HostBufferSemantics_kImmutableUntilTransferCompletes, &buffers[d * w->args + i]));
    }
  }
  for (size_t i = 0; i < w->devices * w->args; i++) {
    CALL(w->on.api, ready, PJRT_Buffer_ReadyEvent, .buffer = buffers[i]);
    TRY(await(w->on.api, ready.event));
  }
  return NULL;
}

// Copies out count arrays, whose buffers are listed device by device. All shards of one are copied at once.
static char* download(bare_work* w, PJRT_Buffer** buffers, const bare_shape* shapes, size_t count, char* to) {
  PJRT_Event* events[w->devices];
  for (size_t i = 0; i < count; i++) {
    for (size_t d = 0; d < w->devices; d++, to += shapes[i].bytes) {
      CALL(w->on.api, get, PJRT_Buffer_ToHostBuffer, .src = buffers[d * count + i], .dst = to, .dst_size = shapes[i].bytes);
      events[d] = get.event;
    }
    for (size_t d = 0; d < w->devices; d++) TRY(await(w->on.api, events[d]));
  }
  return NULL;
}

static char* launch(bare_work* w, PJRT_Buffer** args, PJRT_Buffer** results, bool wait) {
  PJRT_Buffer* const* inputs[w->devices];
  PJRT_Buffer** outputs[w->devices];
  PJRT_Event* events[w->devices];
  for (size_t d = 0; d < w->devices; d++) {
    inputs[d] = args + d * w->args;
    outputs[d] = results + d * w->results;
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
  CALL(c->api, initialize, PJRT_Plugin_Initialize);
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
  return NULL;
}

char* bare_save(bare_work* w, const char* path) {
  CALL(w->on.api, get, PJRT_LoadedExecutable_GetExecutable, .loaded_executable = w->executable);
  CALL(w->on.api, s, PJRT_Executable_Serialize, .executable = get.executable);
  FILE* file = fopen(path, "wb");
  if (!file || fwrite(s.serialized_bytes, s.serialized_bytes_size, 1, file) != 1 || fclose(file)) {
    return strdup("cannot write the executable");
  }
  s.serialized_executable_deleter(s.serialized_executable);
  CALL(w->on.api, drop, PJRT_Executable_Destroy, .executable = get.executable);
  return NULL;
}

char* bare_load(bare_work* w, const char* serialized, size_t size) {
  CALL(w->on.api, load, PJRT_Executable_DeserializeAndLoad, .client = w->on.client, .serialized_executable = serialized,
       .serialized_executable_size = size);
  w->executable = load.loaded_executable;
  return NULL;
}

char* bare_unload(bare_work* w) {
  CALL(w->on.api, args, PJRT_LoadedExecutable_Destroy, .executable = w->executable);
  return NULL;
}

char* bare_upload_arguments(bare_work* w, const char* in) {
  w->inputs = calloc(w->devices * w->args, sizeof(PJRT_Buffer*));
  return w->inputs ? upload_all(w, in, w->inputs) : strdup("out of memory");
}

char* bare_free_arguments(bare_work* w) {
  TRY(destroy(w->on.api, w->inputs, w->devices * w->args));
  free(w->inputs);
  return NULL;
}

char* bare_execute(bare_work* w, size_t n, char* out, bool keep) {
  const PJRT_Api* api = w->on.api;
  const bare_shape* shapes = w->shapes + w->args;
  const size_t results = w->devices * w->results, passed = w->carry - w->donated;
  PJRT_Buffer *outputs[results], *initial[passed + 1], **carried = w->inputs + w->donated;
  memcpy(initial, carried, passed * sizeof(PJRT_Buffer*));
  char* trace = out;
  for (size_t i = 0; w->read && i < w->results; i++) trace += shapes[i].bytes;
  while (n--) {
    for (size_t k = 0; k < w->chain; k++) {
      const bool last = k == w->chain - 1;
      // On an accelerator, a copy out queues behind the launch and is the only wait.
      TRY(launch(w, w->inputs, outputs, w->read ? w->on.on_host : last));
      if (w->read) TRY(download(w, &outputs[w->read], &shapes[w->read], 1, trace + k * shapes[w->read].bytes));
      if (last && keep) TRY(download(w, outputs, shapes, w->results, out));
      TRY(destroy(api, w->inputs, k ? w->carry : w->donated));
      for (size_t i = 0; i < w->carry; i++) w->inputs[i] = outputs[i];
      TRY(destroy(api, outputs + w->carry, results - w->carry));
    }
    TRY(destroy(api, carried, passed));
    for (size_t i = 0; i < passed; i++) carried[i] = initial[i];
  }
  return NULL;
}

char* bare_round_trip(bare_work* w, size_t n, const char* in, char* out, bool copying, bool keep) {
  PJRT_Buffer *x, *y;
  while (n--) {
    TRY(upload(w, 0, w->shapes, in,
               copying ? PJRT_HostBufferSemantics_kImmutableOnlyDuringCall : PJRT_HostBufferSemantics_kImmutableZeroCopy, &x));
    TRY(launch(w, &x, &y, w->on.on_host));
    if (copying) {
      TRY(download(w, &y, w->shapes, 1, out));
    } else {
      CALL(w->on.api, place, PJRT_Buffer_OpaqueDeviceMemoryDataPointer, .buffer = y);
      memcpy(out, place.device_memory_ptr, keep ? w->shapes->bytes : sizeof(float));
    }
    TRY(destroy(w->on.api, &y, 1));
    TRY(destroy(w->on.api, &x, 1));
  }
  return NULL;
}

char* bare_distribute(bare_work* w, size_t n, const char* in, char* out, bool keep) {
  PJRT_Buffer* buffers[w->devices * w->args];
  while (n--) {
    TRY(upload_all(w, in, buffers));
    if (keep) TRY(download(w, buffers, w->shapes, w->args, out));
    TRY(destroy(w->on.api, buffers, w->devices * w->args));
  }
  return NULL;
}

char* bare_gather(bare_work* w, size_t n, char* out, bool allocating, bool keep) {
  const size_t size = w->devices * w->shapes->bytes;
  while (n--) {
    char* whole = allocating ? malloc(size) : out;
    if (!whole) return strdup("out of memory");
    TRY(download(w, w->inputs, w->shapes, 1, whole));
    if (!allocating) continue;
    if (keep) memcpy(out, whole, size);
    free(whole);
  }
  return NULL;
}
