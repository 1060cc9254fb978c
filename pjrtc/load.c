// Opens plugins and calls through their tables.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>

#include "helpers.h"

// Plugins install crash handlers of their own as they start. Go needs its
// handlers for nil dereferences, preemption, profiling and os/signal.
typedef struct {
  struct sigaction actions[NSIG];
} signals;

static void save_signals(signals* saved) {
  for (int s = 1; s < NSIG; s++) {
    if (sigaction(s, NULL, &saved->actions[s]) != 0) saved->actions[s].sa_handler = SIG_DFL;
  }
}

static void restore_signals(const signals* saved) {
  for (int s = 1; s < NSIG; s++) {
    const struct sigaction* before = &saved->actions[s];
    if (before->sa_handler != SIG_DFL && before->sa_handler != SIG_IGN) sigaction(s, before, NULL);
  }
}

const PJRT_Api* pjrtgo_open(const char* path, char* problem, size_t size) {
  signals saved;
  save_signals(&saved);
  // A plugin is never closed: its threads and static destructors outlive any handle.
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  const PJRT_Api* (*get_api)(void) = library ? dlsym(library, "GetPjrtApi") : NULL;
  const PJRT_Api* api = get_api ? get_api() : NULL;
  if (!api) snprintf(problem, size, "%s", get_api ? "GetPjrtApi returned no table" : dlerror());
  restore_signals(&saved);
  return api;
}

uintptr_t pjrtgo_call(uintptr_t function, void* args) { return (uintptr_t)((PJRT_Error * (*)(void*)) function)(args); }

void pjrtgo_call_void(uintptr_t function, void* args) { ((void (*)(void*))function)(args); }

uintptr_t pjrtgo_call_keeping_signals(uintptr_t function, void* args) {
  signals saved;
  save_signals(&saved);
  uintptr_t error = pjrtgo_call(function, args);
  restore_signals(&saved);
  return error;
}
