// The part of plugin.c that knows which handles each function uses, makes and destroys.

typedef struct handle {
  struct handle* next;
  const void *address, *client;
  int kind, users;
  bool ours;  // an error or event that the real plugin does not know
} handle;

enum { BUCKETS = 1021 };
static handle* buckets[BUCKETS];

static handle** find(const void* address) {
  handle** h = &buckets[(uintptr_t)address / 16 % BUCKETS];
  while (*h && (*h)->address != address) h = &(*h)->next;
  return h;
}

static handle* track(const void* address, int kind, const void* client) {
  if (!address) return NULL;
  if (*find(address)) return *find(address);  // one of ours, or the error of a callback
  handle* h = malloc(sizeof(*h));
  *h = (handle){.address = address, .kind = kind, .client = client};
  live[kind]++;
  return *find(address) = h;
}

static bool is_ours(const void* address) {
  handle* h = *find(address);
  return h && h->ours;
}

// Reports whether the real plugin can safely destroy the handle.
static bool forget(const void* address, int kind) {
  handle **link = find(address), *h = *link;
  if (!h || h->kind != kind) return violate("destroyed a dead %s", kind), false;
  if (h->users) return violate("destroyed a %s that a call is using", kind), false;
  for (int b = 0; kind == FAULT_CLIENT && b < BUCKETS; b++) {
    for (handle* child = buckets[b]; child; child = child->next) {
      if (child->client == address) return violate("destroyed a client before its %s", child->kind), false;
    }
  }
  *link = h->next;
  free(h);
  live[kind]--;
  return true;
}

// A call is the handles that one call of a function uses.
typedef struct {
  handle* used[256];
  size_t count;
  const void* client;
  bool broken, ours;
} call;

static void use(call* c, const void* address, int kind) {
  handle* h = *find(address);
  if (!h || h->kind != kind) {
    violate("used a dead %s", kind);
    c->broken = true;
    return;
  }
  if (c->count == sizeof(c->used) / sizeof(*c->used)) abort();
  h->users++;
  c->used[c->count++] = h;
  c->ours = h->ours;
  c->client = kind == FAULT_CLIENT ? address : h->client;
}

#define USES(name, field, kind) case SLOT(name): use(c, AS(name)->field, FAULT_##kind); break

static void use_arguments(call* c, size_t slot, void* args) {
  switch (slot) {
    USES(Client_PlatformName, client, CLIENT);
    USES(Client_PlatformVersion, client, CLIENT);
    USES(Client_Devices, client, CLIENT);
    USES(Client_Compile, client, CLIENT);
    USES(Client_BufferFromHostBuffer, client, CLIENT);
    USES(Executable_DeserializeAndLoad, client, CLIENT);
    USES(Compile, topology, TOPOLOGY);
    USES(Executable_Name, executable, EXECUTABLE);
    USES(Executable_NumOutputs, executable, EXECUTABLE);
    USES(Executable_OptimizedProgram, executable, EXECUTABLE);
    USES(Executable_Serialize, executable, EXECUTABLE);
    USES(LoadedExecutable_GetExecutable, loaded_executable, LOADED);
    USES(LoadedExecutable_AddressableDevices, executable, LOADED);
    USES(Buffer_CopyToDevice, buffer, BUFFER);
    USES(Buffer_CopyToMemory, buffer, BUFFER);
    USES(Buffer_GetMemoryLayout, buffer, BUFFER);
    USES(Buffer_IsDeleted, buffer, BUFFER);
    USES(Buffer_OpaqueDeviceMemoryDataPointer, buffer, BUFFER);
    USES(Buffer_ReadyEvent, buffer, BUFFER);
    USES(Buffer_ToHostBuffer, src, BUFFER);
    USES(Client_CreateBuffersForAsyncHostToDevice, client, CLIENT);
    USES(AsyncHostToDeviceTransferManager_RetrieveBuffer, transfer_manager, MANAGER);
    USES(AsyncHostToDeviceTransferManager_TransferData, transfer_manager, MANAGER);
    USES(CopyToDeviceStream_AddChunk, stream, STREAM);
    USES(CopyToDeviceStream_TotalBytes, stream, STREAM);
    case FAULT_PROFILER_START: use(c, AS_PROFILER(Start)->profiler, FAULT_PROFILER); break;
    case FAULT_PROFILER_STOP: use(c, AS_PROFILER(Stop)->profiler, FAULT_PROFILER); break;
    case FAULT_PROFILER_COLLECT: use(c, AS_PROFILER(CollectData)->profiler, FAULT_PROFILER); break;
    USES(Event_Await, event, EVENT);
    USES(Event_Error, event, EVENT);
    USES(Event_IsReady, event, EVENT);
    case SLOT(Event_OnReady):  // its callback may destroy the event before it returns
      use(c, AS(Event_OnReady)->event, FAULT_EVENT);
      if (c->count) c->used[--c->count]->users--;
      break;
    case SLOT(LoadedExecutable_Execute): {
      PJRT_LoadedExecutable_Execute_Args* a = args;
      use(c, a->executable, FAULT_LOADED);
      for (size_t d = 0; d < a->num_devices; d++) {
        for (size_t i = 0; i < a->num_args; i++) use(c, a->argument_lists[d][i], FAULT_BUFFER);
      }
    }
  }
}

static bool destroy(call* c, const void* address, int kind) {
  c->ours = is_ours(address);
  c->broken = !forget(address, kind);
  return true;
}

#define DESTROYS(name, field, kind) case SLOT(name): return destroy(c, AS(name)->field, FAULT_##kind)

// Reports whether the function is a destructor.
static bool forget_argument(call* c, size_t slot, void* args) {
  switch (slot) {
    DESTROYS(Client_Destroy, client, CLIENT);
    DESTROYS(Buffer_Destroy, buffer, BUFFER);
    DESTROYS(LoadedExecutable_Destroy, executable, LOADED);
    DESTROYS(Executable_Destroy, executable, EXECUTABLE);
    DESTROYS(TopologyDescription_Destroy, topology, TOPOLOGY);
    DESTROYS(Event_Destroy, event, EVENT);
    DESTROYS(AsyncHostToDeviceTransferManager_Destroy, transfer_manager, MANAGER);
    DESTROYS(CopyToDeviceStream_Destroy, stream, STREAM);
    case FAULT_PROFILER_DESTROY: return destroy(c, AS_PROFILER(Destroy)->profiler, FAULT_PROFILER);
  }
  return false;
}

static void (*real_deleter)(PJRT_SerializedExecutable*);

static void delete_serialized(PJRT_SerializedExecutable* serialized) {
  pthread_mutex_lock(&mu);
  void (*deleter)(PJRT_SerializedExecutable*) = forget(serialized, FAULT_SERIALIZED) ? real_deleter : NULL;
  pthread_mutex_unlock(&mu);
  if (deleter) deleter(serialized);
}

#define MAKES(name, field, kind) case SLOT(name): track(AS(name)->field, FAULT_##kind, client); break

static void track_results(const void* client, size_t slot, void* args, size_t outputs) {
  switch (slot) {
    MAKES(Client_Create, client, CLIENT);
    MAKES(Client_Compile, executable, LOADED);
    MAKES(Executable_DeserializeAndLoad, loaded_executable, LOADED);
    MAKES(LoadedExecutable_GetExecutable, executable, EXECUTABLE);
    MAKES(Compile, executable, EXECUTABLE);
    MAKES(TopologyDescription_Create, topology, TOPOLOGY);
    MAKES(Buffer_CopyToDevice, dst_buffer, BUFFER);
    MAKES(Buffer_CopyToMemory, dst_buffer, BUFFER);
    MAKES(Client_CreateBuffersForAsyncHostToDevice, transfer_manager, MANAGER);
    MAKES(AsyncHostToDeviceTransferManager_RetrieveBuffer, buffer_out, BUFFER);
    MAKES(AsyncHostToDeviceTransferManager_TransferData, done_with_h2d_transfer, EVENT);
    case FAULT_PROFILER_CREATE: track(AS_PROFILER(Create)->profiler, FAULT_PROFILER, NULL); break;
    MAKES(Buffer_ReadyEvent, event, EVENT);
    MAKES(Buffer_ToHostBuffer, event, EVENT);
    case SLOT(Client_BufferFromHostBuffer):
      track(AS(Client_BufferFromHostBuffer)->buffer, FAULT_BUFFER, client);
      track(AS(Client_BufferFromHostBuffer)->done_with_host_buffer, FAULT_EVENT, client);
      break;
    case SLOT(Executable_Serialize):
      track(AS(Executable_Serialize)->serialized_executable, FAULT_SERIALIZED, NULL);
      real_deleter = AS(Executable_Serialize)->serialized_executable_deleter;
      AS(Executable_Serialize)->serialized_executable_deleter = delete_serialized;
      break;
    case SLOT(LoadedExecutable_Execute): {
      PJRT_LoadedExecutable_Execute_Args* a = args;
      for (size_t d = 0; d < a->num_devices; d++) {
        for (size_t i = 0; i < outputs; i++) track(a->output_lists[d][i], FAULT_BUFFER, client);
        if (a->device_complete_events) track(a->device_complete_events[d], FAULT_EVENT, client);
      }
    }
  }
}

static size_t count_outputs(PJRT_LoadedExecutable* loaded) {
  PJRT_LoadedExecutable_GetExecutable_Args get = {.struct_size = sizeof(get), .loaded_executable = loaded};
  if (real->PJRT_LoadedExecutable_GetExecutable(&get)) abort();
  PJRT_Executable_NumOutputs_Args count = {.struct_size = sizeof(count), .executable = get.executable};
  PJRT_Executable_Destroy_Args destroy = {.struct_size = sizeof(destroy), .executable = get.executable};
  if (real->PJRT_Executable_NumOutputs(&count) || real->PJRT_Executable_Destroy(&destroy)) abort();
  return count.num_outputs;
}
