// The package ships no MLIR headers. These classes have the layout and calling
// convention of MLIR's own, and mlir.cc defines their functions.
#pragma once

#include <utility>

namespace mlir {

class ModuleOp {
 public:
  void erase();

  void* operation = nullptr;
};

class MLIRContext {
 public:
  MLIRContext();
  MLIRContext(const MLIRContext&) = delete;
  ~MLIRContext();

 private:
  void* impl_;
};

template <typename Op>
class OwningOpRef {
 public:
  OwningOpRef(OwningOpRef&& other) : op_(std::exchange(other.op_, Op())) {}
  ~OwningOpRef() {
    if (op_.operation) op_.erase();
  }
  Op operator*() const { return op_; }

 private:
  Op op_;
};

}  // namespace mlir
