// How bytes travel between the processes of a job.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "xla/pjrt/distributed/key_value_store_interface.h"

namespace pjrtgo {

// One end of a transfer. The other end has the same tag and size.
struct Message {
  int peer;  // a position among the channel's processes
  uint64_t tag;
  const char* data;
  size_t size;
};

// Names a set of connections. Each process opens it with the same name and size.
struct Channel {
  std::string name;
  int position;
  int size;
};

class Transport {
 public:
  virtual ~Transport() = default;

  // Sends and receives at once, and waits. Every process of a channel makes the same series of calls on it.
  virtual absl::Status Exchange(const Channel& channel, const std::vector<Message>& sends,
                                const std::vector<Message>& receives) = 0;

  // Fails every exchange from now on, here and in the peers. After a process
  // has missed one, its next would otherwise be paired with the wrong one.
  virtual void Break(const absl::Status& why) = 0;
};

// Listens on the interface if one is named, and else on the host's address.
absl::StatusOr<std::unique_ptr<Transport>> OpenTransport(std::shared_ptr<xla::KeyValueStoreInterface> store,
                                                         const std::string& host, const std::string& interface);

}  // namespace pjrtgo
