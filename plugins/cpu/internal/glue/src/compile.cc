// Compiling, through a client or ahead of time.
#include "optimize.cc"
#include "xla/layout_util.h"
#include "xla/pjrt/plugin/xla_cpu/cpu_topology_description.h"
#include "xla/pjrt/utils.h"

namespace pjrtgo {
namespace {

using Executable = absl::StatusOr<std::unique_ptr<xla::PjRtLoadedExecutable>>;

// The frontend attribute in which Shardy's export leaves a module's meshes.
constexpr char kShardyMeshes[] = "xla.sdy.meshes";

// Compiles with the layouts that the module's mhlo.layout_mode attributes ask for.
Executable CompileWithLayouts(xla::TfrtCpuClient& client, mlir::ModuleOp module, const xla::XlaComputation& program,
                              xla::CompileOptions options) {
  TF_ASSIGN_OR_RETURN(auto parameter_modes, xla::GetArgLayoutModes(module));
  TF_ASSIGN_OR_RETURN(auto result_modes, xla::GetOutputLayoutModes(module));
  auto is_given = [](const xla::LayoutMode& mode) { return mode.mode == xla::LayoutMode::Mode::kUserSpecified; };
  if (options.argument_layouts || (absl::c_none_of(parameter_modes, is_given) && absl::c_none_of(result_modes, is_given))) {
    return client.Compile(program, std::move(options));
  }
  return client.Compile(module, std::move(options));
}

Executable CompileMlir(xla::TfrtCpuClient& client, const std::string& code, xla::CompileOptions options) {
  if (!IsBytecode(code)) TF_RETURN_IF_ERROR(AuditNesting(code));
  mlir::MLIRContext context;
  // The parser reads the byte after the code, which is why that is a std::string.
  TF_ASSIGN_OR_RETURN(mlir::OwningOpRef<mlir::ModuleOp> module, xla::ParseMlirModuleString(code, context));

  // Each partitioner silently ignores the other's annotations, so the program has the last word.
  xla::ExecutableBuildOptions& build = options.executable_build_options;
  const bool shardy = absl::StrContains(code, "sdy") &&
                      (build.use_shardy_partitioner() || !absl::StrContains(code, "mhlo.sharding"));
  if (shardy) TF_RETURN_IF_ERROR(xla::ExportShardyForHloRoundTrip(*module));
  xla::XlaComputation program;
  TF_RETURN_IF_ERROR(xla::MlirToXlaComputation(*module, program, options.parameter_is_tupled_arguments,
                                               /*return_tuple=*/false, shardy));
  build.set_use_shardy_partitioner(program.proto().frontend_attributes().map().contains(kShardyMeshes));
  TF_RETURN_IF_ERROR(AuditProgram(program));
  return CompileWithLayouts(client, *module, program, std::move(options));
}

Executable CompileHlo(xla::TfrtCpuClient& client, absl::string_view code, xla::CompileOptions options) {
  xla::XlaComputation program;
  if (!program.mutable_proto()->ParseFromString(code)) return xla::InvalidArgument("the program is not an HloModuleProto");
  TF_RETURN_IF_ERROR(AuditProgram(program));
  return client.Compile(program, std::move(options));
}

absl::StatusOr<xla::CompileOptions> ParseOptions(PJRT_Client* client, absl::string_view serialized) {
  xla::CompileOptionsProto proto;
  if (!proto.ParseFromString(serialized)) return xla::InvalidArgument("the options are not a CompileOptionsProto");
  TF_ASSIGN_OR_RETURN(xla::CompileOptions options, ReadOptions(client, std::move(proto)));
  // By this XLA's default, minimum and maximum lose NaNs, against StableHLO's specification.
  xla::ExecutableBuildOptions& build = options.executable_build_options;
  if (!build.has_debug_options() && !absl::StrContains(absl::NullSafeStringView(getenv("XLA_FLAGS")), "xla_cpu_enable_fast_min_max")) {
    build.mutable_debug_options()->set_xla_cpu_enable_fast_min_max(false);
  }
  return options;
}

// Builds an executable where its failed checks are caught.
absl::StatusOr<Loaded*> Build(PJRT_Client* client, absl::FunctionRef<Executable()> build) {
  Loaded* loaded;
  TF_RETURN_IF_ERROR(Contain([&]() -> absl::Status {
    TF_ASSIGN_OR_RETURN(auto executable, build());
    TF_ASSIGN_OR_RETURN(loaded, NewLoaded(client, std::move(executable)));
    return absl::OkStatus();
  }));
  return loaded;
}

absl::StatusOr<Loaded*> Compile(PJRT_Client* client, const PJRT_Program& program, absl::string_view serialized_options) {
  return Build(client, [&]() -> Executable {
    TF_ASSIGN_OR_RETURN(xla::CompileOptions options, ParseOptions(client, serialized_options));
    absl::string_view format(program.format, program.format_size), code(program.code, program.code_size);
    if (format == pjrt::kMlirFormat) return CompileMlir(CpuClient(client), std::string(code), std::move(options));
    if (format == pjrt::kHloFormat) return CompileHlo(CpuClient(client), code, std::move(options));
    return xla::InvalidArgument("the program's format is \"%s\", not \"mlir\" or \"hlo\"", format);
  });
}

PJRT_Error* CompileForClient(PJRT_Client_Compile_Args* args) {
  REQUIRE_ARGS(PJRT_Client_Compile_Args, args);
  PJRT_ASSIGN_OR_RETURN(args->executable,
                        Compile(args->client, *args->program, {args->compile_options, args->compile_options_size}));
  return nullptr;
}

PJRT_Error* DestroyLoaded(PJRT_LoadedExecutable_Destroy_Args* args) {
  REQUIRE_ARGS(PJRT_LoadedExecutable_Destroy_Args, args);
  delete static_cast<Loaded*>(args->executable);
  return nullptr;
}

absl::StatusOr<std::shared_ptr<PJRT_Client>> NewPrivateClient(const PJRT_NamedValue* options, size_t count) {
  PJRT_Client_Create_Args args = {PJRT_Client_Create_Args_STRUCT_SIZE, nullptr, options, count};
  TF_ASSIGN_OR_RETURN(PJRT_Client * client, NewClient(args));
  return std::shared_ptr<PJRT_Client>(client, DeleteClient);
}

// A topology is this machine with some number of devices. It takes a client's options.
PJRT_Error* CreateTopology(PJRT_TopologyDescription_Create_Args* args) {
  REQUIRE_ARGS(PJRT_TopologyDescription_Create_Args, args);
  absl::string_view name(args->topology_name, args->topology_name_size);
  if (!name.empty() && !absl::EqualsIgnoreCase(name, "cpu")) {
    return new PJRT_Error{xla::InvalidArgument(
        "the CPU plugin's only topology is \"cpu\", with the option cpu_device_count; it has no \"%s\"", name)};
  }
  PJRT_ASSIGN_OR_RETURN(auto client, NewPrivateClient(args->create_options, args->num_options));
  args->topology = pjrt::CreateWrapperDeviceTopology(
      std::make_unique<xla::CpuTopologyDescription>(CpuClient(client.get()).topology_));
  return nullptr;
}

PJRT_Error* CompileAheadOfTime(PJRT_Compile_Args* args) {
  REQUIRE_ARGS(PJRT_Compile_Args, args);
  PJRT_NamedValue count = {PJRT_NamedValue_STRUCT_SIZE, nullptr, "cpu_device_count", 16, PJRT_NamedValue_kInt64};
  count.int64_value = args->topology->descriptions.size();
  PJRT_ASSIGN_OR_RETURN(auto client, NewPrivateClient(&count, 1));
  PJRT_ASSIGN_OR_RETURN(Loaded * compiled,
                        Compile(client.get(), *args->program, {args->compile_options, args->compile_options_size}));
  // The executable keeps its client alive.
  args->executable = new PJRT_Executable({compiled->get(), [compiled, client](xla::PjRtExecutable*) { delete compiled; }});
  return nullptr;
}

}  // namespace

void AddCompiler(PJRT_Api& api) {
  api.PJRT_Client_Compile = CompileForClient;
  api.PJRT_LoadedExecutable_Destroy = DestroyLoaded;
  api.PJRT_TopologyDescription_Create = CreateTopology;
  api.PJRT_Compile = CompileAheadOfTime;
}

}  // namespace pjrtgo
