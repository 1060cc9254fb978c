// The benchmark's steps written directly against the PJRT C API.

#ifndef PJRTGO_BENCH_BARE_H_
#define PJRTGO_BENCH_BARE_H_

#include "pjrt_c_api.h"

typedef struct {
  const PJRT_Api* api;
  PJRT_Client* client;
  PJRT_Device* const* devices;
  bool on_host;
} bare_client;

typedef struct {
  bare_client on;
  size_t devices, args, results;
  int64_t shard;  // elements of an array on each device
  PJRT_LoadedExecutable* executable;
  PJRT_Buffer **inputs, **outputs;  // device by device
} bare_work;

// Each function returns NULL, or a message for the caller to free.
char* bare_open(bare_client* c, const char* path, int64_t cpu_devices, bool cuda);
char* bare_close(bare_client* c);
char* bare_compile(bare_work* w, char* code, size_t code_size, const char* options, size_t options_size);
char* bare_upload_arguments(bare_work* w, const float* in);
char* bare_release(bare_work* w);

// Each of these does n steps. With keep, it leaves all results in out.
char* bare_execute(bare_work* w, size_t n, float* out, bool keep);
char* bare_round_trip(bare_work* w, size_t n, const float* in, float* out, bool copying, bool keep);

void bare_memcpy(size_t n, void* to, const void* from, size_t size);

#endif
