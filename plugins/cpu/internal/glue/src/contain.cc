// Keeps XLA quiet, and turns a failed check in its compiler into an error.
//
// XLA ends the process when a CHECK fails, and cannot be unwound from there.
// So compiling happens on a thread of its own, which hands over the message and
// then sleeps for ever. What it held is lost, and the process goes on.
#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <future>

#include "absl/functional/function_ref.h"
#include "absl/log/globals.h"
#include "absl/log/internal/globals.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#include "xla/debug_options_flags.h"
#include "xla/tsl/platform/logging.h"

namespace llvm {
void install_fatal_error_handler(void (*handler)(void*, const char*, bool), void* data);
}

namespace pjrtgo {
namespace {

// XLA's passes and MLIR's parser recurse over the program. Only the part in use takes memory.
constexpr size_t kCompilerStackSize = 256 << 20;

struct Contained {
  absl::FunctionRef<absl::Status()> work;
  std::promise<absl::Status> outcome;
};

thread_local Contained* contained = nullptr;

// Returns only if this thread is not contained.
void Abandon(absl::string_view why) {
  if (contained == nullptr) return;
  contained->outcome.set_value(absl::InternalError(absl::StrCat("XLA gave up: ", why)));
  for (;;) pause();
}

// XLA logs through Abseil as well as through TSL.
class AbseilSink : public absl::LogSink {
  void Send(const absl::LogEntry& entry) override {
    if (entry.log_severity() == absl::LogSeverity::kFatal) Abandon(entry.text_message());
    absl::string_view line = entry.text_message_with_prefix_and_newline();
    std::fwrite(line.data(), 1, line.size(), stderr);
  }
};

void InstallHandlers() {
  absl::log_internal::SetInitialized();  // or else Abseil writes everything to stderr itself
  absl::SetMinLogLevel(tsl::internal::MinLogLevelFromEnv());
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfinity);
  absl::AddLogSink(new AbseilSink);
  llvm::install_fatal_error_handler(
      [](void*, const char* why, bool) {
        Abandon(why);
        std::fprintf(stderr, "LLVM ERROR: %s\n", why);
      },
      nullptr);
}

// Runs work on a contained thread, and waits for it.
absl::Status Contain(absl::FunctionRef<absl::Status()> work) {
  static std::once_flag once;
  std::call_once(once, InstallHandlers);

  auto* job = new Contained{work};  // The thread owns it.
  std::future<absl::Status> outcome = job->outcome.get_future();
  auto run = [](void* argument) -> void* {
    contained = static_cast<Contained*>(argument);
    absl::Status status;
    try {
      status = contained->work();
    } catch (const std::bad_alloc&) {
      status = absl::ResourceExhaustedError("XLA's compiler ran out of memory");
    } catch (const std::exception& e) {
      status = absl::InternalError(absl::StrCat("XLA gave up: ", e.what()));
    }
    contained->outcome.set_value(std::move(status));
    delete std::exchange(contained, nullptr);
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kCompilerStackSize);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread;
  int failure = pthread_create(&thread, &attributes, run, job);
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    delete job;
    return absl::ErrnoToStatus(failure, "cannot start a thread for XLA's compiler");
  }
  return outcome.get();
}

}  // namespace

// XLA reads the variable once, at its first use of any flag. After a failure
// that use would never return, so nothing else may run.
absl::Status CheckXlaFlags() {
  static const absl::Status* status = [] {
    absl::Status parsed = Contain([] {
      xla::GetDebugOptionsFromFlags();
      return absl::OkStatus();
    });
    if (parsed.ok()) return new absl::Status;
    const char* flags = std::getenv("XLA_FLAGS");
    return new absl::Status(xla::InvalidArgument(
        "XLA_FLAGS is \"%s\", which the CPU plugin rejects; correct or unset it and start again (%s)",
        flags ? flags : "", parsed.message()));
  }();
  return *status;
}

}  // namespace pjrtgo

// The loader binds XLA's libraries to the next two, since it searches the plugin first.

// Only a user who sets TF_CPP_MIN_LOG_LEVEL sees XLA's notices. Errors come back as values.
absl::LogSeverityAtLeast tsl::internal::MinLogLevelFromEnv() {
  const char* level = std::getenv("TF_CPP_MIN_LOG_LEVEL");
  return level ? static_cast<absl::LogSeverityAtLeast>(std::atoi(level)) : absl::LogSeverityAtLeast::kFatal;
}

extern "C" [[noreturn]] void EndFatalMessage(tsl::internal::LogMessage* message) asm(
    "_ZN3tsl8internal15LogMessageFatalD1Ev");

void EndFatalMessage(tsl::internal::LogMessage* message) {
  pjrtgo::Abandon(absl::StrCat(message->str(), " (", message->fname_, ":", message->line_, ")"));
  message->GenerateLogMessage();
  std::abort();
}
