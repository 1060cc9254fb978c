// How collectives travel between processes.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace xla {
class KeyValueStoreInterface;
namespace cpu {
class CpuCollectives;
}
}  // namespace xla

namespace pjrtgo {

// Listens on the interface if one is named, and else on the host's address.
absl::StatusOr<std::shared_ptr<xla::cpu::CpuCollectives>> OpenTransport(
    std::shared_ptr<xla::KeyValueStoreInterface> store, const std::string& host,
    const std::string& interface);

}  // namespace pjrtgo
