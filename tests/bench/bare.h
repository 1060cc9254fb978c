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

// One device's shard of an array.
typedef struct {
  PJRT_Buffer_Type type;
  size_t rank, bytes;
  int64_t dims[4];
} bare_shape;

// The fields of workload.go, and what has been made for it. Host memory is laid out as there.
typedef struct {
  bare_client on;
  size_t devices, args, results, chain, carry, donated, read;
  const bare_shape* shapes;  // of the arguments, then of the results
  PJRT_LoadedExecutable* executable;
  PJRT_Buffer** inputs;  // device by device
} bare_work;

// Each function returns NULL, or a message for the caller to free.
// cpu_devices is 0 for a plugin other than the CPU's.
char* bare_open(bare_client* c, const char* path, int64_t cpu_devices, bool cuda);
char* bare_close(bare_client* c);

char* bare_compile(bare_work* w, char* code, size_t code_size, const char* options, size_t options_size);
char* bare_save(bare_work* w, const char* path);
char* bare_load(bare_work* w, const char* serialized, size_t size);
char* bare_unload(bare_work* w);

char* bare_upload_arguments(bare_work* w, const char* in);
char* bare_free_arguments(bare_work* w);

// Each of these does n steps. With keep, it leaves all results in out.
char* bare_execute(bare_work* w, size_t n, char* out, bool keep);
char* bare_round_trip(bare_work* w, size_t n, const char* in, char* out, bool copying, bool keep);
char* bare_distribute(bare_work* w, size_t n, const char* in, char* out, bool keep);
char* bare_gather(bare_work* w, size_t n, char* out, bool allocating, bool keep);

#endif
