// One device's part of a launch.
#include <xmmintrin.h>

#include "tsl/profiler/lib/traceme.h"
#include "xla/backends/cpu/runtime/buffer_allocations.h"
#include "xla/backends/cpu/runtime/thread_pool_task_runner.h"

namespace pjrtgo {
namespace {

// Gives this thread the arithmetic of XLA's own threads: round to nearest, and treat denormals as zero.
class ScopedArithmetic {
 public:
  ScopedArithmetic() { _mm_setcsr((before_ & ~_MM_ROUND_MASK) | _MM_FLUSH_ZERO_ON | kDenormalsAreZero); }
  ~ScopedArithmetic() { _mm_setcsr(before_); }

 private:
  static constexpr unsigned kDenormalsAreZero = 1 << 6;
  const unsigned before_ = _mm_getcsr();
};

// Whether this thread is running a program, and so calls the plugin only from a custom call.
thread_local bool in_program = false;

// What the operations of a program are given on one device, for as long as it runs.
struct Frame {
  Frame(const Plan& plan, PJRT_Device* device, xla::RunId launch, xla::ExecuteContext* context)
      : runtime(Runtime::Of(device->client)),
        id(device->description.device_description->id()),
        threads(CpuClient(device->client).eigen_intraop_device()),
        trace([&] { return tsl::profiler::TraceMeEncode(plan.executable->module().name(), {{"run_id", launch.ToInt()}, {"device", id}}); }),
        runner(threads->getPool()),
        collective(launch, id, xla::GlobalDeviceId(id),
                   plan.assignment ? plan.assignment.get() : &runtime.alone[id % xla::kMaxCpuDevicesPerProcess], &runtime),
        custom_call(launch, id, threads, context ? &context->ffi_context() : nullptr),
        params{plan.executable->function_library(), /*buffer_allocations=*/nullptr, /*xfeed=*/nullptr, threads, &runner,
               &collective, &custom_call} {}

  Runtime& runtime;
  const int id;
  const Eigen::ThreadPoolDevice* const threads;
  tsl::profiler::TraceMe trace;
  xla::cpu::ThreadPoolTaskRunner runner;
  xla::cpu::Thunk::CollectiveExecuteParams collective;
  xla::cpu::Thunk::CustomCallExecuteParams custom_call;
  xla::cpu::Thunk::ExecuteParams params;

  // Run::Prepare fills these in.
  std::optional<xla::cpu::BufferAllocations> allocations;
  std::vector<Memory> copies;
  Memory large_scratch;
  alignas(kAlignment) char small_scratch[4 << 10];
};

absl::Status Outcome(const tsl::AsyncValueRef<xla::cpu::Thunk::ExecuteEvent>& end) {
  tsl::BlockUntilReady(end);
  return end.IsError() ? end.GetError() : absl::OkStatus();
}

class Run {
 public:
  Run(std::shared_ptr<const Plan> plan, PJRT_Device* device, xla::RunId id, std::shared_ptr<Team> team,
      std::shared_ptr<xla::ExecuteContext> context)
      : plan_(std::move(plan)), device_(device), id_(id), team_(std::move(team)), context_(std::move(context)) {}

  const Event& done() const { return done_; }
  absl::Span<const tsl::RCReference<tsl::AsyncValue>> awaited() const { return awaited_; }
  size_t copied_bytes() const { return copied_bytes_; }
  PJRT_Device* device() const { return device_; }

  // Borrows or takes the arguments, which have been checked, and makes the results.
  void Bind(PJRT_Buffer* const* arguments, const std::vector<bool>& donated, PJRT_Buffer** results) {
    results_.resize(plan_->results.size());
    arguments_.resize(plan_->parameters.size());
    for (size_t i = 0; i < arguments_.size(); ++i) BindArgument(i, CpuBuffer(arguments[i]), !donated.empty() && donated[i]);
    for (size_t i = 0; i < results_.size(); ++i) {
      if (!results_[i].memory) results_[i] = {tsl::MakeUnconstructedAsyncValueRef<Memory>(), true};
      results[i] = NewBuffer(device_, plan_->results[i].shape, results_[i].memory, plan_->results[i].size, done_);
    }
  }

  // Blocks until everything awaited has happened.
  void Wait() const {
    for (const auto& event : awaited_) tsl::BlockUntilReady(event.get());
  }

  // Runs the program, once everything awaited has happened.
  absl::Status Execute() {
    Frame frame = NewFrame();
    absl::Status status = Prepare(frame);
    if (status.ok()) {
      ScopedArithmetic arithmetic;
      const bool nested = std::exchange(in_program, true);
      status = Outcome(plan_->executable->thunks().Execute(frame.params));
      in_program = nested;
    }
    if (team_) team_->Leave(frame.id, status);
    return status;
  }

  Frame NewFrame() const { return Frame(*plan_, device_, id_, context_.get()); }

  // Finds all the memory that the program needs, or says why it cannot run.
  absl::Status Prepare(Frame& frame) {
    absl::Status status = std::move(failure_);
    for (const Argument& argument : arguments_) {
      if (argument.tracked && argument.tracked->definition_event().IsError()) {
        status.Update(argument.tracked->definition_event().GetError());
      }
    }
    // A result gets memory even if the program cannot run, since XLA aborts on one that has none.
    for (size_t i = 0; i < results_.size(); ++i) {
      if (!results_[i].fresh) continue;
      results_[i].memory.emplace(Allocate(plan_->results[i].size, Use::kBuffer));
      if (results_[i].memory->data() == nullptr) status.Update(OutOfMemory(plan_->results[i].size));
    }
    return status.ok() ? LayOut(frame) : status;
  }

  // Lets go of everything and then says so, so that whoever waits finds the memory free.
  void Finish(absl::Status status) {
    taken_.clear();
    results_.clear();
    context_.reset();
    status.ok() ? done_.SetStateConcrete() : done_.SetError(std::move(status));
  }

 private:
  struct Argument {
    Tracked* tracked = nullptr;  // alive until done_, as one of its uses or in taken_
    bool copied = false;
  };
  struct Result {
    MemoryRef memory;
    bool fresh = false;  // or else that of a donated argument
  };

  void Await(const Event& event) {
    if (!event.IsAvailable() && (awaited_.empty() || awaited_.back().get() != event.GetAsyncValue())) {
      awaited_.push_back(event.CopyRCRef());
    }
  }

  void BindArgument(size_t i, xla::TfrtCpuBuffer& buffer, bool donated) {
    const Plan::Parameter& parameter = plan_->parameters[i];
    const xla::Shape& shape = buffer.on_device_shape();
    const bool transposed = shape.IsArray() && shape.dimensions_size() > 1 && parameter.size > 0 &&
                            shape.layout().minor_to_major() != parameter.shape.layout().minor_to_major();
    absl::MutexLock lock(&buffer.mu_);
    Tracked* tracked = buffer.tracked_device_buffer_.get();
    if (tracked == nullptr) return failure_.Update(Gone());
    Await(tracked->definition_event());
    if (transposed) layouts_.emplace(i, shape);

    // Memory that the host lent or is looking at cannot be overwritten.
    donated &= buffer.external_reference_counter_ == 0;
    const bool in_place = donated && tracked->owns_buffers() && !tracked->on_delete_callback_ && !transposed;
    arguments_[i] = {tracked, transposed || (parameter.overwritten && !in_place)};
    if (arguments_[i].copied) copied_bytes_ += parameter.size;
    if (in_place) results_[parameter.result].memory = tracked->Buffers()[0];
    auto& uses = tracked->usage_events_;
    if (donated) {
      for (const Event& use : uses) Await(use);
      taken_.push_back(std::move(buffer.tracked_device_buffer_));
    } else if (uses.empty() || uses.back() != done_) {
      while (!uses.empty() && uses.back().IsAvailable()) uses.pop_back();
      // Forgetting past uses only when the list is about to grow keeps the cost constant.
      if (uses.size() == uses.capacity()) {
        uses.erase(std::remove_if(uses.begin(), uses.end(), [](const Event& use) { return use.IsAvailable(); }), uses.end());
      }
      uses.push_back(done_);
    }
  }

  // Returns where the program finds an argument, having copied it if it must.
  absl::StatusOr<void*> Place(size_t i, std::vector<Memory>& copies) {
    const Plan::Parameter& parameter = plan_->parameters[i];
    const char* from = static_cast<const char*>(arguments_[i].tracked->Buffers()[0]->data());
    if (!arguments_[i].copied) return const_cast<char*>(from);
    void* to = parameter.result >= 0 ? results_[parameter.result].memory->data()
                                     : copies.emplace_back(Allocate(parameter.size, Use::kTemporary)).data();
    if (to == nullptr) return OutOfMemory(parameter.size);
    if (auto layout = layouts_.find(i); layout != layouts_.end()) {
      if (IsPacked(parameter.shape)) return xla::Unimplemented("argument %d has a small type and another layout than its parameter", i);
      TF_RETURN_IF_ERROR(Relayout(layout->second, from, parameter.shape, to));
    } else {
      CopyBytes(CpuClient(device_->client), from, to, parameter.size);
    }
    return to;
  }

  absl::Status LayOut(Frame& frame) {
    char* scratch = frame.small_scratch;
    if (plan_->scratch_size > sizeof(frame.small_scratch)) {
      frame.large_scratch = Allocate(plan_->scratch_size, Use::kTemporary);
      scratch = static_cast<char*>(frame.large_scratch.data());
      if (scratch == nullptr) return OutOfMemory(plan_->scratch_size);
    }

    xla::cpu::BufferAllocations::Buffers table(plan_->allocations.size());
    for (size_t i = 0; i < table.size(); ++i) {
      const auto& [kind, size, at] = plan_->allocations[i];
      if (kind == Plan::Allocation::kParameter) {
        TF_ASSIGN_OR_RETURN(void* data, Place(at, frame.copies));
        table[i] = xla::se::DeviceMemoryBase(data, size);
      } else if (kind == Plan::Allocation::kResult) {
        table[i] = xla::se::DeviceMemoryBase(results_[at].memory->data(), size);
      } else if (kind == Plan::Allocation::kScratch) {
        table[i] = xla::se::DeviceMemoryBase(scratch + at, size);
      } else if (kind == Plan::Allocation::kConstant) {
        table[i] = plan_->executable->constants()[i].AsDeviceMemoryBase();
      }
    }
    frame.params.buffer_allocations = &frame.allocations.emplace(std::move(table));
    return absl::OkStatus();
  }

  std::shared_ptr<const Plan> plan_;
  PJRT_Device* device_;
  xla::RunId id_;
  std::shared_ptr<Team> team_;
  std::shared_ptr<xla::ExecuteContext> context_;

  Event done_ = tsl::MakeConstructedAsyncValueRef<xla::CpuEvent>();
  absl::Status failure_;
  std::vector<tsl::RCReference<tsl::AsyncValue>> awaited_;
  absl::InlinedVector<Argument, 8> arguments_;
  absl::InlinedVector<Result, 4> results_;
  std::vector<std::unique_ptr<Tracked>> taken_;
  std::map<size_t, xla::Shape> layouts_;  // of the arguments that differ from their parameters' in that
  size_t copied_bytes_ = 0;
};

}  // namespace
}  // namespace pjrtgo
