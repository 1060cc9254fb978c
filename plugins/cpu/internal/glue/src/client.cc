// Creating and destroying clients.
#include <signal.h>

#include <deque>

#include "absl/cleanup/cleanup.h"
#include "xla/pjrt/plugin/xla_cpu/xla_cpu_pjrt_client.h"
#include "xla/tsl/platform/env.h"

namespace pjrtgo {
namespace {

// Device ids are 32 bits, and each process has a range of them.
constexpr int64_t kMaxProcesses = (int64_t{1} << 31) / xla::kMaxCpuDevicesPerProcess;

// A device's own thread, which runs what it is given in order.
class Lane {
 public:
  Lane() {
    tsl::ThreadOptions options;
    options.stack_size = 8 << 20;  // as XLA's threads have: some kernels keep arrays there
    thread_.reset(tsl::Env::Default()->StartThread(options, "XLADevice", [this] { Serve(); }));
  }

  ~Lane() { Push(nullptr); }

  void Push(absl::AnyInvocable<void()> task) {
    std::unique_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    lock.unlock();
    pushed_.notify_one();
  }

  // Keeps back what is pushed from now on, while another lane runs a launch for this idle device.
  void Pause() {
    std::lock_guard lock(mutex_);
    paused_ = true;
  }

  void Resume() {
    std::lock_guard lock(mutex_);
    paused_ = false;
    if (!tasks_.empty()) pushed_.notify_one();
  }

  // The launches that were pushed and have not announced their end.
  std::atomic<int> unfinished = 0;

 private:
  void Serve() {
    for (;;) {
      std::unique_lock lock(mutex_);
      pushed_.wait(lock, [&] { return !paused_ && !tasks_.empty(); });
      absl::AnyInvocable<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      if (!task) return;
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable pushed_;
  std::deque<absl::AnyInvocable<void()>> tasks_;
  bool paused_ = false;
  std::unique_ptr<tsl::Thread> thread_;  // last, since destroying it joins the thread
};

// What the glue adds to a client. XLA's client owns it as its collectives.
struct Runtime : Collectives {
  explicit Runtime(int devices) : lanes(devices) {}

  static Runtime& Of(PJRT_Client* client) { return static_cast<Runtime&>(*CpuClient(client).collectives_); }

  int processes = 1;
  std::unique_ptr<Transport> transport;  // null in a job of one process
  std::mutex launch_order;               // held while a launch enters its devices' lanes
  std::atomic<int> queued = 0;           // runs that other threads have yet to finish
  std::vector<xla::DeviceAssignment> alone;  // for each device, that of a portable executable
  std::vector<Lane> lanes;
};

Lane& LaneOf(PJRT_Device* device) {
  return Runtime::Of(device->client).lanes[device - device->client->owned_devices.data()];
}

struct ClientOptions {
  int64_t cpu_device_count = 1;
  bool asynchronous = true;
  int64_t process_id = 0;
  int64_t num_processes = 1;
  std::string gloo_hostname = "127.0.0.1";
  std::string gloo_interface;
};

absl::Status ReadOption(const PJRT_NamedValue& option, ClientOptions& to) {
  const absl::string_view name(option.name, option.name_size);
  auto integer = [&](int64_t& value, int64_t least, int64_t most) -> absl::Status {
    value = option.int64_value;
    if (option.type == PJRT_NamedValue_kInt64 && least <= value && value <= most) return absl::OkStatus();
    return xla::InvalidArgument("option %s must be an integer from %d to %d", name, least, most);
  };
  auto text = [&](std::string& value) -> absl::Status {
    if (option.type != PJRT_NamedValue_kString) return xla::InvalidArgument("option %s must be a string", name);
    if (option.value_size > 0) value.assign(option.string_value, option.value_size);
    return absl::OkStatus();
  };
  if (name == "cpu_device_count") return integer(to.cpu_device_count, 1, kMaxDevices);
  if (name == "process_id") return integer(to.process_id, 0, kMaxProcesses - 1);
  if (name == "num_processes") return integer(to.num_processes, 1, kMaxProcesses);
  if (name == "gloo_hostname") return text(to.gloo_hostname);
  if (name == "gloo_interface") return text(to.gloo_interface);
  if (name == "asynchronous") {
    if (option.type != PJRT_NamedValue_kBool) return xla::InvalidArgument("option %s must be a boolean", name);
    to.asynchronous = option.bool_value;
    return absl::OkStatus();
  }
  return xla::InvalidArgument(
      "the CPU plugin has no option \"%s\"; it takes cpu_device_count, asynchronous, process_id, num_processes, "
      "gloo_hostname and gloo_interface", name);
}

}  // namespace

absl::StatusOr<PJRT_Client*> NewClient(const PJRT_Client_Create_Args& args) {
  TF_RETURN_IF_ERROR(CheckXlaFlags());
  ClientOptions given;
  for (size_t i = 0; i < args.num_options; ++i) TF_RETURN_IF_ERROR(ReadOption(args.create_options[i], given));
  if (given.process_id >= given.num_processes) {
    return xla::InvalidArgument("process_id is %d, but num_processes is %d", given.process_id, given.num_processes);
  }

  // Gloo writes to sockets without MSG_NOSIGNAL. Every thread that may do so
  // starts here and inherits this mask, so a dead peer is an error, not a signal.
  sigset_t pipe, before;
  sigemptyset(&pipe);
  sigaddset(&pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &pipe, &before);
  absl::Cleanup restore = [&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); };

  auto runtime = std::make_shared<Runtime>(given.cpu_device_count);
  runtime->processes = given.num_processes;
  for (int i = 0; i < given.cpu_device_count; ++i) {
    runtime->alone.emplace_back(1, 1)(0, 0) = xla::PackCpuDeviceId(given.process_id, i).value();
  }
  if (given.num_processes > 1) {
    auto store = pjrt::ToCppKeyValueStore(args.kv_get_callback, args.kv_get_user_arg, args.kv_try_get_callback,
                                          args.kv_try_get_user_arg, args.kv_put_callback, args.kv_put_user_arg);
    if (!store) return xla::InvalidArgument("a client of %d processes needs all three key-value callbacks", given.num_processes);
    TF_ASSIGN_OR_RETURN(runtime->transport, OpenTransport(std::move(store), given.gloo_hostname, given.gloo_interface));
  }
  xla::CpuClientOptions options;
  options.cpu_device_count = given.cpu_device_count;
  options.asynchronous = given.asynchronous;
  options.process_id = given.process_id;
  options.collectives = std::move(runtime);
  TF_ASSIGN_OR_RETURN(auto client, xla::GetXlaPjrtCpuClient(std::move(options)));
  return pjrt::CreateWrapperClient(std::move(client));
}

// Ends the waits for other processes, and lets the programs that were launched finish.
void DeleteClient(PJRT_Client* client) {
  Runtime& runtime = Runtime::Of(client);
  if (runtime.transport) runtime.transport->Break(absl::CancelledError("the client was destroyed"));
  while (runtime.queued > 0) std::this_thread::sleep_for(std::chrono::microseconds(200));
  delete client;
}

int ProcessCount(PJRT_Client* client) { return Runtime::Of(client).processes; }

}  // namespace pjrtgo
