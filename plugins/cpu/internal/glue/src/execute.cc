// PJRT_LoadedExecutable_Execute: checks a launch whole, then finds each run a thread.
#include "absl/container/flat_hash_set.h"

namespace pjrtgo {
namespace {

// For each parameter, whether its argument is donated. Empty if the program takes no donations.
absl::StatusOr<std::vector<bool>> Donations(const Plan& plan, const PJRT_ExecuteOptions& options) {
  std::vector<bool> donated;
  if (!plan.donates) return donated;
  donated.reserve(plan.parameters.size());
  for (const Plan::Parameter& parameter : plan.parameters) donated.push_back(parameter.result >= 0);
  for (int64_t index : absl::MakeConstSpan(options.non_donatable_input_indices, options.num_non_donatable_input_indices)) {
    if (size_t(index) >= donated.size()) return xla::InvalidArgument("the program has no parameter %d to keep", index);
    donated[index] = false;
  }
  return donated;
}

absl::Status CheckArguments(const Plan& plan, PJRT_Device* device, PJRT_Buffer* const* arguments, const std::vector<bool>& donated) {
  for (size_t i = 0; i < plan.parameters.size(); ++i) {
    const xla::TfrtCpuBuffer& buffer = CpuBuffer(arguments[i]);
    const xla::Shape &given = buffer.on_device_shape(), &wanted = plan.parameters[i].shape;
    if (buffer.device() != device->device) {
      return xla::InvalidArgument("argument %d is on device %d, not %d", i, buffer.device()->id(), device->device->id());
    }
    // Frameworks pass an empty array for a token.
    if (wanted.IsToken() && xla::ShapeUtil::IsZeroElementArray(given)) continue;
    if (given.element_type() != wanted.element_type() || given.dimensions() != wanted.dimensions()) {
      return xla::InvalidArgument("argument %d is %s, but the program takes %s", i, given.ToString(), wanted.ToString());
    }
  }
  if (absl::c_none_of(donated, [](bool is) { return is; })) return absl::OkStatus();
  absl::flat_hash_set<PJRT_Buffer*> donors;
  donors.reserve(donated.size());
  for (bool donors_turn : {true, false}) {
    for (size_t i = 0; i < donated.size(); ++i) {
      if (donated[i] == donors_turn && (donors_turn ? !donors.insert(arguments[i]).second : donors.contains(arguments[i]))) {
        return xla::InvalidArgument("argument %d is a buffer that the same launch donates as another argument", i);
      }
    }
  }
  return absl::OkStatus();
}

// Whether a run can go ahead on the calling thread.
bool RunsHere(const Plan& plan, const Run& run, size_t devices) {
  if (!run.awaited().empty() || (plan.collectives && (devices > 1 || plan.spans_processes))) return false;
  xla::TfrtCpuClient& client = CpuClient(run.device()->client);
  const bool wanted = (plan.tiny && run.copied_bytes() < kTinyCopy) || (devices == 1 && !client.asynchronous_);
  if (wanted && (!plan.custom_calls || (devices == 1 && LaneOf(run.device()).unfinished == 0))) return true;
  // A custom call that launches a program must not wait for the lane that it holds.
  return in_program || client.eigen_intraop_device()->currentThreadId() >= 0;
}

// Runs that need no order share XLA's pool. All others take their turn in their device's lane.
void Queue(const Plan& plan, std::unique_ptr<Run> run) {
  PJRT_Device* device = run->device();
  Runtime& runtime = Runtime::Of(device->client);
  ++runtime.queued;
  if (plan.brief && !plan.collectives && !plan.custom_calls) {
    const std::vector awaited(run->awaited().begin(), run->awaited().end());
    CpuClient(device->client).async_work_runner()->ScheduleWhenReady(awaited, [&runtime, run = std::move(run)]() mutable {
      run->Finish(run->Execute());
      run.reset();
      --runtime.queued;
    });
    return;
  }
  Lane& lane = LaneOf(device);
  ++lane.unfinished;
  lane.Push([&runtime, &lane, run = std::move(run)]() mutable {
    run->Wait();
    absl::Status status = run->Execute();
    --lane.unfinished;
    run->Finish(std::move(status));
    run.reset();
    --runtime.queued;
  });
}

absl::StatusOr<absl::Span<PJRT_Device* const>> DevicesOf(const PJRT_LoadedExecutable_Execute_Args& args) {
  const Loaded& loaded = static_cast<Loaded&>(*args.executable);
  absl::Span<PJRT_Device* const> devices = loaded.addressable_devices;
  if (args.execute_device != nullptr) {
    if (loaded.plan->assignment ? !absl::c_linear_search(devices, args.execute_device) : args.execute_device->client != loaded.client) {
      return xla::InvalidArgument("the executable does not run on device %d", args.execute_device->device->id());
    }
    if (loaded.plan->collectives && devices.size() > 1) {
      return xla::InvalidArgument("a program with collectives must be launched on all its %d devices in one call", devices.size());
    }
    devices = absl::MakeConstSpan(&args.execute_device, 1);
  }
  if (devices.empty()) return xla::InvalidArgument("a portable executable needs execute_device");
  if (args.num_devices != devices.size() || args.num_args != loaded.plan->parameters.size()) {
    return xla::InvalidArgument("the launch has %d arguments for each of %d devices, not %d for each of %d", args.num_args,
                                args.num_devices, loaded.plan->parameters.size(), devices.size());
  }
  return devices;
}

PJRT_Error* Execute(PJRT_LoadedExecutable_Execute_Args* args) {
  REQUIRE_ARGS(PJRT_LoadedExecutable_Execute_Args, args);
  REQUIRE_ARGS(PJRT_ExecuteOptions, args->options);
  const Loaded& loaded = static_cast<Loaded&>(*args->executable);
  const Plan& plan = *loaded.plan;
  auto arguments = [&](size_t device) { return args->num_args > 0 ? args->argument_lists[device] : nullptr; };
  PJRT_ASSIGN_OR_RETURN(const auto devices, DevicesOf(*args));
  PJRT_ASSIGN_OR_RETURN(const std::vector<bool> donated, Donations(plan, *args->options));
  for (size_t d = 0; d < devices.size(); ++d) PJRT_RETURN_IF_ERROR(CheckArguments(plan, devices[d], arguments(d), donated));
  if (plan.total_size > MachineMemory()) return new PJRT_Error{OutOfMemory(plan.total_size)};

  // Nothing fails from here on: a run's error goes to its results.
  Runtime& runtime = Runtime::Of(loaded.client);
  const xla::RunId id;
  std::shared_ptr<Team> team;
  if (plan.collectives) {
    team = std::make_shared<Team>(id, devices.size(), CpuClient(loaded.client), plan.spans_processes ? runtime.transport.get() : nullptr);
  }
  // A run may await only runs that are ahead of it in every lane. So those that
  // enter a lane are bound and queued in one step, in one order for all devices.
  std::unique_lock order(runtime.launch_order, std::defer_lock);
  if (plan.collectives) order.lock();
  const bool in_lockstep = Lockstep::Suits(plan, devices);
  std::vector<Run> runs;
  if (in_lockstep) runs.reserve(devices.size());
  for (size_t d = 0; d < devices.size(); ++d) {
    if (!order && (!plan.brief || plan.collectives || plan.custom_calls)) order.lock();
    Run run(loaded.plan, devices[d], id, team, args->options->context ? args->options->context->execute_context : nullptr);
    run.Bind(arguments(d), donated, plan.results.empty() ? nullptr : args->output_lists[d]);
    const Event done = run.done();
    if (in_lockstep) {
      runs.push_back(std::move(run));
    } else if (RunsHere(plan, run, devices.size())) {
      if (order) order.unlock();
      run.Finish(run.Execute());
    } else {
      Queue(plan, std::make_unique<Run>(std::move(run)));
    }
    if (args->device_complete_events != nullptr) args->device_complete_events[d] = NewEvent(done);
  }
  if (in_lockstep) Lockstep(loaded.plan, std::move(team), std::move(runs)).Launch(std::move(order));
  return nullptr;
}

}  // namespace
}  // namespace pjrtgo
