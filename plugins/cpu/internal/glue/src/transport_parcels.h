// Joins the small messages between two processes into one, since a message costs far more than a copy.
#pragma once

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "transport.h"

namespace pjrtgo {

// The sends or the receives of an exchange, as they travel. Both ends of a transfer arrive at the same parcel.
class Parcels {
 public:
  explicit Parcels(const std::vector<Message>& messages) {
    for (const Message& message : messages) (message.size <= kSmall ? small_ : messages_).push_back(message);
    std::sort(small_.begin(), small_.end(),
              [](const Message& a, const Message& b) { return std::tie(a.peer, a.tag) < std::tie(b.peer, b.tag); });
    size_t size = 0;
    for (const Message& message : small_) size += message.size;
    space_.reset(new char[size]);
    const char* at = space_.get();
    for (size_t i = 0; i < small_.size(); at += small_[i++].size) {
      if (i == 0 || small_[i].peer != small_[i - 1].peer) messages_.push_back({small_[i].peer, small_[i].tag, at, 0});
      messages_.back().size += small_[i].size;
    }
  }

  const std::vector<Message>& messages() const { return messages_; }

  // Fills the parcels of sends.
  void Pack() {
    char* at = space_.get();
    for (const Message& message : small_) at = std::copy_n(message.data, message.size, at);
  }

  // Empties the parcels of receives.
  void Unpack() const {
    const char* at = space_.get();
    for (const Message& message : small_) {
      std::memcpy(const_cast<char*>(message.data), std::exchange(at, at + message.size), message.size);
    }
  }

 private:
  static constexpr size_t kSmall = 32 << 10;

  std::vector<Message> messages_, small_;
  std::unique_ptr<char[]> space_;
};

}  // namespace pjrtgo
