// The key-value callbacks, through which a plugin's processes find each other.

#include <stdlib.h>

#include "_cgo_export.h"
#include "helpers.h"

static void free_value(char* value) { free(value); }

static PJRT_Error* get(PJRT_KeyValueGetCallback_Args* args) {
  args->value_deleter_callback = free_value;
  return pjrtgoStoreGet((uintptr_t)args->user_arg, (char*)args->key, args->key_size, true, args->timeout_in_ms,
                        args->callback_error, &args->value, &args->value_size);
}

static PJRT_Error* try_get(PJRT_KeyValueTryGetCallback_Args* args) {
  args->value_deleter_callback = free_value;
  return pjrtgoStoreGet((uintptr_t)args->user_arg, (char*)args->key, args->key_size, false, 0, args->callback_error,
                        &args->value, &args->value_size);
}

static PJRT_Error* put(PJRT_KeyValuePutCallback_Args* args) {
  return pjrtgoStorePut((uintptr_t)args->user_arg, (char*)args->key, args->key_size, (char*)args->value,
                        args->value_size, args->callback_error);
}

void pjrtgo_store_attach(void* create_args, uintptr_t store) {
  PJRT_Client_Create_Args* args = create_args;
  args->kv_get_callback = get;
  args->kv_try_get_callback = try_get;
  args->kv_put_callback = put;
  args->kv_get_user_arg = args->kv_try_get_user_arg = args->kv_put_user_arg = (void*)store;
}

PJRT_Error* pjrtgo_callback_error(PJRT_CallbackError* make, int code, const char* message, size_t size) {
  return (*make)((PJRT_Error_Code)code, message, size);
}
