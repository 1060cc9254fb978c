// The part of plugin.c that makes errors. Ours serve the profiler too.

typedef struct {
  PJRT_Error base;
  PJRT_Error_Code code;
  char message[200];
} own_error;

// The caller holds mu.
static PJRT_Error* new_error(PJRT_Error_Code code, const char* message, size_t size) {
  own_error* e = calloc(1, sizeof(*e));
  e->code = code;
  snprintf(e->message, sizeof(e->message), "%.*s", (int)size, message);
  track(e, FAULT_ERROR, NULL)->ours = true;
  return &e->base;
}

static PJRT_Error* callback_error(PJRT_Error_Code code, const char* message, size_t size) {
  return LOCKED(new_error(code, message, size));
}

// Returns the error that a call is to fail with, if any. The caller holds mu.
static PJRT_Error* injection(size_t slot) {
  static const char rejected[] = "Unexpected PJRT_Function_Args size: expected 4096, got 64. Check installed software versions.";
  static const char fault[] = "injected fault";
  if ((long)slot == rejected_slot) return new_error(PJRT_Error_Code_INVALID_ARGUMENT, rejected, strlen(rejected));
  if ((long)slot != failure.slot || failure.count == 0 || failure.skip-- > 0) return NULL;
  failure.count--;
  injected++;
  return new_error(failure.code, fault, strlen(fault));
}

static own_error* as_own(const void* error) { return LOCKED(is_ours(error)) ? (own_error*)error : NULL; }

// Frees an error of ours, and reports whether it is one for the real plugin to free instead.
static bool release_error(void* error) {
  own_error* own = as_own(error);
  bool alive = LOCKED(forget(error, FAULT_ERROR));
  free(own);
  return alive && !own;
}

static bool own_message(const void* error, const char** message, size_t* size) {
  own_error* own = as_own(error);
  if (own) *size = strlen(*message = own->message);
  return own;
}

static void error_destroy(PJRT_Error_Destroy_Args* args) {
  if (release_error(args->error)) real->PJRT_Error_Destroy(args);
}

static void error_message(PJRT_Error_Message_Args* args) {
  if (!own_message(args->error, &args->message, &args->message_size)) real->PJRT_Error_Message(args);
}

static void profiler_error_destroy(PLUGIN_Profiler_Error_Destroy_Args* args) {
  if (release_error(args->error)) real_profiler->error_destroy(args);
}

static void profiler_error_message(PLUGIN_Profiler_Error_Message_Args* args) {
  if (!own_message(args->error, &args->message, &args->message_size)) real_profiler->error_message(args);
}

static PLUGIN_Profiler_Error* profiler_error_code(PLUGIN_Profiler_Error_GetCode_Args* args) {
  own_error* own = as_own(args->error);
  if (!own) return real_profiler->error_get_code(args);
  args->code = own->code;
  return NULL;
}
