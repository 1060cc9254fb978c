// The data movement of each collective. Within a process it is done in place;
// between processes, each reduces its own devices first and then trades with
// every other directly, which takes one or two rounds however many there are.

namespace pjrtgo {
namespace {

// Up to this many bytes from all peers together, an all-reduce sends everything to everyone in one round.
constexpr size_t kOneRoundLimit = 256 << 10;

// The messages of one exchange.
class Round {
 public:
  explicit Round(const Collective& collective) : c_(collective) {}

  void Send(int process, uint64_t tag, const char* data, size_t size) { Add(sends_, {process, tag, data, size}); }
  void Receive(int process, uint64_t tag, char* data, size_t size) { Add(receives_, {process, tag, data, size}); }

  absl::Status Run() {
    if (c_.group.channel.size == 1) return absl::OkStatus();
    return c_.transport->Exchange(c_.group.channel, sends_, receives_);
  }

 private:
  void Add(std::vector<Message>& list, Message message) {
    if (message.size > 0 && message.peer != c_.group.channel.position) list.push_back(message);
  }

  const Collective& c_;
  std::vector<Message> sends_, receives_;
};

const Part& FirstPart(const Collective& c) { return *c.parts[c.group.local[0]]; }

Sources LocalSources(const Collective& c, size_t offset) {
  Sources sources;
  for (int rank : c.group.local) sources.push_back(c.parts[rank]->From() + offset);
  return sources;
}

Destinations LocalDestinations(const Collective& c, size_t offset) {
  Destinations destinations;
  for (int rank : c.group.local) destinations.push_back(c.parts[rank]->To() + offset);
  return destinations;
}

// A range of a reduction's input, and the devices of one process that get it reduced.
struct Share {
  int process;
  size_t offset, size;
  Destinations to;  // if the process is this one
};

// Gives each share its range of the reduction over all devices. Every process
// combines in the same order, so that equal ranges come out equal to the bit.
absl::Status ReduceShares(const Collective& c, size_t input_size, const std::vector<Share>& shares) {
  const int self = c.group.channel.position, processes = c.group.channel.size;
  const Combiner combine = FirstPart(c).combine;
  size_t own_size = 0;
  for (const Share& share : shares) own_size += share.process == self ? share.size : 0;
  const size_t partial_size = c.group.local.size() > 1 ? xla::RoundUpTo(input_size, kAlignment) : 0;
  const size_t space_size = partial_size + own_size * (processes - 1);
  Memory space = Allocate(space_size, Use::kTemporary);
  if (space.data() == nullptr) return OutOfMemory(space_size);

  const char* partial = FirstPart(c).From();
  char* unused = static_cast<char*>(space.data());
  if (partial_size > 0) {
    Reduce(c.pool, combine, LocalSources(c, 0), {unused}, input_size);
    partial = std::exchange(unused, unused + partial_size);
  }
  Round round(c);
  std::vector<Sources> sources(shares.size());
  for (size_t i = 0; i < shares.size(); ++i) {
    const Share& share = shares[i];
    round.Send(share.process, i, partial + share.offset, share.size);
    for (int peer = 0; share.process == self && peer < processes; ++peer) {
      round.Receive(peer, i, unused, share.size);
      sources[i].push_back(peer == self ? partial + share.offset : std::exchange(unused, unused + share.size));
    }
  }
  TF_RETURN_IF_ERROR(round.Run());
  for (size_t i = 0; i < shares.size(); ++i) {
    if (shares[i].process == self) Reduce(c.pool, combine, sources[i], shares[i].to, shares[i].size);
  }
  return absl::OkStatus();
}

// Copies a range of the first device's result to the other devices of this process.
void Spread(const Collective& c, size_t offset, size_t size) {
  if (c.group.local.size() > 1) Reduce(c.pool, nullptr, {FirstPart(c).To() + offset}, LocalDestinations(c, offset), size);
}

absl::Status AllReduce(const Collective& c) {
  const Part& first = FirstPart(c);
  const int self = c.group.channel.position, processes = c.group.channel.size;
  if (processes == 1) {
    Reduce(c.pool, first.combine, LocalSources(c, 0), LocalDestinations(c, 0), first.size);
    return absl::OkStatus();
  }
  // Two processes send no more in one round than in two.
  const bool one_round = processes == 2 || first.size * (processes - 1) <= kOneRoundLimit;
  const size_t stride = xla::RoundUpTo(xla::CeilOfRatio<size_t>(first.size, processes), kAlignment);
  std::vector<Share> shares;
  for (int process = 0; process < processes; ++process) {
    const size_t offset = one_round ? 0 : std::min(process * stride, first.size);
    shares.push_back({process, offset, one_round ? first.size : std::min(stride, first.size - offset), LocalDestinations(c, offset)});
  }
  TF_RETURN_IF_ERROR(ReduceShares(c, first.size, shares));
  if (one_round) return absl::OkStatus();

  Round round(c);
  for (const Share& share : shares) {
    round.Send(share.process, 0, first.To() + shares[self].offset, shares[self].size);
    round.Receive(share.process, 0, first.To() + share.offset, share.size);
  }
  TF_RETURN_IF_ERROR(round.Run());
  for (const Share& share : shares) {
    if (share.process != self) Spread(c, share.offset, share.size);
  }
  return absl::OkStatus();
}

absl::Status ReduceScatter(const Collective& c) {
  const Part& first = FirstPart(c);
  if (c.group.channel.size == 1) {
    for (int rank : c.group.local) {
      Reduce(c.pool, first.combine, LocalSources(c, rank * first.size), {c.parts[rank]->To()}, first.size);
    }
    return absl::OkStatus();
  }
  std::vector<Share> shares;
  for (size_t rank = 0; rank < c.parts.size(); ++rank) {
    shares.push_back({c.group.owner[rank], rank * first.size, first.size, {c.parts[rank] ? c.parts[rank]->To() : nullptr}});
  }
  return ReduceShares(c, first.size * c.parts.size(), shares);
}

absl::Status AllGather(const Collective& c) {
  const Part& first = FirstPart(c);
  Round round(c);
  for (size_t rank = 0; rank < c.parts.size(); ++rank) {
    round.Receive(c.group.owner[rank], rank, first.To() + rank * first.size, first.size);
    for (int peer = 0; c.parts[rank] && peer < c.group.channel.size; ++peer) round.Send(peer, rank, c.parts[rank]->From(), first.size);
  }
  TF_RETURN_IF_ERROR(round.Run());
  for (size_t rank = 0; rank < c.parts.size(); ++rank) {
    const size_t offset = rank * first.size;
    Reduce(c.pool, nullptr, {c.parts[rank] ? c.parts[rank]->From() : first.To() + offset}, LocalDestinations(c, offset), first.size);
  }
  return absl::OkStatus();
}

absl::Status AllToAll(const Collective& c) {
  const size_t ranks = c.parts.size();
  Round round(c);
  for (size_t rank : c.group.local) {
    const Part& part = *c.parts[rank];
    for (size_t other = 0; other < ranks; ++other) {
      if (c.parts[other]) Reduce(c.pool, nullptr, {c.parts[other]->From(rank)}, {part.To(other)}, part.size);
      round.Send(c.group.owner[other], rank * ranks + other, part.From(other), part.size);
      round.Receive(c.group.owner[other], other * ranks + rank, part.To(other), part.size);
    }
  }
  return round.Run();
}

absl::Status Permute(const Collective& c) {
  Round round(c);
  for (int rank : c.group.local) {
    const Part& part = *c.parts[rank];
    for (xla::RankId target : part.targets) round.Send(c.group.owner[target.value()], target.value(), part.From(), part.size);
    if (part.source < 0) {
      std::fill_n(part.To(), part.size, 0);
    } else if (c.parts[part.source]) {
      Reduce(c.pool, nullptr, {c.parts[part.source]->From()}, {part.To()}, part.size);
    } else {
      round.Receive(c.group.owner[part.source], rank, part.To(), part.size);
    }
  }
  return round.Run();
}

absl::Status Perform(const Collective& c) {
  const Part& first = FirstPart(c);
  for (int rank : c.group.local) {
    const Part& part = *c.parts[rank];
    if (part.kind != first.kind || part.size != first.size || part.combine != first.combine) {
      return absl::FailedPreconditionError(
          absl::StrCat("devices ", c.group.channel.name, " reach different collectives; their control flow must agree"));
    }
  }
  switch (first.kind) {
    case Part::kAllReduce: return AllReduce(c);
    case Part::kReduceScatter: return ReduceScatter(c);
    case Part::kAllGather: return AllGather(c);
    case Part::kAllToAll: return AllToAll(c);
    default: return Permute(c);
  }
}

}  // namespace
}  // namespace pjrtgo
