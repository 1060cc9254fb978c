// Keeps XLA's partitioner away from a shortcut that gives wrong results.
#include <dlfcn.h>

#include "xla/service/spmd/spmd_partitioner.h"

namespace pjrtgo {
namespace {

bool DividesEvenly(const xla::Shape& shape, const xla::HloSharding& sharding) {
  for (int i = 0; i < shape.rank(); ++i) {
    if (shape.dimensions(i) % sharding.tile_assignment().dim(i) != 0) return false;
  }
  return true;
}

}  // namespace
}  // namespace pjrtgo

// Stands in for XLA's function, as those in contain.cc do. That one splits a
// dimension in two and rounds down, so it forgets the size of an array with uneven
// tiles, and later operations take padding for data. Declining makes XLA reshard
// such an array through a replicated copy.
std::optional<xla::spmd::PartitionedHlo> xla::spmd::PartitionedHlo::TryComplexReshardHandling(const HloSharding& target) const {
  static const auto original = reinterpret_cast<std::optional<PartitionedHlo> (*)(const PartitionedHlo*, const HloSharding&)>(
      dlsym(RTLD_NEXT, "_ZNK3xla4spmd14PartitionedHlo25TryComplexReshardHandlingERKNS_11HloShardingE"));
  if (!pjrtgo::DividesEvenly(base_shape(), sharding()) || !pjrtgo::DividesEvenly(base_shape(), target)) return std::nullopt;
  return original(this, target);
}
