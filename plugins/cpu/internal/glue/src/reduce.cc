// The arithmetic and copying of collectives.
#include <complex>

#include "tsl/platform/cpu_info.h"
#include "xla/service/collective_ops_utils.h"
#include "xla/types.h"

namespace pjrtgo {
namespace {

// Sets out to left combined with right, element by element. out may be either.
using Combiner = void (*)(char* out, const char* left, const char* right, size_t bytes);

template <typename T, xla::ReductionKind kind>
__attribute__((target("avx2"))) void Combine(char* out, const char* left, const char* right, size_t bytes) {
  T* to = reinterpret_cast<T*>(out);
  const T* as = reinterpret_cast<const T*>(left);
  const T* bs = reinterpret_cast<const T*>(right);
#pragma omp simd
  for (size_t i = 0; i < bytes / sizeof(T); ++i) {
    const T a = as[i], b = bs[i];
    if constexpr (kind == xla::ReductionKind::SUM) to[i] = a + b;
    if constexpr (kind == xla::ReductionKind::PRODUCT) to[i] = a * b;
    // A NaN wins, as StableHLO has it.
    if constexpr (kind == xla::ReductionKind::MIN) to[i] = (a < b) | (a != a) ? a : b;
    if constexpr (kind == xla::ReductionKind::MAX) to[i] = (a > b) | (a != a) ? a : b;
  }
}

template <typename T>
Combiner CombinerOf(xla::ReductionKind kind) {
  using K = xla::ReductionKind;
  if (kind == K::SUM) return Combine<T, K::SUM>;
  if (kind == K::PRODUCT) return Combine<T, K::PRODUCT>;
  if constexpr (xla::is_complex_v<T>) {
    return nullptr;
  } else {
    return kind == K::MIN ? Combine<T, K::MIN> : Combine<T, K::MAX>;
  }
}

// Returns null where the operation makes no sense.
Combiner FindCombiner(xla::PrimitiveType type, xla::ReductionKind kind) {
  using K = xla::ReductionKind;
  switch (type) {
    case xla::PRED: return CombinerOf<uint8_t>(kind == K::SUM || kind == K::MAX ? K::MAX : K::MIN);
    case xla::S8: return CombinerOf<int8_t>(kind);
    case xla::S16: return CombinerOf<int16_t>(kind);
    case xla::S32: return CombinerOf<int32_t>(kind);
    case xla::S64: return CombinerOf<int64_t>(kind);
    case xla::U8: return CombinerOf<uint8_t>(kind);
    case xla::U16: return CombinerOf<uint16_t>(kind);
    case xla::U32: return CombinerOf<uint32_t>(kind);
    case xla::U64: return CombinerOf<uint64_t>(kind);
    case xla::F16: return CombinerOf<xla::half>(kind);
    case xla::BF16: return CombinerOf<xla::bfloat16>(kind);
    case xla::F32: return CombinerOf<float>(kind);
    case xla::F64: return CombinerOf<double>(kind);
    case xla::C64: return CombinerOf<xla::complex64>(kind);
    case xla::C128: return CombinerOf<xla::complex128>(kind);
    default: return nullptr;
  }
}

// Calls work(begin, end) on pieces of [0, size), here and on whichever threads of the pool are free.
void InPieces(Eigen::ThreadPoolInterface& pool, size_t size, absl::FunctionRef<void(size_t, size_t)> work) {
  constexpr size_t kPiece = 256 << 10;
  if (size < 2 * kPiece) return work(0, size);
  struct Progress {
    std::atomic<size_t> next = 0;
    size_t done = 0;
    absl::Mutex mutex;
  };
  // A helper that starts late finds no piece left, and so never touches work.
  auto help = [progress = std::make_shared<Progress>(), size, work] {
    for (size_t begin; (begin = progress->next.fetch_add(kPiece)) < size;) {
      const size_t end = std::min(begin + kPiece, size);
      work(begin, end);
      absl::MutexLock lock(&progress->mutex);
      progress->done += end - begin;
    }
    return progress;
  };
  static const size_t cores = tsl::port::MaxParallelism();
  for (size_t i = 1; i < std::min(size / kPiece, cores); ++i) pool.Schedule(help);
  std::shared_ptr<Progress> progress = help();
  auto finished = [&] { return progress->done == size; };
  absl::MutexLock lock(&progress->mutex, absl::Condition(&finished));
}

using Sources = absl::InlinedVector<const char*, 8>;
using Destinations = absl::InlinedVector<char*, 8>;

// Combines the sources in order and gives the result to each destination, which
// may be one of them. A single source is copied, and needs no combiner.
void Reduce(Eigen::ThreadPoolInterface& pool, Combiner combine, const Sources& from, const Destinations& to, size_t bytes) {
  InPieces(pool, bytes, [&](size_t begin, size_t end) {
    alignas(kAlignment) char block[16 << 10];
    const size_t step = from.size() > 1 || to.size() > 1 ? sizeof(block) : bytes;
    for (size_t at = begin; at < end; at += step) {
      const size_t size = std::min(step, end - at);
      const char* sum = from[0] + at;
      for (size_t i = 1; i < from.size(); ++i) {
        // A destination is safe to write only once no source is left to read.
        char* out = i + 1 < from.size() ? block : to[0] + at;
        combine(out, std::exchange(sum, out), from[i] + at, size);
      }
      for (char* destination : to) {
        if (destination + at != sum) std::memcpy(destination + at, sum, size);
      }
    }
  });
}

}  // namespace
}  // namespace pjrtgo
