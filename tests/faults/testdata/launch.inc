// The part of plugin.c that stands around an execution.
//
// The CPU plugin has no host transfers, so any program is taken to make them: on
// each device, every recv callback is asked for 8 bytes, and then every send
// callback gets the last of those values (or "unfilled") in two chunks.

enum { VALUE_SIZE = 8, CHUNK_SIZE = VALUE_SIZE / 2 };

// A run is one device's part of a launch with callbacks.
typedef struct {
  PJRT_ExecuteOptions options;
  size_t device;
  const void* client;
  PJRT_Event* computed;  // the real plugin's
  own_event* done;
  char value[VALUE_SIZE];
  sem_t received;
} run;

struct PJRT_CopyToDeviceStream {
  run* waiting;  // until the stream is full
};

static void stop_waiting(PJRT_CopyToDeviceStream* stream) {
  if (stream->waiting) sem_post(&stream->waiting->received);
  stream->waiting = NULL;
}

static PJRT_Error* add_chunk(const call* c, PJRT_CopyToDeviceStream_AddChunk_Args* args) {
  if (args->chunk->size != VALUE_SIZE || !args->stream->waiting) abort();
  memcpy(args->stream->waiting->value, args->chunk->data, VALUE_SIZE);
  args->chunk->deleter(args->chunk->data, args->chunk->deleter_arg);
  own_event* arrived = new_event(c->client);
  set_event(arrived, LOCKED((calls[FAULT_CHUNK_ARRIVAL]++, injection(FAULT_CHUNK_ARRIVAL))));
  args->transfer_complete = (PJRT_Event*)arrived;
  stop_waiting(args->stream);
  return NULL;
}

static void delete_chunk(void* data, void* unused) {
  if (!LOCKED(forget(data, FAULT_CHUNK))) return;
  explicit_bzero(data, CHUNK_SIZE);
  free(data);
}

static void* transfer(void* arg) {
  run* r = arg;
  for (size_t i = 0; i < r->options.num_recv_ops; i++) {
    PJRT_RecvCallbackInfo* info = &r->options.recv_callbacks[r->device][i];
    PJRT_CopyToDeviceStream* stream = malloc(sizeof(*stream));
    stream->waiting = r;
    LOCKED(track(stream, FAULT_STREAM, r->client));
    info->recv_callback(stream, info->user_arg);
    while (sem_wait(&r->received)) {}
  }
  PJRT_Error* error = NULL;
  PJRT_CallbackError make_error = callback_error;
  for (size_t i = 0; i < r->options.num_send_ops; i++) {
    PJRT_SendCallbackInfo* info = &r->options.send_callbacks[r->device][i];
    for (int at = 0; at < VALUE_SIZE && !error; at += CHUNK_SIZE) {
      PJRT_Chunk chunk = {memcpy(malloc(CHUNK_SIZE), r->value + at, CHUNK_SIZE), CHUNK_SIZE, delete_chunk, NULL};
      LOCKED(track(chunk.data, FAULT_CHUNK, NULL));
      error = info->send_callback(&chunk, &make_error, VALUE_SIZE, at + CHUNK_SIZE == VALUE_SIZE, info->user_arg);
    }
  }
  if (REAL(Event_Await, .event = r->computed) || REAL(Event_Destroy, .event = r->computed)) abort();
  set_event(r->done, error);
  free(r);
  return NULL;
}

static void start_transfers(const call* c, const PJRT_ExecuteOptions* options, size_t device, PJRT_Event** event) {
  run* r = malloc(sizeof(*r));
  *r = (run){*options, device, c->client, *event, new_event(c->client), "unfilled"};
  sem_init(&r->received, 0, 0);
  *event = (PJRT_Event*)r->done;
  pthread_t thread;
  if (!LOCKED(on_threads)) {
    transfer(r);
  } else if (pthread_create(&thread, NULL, transfer, r) || pthread_detach(thread)) {
    abort();
  }
}

static void spoil_result(PJRT_Buffer* buffer, PJRT_Event* computed) {
  PJRT_Buffer_OnDeviceSizeInBytes_Args size = {.struct_size = sizeof(size), .buffer = buffer};
  PJRT_Buffer_OpaqueDeviceMemoryDataPointer_Args data = {.struct_size = sizeof(data), .buffer = buffer};
  if (REAL(Event_Await, .event = computed) || real->PJRT_Buffer_OnDeviceSizeInBytes(&size) ||
      real->PJRT_Buffer_OpaqueDeviceMemoryDataPointer(&data)) {
    abort();
  }
  spoil(data.device_memory_ptr, size.on_device_size_in_bytes);
}

static PJRT_Error* execute(const call* c, PJRT_LoadedExecutable_Execute_Args* args) {
  PJRT_ExecuteOptions plain = *args->options;
  plain.num_send_ops = plain.num_recv_ops = 0;
  PJRT_LoadedExecutable_Execute_Args launch = *args;
  launch.options = &plain;
  PJRT_Error* error = real->PJRT_LoadedExecutable_Execute(&launch);
  for (size_t d = 0; !error && d < args->num_devices; d++) {
    if (spoils_results && count_outputs(args->executable)) spoil_result(args->output_lists[d][0], args->device_complete_events[d]);
    if (args->options->num_send_ops || args->options->num_recv_ops) start_transfers(c, args->options, d, &args->device_complete_events[d]);
  }
  return error;
}
