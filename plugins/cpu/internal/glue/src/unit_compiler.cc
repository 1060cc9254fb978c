#include "mlir.cc"
#include <cstdlib>

#include "xla/tsl/platform/logging.h"

// Only a user who sets TF_CPP_MIN_LOG_LEVEL sees XLA's notices.
absl::LogSeverityAtLeast tsl::internal::MinLogLevelFromEnv() {
  const char* level = std::getenv("TF_CPP_MIN_LOG_LEVEL");
  return static_cast<absl::LogSeverityAtLeast>(level ? std::atoi(level) : 3);
}
