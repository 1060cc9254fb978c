// Works out an executable's Plan.
#include "farmhash.h"
#include "xla/backends/cpu/runtime/call_thunk.h"
#include "xla/backends/cpu/runtime/conditional_thunk.h"
#include "xla/backends/cpu/runtime/while_thunk.h"
#include "xla/service/hlo_cost_analysis.h"

namespace pjrtgo {
namespace {

// Each limit of a tiny program is some tens of microseconds, which is what two thread switches cost.
constexpr float kTinyOperations = 256 << 10;
constexpr float kTinyBytes = 512 << 10;
constexpr float kBriefOperations = 1 << 30;
constexpr float kBriefBytes = 256 << 20;
constexpr size_t kBriefScratch = 16 << 20;
constexpr float kOperationsInTranscendental = 8;

constexpr size_t kScratchAlignment = 64;

absl::Status PlanMemory(const xla::TfrtCpuExecutable& source, Plan& plan) {
  const xla::ComputationLayout& layout = plan.executable->module().entry_computation_layout();
  for (const xla::ShapeLayout& parameter : layout.parameter_layouts()) {
    for (const xla::Shape& shape : Leaves(parameter.shape())) {
      plan.parameters.push_back({shape, size_t(xla::ShapeUtil::ByteSizeOf(shape))});
    }
  }
  const std::vector<xla::BufferAllocation>& allocations = plan.executable->buffer_assignment().Allocations();
  for (const xla::BufferAllocation& from : allocations) {
    Plan::Allocation& to = plan.allocations.emplace_back();
    if (from.size() < 0) return xla::ResourceExhausted("the program needs more memory than can be addressed");
    to.size = from.size();
    if (from.is_constant()) {
      if (size_t(from.index()) < plan.executable->constants().size()) to.kind = Plan::Allocation::kConstant;
    } else if (from.is_entry_computation_parameter() &&
               (!layout.parameter_shape(from.parameter_number()).IsTuple() || !from.param_shape_index().empty())) {
      to.kind = Plan::Allocation::kParameter;
      to.at = from.param_shape_index().empty() ? from.parameter_number() : from.param_shape_index()[0];
      TF_RET_CHECK(plan.parameters.at(to.at).size == to.size);
      // The allocation's own flag does not survive serialization.
      const xla::HloInputOutputAliasConfig& aliases = plan.executable->module().input_output_alias_config();
      plan.parameters[to.at].overwritten = to.size > 0 && aliases.ParameterHasAlias(from.parameter_number(), from.param_shape_index());
    } else if (!from.is_thread_local()) {
      to.kind = Plan::Allocation::kScratch;
    }
  }

  for (const xla::Shape& shape : Leaves(layout.result_shape())) {
    const int index = plan.results.size();
    const size_t size = xla::ShapeUtil::ByteSizeOf(shape);
    plan.results.push_back({shape, size});
    if (size == 0) continue;
    Plan::Allocation& home = plan.allocations.at(source.result_buffer_indices_.at(index));
    TF_RET_CHECK(home.size == size);
    if (home.kind == Plan::Allocation::kScratch) {
      home = {Plan::Allocation::kResult, size, size_t(index)};
      plan.total_size += std::min<size_t>(size, 1ull << 48);
    } else if (home.kind == Plan::Allocation::kParameter && plan.parameters[home.at].overwritten &&
               plan.parameters[home.at].result < 0) {
      plan.parameters[home.at].result = index;
      plan.donates = true;
    } else {
      return xla::Unimplemented("result %d has no memory of its own; XLA's copy insertion pass must run", index);
    }
  }

  for (Plan::Allocation& allocation : plan.allocations) {
    if (allocation.kind != Plan::Allocation::kScratch) continue;
    allocation.at = plan.scratch_size;
    plan.scratch_size += xla::RoundUpTo(std::min<size_t>(allocation.size, 1ull << 48), kScratchAlignment);
  }
  plan.total_size += plan.scratch_size;
  return absl::OkStatus();
}

// Calls visit on an executor and on those of the loops, calls and conditionals in it.
void ForEachExecutor(xla::cpu::ThunkExecutor& executor, absl::FunctionRef<void(xla::cpu::ThunkExecutor&)> visit) {
  using xla::cpu::Thunk;
  visit(executor);
  for (const std::unique_ptr<Thunk>& thunk : executor.thunk_sequence_) {
    if (thunk->kind() == Thunk::Kind::kWhile) {
      ForEachExecutor(static_cast<xla::cpu::WhileThunk&>(*thunk).cond_executor_, visit);
      ForEachExecutor(static_cast<xla::cpu::WhileThunk&>(*thunk).body_executor_, visit);
    } else if (thunk->kind() == Thunk::Kind::kCall) {
      ForEachExecutor(static_cast<xla::cpu::CallThunk&>(*thunk).called_executor_, visit);
    } else if (thunk->kind() == Thunk::Kind::kConditional) {
      for (auto& branch : static_cast<xla::cpu::ConditionalThunk&>(*thunk).branch_executors_) ForEachExecutor(branch, visit);
    }
  }
}

absl::Status PlanScheduling(Plan& plan) {
  using Kind = xla::cpu::Thunk::Kind;
  ForEachExecutor(plan.executable->thunks(), [&](xla::cpu::ThunkExecutor& executor) {
    for (const auto& thunk : executor.thunk_sequence_) {
      const Kind kind = thunk->kind();
      plan.custom_calls |= kind == Kind::kCustomCall;
      plan.collectives |= kind == Kind::kAllGather || kind == Kind::kAllReduce || kind == Kind::kAllToAll ||
                          kind == Kind::kCollectivePermute || kind == Kind::kReduceScatter;
    }
  });
  const xla::HloModule& module = plan.executable->module();
  bool loops = false;
  for (const xla::HloComputation* computation : module.computations()) {
    for (const xla::HloInstruction* instruction : computation->instructions()) {
      loops |= instruction->opcode() == xla::HloOpcode::kWhile;
    }
  }
  xla::HloCostAnalysis cost(xla::cpu::CpuExecutable::ShapeSizeBytes);
  TF_RETURN_IF_ERROR(module.entry_computation()->Accept(&cost));
  const float operations = cost.flop_count() + kOperationsInTranscendental * cost.transcendental_count();
  float bytes = plan.total_size;  // XLA counts none for a custom call.
  for (const Plan::Parameter& parameter : plan.parameters) bytes += plan.custom_calls ? parameter.size : 0;
  bytes = std::max(bytes, cost.bytes_accessed());
  plan.tiny = !loops && operations < kTinyOperations && bytes < kTinyBytes;
  plan.brief = !loops && operations < kBriefOperations && bytes < kBriefBytes && plan.scratch_size < kBriefScratch;

  // Left to itself XLA overlaps operations that share no memory. That would
  // reorder the effects of custom calls, and the collectives of an executable
  // that was serialized, which forgets what orders them.
  if (plan.tiny || plan.collectives || plan.custom_calls) {
    ForEachExecutor(plan.executable->thunks(), [](xla::cpu::ThunkExecutor& executor) { executor.is_sequential_ = true; });
  }
  return absl::OkStatus();
}

constexpr size_t kDigestSize = 32;

std::string Digest(absl::string_view data) {
  const auto [low, high] = util::Fingerprint128(data.data(), data.size());
  return absl::StrFormat("%016x%016x", high, low);
}

// XLA's own fingerprint leaves out large constants, and is empty for a program without parameters.
std::string Fingerprint(const xla::TfrtCpuExecutable& source, const xla::HloModule& module) {
  std::string text = source.fingerprint_.empty() ? module.ToString() : source.fingerprint_;
  for (const xla::HloComputation* computation : module.MakeComputationPostOrder()) {
    for (const xla::HloInstruction* instruction : computation->MakeInstructionPostOrder()) {
      if (instruction->opcode() != xla::HloOpcode::kConstant || !instruction->shape().IsArray()) continue;
      const xla::Literal& value = instruction->literal();
      text += Digest({static_cast<const char*>(value.untyped_data()), size_t(value.size_bytes())});
    }
  }
  return Digest(text);
}

absl::StatusOr<Loaded*> NewLoaded(PJRT_Client* client, std::unique_ptr<xla::PjRtLoadedExecutable> executable) {
  auto& source = static_cast<xla::TfrtCpuExecutable&>(*executable);
  auto plan = std::make_shared<Plan>();
  plan->executable = std::static_pointer_cast<xla::cpu::CpuExecutable>(source.cpu_executable());
  if (!plan->executable->has_thunks()) {
    return xla::Unimplemented("XLA's older CPU runtime aborts on errors; leave xla_cpu_use_thunk_runtime on");
  }
  plan->assignment = source.device_assignment_;
  plan->spans_processes = plan->assignment && size_t(plan->assignment->num_elements()) > source.addressable_devices().size();
  TF_RETURN_IF_ERROR(PlanMemory(source, *plan));
  TF_RETURN_IF_ERROR(PlanScheduling(*plan));
  source.fingerprint_ = Fingerprint(source, plan->executable->module());
  auto* loaded = new Loaded(std::move(executable), client);
  loaded->plan = std::move(plan);
  return loaded;
}

}  // namespace
}  // namespace pjrtgo
