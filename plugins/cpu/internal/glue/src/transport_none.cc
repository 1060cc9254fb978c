// The transport of a plugin that was built where Gloo was not to be had.
#include "transport.h"

absl::StatusOr<std::unique_ptr<pjrtgo::Transport>> pjrtgo::OpenTransport(
    std::shared_ptr<xla::KeyValueStoreInterface>, const std::string&, const std::string&) {
  return absl::FailedPreconditionError(
      "the CPU plugin was built without Gloo, so it cannot span processes; run "
      "`sudo apt-get install libgloo-dev`, then `pjrt plugins install cpu`");
}
