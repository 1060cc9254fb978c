// The range of StableHLO portable artifacts that the pinned XLA reads.
#pragma once

#include <cstdint>

namespace mlir::vhlo {

struct Version {
  static Version getMinimumVersion() { return {0, 9, 0}; }
  static Version getCurrentVersion() { return {1, 9, 1}; }
  int64_t getMajor() const { return parts[0]; }
  int64_t getMinor() const { return parts[1]; }
  int64_t getPatch() const { return parts[2]; }

  int64_t parts[3];
};

}  // namespace mlir::vhlo
