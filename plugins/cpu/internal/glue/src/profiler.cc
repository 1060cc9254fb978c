// The profiler extension, over XLA's host tracer.
#include "tsl/profiler/lib/profiler_session.h"
#include "xla/backends/profiler/plugin/profiler_c_api.h"
#include "xla/backends/profiler/plugin/profiler_error.h"
#include "xla/pjrt/c/pjrt_c_api_profiler_extension.h"

struct PLUGIN_Profiler {
  tensorflow::ProfileOptions options;
  std::unique_ptr<tsl::ProfilerSession> session;  // while started
  std::string trace;                              // an XSpace, once stopped
};

namespace pjrtgo {
namespace {

PLUGIN_Profiler_Error* CreateProfiler(PLUGIN_Profiler_Create_Args* args) {
  tensorflow::ProfileOptions options;
  if (!options.ParseFromArray(args->options, args->options_size)) {
    return new PLUGIN_Profiler_Error{absl::InvalidArgumentError("the options are not a ProfileOptions")};
  }
  args->profiler = new PLUGIN_Profiler{std::move(options)};
  return nullptr;
}

PLUGIN_Profiler_Error* DestroyProfiler(PLUGIN_Profiler_Destroy_Args* args) {
  delete args->profiler;
  return nullptr;
}

PLUGIN_Profiler_Error* StartProfiler(PLUGIN_Profiler_Start_Args* args) {
  if (args->profiler->session) return nullptr;
  auto session = tsl::ProfilerSession::Create(args->profiler->options);
  PLUGIN_PROFILER_RETURN_IF_ERROR(session->Status());
  args->profiler->session = std::move(session);
  return nullptr;
}

PLUGIN_Profiler_Error* StopProfiler(PLUGIN_Profiler_Stop_Args* args) {
  std::unique_ptr<tsl::ProfilerSession> session = std::move(args->profiler->session);
  if (!session) return nullptr;
  tensorflow::profiler::XSpace space;
  PLUGIN_PROFILER_RETURN_IF_ERROR(session->CollectData(&space));
  args->profiler->trace = space.SerializeAsString();
  return nullptr;
}

PLUGIN_Profiler_Error* CollectProfile(PLUGIN_Profiler_CollectData_Args* args) {
  std::string& trace = args->profiler->trace;
  if (args->buffer == nullptr) {
    args->buffer = reinterpret_cast<uint8_t*>(trace.data());
  } else {
    std::memmove(args->buffer, trace.data(), trace.size());
  }
  args->buffer_size_in_bytes = trace.size();
  return nullptr;
}

}  // namespace

PJRT_Extension_Base* ProfilerExtension(PJRT_Extension_Base* next) {
  static PLUGIN_Profiler_Api api = {
      PLUGIN_Profiler_Api_STRUCT_SIZE,
      nullptr,
      xla::profiler::PLUGIN_Profiler_Error_Destroy,
      xla::profiler::PLUGIN_Profiler_Error_Message,
      xla::profiler::PLUGIN_Profiler_Error_GetCode,
      CreateProfiler,
      DestroyProfiler,
      StartProfiler,
      StopProfiler,
      CollectProfile,
  };
  static PJRT_Profiler_Extension extension = {PJRT_Profiler_Extension_STRUCT_SIZE, PJRT_Extension_Type_Profiler, next, &api};
  return reinterpret_cast<PJRT_Extension_Base*>(&extension);
}

}  // namespace pjrtgo
