// Refuses, with the reason, what XLA would abort or hang on.
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "xla/pjrt/plugin/xla_cpu/cpu_topology.h"
#include "xla/primitive_util.h"
#include "xla/service/custom_call_target_registry.h"

namespace pjrtgo {
namespace {

constexpr int kMaxNesting = 4096;
constexpr int64_t kMaxParticipants = 1 << 20;

bool IsBytecode(absl::string_view code) { return absl::StartsWith(code, "ML\xefR"); }

// MLIR's parser recurses once for each open bracket.
absl::Status AuditNesting(absl::string_view text) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    switch (text[i]) {
      case '"':
        while (++i < text.size() && text[i] != '"') i += text[i] == '\\';
        break;
      case '/':
        if (text.substr(i, 2) == "//") i = std::min(text.find_first_of("\r\n", i), text.size());
        break;
      case '-':
        i += text.substr(i, 2) == "->";
        break;
      case '(': case '[': case '{': case '<':
        if (++depth > kMaxNesting) {
          return xla::InvalidArgument("the program nests brackets more than %d deep", kMaxNesting);
        }
        break;
      case ')': case ']': case '}': case '>':
        depth = std::max(depth - 1, 0);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<xla::CompileOptions> ReadOptions(PJRT_Client* client, xla::CompileOptionsProto proto) {
  xla::ExecutableBuildOptionsProto& build = *proto.mutable_executable_build_options();
  if (build.num_replicas() == 0) build.set_num_replicas(1);
  if (build.num_partitions() == 0) build.set_num_partitions(1);
  const int64_t replicas = build.num_replicas(), partitions = build.num_partitions();
  if (std::min(replicas, partitions) < 1 || std::max(replicas, partitions) > kMaxParticipants ||
      replicas * partitions > kMaxParticipants) {
    return xla::InvalidArgument("cannot run %d replicas of %d partitions", replicas, partitions);
  }
  const int local = client->addressable_devices.size();
  if (!build.has_device_assignment()) {
    if (replicas * partitions > local) {
      return xla::InvalidArgument("%d replicas of %d partitions need %d devices, but the client has %d; raise CPU_NUM_DEVICES",
                                  replicas, partitions, replicas * partitions, local);
    }
    return xla::CompileOptions::FromProto(proto);
  }
  const xla::DeviceAssignmentProto& assignment = build.device_assignment();
  if (assignment.replica_count() != replicas || assignment.computation_count() != partitions) {
    return xla::InvalidArgument("the device assignment is for %d replicas of %d partitions, not %d of %d",
                                assignment.replica_count(), assignment.computation_count(), replicas, partitions);
  }
  absl::flat_hash_set<int64_t> seen;
  for (const auto& partition : assignment.computation_devices()) {
    for (int64_t id : partition.replica_device_ids()) {
      if (id < 0 || id / xla::kMaxCpuDevicesPerProcess >= ProcessCount(client)) {
        return xla::InvalidArgument("the device assignment names device %d, which no process of this client has", id);
      }
      if (!seen.insert(id).second) return xla::InvalidArgument("the device assignment names device %d twice", id);
    }
  }
  return xla::CompileOptions::FromProto(proto);
}

absl::Status AuditValue(const xla::Shape& shape, absl::string_view role) {
  if (shape.IsToken()) return absl::OkStatus();
  const char* fault = nullptr;
  if (!shape.IsArray()) {
    fault = "is not an array; flatten its tuples";
  } else if (shape.is_dynamic()) {
    fault = "has a dynamic dimension; refine the program to static shapes";
  } else if (shape.element_type() == xla::S1 || shape.element_type() == xla::U1) {
    fault = "has an element type that PJRT lacks; use i1";
  }
  if (fault == nullptr) return absl::OkStatus();
  return xla::Unimplemented("a %s of type %s %s", role, shape.ToString(), fault);
}

// The values that travel as buffers: a tuple's elements, or else the shape itself.
absl::Span<const xla::Shape> Leaves(const xla::Shape& shape) {
  return shape.IsTuple() ? absl::MakeConstSpan(shape.tuple_shapes()) : absl::MakeConstSpan(&shape, 1);
}

absl::Status AuditSignature(const xla::ProgramShape& signature) {
  absl::Span<const xla::Shape> parameters = signature.parameters();
  for (const xla::Shape& shape : parameters.size() == 1 ? Leaves(parameters[0]) : parameters) {
    TF_RETURN_IF_ERROR(AuditValue(shape, "parameter"));
  }
  for (const xla::Shape& shape : Leaves(signature.result())) TF_RETURN_IF_ERROR(AuditValue(shape, "result"));
  return absl::OkStatus();
}

absl::Status AuditInstruction(const xla::HloInstructionProto& instruction) {
  const std::string& opcode = instruction.opcode();
  if (opcode == "infeed" || opcode == "outfeed" || opcode == "send" || opcode == "recv") {
    return xla::Unimplemented("the CPU plugin has no %s; use parameters, results or a custom call", opcode);
  }
  if (opcode == "collective-broadcast") {
    return xla::Unimplemented("the CPU plugin has no collective_broadcast; use all_gather or collective_permute");
  }
  // These take untyped pointers, and trust the compiler to have passed the right ones.
  const std::string& target = instruction.custom_call_target();
  if (opcode == "custom-call" && (absl::StartsWith(target, "__onednn$") ||
                                  xla::CustomCallTargetRegistry::Global()->Lookup(target, "Host"))) {
    return xla::InvalidArgument("custom call \"%s\" is a function of XLA's own runtime, which programs cannot call", target);
  }
  return absl::OkStatus();
}

absl::Status AuditProgram(const xla::XlaComputation& program) {
  TF_ASSIGN_OR_RETURN(xla::ProgramShape signature, program.GetProgramShape());
  TF_RETURN_IF_ERROR(AuditSignature(signature));
  for (const xla::HloComputationProto& computation : program.proto().computations()) {
    for (const xla::HloInstructionProto& instruction : computation.instructions()) {
      TF_RETURN_IF_ERROR(AuditInstruction(instruction));
    }
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace pjrtgo
