// Memory for buffers and temporaries.
//
// malloc gives large blocks back to the kernel, so a training step would fault
// in the same megabytes again and again. Here they are huge pages, and a freed
// block waits a moment for the next step. The host program's malloc is untouched.
#include <sys/mman.h>
#include <sys/sysinfo.h>

#include <chrono>
#include <map>
#include <mutex>
#include <thread>

namespace pjrtgo {
namespace {

constexpr size_t kAlignment = 64;
constexpr size_t kPage = 4 << 10;
constexpr size_t kHugePage = 2 << 20;
constexpr size_t kLargeBlock = 64 << 10;
// The most that freed blocks may add to the peak.
constexpr size_t kSpareLimit = 64 << 20;
constexpr auto kSpareLifetime = std::chrono::seconds(1);

// The kernel may grant more than this, and then kills the process that touches it.
size_t MachineMemory() {
  static const size_t bytes = [] {
    struct sysinfo info;
    sysinfo(&info);
    return (size_t(info.totalram) + info.totalswap) * info.mem_unit;
  }();
  return bytes;
}

// Lies just below the memory that it describes.
struct Header {
  void* start;
  size_t mapped;  // 0 for a block from malloc
};

void* Map(size_t size) {
  const size_t slack = size >= kHugePage ? kHugePage : 0;
  void* area = mmap(nullptr, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED) return nullptr;
  if (slack == 0) return area;
  const size_t head = -reinterpret_cast<uintptr_t>(area) % kHugePage;
  char* start = static_cast<char*>(area) + head;
  if (head > 0) munmap(area, head);
  munmap(start + size, slack - head);
  madvise(start, size, MADV_HUGEPAGE);
  return start;
}

// Large blocks that were freed a moment ago.
class Spares {
 public:
  static Spares& Get() {
    static auto* spares = new Spares;
    return *spares;
  }

  // Returns a block of size to limit bytes, whose start is null if there is no memory.
  Header Take(size_t size, size_t limit) {
    std::vector<Header> dropped;
    {
      std::lock_guard lock(mutex_);
      if (auto fit = blocks_.lower_bound(size); fit != blocks_.end() && fit->first <= limit) return Remove(fit);
      for (size_t freed = 0; freed < size && bytes_ > kSpareLimit; freed += dropped.back().mapped) {
        dropped.push_back(Remove(std::prev(blocks_.end())));
      }
    }
    for (Header block : dropped) munmap(block.start, block.mapped);
    return {Map(size), size};
  }

  void Put(Header block) {
    std::lock_guard lock(mutex_);
    // In front of its equals, so that the block that is warmest in the caches goes first.
    blocks_.emplace_hint(blocks_.lower_bound(block.mapped), block.mapped, Spare{block.start, sweeps_});
    bytes_ += block.mapped;
    if (sweeping_) return;
    try {
      std::thread([this] { Sweep(); }).detach();
      sweeping_ = true;
    } catch (const std::system_error&) {  // The next Put tries again.
    }
  }

 private:
  struct Spare {
    void* start;
    int64_t sweep;
  };
  using Blocks = std::multimap<size_t, Spare>;

  Header Remove(Blocks::iterator at) {
    const Header block = {at->second.start, at->first};
    bytes_ -= block.mapped;
    blocks_.erase(at);
    return block;
  }

  // Unmaps the blocks that nobody has wanted for a whole period, until none is left.
  void Sweep() {
    for (bool more = true; more;) {
      std::this_thread::sleep_for(kSpareLifetime);
      std::vector<Header> dropped;
      {
        std::lock_guard lock(mutex_);
        for (auto at = blocks_.begin(); at != blocks_.end();) {
          if (auto block = at++; block->second.sweep < sweeps_) dropped.push_back(Remove(block));
        }
        ++sweeps_;
        more = sweeping_ = !blocks_.empty();
      }
      for (Header block : dropped) munmap(block.start, block.mapped);
    }
  }

  std::mutex mutex_;
  Blocks blocks_;
  size_t bytes_ = 0;
  int64_t sweeps_ = 0;
  bool sweeping_ = false;
};

void Free(void* data) {
  const Header block = static_cast<Header*>(data)[-1];
  block.mapped == 0 ? std::free(block.start) : Spares::Get().Put(block);
}

using Memory = xla::MaybeOwningCpuMemory;

// A temporary is soon freed, so it may take a block of any larger size.
enum class Use { kBuffer, kTemporary };

// Returns memory whose data is null if there is none.
Memory Allocate(size_t size, Use use) {
  Header block = {};
  size_t offset;
  if (size < kLargeBlock) {
    block.start = std::malloc(size + kAlignment);
    offset = kAlignment - reinterpret_cast<uintptr_t>(block.start) % kAlignment;
  } else if (size <= MachineMemory()) {
    // Arrays that a kernel walks in step would otherwise all start in the same cache set.
    static std::atomic<size_t> turn;
    offset = kAlignment * (1 + 5 * turn++ % (kPage / kAlignment - 1));
    const size_t mapped = xla::RoundUpTo(size, kPage) + kPage;
    block = Spares::Get().Take(mapped, use == Use::kTemporary ? SIZE_MAX : mapped + mapped / 8);
  }
  if (block.start == nullptr) return Memory();
  auto* data = static_cast<uint8_t*>(block.start) + offset;
  reinterpret_cast<Header*>(data)[-1] = block;
  return Memory(Memory::OwnedDataPtr(data, Free), size);
}

absl::Status OutOfMemory(size_t size) {
  return absl::ResourceExhaustedError(
      absl::StrFormat("out of memory: %d bytes are needed, and the machine has %d in all", size, MachineMemory()));
}

}  // namespace
}  // namespace pjrtgo
