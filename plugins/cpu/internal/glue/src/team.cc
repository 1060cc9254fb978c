// Where the devices of one launch meet for its collectives.
//
// XLA's own rendezvous waits for ever for a device that has failed, and keeps
// its connections for the life of the process. A Team knows which of its devices
// can still arrive, and belongs to one launch of one client.
#include <condition_variable>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "transport.h"
#include "xla/backends/cpu/collectives/cpu_collectives.h"
#include "xla/pjrt/plugin/xla_cpu/cpu_topology.h"

namespace pjrtgo {
namespace {

// The devices of a collective in the order of their ranks, as one process sees them.
struct Group {
  Group(absl::Span<const xla::GlobalDeviceId> devices, int this_process) {
    std::vector<int> processes;
    for (xla::GlobalDeviceId device : devices) {
      const int process = device.value() / xla::kMaxCpuDevicesPerProcess;
      const int position = absl::c_find(processes, process) - processes.begin();
      if (size_t(position) == processes.size()) processes.push_back(process);
      if (process == this_process) {
        channel.position = position;
        local.push_back(owner.size());
      }
      owner.push_back(position);
      absl::StrAppend(&channel.name, channel.name.empty() ? "" : ",", device.value());
    }
    channel.size = processes.size();
  }

  Channel channel;
  std::vector<int> owner;  // for each rank, the position of its process
  std::vector<int> local;  // the ranks of this process
};

// What one device brings to a collective.
struct Part {
  // What all the devices must agree on.
  enum Kind { kAllReduce, kReduceScatter, kAllGather, kAllToAll, kPermute } kind;
  size_t size;  // the bytes that go from one device to another
  Combiner combine = nullptr;

  using Buffers = absl::InlinedVector<xla::se::DeviceMemoryBase, 1>;
  Buffers from, to;
  int source = -1;                              // of a permute
  absl::InlinedVector<xla::RankId, 1> targets;  // of a permute

  const char* From(int i = 0) const { return static_cast<const char*>(from[i].opaque()); }
  char* To(int i = 0) const { return static_cast<char*>(to[i].opaque()); }
};

// A collective at which all of this process's devices have arrived.
struct Collective {
  const Group& group;
  absl::Span<const Part* const> parts;  // by rank; null for other processes' devices
  Eigen::ThreadPoolInterface& pool;
  Transport* transport;
};

absl::Status Perform(const Collective& collective);

class Team {
 public:
  // A launch that stays in this process has no transport.
  Team(xla::RunId id, int devices, xla::TfrtCpuClient& client, Transport* transport)
      : id_(id), running_(devices), pool_(*client.eigen_intraop_device()->getPool()), transport_(transport) {
    std::lock_guard lock(Index().mutex);
    Index().teams[id_.ToInt()] = this;
  }

  ~Team() {
    std::lock_guard lock(Index().mutex);
    Index().teams.erase(id_.ToInt());
  }

  // XLA tells a communicator only the id of the launch.
  static Team& Of(xla::RunId id) {
    std::lock_guard lock(Index().mutex);
    return *Index().teams.at(id.ToInt());
  }

  // Waits for the group's other devices in this process. The last to arrive does the work of all.
  absl::Status Meet(const Group& group, int rank, Part part) {
    if (deferring_) {
      Deferred& deferred = deferred_.try_emplace(group.channel.name, group).first->second;
      deferred.parts[rank].push_back(std::move(part));
      return absl::OkStatus();
    }
    std::unique_lock lock(mutex_);
    if (!stuck_.ok()) return stuck_;
    std::shared_ptr<Meeting>& open = meetings_[group.channel.name];
    if (!open) open = std::make_shared<Meeting>(group.owner.size());
    const std::shared_ptr<Meeting> meeting = open;
    meeting->parts[rank] = &part;
    if (++meeting->arrived < group.local.size()) {
      Pause();
      meeting->over.wait(lock, [&] { return meeting->outcome.has_value(); });
      return *meeting->outcome;
    }
    meetings_.erase(group.channel.name);
    lock.unlock();
    absl::Status outcome = Perform({group, meeting->parts, pool_, transport_});
    lock.lock();
    meeting->outcome = outcome;
    running_ += meeting->arrived - 1;
    lock.unlock();
    meeting->over.notify_all();
    return outcome;
  }

  // Each device with a thread of its own calls this when its program has ended or cannot start.
  void Leave(int device, const absl::Status& status) {
    const absl::Status failure = status.ok() ? status : Fail(device, status);
    std::lock_guard lock(mutex_);
    first_failure_.Update(failure);
    Pause();
  }

  // Tells the other processes that a device has failed, and returns the error for this one's other devices.
  absl::Status Fail(int device, const absl::Status& status) {
    const absl::Status failure(status.code(), absl::StrCat("device ", device, " failed: ", status.message()));
    if (transport_) transport_->Break(failure);
    return failure;
  }

  // For one thread that runs all the devices: Meet only takes note from now on, and Settle does the work.
  void Defer() { deferring_ = true; }

  // Performs what was noted. Groups go by name, so that processes that share several wait for each other in one order.
  absl::Status Settle() {
    for (const auto& [name, deferred] : std::exchange(deferred_, {})) {
      const Group& group = deferred.group;
      const size_t count = deferred.parts[group.local[0]].size();
      if (absl::c_any_of(group.local, [&, &parts = deferred.parts](int rank) { return parts[rank].size() != count; })) return Diverged(name);
      absl::InlinedVector<const Part*, 8> parts(group.owner.size());
      for (size_t i = 0; i < count; ++i) {
        for (int rank : group.local) parts[rank] = &deferred.parts[rank][i];
        TF_RETURN_IF_ERROR(Perform({group, parts, pool_, transport_}));
      }
    }
    return absl::OkStatus();
  }

 private:
  struct Deferred {
    explicit Deferred(const Group& group) : group(group), parts(group.owner.size()) {}

    const Group& group;
    std::vector<absl::InlinedVector<Part, 1>> parts;  // by rank, and then by operand
  };

  struct Meeting {
    explicit Meeting(size_t ranks) : parts(ranks) {}

    absl::InlinedVector<const Part*, 8> parts;
    size_t arrived = 0;
    std::optional<absl::Status> outcome;
    std::condition_variable over;
  };

  struct Teams {
    std::mutex mutex;
    absl::flat_hash_map<int64_t, Team*> teams;
  };

  static Teams& Index() {
    static auto* index = new Teams;
    return *index;
  }

  static absl::Status Diverged(absl::string_view devices) {
    return absl::FailedPreconditionError(
        absl::StrCat("not all of devices ", devices, " reach the same collective; their control flow must agree"));
  }

  // Counts a device that waits or has left. When none runs, those that wait would wait for ever.
  void Pause() {
    if (--running_ > 0 || meetings_.empty()) return;
    stuck_ = first_failure_;
    stuck_.Update(Diverged(meetings_.begin()->first));
    for (auto& [name, meeting] : meetings_) {
      meeting->outcome = stuck_;
      running_ += meeting->arrived;
      meeting->over.notify_all();
    }
    meetings_.clear();
  }

  const xla::RunId id_;
  std::mutex mutex_;
  int running_;
  absl::flat_hash_map<std::string, std::shared_ptr<Meeting>> meetings_;
  absl::Status first_failure_, stuck_;
  bool deferring_ = false;
  std::map<absl::string_view, Deferred> deferred_;
  Eigen::ThreadPoolInterface& pool_;
  Transport* const transport_;
};

// XLA keeps one for each rank of each list of devices, for all clients and for ever. So it holds nothing of a client's.
class Communicator : public xla::Communicator {
  using Buffer = xla::se::DeviceMemoryBase;
  using Buffers = absl::Span<const Buffer>;

 public:
  Communicator(absl::Span<const xla::GlobalDeviceId> devices, int rank)
      : group_(devices, devices[rank].value() / xla::kMaxCpuDevicesPerProcess), rank_(rank) {}

  absl::Status AllReduce(Buffer from, Buffer to, xla::PrimitiveType type, size_t, xla::ReductionKind kind,
                         const Executor& executor) override {
    return Meet(executor, from.size() == to.size(), {Part::kAllReduce, to.size(), FindCombiner(type, kind), {from}, {to}});
  }

  absl::Status ReduceScatter(Buffer from, Buffer to, xla::PrimitiveType type, size_t, xla::ReductionKind kind,
                             const Executor& executor) override {
    return Meet(executor, from.size() == to.size() * ranks(),
                {Part::kReduceScatter, to.size(), FindCombiner(type, kind), {from}, {to}});
  }

  absl::Status AllGather(Buffer from, Buffer to, xla::PrimitiveType type, size_t count, const Executor& executor) override {
    const bool whole_bytes = from.size() >= count || count * xla::primitive_util::BitWidth(type) % 8 == 0;
    return Meet(executor, whole_bytes && from.size() * ranks() == to.size(),
                {Part::kAllGather, from.size(), nullptr, {from}, {to}});
  }

  absl::Status AllToAll(Buffers from, Buffers to, xla::PrimitiveType, size_t, const Executor& executor) override {
    auto fits = [&](Buffers list) {
      return list.size() == ranks() && absl::c_all_of(list, [&](Buffer buffer) { return buffer.size() == to[0].size(); });
    };
    return Meet(executor, fits(to) && fits(from),
                {Part::kAllToAll, to[0].size(), nullptr, {from.begin(), from.end()}, {to.begin(), to.end()}});
  }

  absl::Status CollectivePermute(Buffer from, Buffer to, xla::PrimitiveType, size_t, std::optional<xla::RankId> source,
                                 absl::Span<const xla::RankId> targets, const Executor& executor) override {
    auto exists = [&](xla::RankId rank) { return size_t(rank.value()) < ranks(); };
    return Meet(executor, from.size() == to.size() && (!source || exists(*source)) && absl::c_all_of(targets, exists),
                {Part::kPermute, to.size(), nullptr, {from}, {to}, source ? int(source->value()) : -1, {targets.begin(), targets.end()}});
  }

  // XLA's CPU compiler emits none of these.
  absl::Status Broadcast(Buffer, Buffer, xla::PrimitiveType, size_t, xla::RankId, const Executor&) override {
    return absl::UnimplementedError("broadcast");
  }
  absl::Status Send(Buffer, xla::PrimitiveType, size_t, xla::RankId, const Executor&) override {
    return absl::UnimplementedError("send");
  }
  absl::Status Recv(Buffer, xla::PrimitiveType, size_t, xla::RankId, const Executor&) override {
    return absl::UnimplementedError("recv");
  }

  absl::StatusOr<size_t> NumRanks() const override { return ranks(); }
  std::string ToString() const override { return absl::StrCat("rank ", rank_, " of devices ", group_.channel.name); }

 private:
  size_t ranks() const { return group_.owner.size(); }

  absl::Status Meet(const Executor& executor, bool fits, Part part) {
    if (!fits) return absl::InvalidArgumentError(absl::StrCat("a collective's shapes or ranks do not fit ", ToString()));
    if (part.kind <= Part::kReduceScatter && part.combine == nullptr) {
      return absl::UnimplementedError("a collective cannot reduce this element type in this way");
    }
    const xla::RendezvousKey& key = static_cast<const xla::cpu::CpuCollectives::Executor&>(executor).rendezvous_key();
    return Team::Of(key.run_id).Meet(group_, rank_, std::move(part));
  }

  const Group group_;
  const int rank_;
};

class Collectives : public xla::cpu::CpuCollectives {
 public:
  absl::StatusOr<std::vector<std::unique_ptr<xla::Communicator>>> CreateCommunicators(
      const xla::CliqueKey& key, const std::optional<xla::CliqueIds>&, absl::Span<const DeviceRank> ranks, const Config&) override {
    std::vector<std::unique_ptr<xla::Communicator>> communicators;
    for (const DeviceRank& rank : ranks) communicators.push_back(std::make_unique<Communicator>(key.devices(), rank.rank.value()));
    return communicators;
  }
};

}  // namespace
}  // namespace pjrtgo
