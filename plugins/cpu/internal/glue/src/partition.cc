// Keeps XLA's partitioner away from what gives wrong results, by standing in for some of its functions.
#include "original.h"
#include "unsplit.cc"
#include "xla/service/spmd/spmd_partitioner.h"
#include "xla/service/spmd/spmd_partitioner_util.h"

namespace xla::spmd {

// This is the last step before partitioning, when every instruction has its sharding.
absl::Status SpmdPartitioner::PreprocessHlos(HloModule* module, const absl::flat_hash_set<absl::string_view>& threads) {
  static auto* original = pjrtgo::Original<absl::Status(SpmdPartitioner*, HloModule*, decltype(threads))>(
      "_ZN3xla4spmd15SpmdPartitioner14PreprocessHlosEPNS_9HloModuleERKN4absl12lts_2026010713flat_hash_setISt17basic_string_viewIcSt11"
      "char_traitsIcEENS5_18container_internal10StringHashENSB_8StringEqESaISA_EEE");
  TF_RETURN_IF_ERROR(original(this, module, threads));
  for (HloComputation* computation : module->computations(threads)) {
    for (HloInstruction* hlo : computation->MakeInstructionPostOrder()) TF_RETURN_IF_ERROR(pjrtgo::Guard(hlo));
  }
  return absl::OkStatus();
}

// XLA's splits a dimension in two and rounds down, so it forgets the size of an array
// with uneven tiles, and later operations take padding for data. Declining makes
// XLA reshard such an array through a replicated copy.
std::optional<PartitionedHlo> PartitionedHlo::TryComplexReshardHandling(const HloSharding& target) const {
  static auto* original = pjrtgo::Original<std::optional<PartitionedHlo>(const PartitionedHlo*, const HloSharding&)>(
      "_ZNK3xla4spmd14PartitionedHlo25TryComplexReshardHandlingERKNS_11HloShardingE");
  if (!EvenlyPartitions(base_shape(), sharding()) || !EvenlyPartitions(base_shape(), target)) return std::nullopt;
  return original(this, target);
}

// This gives each device the part of an array that its windows cover. Where it declines, the caller replicates.
std::optional<PartitionedHlo::WindowedInputShardReturnValue> PartitionedHlo::ReshardAsWindowedInput(
    const Window& window, const HloSharding& target, HloInstruction* pad_value, bool mask, bool force_mask) {
  static auto* original = pjrtgo::Original<std::optional<WindowedInputShardReturnValue>(
      PartitionedHlo*, const Window&, const HloSharding&, HloInstruction*, bool, bool)>(
      "_ZN3xla4spmd14PartitionedHlo22ReshardAsWindowedInputERKNS_6WindowERKNS_11HloShardingEPNS_14HloInstructionEbb");
  if (window.dimensions_size() != rank()) return std::nullopt;  // A reshape's has the rank of its result.
  bool shifted = false;
  for (int i = 0; i < window.dimensions_size(); ++i) {
    const WindowDimension& dim = window.dimensions(i);
    // XLA would reshard too, but first counts the target's tiles by the size of the present ones.
    if (sharding() != target && ShardCountAtDim(sharding(), i) > 1 && !window_util::IsTrivialWindowDimension(dim)) {
      return Reshard(target).ReshardAsWindowedInput(window, target, pad_value, mask, force_mask);
    }
    if (ShardCountAtDim(target, i) == 1) continue;
    // Dilation gives the devices parts of different sizes, and XLA misplaces the first or the last.
    if (dim.base_dilation() > 1) return std::nullopt;
    // With fewer windows than tiles, XLA skips the tiles that are cropped away, and then loses track of the end.
    const int64_t padded = std::max<int64_t>(base_shape().dimensions(i) + dim.padding_low() + dim.padding_high(), 0);
    const int64_t windows = window_util::StridedBound(padded, window_util::DilatedBound(dim.size(), dim.window_dilation()), dim.stride());
    if (windows < ShardCountAtDim(target, i) && dim.padding_low() < 0 && dim.padding_high() > 0) return std::nullopt;
    shifted |= dim.padding_low() != 0;
  }
  // XLA's cache leaves the padding's value out of its key. The entry may be under a resharded copy.
  for (auto& [hlo, cache] : state_.reshard_cache->per_hlo_cache) cache.window_reshard_cache.clear();
  std::optional<WindowedInputShardReturnValue> parts = original(this, window, target, pad_value, mask, force_mask);
  // It pads a whole array before cutting it up, but skips that if the padding leaves the size as it was.
  if (parts && shifted && parts->sharded_input->opcode() == HloOpcode::kDynamicSlice &&
      ShapeUtil::Compatible(parts->sharded_input->operand(0)->shape(), base_shape())) {
    return std::nullopt;
  }
  return parts;
}

}  // namespace xla::spmd
