// Reaches the parts of MLIR that XLA's library holds but does not export.
#include <sys/mman.h>
#include <unistd.h>

#include "stamp.h"
#include "xla/pjrt/mlir_to_hlo.h"

namespace {

char* Hidden(long offset) { return reinterpret_cast<char*>(&xla::ExportShardyForHloRoundTrip) + (offset - pjrtgo::kAnchorOffset); }

template <typename... Args>
void CallHidden(long offset, Args... args) {
  reinterpret_cast<void (*)(Args...)>(Hidden(offset))(args...);
}

// MHLO turns a broadcast_in_dim that only permutes into a transpose, but does not invert the
// permutation. This makes that pattern never match; XLA's own simplifier does the same job.
void DisableBroadcastPattern() {
  constexpr int kMatchAndRewrite = 10;
  using Method = bool (*)();
  Method* slot = reinterpret_cast<Method*>(Hidden(pjrtgo::kBroadcastPatternOffset)) + kMatchAndRewrite;
  const uintptr_t size = getpagesize();
  void* page = reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(slot) / size * size);
  if (mprotect(page, size, PROT_READ | PROT_WRITE) != 0) throw std::system_error(errno, std::generic_category(), "mprotect");
  *slot = [] { return false; };
  mprotect(page, size, PROT_READ);
}

// MLIRContext::Threading::DISABLED. Passes then run on the compiling thread,
// which has the stack for them and whose failed checks are caught.
constexpr int kNoThreads = 0;

}  // namespace

mlir::MLIRContext::MLIRContext() {
  static const bool disabled = (DisableBroadcastPattern(), true);
  CallHidden(pjrtgo::kCreateContextOffset, this, kNoThreads);
}
mlir::MLIRContext::~MLIRContext() { CallHidden(pjrtgo::kDestroyContextOffset, this); }
void mlir::ModuleOp::erase() { CallHidden(pjrtgo::kEraseOperationOffset, operation); }
