// XLA's own C API wrapper, compiled where the package ships them.
#include "xla/backends/profiler/plugin/profiler_error.cc"
#include "xla/pjrt/c/pjrt_c_api_helpers.cc"
#include "xla/pjrt/c/pjrt_c_api_wrapper_impl.cc"
