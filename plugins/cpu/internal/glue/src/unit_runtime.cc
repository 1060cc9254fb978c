#include "stamp.h"
#include "transport.h"
#include "xla/pjrt/c/pjrt_c_api_ffi_internal.cc"
#include "xla/pjrt/c/pjrt_c_api_cpu_internal.cc"
#include "xla/pjrt/mlir_to_hlo.h"

static PJRT_Error* Create(PJRT_Client_Create_Args* args) {
  auto given = pjrt::ConvertFromPjRtNamedValueList(args->create_options, args->num_options);
  auto get = [&](const char* name, auto fallback) {
    auto* value = given.count(name) ? std::get_if<decltype(fallback)>(&given[name]) : nullptr;
    return value ? *value : fallback;
  };
  xla::CpuClientOptions options;
  options.max_inflight_computations_per_device = 1 << 30;
  options.cpu_device_count = get("cpu_device_count", int64_t{1});
  options.asynchronous = get("asynchronous", true);
  options.process_id = get("process_id", int64_t{0});
  if (get("num_processes", int64_t{1}) > 1) {
    auto store = pjrt::ToCppKeyValueStore(args->kv_get_callback, args->kv_get_user_arg,
                                          args->kv_try_get_callback, args->kv_try_get_user_arg,
                                          args->kv_put_callback, args->kv_put_user_arg);
    PJRT_ASSIGN_OR_RETURN(options.collectives,
                          pjrtgo::OpenTransport(store, get("gloo_hostname", std::string("127.0.0.1")),
                                                get("gloo_interface", std::string())));
  }
  PJRT_ASSIGN_OR_RETURN(auto client, xla::GetXlaPjrtCpuClient(std::move(options)));
  args->client = pjrt::CreateWrapperClient(std::move(client));
  return nullptr;
}

static PJRT_Error* Compile(PJRT_Client_Compile_Args* args) {
  PJRT_Program program = *args->program;
  std::string code(program.code, program.code_size);
  if (absl::string_view(program.format, program.format_size) == "mlir") {
    xla::XlaComputation computation;
    PJRT_RETURN_IF_ERROR(xla::ParseMlirModuleStringAndConvertToXlaComputation(code, computation, false, false));
    code = computation.proto().SerializeAsString();
    program.code = code.data();
    program.code_size = code.size();
    program.format = "hlo";
    program.format_size = 3;
  }
  PJRT_Client_Compile_Args converted = *args;
  converted.program = &program;
  PJRT_Error* error = pjrt::PJRT_Client_Compile(&converted);
  args->executable = converted.executable;
  return error;
}

static PJRT_Error* Attributes(PJRT_Plugin_Attributes_Args* args) {
  static const auto* attributes = [] {
    auto* list = new std::vector(pjrt::GetXlaPluginCAttributes());
    PJRT_NamedValue glue = {PJRT_NamedValue_STRUCT_SIZE, nullptr, "pjrtgo_glue", 11, PJRT_NamedValue_kString};
    glue.string_value = pjrtgo::kGlueHash;
    glue.value_size = strlen(pjrtgo::kGlueHash);
    list->push_back(glue);
    return list;
  }();
  args->attributes = attributes->data();
  args->num_attributes = attributes->size();
  return nullptr;
}

extern "C" const PJRT_Api* GetPjrtApi() {
  static const PJRT_Api api = [] {
    PJRT_Api api = *pjrt::cpu_plugin::GetCpuPjrtApi();
    api.PJRT_Plugin_Attributes = Attributes;
    api.PJRT_Client_Create = Create;
    api.PJRT_Client_Compile = Compile;
    api.PJRT_Compile = [](PJRT_Compile_Args*) {
      return new PJRT_Error{absl::UnimplementedError("the CPU plugin compiles only through a client")};
    };
    return api;
  }();
  return &api;
}
