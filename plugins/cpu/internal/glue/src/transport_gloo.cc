// The transport, over Gloo's TCP connections.
#include <map>
#include <mutex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "gloo/rendezvous/context.h"
#include "gloo/transport/tcp/device.h"
#include "gloo/transport/unbound_buffer.h"
#include "transport.h"
#include "transport_courier.h"
#include "transport_parcels.h"

namespace pjrtgo {
namespace {

// How long a peer that is alive may keep a collective waiting.
constexpr std::chrono::minutes kPatience(30);

class Gloo : public Transport {
 public:
  Gloo(std::shared_ptr<xla::KeyValueStoreInterface> store, std::shared_ptr<gloo::transport::Device> device)
      : store_(std::move(store)), courier_(static_cast<gloo::transport::tcp::Device&>(*device)), device_(std::move(device)) {}

  absl::Status Exchange(const Channel& channel, const std::vector<Message>& sends,
                        const std::vector<Message>& receives) override {
    Parcels outgoing(sends), incoming(receives);
    outgoing.Pack();
    const absl::Status status = Trade(channel, outgoing.messages(), incoming.messages());
    if (status.ok()) incoming.Unpack();
    return status;
  }

  void Break(const absl::Status& why) override {
    std::map<std::string, std::shared_ptr<Link>> closing;
    std::lock_guard lock(mutex_);
    if (!broken_.ok()) return;
    broken_ = absl::Status(why.code(), absl::StrCat(why.message(), "; this client can run no more collectives across processes"));
    closing.swap(links_);
    for (const Buffers* buffers : watched_) Abort(*buffers);
  }

 private:
  using Buffers = std::vector<std::unique_ptr<gloo::transport::UnboundBuffer>>;

  absl::Status Trade(const Channel& channel, const std::vector<Message>& sends, const std::vector<Message>& receives) {
    std::shared_ptr<Link> link;  // outlives the buffers
    Buffers buffers;
    try {
      link = Connect(channel);
      for (const auto* list : {&receives, &sends}) {
        for (const Message& message : *list) {
          buffers.push_back(link->context.createUnboundBuffer(const_cast<char*>(message.data), message.size));
        }
      }
      Watch(buffers);
      absl::Cleanup unwatch = [&] {
        std::lock_guard lock(mutex_);
        watched_.erase(&buffers);
      };
      std::future<void> posted = courier_.Run([&, round = link->rounds++] {
        absl::Cleanup abort = [&] { Abort(buffers); };
        auto buffer = buffers.begin();
        for (const Message& message : receives) (*buffer++)->recv(message.peer, Slot(round, message));
        for (const Message& message : sends) (*buffer++)->send(message.peer, Slot(round, message));
        std::move(abort).Cancel();
      });
      absl::Cleanup join = [&] {
        if (posted.valid()) posted.wait();
      };
      bool done = true;
      for (size_t i = 0; done && i < buffers.size(); ++i) {
        done = i < receives.size() ? buffers[i]->waitRecv(kPatience) : buffers[i]->waitSend(kPatience);
      }
      posted.get();
      if (!done) throw std::runtime_error("aborted");
      return absl::OkStatus();
    } catch (const std::exception& e) {
      Break(absl::UnavailableError(absl::StrCat("Gloo lost a peer: ", e.what())));
      // Gloo's thread must be done with the buffers and the connections before they go.
      if (link) link->context.closeConnections();
      courier_.Run([] {}).wait();
      std::lock_guard lock(mutex_);
      return broken_;
    }
  }

  struct Link {
    explicit Link(const Channel& channel) : context(channel.position, channel.size) {}

    gloo::rendezvous::Context context;
    uint64_t rounds = 0;
  };

  // Gloo pairs a send and a receive by slot, and ends the process if their sizes then differ.
  static uint64_t Slot(uint64_t round, const Message& message) {
    constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
    return ((round * kOdd + message.tag) * kOdd + message.size) * kOdd;
  }

  static void Abort(const Buffers& buffers) {
    for (const auto& buffer : buffers) {
      buffer->abortWaitRecv();
      buffer->abortWaitSend();
    }
  }

  // Lets Break end the waits on these buffers.
  void Watch(const Buffers& buffers) {
    std::lock_guard lock(mutex_);
    Throw(broken_);
    watched_.insert(&buffers);
  }

  // The client's key-value store, as Gloo wants it for trading addresses.
  struct Store : gloo::rendezvous::Store {
    Store(Gloo& gloo, std::string prefix) : gloo(gloo), prefix(std::move(prefix)) {}

    void set(const std::string& key, const std::vector<char>& value) override {
      Throw(gloo.store_->Set(prefix + key, {value.data(), value.size()}));
    }

    // Waits a second at a time, so as to notice a Break.
    std::vector<char> get(const std::string& key) override {
      for (const absl::Time deadline = absl::Now() + absl::FromChrono(kPatience);;) {
        gloo.ThrowIfBroken();
        const absl::Time asked = absl::Now();
        absl::StatusOr<std::string> value = gloo.store_->Get(prefix + key, absl::Seconds(1));
        if (value.ok()) {
          gloo.courier_.WakeSoon();  // Gloo now dials this address, but only after its thread has woken.
          return {value->begin(), value->end()};
        }
        const bool timed_out = absl::Now() - asked > absl::Milliseconds(900);
        if (!timed_out || asked > deadline) Throw(value.status());
      }
    }

    // Gloo follows each wait with a get, which waits by itself.
    void wait(const std::vector<std::string>&) override {}

    Gloo& gloo;
    std::string prefix;
  };

  static void Throw(const absl::Status& status) {
    if (!status.ok()) throw std::runtime_error(std::string(status.message()));
  }

  void ThrowIfBroken() {
    std::lock_guard lock(mutex_);
    Throw(broken_);
  }

  // Only one thread at a time uses a channel, since its devices run one launch at a time.
  std::shared_ptr<Link> Connect(const Channel& channel) {
    {
      std::lock_guard lock(mutex_);
      Throw(broken_);
      if (auto found = links_.find(channel.name); found != links_.end()) return found->second;
    }
    auto link = std::make_shared<Link>(channel);
    Store store(*this, absl::StrCat("gloo/", channel.name, "/"));
    link->context.connectFullMesh(store, device_);
    std::lock_guard lock(mutex_);
    Throw(broken_);
    return links_[channel.name] = link;
  }

  std::shared_ptr<xla::KeyValueStoreInterface> store_;
  Courier courier_;
  std::shared_ptr<gloo::transport::Device> device_;
  std::mutex mutex_;
  absl::Status broken_;
  std::map<std::string, std::shared_ptr<Link>> links_;
  std::set<const Buffers*> watched_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Transport>> OpenTransport(std::shared_ptr<xla::KeyValueStoreInterface> store,
                                                         const std::string& host, const std::string& interface) {
  gloo::transport::tcp::attr where;
  where.hostname = host;
  where.iface = interface;
  try {
    return std::make_unique<Gloo>(std::move(store), gloo::transport::tcp::CreateDevice(where));
  } catch (const std::exception& e) {
    return absl::InvalidArgumentError(
        absl::StrCat("Gloo cannot listen on \"", interface.empty() ? host : interface, "\": ", e.what()));
  }
}

}  // namespace pjrtgo
