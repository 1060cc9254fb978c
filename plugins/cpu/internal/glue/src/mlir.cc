// The three functions of MLIR that XLA's library holds but does not export.
#include "stamp.h"
#include "xla/pjrt/mlir_to_hlo.h"

namespace {

template <typename... Args>
void CallHidden(long offset, Args... args) {
  char* anchor = reinterpret_cast<char*>(&xla::ExportShardyForHloRoundTrip);
  reinterpret_cast<void (*)(Args...)>(anchor + (offset - pjrtgo::kAnchorOffset))(args...);
}

// MLIRContext::Threading::DISABLED. Passes then run on the compiling thread,
// which has the stack for them and whose failed checks are caught.
constexpr int kNoThreads = 0;

}  // namespace

mlir::MLIRContext::MLIRContext() { CallHidden(pjrtgo::kCreateContextOffset, this, kNoThreads); }
mlir::MLIRContext::~MLIRContext() { CallHidden(pjrtgo::kDestroyContextOffset, this); }
void mlir::ModuleOp::erase() { CallHidden(pjrtgo::kEraseOperationOffset, operation); }
