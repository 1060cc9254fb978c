// The glue fills in XLA's own C API table, and replaces the entries that abort,
// hang or ignore their arguments in the pinned release. XLA compiles the
// programs, runs their kernels and tracks the buffers.
//
// It is compiled with -fno-access-control and reads XLA's private members,
// which is sound because the package is pinned to one build.
#pragma once

#define EIGEN_USE_THREADS

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/pjrt/c/pjrt_c_api_wrapper_impl.h"
#include "xla/pjrt/cpu/cpu_client.h"
#include "xla/service/cpu/cpu_executable.h"
#include "xla/util.h"

// Fails a call whose arguments are from an older PJRT than this plugin's.
#define REQUIRE_ARGS(Type, args) \
  if (args->struct_size < Type##_STRUCT_SIZE) \
  return new PJRT_Error{pjrt::ActualStructSizeIsGreaterOrEqual(#Type, Type##_STRUCT_SIZE, args->struct_size)}

namespace pjrtgo {

// A blocked collective holds one of XLA's intra-op threads, of which it makes at most this many.
constexpr int kMaxDevices = 256;

inline xla::TfrtCpuClient& CpuClient(PJRT_Client* client) {
  return static_cast<xla::TfrtCpuClient&>(*client->client);
}

// What a launch needs to know of an executable, worked out once.
struct Plan {
  // Where the memory of one of XLA's buffer allocations comes from.
  struct Allocation {
    enum Kind { kNone, kConstant, kScratch, kParameter, kResult } kind = kNone;
    size_t size = 0;
    size_t at = 0;  // an offset in the scratch block, or the index of a parameter or result
  };
  struct Parameter {
    xla::Shape shape;
    size_t size = 0;
    bool overwritten = false;
    int result = -1;  // the result that it turns into
  };
  struct Result {
    xla::Shape shape;
    size_t size = 0;
  };

  std::shared_ptr<xla::cpu::CpuExecutable> executable;
  std::shared_ptr<const xla::DeviceAssignment> assignment;  // null if portable
  std::vector<Allocation> allocations;
  std::vector<Parameter> parameters;
  std::vector<Result> results;
  size_t scratch_size = 0;
  size_t total_size = 0;  // of the scratch block and the results
  bool donates = false;

  bool collectives = false;
  bool custom_calls = false;
  bool spans_processes = false;
  bool tiny = false;   // takes less time than handing it to another thread
  bool brief = false;  // takes little enough time and memory to run beside others
};

// Every PJRT_LoadedExecutable of this plugin is one of these.
struct Loaded : PJRT_LoadedExecutable {
  using PJRT_LoadedExecutable::PJRT_LoadedExecutable;
  std::shared_ptr<const Plan> plan;
};

// client.cc
absl::StatusOr<PJRT_Client*> NewClient(const PJRT_Client_Create_Args& args);
void DeleteClient(PJRT_Client* client);
int ProcessCount(PJRT_Client* client);

// contain.cc
absl::Status CheckXlaFlags();

// Each of these replaces some entries of the table.
void AddCompiler(PJRT_Api& api);
void AddSerialization(PJRT_Api& api);
PJRT_Extension_Base* FfiExtension(PJRT_Extension_Base* next);
PJRT_Extension_Base* ProfilerExtension(PJRT_Extension_Base* next);

}  // namespace pjrtgo
