// The plugin's entry point.
#include "stamp.h"

namespace pjrtgo {
namespace {

PJRT_Error* Attributes(PJRT_Plugin_Attributes_Args* args) {
  static const auto* attributes = [] {
    constexpr absl::string_view kName = "pjrtgo_glue";
    PJRT_NamedValue glue = {PJRT_NamedValue_STRUCT_SIZE, nullptr, kName.data(), kName.size(), PJRT_NamedValue_kString};
    glue.string_value = kGlueHash;
    glue.value_size = std::strlen(kGlueHash);
    auto* list = new std::vector(pjrt::GetXlaPluginCAttributes());
    list->push_back(glue);
    return list;
  }();
  args->attributes = attributes->data();
  args->num_attributes = attributes->size();
  return nullptr;
}

PJRT_Error* CreateClient(PJRT_Client_Create_Args* args) {
  REQUIRE_ARGS(PJRT_Client_Create_Args, args);
  PJRT_ASSIGN_OR_RETURN(args->client, NewClient(*args));
  return nullptr;
}

PJRT_Error* DestroyClient(PJRT_Client_Destroy_Args* args) {
  REQUIRE_ARGS(PJRT_Client_Destroy_Args, args);
  if (args->client != nullptr) DeleteClient(args->client);
  return nullptr;
}

PJRT_Error* CreateExecuteContext(PJRT_ExecuteContext_Create_Args* args) {
  REQUIRE_ARGS(PJRT_ExecuteContext_Create_Args, args);
  args->context = pjrt::CreateWrapperExecuteContext(std::make_unique<xla::ExecuteContext>());
  return nullptr;
}

// XLA aborts on a shape that it cannot make, so these check it first.

PJRT_Error* CreateView(PJRT_Client_CreateViewOfDeviceBuffer_Args* args) {
  PJRT_RETURN_IF_ERROR(ShapeOf(args->element_type, args->dims, args->num_dims).status());
  return pjrt::PJRT_Client_CreateViewOfDeviceBuffer(args);
}

PJRT_Error* CreateTransfers(PJRT_Client_CreateBuffersForAsyncHostToDevice_Args* args) {
  for (const PJRT_ShapeSpec& spec : absl::MakeConstSpan(args->shape_specs, args->num_shape_specs)) {
    PJRT_ASSIGN_OR_RETURN(xla::Shape shape, ShapeOf(spec.element_type, spec.dims, spec.num_dims));
    if (!shape.IsArray()) return new PJRT_Error{xla::InvalidArgument("a token has no data to transfer")};
    if (size_t size = xla::ShapeUtil::ByteSizeOf(shape); size > MachineMemory()) return new PJRT_Error{OutOfMemory(size)};
  }
  return pjrt::PJRT_Client_CreateBuffersForAsyncHostToDevice(args);
}

PJRT_Error* DefaultLayout(PJRT_Layouts_PJRT_Client_GetDefaultLayout_Args* args) {
  PJRT_ASSIGN_OR_RETURN(xla::Shape shape, ShapeOf(args->type, args->dims, args->num_dims));
  if (!shape.IsArray()) return new PJRT_Error{xla::InvalidArgument("a token has no layout")};
  return pjrt::PJRT_Layouts_PJRT_Client_GetDefaultLayout(args);
}

PJRT_Error* BufferLayout(PJRT_Layouts_PJRT_Buffer_MemoryLayout_Args* args) {
  if (!CpuBuffer(args->buffer).on_device_shape().IsArray()) return new PJRT_Error{xla::InvalidArgument("a token has no layout")};
  return pjrt::PJRT_Layouts_PJRT_Buffer_MemoryLayout(args);
}

PJRT_Api MakeApi() {
  static PJRT_Layouts_Extension layouts = pjrt::CreateLayoutsExtension(nullptr);
  layouts.PJRT_Layouts_PJRT_Client_GetDefaultLayout = DefaultLayout;
  layouts.PJRT_Layouts_PJRT_Buffer_MemoryLayout = BufferLayout;
  static PJRT_MemoryDescriptions_Extension memories =
      pjrt::CreateMemoryDescriptionsExtension(reinterpret_cast<PJRT_Extension_Base*>(&layouts));
  PJRT_Extension_Base* extensions = FfiExtension(ProfilerExtension(reinterpret_cast<PJRT_Extension_Base*>(&memories)));

  PJRT_Api api = pjrt::CreatePjrtApi(CreateClient, CreateExecuteContext, /*topology_create_fn=*/nullptr,
                                     pjrt::PJRT_Plugin_Initialize_NoOp, extensions, Attributes);
  AddCompiler(api);
  AddSerialization(api);
  api.PJRT_Client_Destroy = DestroyClient;
  api.PJRT_Client_BufferFromHostBuffer = Upload;
  api.PJRT_Client_CreateViewOfDeviceBuffer = CreateView;
  api.PJRT_Client_CreateBuffersForAsyncHostToDevice = CreateTransfers;
  api.PJRT_Buffer_ToHostBuffer = Download;
  api.PJRT_Buffer_CopyToDevice = CopyToDevice;
  api.PJRT_Buffer_CopyToMemory = CopyToMemory;
  api.PJRT_Buffer_ReadyEvent = ReadyEvent;
  api.PJRT_Buffer_OpaqueDeviceMemoryDataPointer = DataPointer;
  api.PJRT_Buffer_Destroy = DestroyBuffer;
  api.PJRT_LoadedExecutable_Execute = Execute;
  return api;
}

}  // namespace
}  // namespace pjrtgo

extern "C" const PJRT_Api* GetPjrtApi() {
  static const PJRT_Api api = pjrtgo::MakeApi();
  return &api;
}
