// The callbacks of a program's transfers to and from the host.

#ifndef PJRTGO_PJRTC_HOST_H_
#define PJRTGO_PJRTC_HOST_H_

#include "pjrt_c_api.h"

// Returns options with room for each device's callbacks, in one block for free().
PJRT_ExecuteOptions* pjrtgo_host_options(size_t devices, size_t sends, size_t recvs);
void pjrtgo_host_set_send(PJRT_ExecuteOptions* options, size_t device, size_t i, int64_t channel, uintptr_t port);
void pjrtgo_host_set_recv(PJRT_ExecuteOptions* options, size_t device, size_t i, int64_t channel, uintptr_t port);
// The deleter of a chunk whose data came from malloc().
void pjrtgo_host_free_chunk(void* data, void* unused);

#endif
