// The part of plugin.c that makes events of its own, and holds back those of the real plugin.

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
  LOCKED(track(error, FAULT_ERROR, NULL));
  d->ready.callback(error, d->ready.user_arg);
  free(d);
}

typedef struct {
  int owners;  // the binding, and whoever is to set it
  bool ready;
  PJRT_Error* error;  // until someone asks for it
  delayed* listener;
} own_event;

static own_event* new_event(const void* client) {
  own_event* e = calloc(1, sizeof(*e));
  e->owners = 2;
  LOCKED(track(e, FAULT_EVENT, client)->ours = true);
  return e;
}

static void release_event(own_event* e) {
  if (LOCKED(--e->owners)) return;
  if (e->error) error_destroy(&(PJRT_Error_Destroy_Args){.struct_size = PJRT_Error_Destroy_Args_STRUCT_SIZE, .error = e->error});
  free(e);
}

// Waits for an event, and takes its error.
static PJRT_Error* await_event(own_event* e) {
  pthread_mutex_lock(&mu);
  while (!e->ready) pthread_cond_wait(&changed, &mu);
  PJRT_Error* error = e->error;
  e->error = NULL;
  pthread_mutex_unlock(&mu);
  return error;
}

static void set_event(own_event* e, PJRT_Error* error) {
  pthread_mutex_lock(&mu);
  track(error, FAULT_ERROR, NULL);
  delayed* listener = e->listener;
  e->ready = true;
  e->error = listener ? NULL : error;
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&mu);
  release_event(e);
  if (listener) on_ready(error, listener);
}

static PJRT_Error* listen_to(delayed* d) {
  if (LOCKED(is_ours(d->ready.event))) {
    own_event* e = (own_event*)d->ready.event;
    if (LOCKED((e->listener = d, e->ready))) on_ready(await_event(e), d);
    return NULL;
  }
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

// Changes one bit, which in a float is of the exponent.
static void spoil(void* data, size_t size) {
  if (size) ((char*)data)[size - 1] ^= 0x40;
}

static PJRT_Error* read_late(PJRT_Buffer_ToHostBuffer_Args* args) {
  PJRT_Buffer_ToHostBuffer_Args early = *args;
  early.dst = malloc(args->dst_size);
  PJRT_Error* error = real->PJRT_Buffer_ToHostBuffer(&early);
  if (error) return free(early.dst), error;
  if (REAL(Event_Await, .event = args->event = early.event)) abort();
  if (spoils_reads) spoil(early.dst, args->dst_size);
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
