// A tiny program with collectives, run for all of a process's devices by one thread.
//
// With a thread for each device, each sleeps until the launch and again at every
// collective, which costs far more than the program does. Here the devices take
// turns at each operation, and a collective is performed once all have noted their parts.

namespace pjrtgo {
namespace {

class Lockstep {
 public:
  // Whether a launch can go this way. The caller holds launch_order, so idle lanes stay idle.
  static bool Suits(const Plan& plan, absl::Span<PJRT_Device* const> devices) {
    using Kind = xla::cpu::Thunk::Kind;
    // In a branch the devices may part ways, and a nested collective would not be settled in time.
    auto nests = [](const auto& thunk) { return thunk->kind() == Kind::kCall || thunk->kind() == Kind::kConditional; };
    return plan.tiny && plan.collectives && !plan.custom_calls && devices.size() > 1 &&
           absl::c_all_of(devices, [](PJRT_Device* device) { return LaneOf(device).unfinished == 0; }) &&
           absl::c_none_of(plan.executable->thunks().thunk_sequence_, nests);
  }

  Lockstep(std::shared_ptr<const Plan> plan, std::shared_ptr<Team> team, std::vector<Run> runs)
      : plan_(std::move(plan)), team_(std::move(team)), runs_(std::move(runs)) {}

  // Runs here if there is nothing to wait for, and else in the first device's lane. The others' lanes stand still meanwhile.
  void Launch(std::unique_lock<std::mutex> order) && {
    auto ready = [](const Run& run) { return run.awaited().empty() && run.copied_bytes() < kTinyCopy; };
    if (!plan_->spans_processes && absl::c_all_of(runs_, ready)) {
      order.unlock();
      return Finish(Execute());
    }
    Runtime& runtime = Runtime::Of(runs_[0].device()->client);
    Lane& first = LaneOf(runs_[0].device());
    ++runtime.queued;
    ForEachLane([&](Lane& lane) {
      ++lane.unfinished;
      if (&lane != &first) lane.Pause();
    });
    first.Push([&runtime, &first, self = std::make_unique<Lockstep>(std::move(*this))]() mutable {
      for (const Run& run : self->runs_) run.Wait();
      Statuses statuses = self->Execute();
      self->ForEachLane([&](Lane& lane) {
        if (&lane != &first) lane.Resume();
        --lane.unfinished;
      });
      self->Finish(std::move(statuses));
      self.reset();
      --runtime.queued;
    });
  }

 private:
  using Statuses = absl::InlinedVector<absl::Status, 8>;

  void ForEachLane(absl::FunctionRef<void(Lane&)> visit) {
    for (const Run& run : runs_) visit(LaneOf(run.device()));
  }

  // Stops all devices at the first failure, which the others then name.
  Statuses Execute() {
    Statuses statuses(runs_.size());
    absl::InlinedVector<std::unique_ptr<Frame>, 8> frames;
    for (size_t d = 0; d < runs_.size(); ++d) {
      frames.emplace_back(new Frame(runs_[d].NewFrame()));
      statuses[d] = runs_[d].Prepare(*frames[d]);
    }
    auto failed = [&] { return size_t(absl::c_find_if(statuses, [](const absl::Status& s) { return !s.ok(); }) - statuses.begin()); };

    ScopedArithmetic arithmetic;
    team_->Defer();
    for (const auto& thunk : plan_->executable->thunks().thunk_sequence_) {
      if (failed() < runs_.size()) break;
      for (size_t d = 0; d < runs_.size(); ++d) statuses[d] = Outcome(thunk->Execute(frames[d]->params));
      if (failed() == runs_.size()) absl::c_fill(statuses, team_->Settle());
    }
    if (const size_t d = failed(); d < runs_.size()) {
      const absl::Status failure = team_->Fail(frames[d]->id, statuses[d]);
      for (absl::Status& status : statuses) status.Update(failure);
    }
    return statuses;
  }

  void Finish(Statuses statuses) {
    for (size_t d = 0; d < runs_.size(); ++d) runs_[d].Finish(std::move(statuses[d]));
  }

  std::shared_ptr<const Plan> plan_;
  std::shared_ptr<Team> team_;
  std::vector<Run> runs_;
};

}  // namespace
}  // namespace pjrtgo
