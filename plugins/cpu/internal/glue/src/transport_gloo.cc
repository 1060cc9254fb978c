// XLA's collectives over Gloo's TCP transport.
#include <pthread.h>
#include <signal.h>

#include "absl/cleanup/cleanup.h"
#include "gloo/transport/tcp/device.h"
#include "transport.h"
#include "xla/backends/cpu/collectives/gloo_collectives.cc"
#include "xla/backends/cpu/collectives/gloo_communicator.cc"
#include "xla/backends/cpu/collectives/gloo_kv_store.cc"

absl::StatusOr<std::shared_ptr<xla::cpu::CpuCollectives>> pjrtgo::OpenTransport(
    std::shared_ptr<xla::KeyValueStoreInterface> store, const std::string& host,
    const std::string& interface) {
  // Gloo writes to its sockets without MSG_NOSIGNAL. Its thread starts here and
  // inherits this mask, so that a dead peer is an error and not a signal.
  sigset_t pipe, before;
  sigemptyset(&pipe);
  sigaddset(&pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &pipe, &before);
  absl::Cleanup restore = [&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); };

  gloo::transport::tcp::attr where;
  where.hostname = host;
  where.iface = interface;
  try {
    return std::make_shared<xla::cpu::GlooCollectives>(
        std::make_unique<xla::cpu::GlooKeyValueStore>(std::move(store)),
        gloo::transport::tcp::CreateDevice(where));
  } catch (const std::exception& e) {
    return absl::InvalidArgumentError(absl::StrCat(
        "Gloo cannot listen on \"", interface.empty() ? host : interface, "\": ", e.what()));
  }
}
