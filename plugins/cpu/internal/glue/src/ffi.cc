// The FFI extension in its layout of PJRT 0.114, which the pinned headers predate.
#include <dlfcn.h>

#include <shared_mutex>

#include "xla/ffi/api/c_api.h"
#include "xla/ffi/ffi_api.h"
#include "xla/ffi/type_id_registry.h"

namespace pjrtgo {
namespace {

// XLA has no lock on its table of handlers, which it reads at every custom call.
std::shared_mutex handlers_mutex;

struct RegisterTypeArgs {
  size_t struct_size;
  PJRT_Extension_Base* extension_start;
  const char* name;
  size_t name_size;
  int64_t type_id;
  const void* type_info;
};

struct AddUserDataArgs {
  size_t struct_size;
  PJRT_Extension_Base* extension_start;
  PJRT_ExecuteContext* context;
  int64_t type_id;
  void* data;
};

struct RegisterHandlerArgs {
  size_t struct_size;
  XLA_FFI_ByteSpan name;
  XLA_FFI_Handler* handler;
  XLA_FFI_ByteSpan platform;
  XLA_FFI_Handler_Traits traits;
};

constexpr size_t RegisterTypeArgs_STRUCT_SIZE = sizeof(RegisterTypeArgs);
constexpr size_t AddUserDataArgs_STRUCT_SIZE = sizeof(AddUserDataArgs);
constexpr size_t RegisterHandlerArgs_STRUCT_SIZE = PJRT_STRUCT_SIZE(RegisterHandlerArgs, traits);

PJRT_Error* RegisterType(RegisterTypeArgs* args) {
  REQUIRE_ARGS(RegisterTypeArgs, args);
  if (args->type_id != 0) return new PJRT_Error{xla::Unimplemented("the CPU plugin assigns type ids itself; pass 0")};
  PJRT_ASSIGN_OR_RETURN(auto id, xla::ffi::TypeIdRegistry::RegisterExternalTypeId({args->name, args->name_size}));
  args->type_id = id.value();
  return nullptr;
}

// The caller keeps the data, as with current plugins.
PJRT_Error* AddUserData(AddUserDataArgs* args) {
  REQUIRE_ARGS(AddUserDataArgs, args);
  if (args->context == nullptr) return new PJRT_Error{xla::InvalidArgument("user data needs an execute context")};
  PJRT_RETURN_IF_ERROR(args->context->execute_context->ffi_context().Insert(
      xla::ffi::TypeIdRegistry::TypeId(args->type_id), args->data));
  return nullptr;
}

PJRT_Error* RegisterHandler(RegisterHandlerArgs* args) {
  REQUIRE_ARGS(RegisterHandlerArgs, args);
  if (args->handler == nullptr) return new PJRT_Error{xla::InvalidArgument("the FFI handler is null")};
  XLA_FFI_Handler_Register_Args call = {XLA_FFI_Handler_Register_Args_STRUCT_SIZE, nullptr, args->name, args->platform};
  call.bundle.execute = args->handler;
  call.traits = args->traits;
  std::lock_guard lock(handlers_mutex);
  PJRT_RETURN_IF_ERROR(xla::ffi::TakeStatus(xla::ffi::GetXlaFfiApi()->XLA_FFI_Handler_Register(&call)));
  return nullptr;
}

}  // namespace

PJRT_Extension_Base* FfiExtension(PJRT_Extension_Base* next) {
  static struct {
    PJRT_Extension_Base base;
    decltype(&RegisterType) register_type = RegisterType;
    decltype(&AddUserData) add_user_data = AddUserData;
    decltype(&RegisterHandler) register_handler = RegisterHandler;
  } extension;
  extension.base = {sizeof(extension), PJRT_Extension_Type_FFI, next};
  return &extension.base;
}

}  // namespace pjrtgo

// Stands in for XLA's function, as those in contain.cc do, to take the lock.
absl::StatusOr<xla::ffi::HandlerRegistration> xla::ffi::FindHandler(std::string_view name, std::string_view platform) {
  static const auto find = reinterpret_cast<decltype(&FindHandler)>(
      dlsym(RTLD_NEXT, "_ZN3xla3ffi11FindHandlerESt17basic_string_viewIcSt11char_traitsIcEES4_"));
  std::shared_lock lock(pjrtgo::handlers_mutex);
  return find(name, platform);
}
