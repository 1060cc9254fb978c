// A serialized executable holds machine code, which XLA loads on trust. This
// wraps it so that a damaged one, or one for another processor, is an error:
//
//   magic, checksum of the rest in hex, the processor's features, '\n', XLA's bytes
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace pjrtgo {
namespace {

constexpr absl::string_view kMagic = "pjrtgo-cpu-2.19.1\n";

// Each is like "+avx2" or "-amx-tile".
absl::Span<const std::string> Features(const xla::TfrtCpuClient& client) {
  return client.topology_.cpu_topology().machine_attributes();
}

PJRT_Error* Serialize(PJRT_Executable_Serialize_Args* args) {
  REQUIRE_ARGS(PJRT_Executable_Serialize_Args, args);
  const auto& executable = static_cast<const xla::TfrtCpuExecutable&>(*args->executable->get());
  std::string body;
  PJRT_RETURN_IF_ERROR(Contain([&]() -> absl::Status {
    TF_ASSIGN_OR_RETURN(std::string bytes, executable.SerializeExecutable());
    body = absl::StrCat(absl::StrJoin(Features(*executable.client()), ","), "\n", bytes);
    return absl::OkStatus();
  }));
  args->serialized_executable = new PJRT_SerializedExecutable{absl::StrCat(kMagic, Digest(body), body)};
  args->serialized_bytes = args->serialized_executable->serialized.data();
  args->serialized_bytes_size = args->serialized_executable->serialized.size();
  args->serialized_executable_deleter = [](PJRT_SerializedExecutable* serialized) { delete serialized; };
  return nullptr;
}

absl::StatusOr<absl::string_view> Unwrap(const xla::TfrtCpuClient& client, absl::string_view data) {
  if (!absl::ConsumePrefix(&data, kMagic)) {
    return xla::InvalidArgument("this is not an executable that this CPU plugin serialized; compile the program again");
  }
  absl::string_view body = absl::ClippedSubstr(data, kDigestSize);
  if (data.substr(0, kDigestSize) != Digest(body)) {
    return absl::DataLossError("the serialized executable is truncated or damaged; compile the program again");
  }
  std::pair<absl::string_view, absl::string_view> parts = absl::StrSplit(body, absl::MaxSplits('\n', 1));
  for (absl::string_view feature : absl::StrSplit(parts.first, ',')) {
    if (absl::StartsWith(feature, "+") && !absl::c_linear_search(Features(client), feature)) {
      return xla::FailedPrecondition("the executable was compiled for a processor with %s, which this one lacks; compile the program again",
                                     feature.substr(1));
    }
  }
  return parts.second;
}

// What later versions of PJRT appended to the arguments.
struct LaterLoadArgs : PJRT_Executable_DeserializeAndLoad_Args {
  const char* options;
  size_t options_size;
};

PJRT_Error* Load(PJRT_Executable_DeserializeAndLoad_Args* args) {
  REQUIRE_ARGS(PJRT_Executable_DeserializeAndLoad_Args, args);
  xla::TfrtCpuClient& client = CpuClient(args->client);
  PJRT_ASSIGN_OR_RETURN(absl::string_view bytes,
                        Unwrap(client, {args->serialized_executable, args->serialized_executable_size}));
  auto load = [&]() -> Executable {
    xla::ExecutableAndOptionsProto proto;
    TF_RET_CHECK(proto.ParseFromString(bytes));
    const xla::ExecutableBuildOptionsProto& compiled = proto.compile_options().executable_build_options();
    auto* later = static_cast<LaterLoadArgs*>(args);
    const bool overridden = args->struct_size >= sizeof(LaterLoadArgs) && later->options_size > 0;
    TF_ASSIGN_OR_RETURN(xla::CompileOptions options, overridden
                                                         ? ParseOptions(args->client, {later->options, later->options_size})
                                                         : ReadOptions(args->client, proto.compile_options()));
    const xla::ExecutableBuildOptions& wanted = options.executable_build_options;
    if (wanted.num_replicas() != compiled.num_replicas() || wanted.num_partitions() != compiled.num_partitions()) {
      return xla::InvalidArgument("the executable was compiled for %d replicas of %d partitions, not %d of %d",
                                  compiled.num_replicas(), compiled.num_partitions(), wanted.num_replicas(), wanted.num_partitions());
    }
    return client.DeserializeExecutable(bytes, std::move(options));
  };
  PJRT_ASSIGN_OR_RETURN(args->loaded_executable, Build(args->client, load));
  return nullptr;
}

}  // namespace

void AddSerialization(PJRT_Api& api) {
  api.PJRT_Executable_Serialize = Serialize;
  api.PJRT_Executable_DeserializeAndLoad = Load;
}

}  // namespace pjrtgo
