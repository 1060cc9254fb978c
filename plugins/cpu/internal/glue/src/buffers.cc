// Uploading, reading and destroying buffers. XLA's own entries do the rare cases.
#include "xla/layout_util.h"
#include "xla/literal.h"

namespace pjrtgo {
namespace {

using Event = tsl::AsyncValueRef<xla::CpuEvent>;
using MemoryRef = tsl::AsyncValueRef<Memory>;
using Tracked = xla::TrackedTfrtCpuDeviceBuffer;

xla::TfrtCpuBuffer& CpuBuffer(PJRT_Buffer* buffer) { return static_cast<xla::TfrtCpuBuffer&>(*buffer->buffer); }

// An event that has happened, and whose references are not counted.
Event Happened() {
  static auto* event = new tsl::AsyncValueOwningRef<xla::CpuEvent>(
      tsl::MakeAvailableAsyncValueRef<xla::CpuEvent>(*new tsl::internal::AsyncValueStorage<xla::CpuEvent>));
  return event->AsRef();
}

absl::Status StatusOf(tsl::AsyncValuePtr<xla::CpuEvent> event) { return event.IsError() ? event.GetError() : absl::OkStatus(); }

// Unlike XLA's own wrappers, this keeps an error's code and message.
PJRT_Event* NewEvent(const Event& event) {
  static const auto* ready = new xla::PjRtFuture<>(absl::OkStatus());
  if (event.IsConcrete()) return new PJRT_Event{*ready};
  auto promise = xla::PjRtFuture<>::CreatePromise();
  event.AndThen([promise, event = event.AsPtr()]() mutable { promise.Set(StatusOf(event)); });
  return new PJRT_Event{xla::PjRtFuture<>(std::move(promise))};
}

PJRT_Buffer* NewBuffer(PJRT_Device* device, const xla::Shape& shape, MemoryRef memory, size_t size, Event defined,
                       bool owned = true, absl::AnyInvocable<void() &&> on_delete = nullptr) {
  absl::InlinedVector<MemoryRef, 4> memories;
  memories.push_back(std::move(memory));
  auto tracked = std::make_unique<Tracked>(/*is_tuple=*/false, owned, std::move(memories), absl::InlinedVector<size_t, 4>{size},
                                           std::move(defined), std::move(on_delete));
  return new PJRT_Buffer{std::make_unique<xla::TfrtCpuBuffer>(shape, std::move(tracked), &CpuClient(device->client),
                                                              static_cast<xla::TfrtCpuDevice*>(device->device),
                                                              device->addressable_memories[0]->memory_space),
                         device->client};
}

absl::StatusOr<xla::Shape> ShapeOf(PJRT_Buffer_Type type, const int64_t* dims, size_t rank) {
  if (type <= PJRT_Buffer_Type_INVALID || type > PJRT_Buffer_Type_F4E2M1FN) {
    return xla::Unimplemented("the CPU plugin has no element type %d", type);
  }
  if (type == PJRT_Buffer_Type_TOKEN) return xla::ShapeUtil::MakeTokenShape();
  return xla::ShapeUtil::MakeValidatedShape(pjrt::ConvertFromPjRtBufferType(type), {dims, rank});
}

// Copying more than this takes longer than two thread switches.
constexpr size_t kTinyCopy = 512 << 10;

void CopyBytes(xla::TfrtCpuClient& client, const void* from, void* to, size_t size) {
  InPieces(*client.eigen_intraop_device()->getPool(), size, [=](size_t begin, size_t end) {
    std::copy_n(static_cast<const char*>(from) + begin, end - begin, static_cast<char*>(to) + begin);
  });
}

bool IsPacked(const xla::Shape& shape) { return xla::primitive_util::IsSubByteNonPredType(shape.element_type()); }

PJRT_Error* Upload(PJRT_Client_BufferFromHostBuffer_Args* args) {
  REQUIRE_ARGS(PJRT_Client_BufferFromHostBuffer_Args, args);
  PJRT_ASSIGN_OR_RETURN(xla::Shape shape, ShapeOf(args->type, args->dims, args->num_dims));
  const size_t size = xla::ShapeUtil::ByteSizeOf(shape);
  if (size > MachineMemory()) return new PJRT_Error{OutOfMemory(size)};
  const bool strided = args->byte_strides != nullptr && args->num_byte_strides > 0;
  if (strided && args->num_byte_strides != args->num_dims) {
    return new PJRT_Error{xla::InvalidArgument("%d strides for %d dimensions", args->num_byte_strides, args->num_dims)};
  }
  if (IsPacked(shape)) shape.mutable_layout()->set_element_size_in_bits(xla::primitive_util::BitWidth(shape.element_type()));
  if (size > 0 && (strided || IsPacked(shape) || args->host_buffer_semantics == PJRT_HostBufferSemantics_kMutableZeroCopy)) {
    PJRT_Error* error = pjrt::PJRT_Client_BufferFromHostBuffer(args);
    // XLA packs small types but does not say so in the shape, and then reads past their end.
    if (error == nullptr) const_cast<xla::Shape&>(CpuBuffer(args->buffer).on_device_shape()) = shape;
    return error;
  }

  PJRT_Device* device = args->memory ? args->memory->devices[0] : args->device;
  const char* data = static_cast<const char*>(args->data);
  if (args->host_buffer_semantics == PJRT_HostBufferSemantics_kImmutableZeroCopy && size > 0 &&
      reinterpret_cast<uintptr_t>(data) % kAlignment == 0) {
    auto released = xla::PjRtFuture<>::CreatePromise();
    args->done_with_host_buffer = new PJRT_Event{xla::PjRtFuture<>(released)};
    args->buffer = NewBuffer(device, shape, tsl::MakeAvailableAsyncValueRef<Memory>(const_cast<char*>(data), size), size,
                             Happened(), /*owned=*/false, [released]() mutable { released.Set(); });
    return nullptr;
  }
  Memory memory = Allocate(size, Use::kBuffer);
  if (memory.data() == nullptr) return new PJRT_Error{OutOfMemory(size)};
  CopyBytes(CpuClient(args->client), data, memory.data(), size);
  args->buffer = NewBuffer(device, shape, tsl::MakeAvailableAsyncValueRef<Memory>(std::move(memory)), size, Happened());
  args->done_with_host_buffer = NewEvent(Happened());
  return nullptr;
}

// Copies an array into another layout.
absl::Status Relayout(const xla::Shape& from_shape, const void* from, const xla::Shape& to_shape, void* to) {
  return xla::MutableBorrowingLiteral(static_cast<char*>(to), to_shape)
      .CopyFrom(xla::BorrowingLiteral(static_cast<const char*>(from), from_shape));
}

PJRT_Error* Download(PJRT_Buffer_ToHostBuffer_Args* args) {
  REQUIRE_ARGS(PJRT_Buffer_ToHostBuffer_Args, args);
  const xla::Shape& shape = CpuBuffer(args->src).on_device_shape();
  if (!shape.IsArray()) return new PJRT_Error{xla::InvalidArgument("a %s has no data to read", shape.ToString())};
  const PJRT_Buffer_MemoryLayout* layout = args->host_layout;
  if (layout == nullptr || layout->type != PJRT_Buffer_MemoryLayout_Type_Tiled || layout->tiled.num_tiles > 0) {
    return pjrt::PJRT_Buffer_ToHostBuffer(args);
  }
  const xla::Shape unpacked = xla::ShapeUtil::DeviceShapeToHostShape(shape);
  xla::Shape wanted = unpacked;
  *wanted.mutable_layout() = xla::Layout(absl::MakeConstSpan(layout->tiled.minor_to_major, layout->tiled.minor_to_major_size));
  PJRT_RETURN_IF_ERROR(xla::LayoutUtil::ValidateLayoutInShape(wanted));
  if (wanted == unpacked || args->dst == nullptr || args->dst_size < size_t(xla::ShapeUtil::ByteSizeOf(wanted))) {
    return pjrt::PJRT_Buffer_ToHostBuffer(args);
  }

  // XLA would write the device's layout, whatever was asked for.
  auto staged = std::make_shared<xla::Literal>(unpacked);
  auto promise = xla::PjRtFuture<>::CreatePromise();
  args->event = new PJRT_Event{xla::PjRtFuture<>(promise)};
  CpuBuffer(args->src).ToLiteral(staged.get()).OnReady([staged, wanted, promise, to = args->dst](absl::Status status) mutable {
    promise.Set(status.ok() ? Relayout(staged->shape(), staged->untyped_data(), wanted, to) : status);
  });
  return nullptr;
}

absl::Status Gone() { return absl::InvalidArgumentError("the buffer was deleted or donated"); }

PJRT_Error* ReadyEvent(PJRT_Buffer_ReadyEvent_Args* args) {
  REQUIRE_ARGS(PJRT_Buffer_ReadyEvent_Args, args);
  xla::TfrtCpuBuffer& buffer = CpuBuffer(args->buffer);
  absl::MutexLock lock(&buffer.mu_);
  const Tracked* tracked = buffer.tracked_device_buffer_.get();
  args->event = tracked ? NewEvent(tracked->definition_event()) : new PJRT_Event{xla::PjRtFuture<>(Gone())};
  return nullptr;
}

// XLA's own copy never allocates the result of a source that has failed, and then waits for it for ever.
absl::StatusOr<PJRT_Buffer*> Copy(PJRT_Buffer* from, PJRT_Device* device) {
  xla::TfrtCpuBuffer& buffer = CpuBuffer(from);
  const Event done = tsl::MakeConstructedAsyncValueRef<xla::CpuEvent>();
  Tracked* source = buffer.AcquireUsage(done);  // alive until done
  if (source == nullptr) return Gone();
  const size_t size = source->BufferSizes()[0];
  const MemoryRef memory = tsl::MakeUnconstructedAsyncValueRef<Memory>();
  xla::TfrtCpuClient& client = CpuClient(from->client);
  auto copy = [source, size, memory, done, &client] {
    memory.emplace(Allocate(size, Use::kBuffer));
    if (source->definition_event().IsError()) return done.SetError(source->definition_event().GetError());
    if (memory->data() == nullptr) return done.SetError(OutOfMemory(size));
    CopyBytes(client, source->Buffers()[0]->data(), memory->data(), size);
    done.SetStateConcrete();
  };
  if (size < kTinyCopy && source->definition_event().IsAvailable()) {
    copy();
  } else {
    client.async_work_runner()->ScheduleWhenReady({source->definition_event().CopyRCRef()}, std::move(copy));
  }
  return NewBuffer(device, buffer.on_device_shape(), memory, size, done);
}

PJRT_Error* CopyToDevice(PJRT_Buffer_CopyToDevice_Args* args) {
  REQUIRE_ARGS(PJRT_Buffer_CopyToDevice_Args, args);
  PJRT_ASSIGN_OR_RETURN(args->dst_buffer, Copy(args->buffer, args->dst_device));
  return nullptr;
}

PJRT_Error* CopyToMemory(PJRT_Buffer_CopyToMemory_Args* args) {
  REQUIRE_ARGS(PJRT_Buffer_CopyToMemory_Args, args);
  PJRT_ASSIGN_OR_RETURN(args->dst_buffer, Copy(args->buffer, args->dst_memory->devices[0]));
  return nullptr;
}

// Waits until the memory is allocated, but not until it is filled.
PJRT_Error* DataPointer(PJRT_Buffer_OpaqueDeviceMemoryDataPointer_Args* args) {
  REQUIRE_ARGS(PJRT_Buffer_OpaqueDeviceMemoryDataPointer_Args, args);
  xla::TfrtCpuBuffer& buffer = CpuBuffer(args->buffer);
  absl::ReleasableMutexLock lock(&buffer.mu_);
  if (!buffer.tracked_device_buffer_) return new PJRT_Error{Gone()};
  const MemoryRef memory = buffer.tracked_device_buffer_->Buffers()[0];
  lock.Release();
  tsl::BlockUntilReady(memory);
  args->device_memory_ptr = memory->data();
  return nullptr;
}

PJRT_Error* DestroyBuffer(PJRT_Buffer_Destroy_Args* args) {
  REQUIRE_ARGS(PJRT_Buffer_Destroy_Args, args);
  if (args->buffer == nullptr) return nullptr;
  // XLA would build a list of the events to wait for, even when all have happened.
  xla::TfrtCpuBuffer& buffer = CpuBuffer(args->buffer);
  std::unique_ptr<Tracked>& tracked = buffer.tracked_device_buffer_;
  if (tracked && buffer.external_reference_counter_ == 0 && tracked->definition_event().IsAvailable() &&
      absl::c_all_of(tracked->UsageEvents(), [](const Event& use) { return use.IsAvailable(); })) {
    tracked.reset();
  }
  delete args->buffer;
  return nullptr;
}

}  // namespace
}  // namespace pjrtgo
