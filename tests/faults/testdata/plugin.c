// A PJRT plugin that wraps a real one. It counts handles, notes each use that the
// C API forbids, delays calls and injects errors. Results are the real plugin's.
//
// A test controls it through FaultControl. In another process it is set up by
// FAULTS_WRAP, the real plugin's path, and by these words in FAULTS_MODE:
//   disguise  name a platform other than "cpu", so that reads are copies
//   reads     change a bit of each copy to the host
//   results   change a bit of the first result of each execution

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "control.h"
#include "pjrt_c_api.h"

typedef PJRT_Error* (*function)(void*);

#define FIRST offsetof(PJRT_Api, PJRT_Error_Destroy)
#define SLOT(name) ((offsetof(PJRT_Api, PJRT_##name) - FIRST) / sizeof(function))
#define SLOTS ((sizeof(PJRT_Api) - FIRST) / sizeof(function))
#define AS(name) ((PJRT_##name##_Args*)args)
#define AS_PROFILER(name) ((PLUGIN_Profiler_##name##_Args*)args)
#define REAL(name, ...) real->PJRT_##name(&(PJRT_##name##_Args){.struct_size = PJRT_##name##_Args_STRUCT_SIZE, __VA_ARGS__})

static PJRT_Api table;
static const PJRT_Api* real;
static const PLUGIN_Profiler_Api* real_profiler;
static function real_functions[FAULT_SLOTS];
static bool disguised, steals_signals, spoils_reads, spoils_results;
static char* more_options;
static size_t more_options_size;

static function* slots_of(const PJRT_Api* api) { return (function*)((char*)api + FIRST); }

// mu guards all that follows. It is never held during a call of the real plugin.
static pthread_mutex_t mu = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static long calls[FAULT_SLOTS], live[FAULT_KINDS], injected, blocked, held;
static long blocked_slot = -1, rejected_slot = -1;
static struct { long slot, skip, count, code; } failure;
static bool holding, on_threads;
static char violation[200];

// Evaluates an expression under mu.
#define LOCKED(e) ({ pthread_mutex_lock(&mu); __auto_type locked_ = (e); pthread_mutex_unlock(&mu); locked_; })

static const char* const kind_names[FAULT_KINDS] = {
    "client", "buffer", "loaded executable", "executable", "serialized executable", "topology", "event", "error",
    "transfer manager", "stream", "chunk", "profiler"};

static void violate(const char* format, int kind) {
  if (!violation[0]) snprintf(violation, sizeof(violation), format, kind_names[kind]);
}

// Each part uses those before it.
#include "handles.inc"
#include "errors.inc"
#include "events.inc"
#include "launch.inc"

// Signals.

static void die(int signal) { _exit(128 + signal); }

static void steal_signals(void) {
  const int taken[] = {SIGSEGV, SIGBUS, SIGFPE, SIGPROF, SIGTERM};
  for (size_t i = 0; steals_signals && i < sizeof(taken) / sizeof(*taken); i++) signal(taken[i], die);
}

// The table.

// Protocol buffers merge when they are concatenated.
static PJRT_Error* compile(PJRT_Client_Compile_Args* args) {
  PJRT_Client_Compile_Args merged = *args;
  char* options = malloc(merged.compile_options_size += more_options_size);
  memcpy(mempcpy(options, args->compile_options, args->compile_options_size), more_options, more_options_size);
  merged.compile_options = options;
  PJRT_Error* error = real->PJRT_Client_Compile(&merged);
  args->executable = merged.executable;
  free(options);
  return error;
}

static void* ask_store(void* create_args) {
  PJRT_Client_Create_Args* create = create_args;
  PJRT_CallbackError make_error = callback_error;
  PJRT_KeyValueGetCallback_Args get = {
      .struct_size = sizeof(get), .key = "peer", .key_size = 4, .callback_error = &make_error, .user_arg = create->kv_get_user_arg};
  PJRT_Error* error = create->kv_get_callback(&get);
  if (error) return error;
  PJRT_KeyValuePutCallback_Args put = {.struct_size = sizeof(put), .key = "echo", .key_size = 4, .value = get.value,
                                       .value_size = get.value_size, .callback_error = &make_error, .user_arg = create->kv_put_user_arg};
  error = create->kv_put_callback(&put);
  get.value_deleter_callback(get.value);
  return error;
}

// Copies the store's "peer" to its "echo" on a thread that Go has never seen.
static PJRT_Error* meet_peers(PJRT_Client_Create_Args* args) {
  pthread_t thread;
  void* error;
  if (pthread_create(&thread, NULL, ask_store, args) || pthread_join(thread, &error)) abort();
  return error;
}

static PJRT_Error* forward(const call* c, size_t slot, void* args, bool pending) {
  switch (slot) {
    case SLOT(Plugin_Initialize):
      steal_signals();
      break;
    case SLOT(Client_Create): {
      steal_signals();
      PJRT_Error* error = AS(Client_Create)->kv_get_callback ? meet_peers(args) : NULL;
      if (error) return error;
      break;
    }
    case SLOT(Client_Compile):
      if (more_options) return compile(args);
      break;
    case SLOT(Error_GetCode): {
      own_error* own = as_own(AS(Error_GetCode)->error);
      if (own) return AS(Error_GetCode)->code = own->code, NULL;
      break;
    }
    case SLOT(Client_PlatformName):
      if (!disguised) break;
      AS(Client_PlatformName)->platform_name = "accelerator";
      AS(Client_PlatformName)->platform_name_size = strlen("accelerator");
      return NULL;
    case SLOT(Event_IsReady):
      // An accelerator's work seldom ends before the call that starts it.
      if (pending || disguised) return AS(Event_IsReady)->is_ready = false, NULL;
      if (c->ours) return AS(Event_IsReady)->is_ready = LOCKED(((own_event*)AS(Event_IsReady)->event)->ready), NULL;
      break;
    case SLOT(Event_Await):
      if (c->ours) return await_event((own_event*)AS(Event_Await)->event);
      break;
    case SLOT(Event_Error):
      if (c->ours) return await_event((own_event*)AS(Event_Error)->event);
      break;
    case SLOT(Event_Destroy):
      if (c->ours) return release_event((own_event*)AS(Event_Destroy)->event), NULL;
      break;
    case SLOT(Event_OnReady): {
      delayed* d = malloc(sizeof(*d));
      *d = (delayed){.ready = *AS(Event_OnReady)};
      return delay(&callbacks, d) ? NULL : listen_to(d);
    }
    case SLOT(Buffer_ToHostBuffer):
      if (pending || spoils_reads) return read_late(args);
      break;
    case SLOT(LoadedExecutable_Execute):
      return execute(c, args);
    case SLOT(CopyToDeviceStream_TotalBytes):
      return AS(CopyToDeviceStream_TotalBytes)->total_bytes = VALUE_SIZE, NULL;
    case SLOT(CopyToDeviceStream_AddChunk):
      return add_chunk(c, args);
    case SLOT(CopyToDeviceStream_Destroy):
      stop_waiting(AS(CopyToDeviceStream_Destroy)->stream);
      return free(AS(CopyToDeviceStream_Destroy)->stream), NULL;
  }
  return real_functions[slot](args);
}

static PJRT_Error* dispatch(size_t slot, void* args) {
  call c = {0};
  pthread_mutex_lock(&mu);
  calls[slot]++;
  if (slot < SLOTS && FIRST + slot * sizeof(function) >= table.struct_size) violate("a %s called past the table's end", FAULT_CLIENT);
  bool destructor = forget_argument(&c, slot, args);
  use_arguments(&c, slot, args);
  for (blocked++; (long)slot == blocked_slot;) pthread_cond_wait(&changed, &mu);
  blocked--;
  PJRT_Error* error = c.broken ? new_error(PJRT_Error_Code_INTERNAL, violation, strlen(violation)) : injection(slot);
  bool pending = holding;
  pthread_mutex_unlock(&mu);

  // A destructor that fails has still destroyed, since nobody can call it again.
  bool forwarded = !c.broken && (!error || destructor);
  size_t outputs = forwarded && slot == SLOT(LoadedExecutable_Execute) ? count_outputs(AS(LoadedExecutable_Execute)->executable) : 0;
  PJRT_Error* real_error = forwarded ? forward(&c, slot, args, pending) : NULL;

  pthread_mutex_lock(&mu);
  track(real_error, FAULT_ERROR, NULL);
  if (!error && !real_error) track_results(c.client, slot, args, outputs);
  for (size_t i = 0; i < c.count; i++) c.used[i]->users--;
  pthread_mutex_unlock(&mu);
  return error ? error : real_error;
}

#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define EACH_SLOT(X)                                                                                   \
  TEN(X, ) TEN(X, 1) TEN(X, 2) TEN(X, 3) TEN(X, 4) TEN(X, 5) TEN(X, 6) TEN(X, 7) TEN(X, 8) TEN(X, 9) \
  TEN(X, 10) TEN(X, 11) TEN(X, 12) TEN(X, 13) TEN(X, 14) TEN(X, 15) TEN(X, 16) TEN(X, 17) TEN(X, 18) TEN(X, 19) \
  TEN(X, 20)
#define DEFINE(n) static PJRT_Error* slot##n(void* args) { return dispatch(n, args); }
#define NAME(n) slot##n,

EACH_SLOT(DEFINE)
static const function wrappers[] = {EACH_SLOT(NAME)};
_Static_assert(SLOTS <= FAULT_REGISTER_HANDLER && FAULT_SLOTS <= sizeof(wrappers) / sizeof(*wrappers), "extend EACH_SLOT");

// Puts the wrapper of a slot in the place of the real plugin's function.
static void intercept(void* place, size_t slot) {
  memcpy(&real_functions[slot], place, sizeof(function));
  if (real_functions[slot]) memcpy(place, &wrappers[slot], sizeof(function));
}

static void offer(PJRT_Extension_Base* extension) {
  extension->next = table.extension_start;
  table.extension_start = extension;
}

static void wrap_ffi(const PJRT_FFI_Extension* from) {
  static PJRT_FFI_Extension extension;
  extension = *from;
  intercept(&extension.register_handler, FAULT_REGISTER_HANDLER);
  offer(&extension.base);
}

static void wrap_profiler(const PJRT_Profiler_Extension* from) {
  static PLUGIN_Profiler_Api api;
  static PJRT_Profiler_Extension extension;
  real_profiler = from->profiler_api;
  memcpy(&api, real_profiler, offsetof(PLUGIN_Profiler_Api, consume));
  api.struct_size = offsetof(PLUGIN_Profiler_Api, consume);
  api.error_destroy = profiler_error_destroy;
  api.error_message = profiler_error_message;
  api.error_get_code = profiler_error_code;
  intercept(&api.create, FAULT_PROFILER_CREATE);
  intercept(&api.destroy, FAULT_PROFILER_DESTROY);
  intercept(&api.start, FAULT_PROFILER_START);
  intercept(&api.stop, FAULT_PROFILER_STOP);
  intercept(&api.collect_data, FAULT_PROFILER_COLLECT);
  extension = (PJRT_Profiler_Extension){.base = from->base, .profiler_api = &api};
  offer(&extension.base);
}

static const char* wrap(const char* path) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  const PJRT_Api* (*get_api)(void) = library ? dlsym(library, "GetPjrtApi") : NULL;
  if (!get_api) return dlerror();
  real = get_api();
  size_t size = real->struct_size < sizeof(table) ? real->struct_size : sizeof(table);
  memcpy(&table, real, size);
  table.struct_size = size;
  for (size_t s = 0; s < SLOTS; s++) intercept(&slots_of(&table)[s], s);
  table.extension_start = NULL;  // the handles of any others would go uncounted
  for (const PJRT_Extension_Base* e = real->extension_start; e; e = e->next) {
    if (e->type == PJRT_Extension_Type_FFI) wrap_ffi((const void*)e);
    if (e->type == PJRT_Extension_Type_Profiler) wrap_profiler((const void*)e);
  }
  table.PJRT_Error_Destroy = error_destroy;
  table.PJRT_Error_Message = error_message;
  return NULL;
}

const PJRT_Api* GetPjrtApi(void) {
  if (!real) {
    const char *path = getenv("FAULTS_WRAP"), *mode = getenv("FAULTS_MODE") ?: "";
    if (!path || wrap(path)) return NULL;
    disguised = strstr(mode, "disguise"), spoils_reads = strstr(mode, "reads"), spoils_results = strstr(mode, "results");
  }
  steal_signals();
  return &table;
}

long FaultControl(enum fault_command command, long a, long b, long c, long d) {
  if (command == FAULT_HOLD) return hold(a), 0;
  long result = 0;
  pthread_mutex_lock(&mu);
  switch (command) {
    case FAULT_WRAP: result = (long)wrap((const char*)a); break;
    case FAULT_TRUNCATE: table.struct_size = FIRST + a * sizeof(function); break;
    case FAULT_REMOVE: slots_of(&table)[a] = NULL; break;
    case FAULT_VERSION: table.pjrt_api_version.major_version = a, table.pjrt_api_version.minor_version = b; break;
    case FAULT_DISGUISE: disguised = true; break;
    case FAULT_SIGNALS: steals_signals = true; break;
    case FAULT_OPTIONS: more_options = memcpy(malloc(b), (const char*)a, b), more_options_size = b; break;
    case FAULT_FAIL: failure.slot = a, failure.skip = b, failure.count = c, failure.code = d; break;
    case FAULT_REJECT_SIZE: rejected_slot = a; break;
    case FAULT_BLOCK: blocked_slot = a, pthread_cond_broadcast(&changed); break;
    case FAULT_THREADS: on_threads = a; break;
    case FAULT_BLOCKED: result = blocked; break;
    case FAULT_HELD: result = held; break;
    case FAULT_CALLS: result = calls[a]; break;
    case FAULT_INJECTED: result = injected; break;
    case FAULT_LIVE: result = live[a]; break;
    case FAULT_VIOLATION: result = violation[0] ? (long)violation : 0; break;
    case FAULT_HOLD: break;
  }
  pthread_mutex_unlock(&mu);
  return result;
}
