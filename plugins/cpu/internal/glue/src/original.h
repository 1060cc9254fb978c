// For the functions that stand in for XLA's own. The loader binds XLA's libraries
// to them, since it searches the plugin first; exports.map lists them.
#pragma once

#include <dlfcn.h>

namespace pjrtgo {

// Returns XLA's definition of such a function. A member takes its object first.
template <typename Function>
Function* Original(const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

}  // namespace pjrtgo
