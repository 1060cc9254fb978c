// Runs work on Gloo's own thread.
//
// That thread spins for as long as another holds a connection's lock, and a send holds
// it while its write wakes the peer. On a busy host the sender loses its core just then,
// and the spin lasts a whole time slice. With every send on Gloo's thread, the lock is free.
#pragma once

#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <future>
#include <mutex>
#include <system_error>
#include <vector>

#include "gloo/transport/tcp/device.h"

namespace pjrtgo {

// A Courier must outlive its device.
class Courier : gloo::transport::tcp::Handler {
 public:
  explicit Courier(gloo::transport::tcp::Device& device) {
    // Each write or expiry is an edge, so the counts need never be read.
    for (const Descriptor* source : {&bell_, &alarm_}) device.registerDescriptor(source->fd, EPOLLIN | EPOLLET, this);
  }

  // Wakes the thread in a moment. Left alone it wakes every 10 ms.
  void WakeSoon() {
    const itimerspec once = {{}, {0, 200'000}};
    timerfd_settime(alarm_.fd, 0, &once, nullptr);
  }

  // The future holds what work throws.
  template <typename Work>
  std::future<void> Run(Work work) {
    std::unique_lock lock(mutex_);
    std::future<void> done = tasks_.emplace_back(std::move(work)).get_future();
    lock.unlock();
    eventfd_write(bell_.fd, 1);
    return done;
  }

 private:
  struct Descriptor {
    explicit Descriptor(int fd) : fd(fd) {
      if (fd < 0) throw std::system_error(errno, std::generic_category());
    }
    Descriptor(const Descriptor&) = delete;
    ~Descriptor() { close(fd); }

    const int fd;
  };

  void handleEvents(int) override {
    std::vector<std::packaged_task<void()>> tasks;
    std::unique_lock lock(mutex_);
    tasks.swap(tasks_);
    lock.unlock();
    for (auto& task : tasks) task();
  }

  const Descriptor bell_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  const Descriptor alarm_{timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)};
  std::mutex mutex_;
  std::vector<std::packaged_task<void()>> tasks_;
};

}  // namespace pjrtgo
