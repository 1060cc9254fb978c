#include "host.h"

#include <stdlib.h>

#include "_cgo_export.h"

static PJRT_Error* on_send(PJRT_Chunk* chunk, PJRT_CallbackError* new_error, size_t total, bool done, void* port) {
  (void)total;
  PJRT_Error* error = pjrtgo_host_send((uintptr_t)port, chunk->data, chunk->size, done, new_error);
  if (chunk->deleter) chunk->deleter(chunk->data, chunk->deleter_arg);
  return error;
}

static void on_recv(PJRT_CopyToDeviceStream* stream, void* port) {
  pjrtgo_host_recv((uintptr_t)port, (uintptr_t)stream);
}

PJRT_ExecuteOptions* pjrtgo_host_options(size_t devices, size_t sends, size_t recvs) {
  size_t each = 2 * sizeof(void*) + sends * sizeof(PJRT_SendCallbackInfo) + recvs * sizeof(PJRT_RecvCallbackInfo);
  PJRT_ExecuteOptions* options = calloc(1, sizeof(*options) + devices * each);
  if (!options) abort();  // as Go's own allocator does
  options->num_send_ops = sends;
  options->num_recv_ops = recvs;
  options->send_callbacks = (PJRT_SendCallbackInfo**)(options + 1);
  options->recv_callbacks = (PJRT_RecvCallbackInfo**)(options->send_callbacks + devices);
  PJRT_SendCallbackInfo* send = (PJRT_SendCallbackInfo*)(options->recv_callbacks + devices);
  PJRT_RecvCallbackInfo* recv = (PJRT_RecvCallbackInfo*)(send + devices * sends);
  for (size_t d = 0; d < devices; d++) {
    options->send_callbacks[d] = send + d * sends;
    options->recv_callbacks[d] = recv + d * recvs;
  }
  return options;
}

void pjrtgo_host_set_send(PJRT_ExecuteOptions* options, size_t device, size_t i, int64_t channel, uintptr_t port) {
  options->send_callbacks[device][i] = (PJRT_SendCallbackInfo){channel, (void*)port, on_send};
}

void pjrtgo_host_set_recv(PJRT_ExecuteOptions* options, size_t device, size_t i, int64_t channel, uintptr_t port) {
  options->recv_callbacks[device][i] = (PJRT_RecvCallbackInfo){channel, (void*)port, on_recv};
}

void pjrtgo_host_free_chunk(void* data, void* unused) {
  (void)unused;
  free(data);
}
