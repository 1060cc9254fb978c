// A PJRT plugin that wraps a real one. It counts handles, notes each use that the
// C API forbids, delays calls and injects errors. Results are the real plugin's.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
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

static PJRT_Api table;
static const PJRT_Api* real;
static bool disguised, steals_signals;
static char* more_options;
static size_t more_options_size;

static function* slots_of(const PJRT_Api* api) { return (function*)((char*)api + FIRST); }

// mu guards all that follows. It is never held during a call of the real plugin.
static pthread_mutex_t mu = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t unblocked = PTHREAD_COND_INITIALIZER;
static long calls[SLOTS], live[FAULT_KINDS], injected, blocked, held;
static long blocked_slot = -1, rejected_slot = -1;
static struct { long slot, skip, count, code; } failure;
static bool holding;
static char violation[200];

static const char* const kind_names[] = {"client", "buffer", "loaded executable", "executable", "serialized executable", "topology", "event", "error"};

static void violate(const char* format, int kind) {
  if (!violation[0]) snprintf(violation, sizeof(violation), format, kind_names[kind]);
}

#include "handles.inc"

// Errors.

typedef struct {
  PJRT_Error base;
  PJRT_Error_Code code;
  char message[200];
} own_error;

static PJRT_Error* new_error(PJRT_Error_Code code, const char* message) {
  own_error* e = calloc(1, sizeof(*e));
  e->code = code;
  snprintf(e->message, sizeof(e->message), "%s", message);
  track(e, FAULT_ERROR, NULL)->ours = true;
  return &e->base;
}

static own_error* as_own(const PJRT_Error* error) {
  pthread_mutex_lock(&mu);
  handle* h = *find(error);
  bool ours = h && h->ours;
  pthread_mutex_unlock(&mu);
  return ours ? (own_error*)error : NULL;
}

static void error_destroy(PJRT_Error_Destroy_Args* args) {
  own_error* own = as_own(args->error);
  pthread_mutex_lock(&mu);
  bool alive = forget(args->error, FAULT_ERROR);
  pthread_mutex_unlock(&mu);
  if (alive && !own) real->PJRT_Error_Destroy(args);
  free(own);
}

static void error_message(PJRT_Error_Message_Args* args) {
  own_error* own = as_own(args->error);
  if (!own) return real->PJRT_Error_Message(args);
  args->message = own->message;
  args->message_size = strlen(own->message);
}

// Delayed work: a callback that is not yet registered, or a read that has not yet
// reached its destination.

typedef struct delayed {
  struct delayed* next;
  PJRT_Event_OnReady_Args ready;
  void *to, *from;
  size_t size;
} delayed;

static delayed *callbacks, *reads;

// Queues d if events are held, and says so.
static bool delay(delayed** queue, delayed* d) {
  pthread_mutex_lock(&mu);
  bool queued = holding;
  if (queued) d->next = *queue, *queue = d, held += queue == &callbacks;
  pthread_mutex_unlock(&mu);
  return queued;
}

static void on_ready(PJRT_Error* error, void* user_arg) {
  delayed* d = user_arg;
  pthread_mutex_lock(&mu);
  track(error, FAULT_ERROR, NULL);
  pthread_mutex_unlock(&mu);
  d->ready.callback(error, d->ready.user_arg);
  free(d);
}

static PJRT_Error* listen_to(delayed* d) {
  PJRT_Event_OnReady_Args args = d->ready;
  args.callback = on_ready;
  args.user_arg = d;
  return real->PJRT_Event_OnReady(&args);
}

static void deliver(delayed* d) {
  memcpy(d->to, d->from, d->size);
  free(d->from);
  free(d);
}

static PJRT_Error* read_late(PJRT_Buffer_ToHostBuffer_Args* args) {
  PJRT_Buffer_ToHostBuffer_Args early = *args;
  early.dst = malloc(args->dst_size);
  PJRT_Error* error = real->PJRT_Buffer_ToHostBuffer(&early);
  if (error) return free(early.dst), error;
  PJRT_Event_Await_Args await = {.struct_size = sizeof(await), .event = args->event = early.event};
  if (real->PJRT_Event_Await(&await)) abort();
  delayed* d = malloc(sizeof(*d));
  *d = (delayed){.to = args->dst, .from = early.dst, .size = args->dst_size};
  if (!delay(&reads, d)) deliver(d);
  return NULL;
}

static void hold(bool on) {
  pthread_mutex_lock(&mu);
  holding = on;
  for (delayed* d; !on && (d = reads); deliver(d)) reads = d->next;
  delayed* due = on ? NULL : callbacks;
  if (!on) callbacks = NULL, held = 0;
  pthread_mutex_unlock(&mu);
  for (delayed* d; (d = due);) {
    due = d->next;
    if (listen_to(d)) abort();
  }
}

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

static PJRT_Error* callback_error(PJRT_Error_Code code, const char* message, size_t size) {
  char* text = strndup(message, size);
  pthread_mutex_lock(&mu);
  PJRT_Error* error = new_error(code, text);
  pthread_mutex_unlock(&mu);
  free(text);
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

static PJRT_Error* forward(size_t slot, void* args, bool pending) {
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
      break;
    case SLOT(Event_OnReady): {
      delayed* d = malloc(sizeof(*d));
      *d = (delayed){.ready = *AS(Event_OnReady)};
      return delay(&callbacks, d) ? NULL : listen_to(d);
    }
    case SLOT(Buffer_ToHostBuffer):
      if (pending) return read_late(args);
  }
  return slots_of(real)[slot](args);
}

static PJRT_Error* injection(size_t slot) {
  if ((long)slot == rejected_slot) {
    return new_error(PJRT_Error_Code_INVALID_ARGUMENT, "Unexpected PJRT_Function_Args size: expected 4096, got 64. Check installed software versions.");
  }
  if ((long)slot != failure.slot || failure.count == 0 || failure.skip-- > 0) return NULL;
  failure.count--;
  injected++;
  return new_error(failure.code, "injected fault");
}

static PJRT_Error* dispatch(size_t slot, void* args) {
  call c = {0};
  pthread_mutex_lock(&mu);
  calls[slot]++;
  if (FIRST + slot * sizeof(function) >= table.struct_size) violate("a %s called past the table's end", FAULT_CLIENT);
  bool destructor = forget_argument(&c, slot, args);
  use_arguments(&c, slot, args);
  for (blocked++; (long)slot == blocked_slot;) pthread_cond_wait(&unblocked, &mu);
  blocked--;
  PJRT_Error* error = c.broken ? new_error(PJRT_Error_Code_INTERNAL, violation) : injection(slot);
  bool pending = holding;
  pthread_mutex_unlock(&mu);

  // A destructor that fails has still destroyed, since nobody can call it again.
  bool forwarded = !c.broken && (!error || destructor);
  size_t outputs = forwarded && slot == SLOT(LoadedExecutable_Execute) ? count_outputs(AS(LoadedExecutable_Execute)->executable) : 0;
  PJRT_Error* real_error = forwarded ? forward(slot, args, pending) : NULL;

  pthread_mutex_lock(&mu);
  if (!*find(real_error)) track(real_error, FAULT_ERROR, NULL);  // unless it is a callback's
  if (!error && !real_error) track_results(c.client, slot, args, outputs);
  for (size_t i = 0; i < c.count; i++) c.used[i]->users--;
  pthread_mutex_unlock(&mu);
  return error ? error : real_error;
}

#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define EACH_SLOT(X)                                                                                   \
  TEN(X, ) TEN(X, 1) TEN(X, 2) TEN(X, 3) TEN(X, 4) TEN(X, 5) TEN(X, 6) TEN(X, 7) TEN(X, 8) TEN(X, 9) \
  TEN(X, 10) TEN(X, 11) TEN(X, 12) TEN(X, 13) TEN(X, 14) TEN(X, 15) TEN(X, 16) TEN(X, 17) TEN(X, 18) TEN(X, 19)
#define DEFINE(n) static PJRT_Error* slot##n(void* args) { return dispatch(n, args); }
#define NAME(n) slot##n,

EACH_SLOT(DEFINE)
static const function wrappers[] = {EACH_SLOT(NAME)};
_Static_assert(SLOTS <= sizeof(wrappers) / sizeof(*wrappers), "extend EACH_SLOT");

static const char* wrap(const char* path) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  const PJRT_Api* (*get_api)(void) = library ? dlsym(library, "GetPjrtApi") : NULL;
  if (!get_api) return dlerror();
  real = get_api();
  size_t size = real->struct_size < sizeof(table) ? real->struct_size : sizeof(table);
  memcpy(&table, real, size);
  table.struct_size = size;
  table.extension_start = NULL;  // their handles would go uncounted
  for (size_t s = 0; s < SLOTS; s++) {
    if (slots_of(&table)[s]) slots_of(&table)[s] = wrappers[s];
  }
  table.PJRT_Error_Destroy = error_destroy;
  table.PJRT_Error_Message = error_message;
  return NULL;
}

const PJRT_Api* GetPjrtApi(void) {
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
    case FAULT_BLOCK: blocked_slot = a, pthread_cond_broadcast(&unblocked); break;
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
