// XLA's headers use these LLVM types only in GPU code, which the glue never calls.
#pragma once

#include <vector>

namespace llvm {
template <typename T>
using SmallVector = std::vector<T>;
template <typename T>
using ArrayRef = std::vector<T>;
}  // namespace llvm
