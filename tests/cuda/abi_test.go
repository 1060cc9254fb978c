//go:build cuda

package cuda

import (
	"context"
	_ "embed"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

//go:embed testdata/h100.txtpb
var h100 string

var plugin *plugins.Plugin

func TestMain(m *testing.M) {
	if err := os.Setenv("CUDA_VISIBLE_DEVICES", ""); err != nil {
		log.Fatal(err)
	}
	path, err := install.Install(context.Background(), plugins.CUDA, install.Options{Progress: os.Stderr})
	if err != nil {
		log.Fatal(err)
	}
	if plugin, err = plugins.Load(path); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func TestVersionAttributesAndExtensions(t *testing.T) {
	major, minor := plugin.API.Version()
	require.Equal(t, [2]int{0, 112}, [2]int{major, minor})

	attributes, err := plugin.API.Attributes()
	require.NoError(t, err)
	t.Log(attributes, plugin.API.Extensions())
	cudaVersion, _ := pjrtc.Lookup(attributes, "cuda_version")
	require.EqualValues(t, 12090, cudaVersion.Int)
	oldest, _ := pjrtc.Lookup(attributes, "stablehlo_minimum_version")
	require.Equal(t, []int64{0, 9, 0}, oldest.List)
	require.Subset(t, plugin.API.Extensions(), []pjrtc.ExtensionType{
		pjrtc.ExtensionTypeFFI, pjrtc.ExtensionTypeProfiler, pjrtc.ExtensionTypeLayouts, pjrtc.ExtensionTypeGPUCustomCall,
	})
}

// sizesWeSend calls each wrapper on a table with no functions, which fills in struct_size and fails.
func sizesWeSend(t *testing.T) map[string]int64 {
	sizes := map[string]int64{}
	for _, method := range reflect.ValueOf(new(pjrtc.API)).Methods() {
		signature := method.Type()
		if signature.NumIn() != 1 || signature.In(0).Kind() != reflect.Pointer {
			continue
		}
		args := reflect.New(signature.In(0).Elem())
		if size := args.Elem().FieldByName("StructSize"); size.IsValid() {
			var e *pjrtc.Error
			require.ErrorAs(t, method.Call([]reflect.Value{args})[0].Interface().(error), &e)
			sizes[e.Op] = size.Int()
		}
	}
	return sizes
}

// Most functions need a client, and so a GPU. But given too small a struct, each says
// what size it wants before it looks at anything else.
func TestEveryStructIsLargeEnough(t *testing.T) {
	ours, complaint := sizesWeSend(t), regexp.MustCompile(`size: expected (?:at least )?(\d+)`)
	checked := 0
	for _, f := range pjrtc.Funcs() {
		if !plugin.API.Has(f) {
			continue
		}
		out, err := os.Create(filepath.Join(t.TempDir(), "complaint"))
		require.NoError(t, err)
		probe(plugin.API, f, out)
		require.NoError(t, out.Close())
		text, err := os.ReadFile(out.Name())
		require.NoError(t, err)
		match := complaint.FindSubmatch(text)
		if match == nil {
			t.Logf("%v does not check its size: %s", f, text)
			continue
		}
		wanted, err := strconv.ParseInt(string(match[1]), 10, 64)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, ours[f.String()], wanted, "%v", f)
		checked++
	}
	require.Equal(t, 136, checked)
}

// accepted passes a call that worked, or that the plugin read and does not implement.
func accepted(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Log(err)
		assert.ErrorIs(t, err, pjrtc.Unimplemented)
	}
}

func newTopology(t *testing.T) pjrtc.TopologyDescription {
	var pins runtime.Pinner
	defer pins.Unpin()
	var create pjrtc.TopologyDescriptionCreateArgs
	create.CreateOptions, create.NumOptions = pjrtc.EncodeValues(&pins, []pjrtc.NamedValue{pjrtc.String("target_config", h100), pjrtc.String("topology", "1x1x2")})
	require.NoError(t, plugin.API.TopologyDescriptionCreate(&create))
	t.Cleanup(func() {
		require.NoError(t, plugin.API.TopologyDescriptionDestroy(&pjrtc.TopologyDescriptionDestroyArgs{Topology: create.Topology}))
	})
	return create.Topology
}

func TestTopologyFunctions(t *testing.T) {
	api, topology := plugin.API, newTopology(t)
	name := pjrtc.TopologyDescriptionPlatformNameArgs{Topology: topology}
	require.NoError(t, api.TopologyDescriptionPlatformName(&name))
	require.Equal(t, "cuda", pjrtc.GoString(name.PlatformName, name.PlatformNameSize))
	require.NoError(t, api.TopologyDescriptionPlatformVersion(&pjrtc.TopologyDescriptionPlatformVersionArgs{Topology: topology}))
	attributes := pjrtc.TopologyDescriptionAttributesArgs{Topology: topology}
	require.NoError(t, api.TopologyDescriptionAttributes(&attributes))
	target, _ := pjrtc.Lookup(pjrtc.DecodeValues(attributes.Attributes, attributes.NumAttributes), "target_config")
	require.Contains(t, target.Str, "core_count: 132")
	accepted(t, api.TopologyDescriptionFingerprint(&pjrtc.TopologyDescriptionFingerprintArgs{Topology: topology}))
	spaces := pjrtc.TopologyDescriptionGetMemorySpaceKindIDsArgs{Topology: topology}
	require.NoError(t, api.TopologyDescriptionGetMemorySpaceKindIDs(&spaces))
	require.Positive(t, spaces.NumMemorySpaceKindIDs)
	dims := []int64{2, 3}
	accepted(t, api.TopologyDescriptionMakeCanonicalShapeForMemorySpace(&pjrtc.TopologyDescriptionMakeCanonicalShapeForMemorySpaceArgs{
		Topology: topology, MemorySpaceKindID: *spaces.MemorySpaceKindIDs, Dims: &dims[0], NumDims: len(dims), ElementType: pjrtc.BufferTypeF32,
	}))

	serialized := pjrtc.TopologyDescriptionSerializeArgs{Topology: topology}
	require.NoError(t, api.TopologyDescriptionSerialize(&serialized))
	defer pjrtc.Release(serialized.SerializedTopologyDeleter, serialized.SerializedTopology)
	accepted(t, api.TopologyDescriptionDeserialize(&pjrtc.TopologyDescriptionDeserializeArgs{
		SerializedTopology: serialized.SerializedBytes, SerializedTopologySize: serialized.SerializedBytesSize,
	}))

	list := pjrtc.TopologyDescriptionGetDeviceDescriptionsArgs{Topology: topology}
	require.NoError(t, api.TopologyDescriptionGetDeviceDescriptions(&list))
	require.Equal(t, 2, list.NumDescriptions)
	device := pjrtc.View(list.Descriptions, list.NumDescriptions)[1]
	id := pjrtc.DeviceDescriptionIDArgs{DeviceDescription: device}
	require.NoError(t, api.DeviceDescriptionID(&id))
	require.EqualValues(t, 1, id.ID)
	kind := pjrtc.DeviceDescriptionKindArgs{DeviceDescription: device}
	require.NoError(t, api.DeviceDescriptionKind(&kind))
	require.Contains(t, pjrtc.GoString(kind.DeviceKind, kind.DeviceKindSize), "H100")
	require.NoError(t, api.DeviceDescriptionProcessIndex(&pjrtc.DeviceDescriptionProcessIndexArgs{DeviceDescription: device}))
	require.NoError(t, api.DeviceDescriptionAttributes(&pjrtc.DeviceDescriptionAttributesArgs{DeviceDescription: device}))
	require.NoError(t, api.DeviceDescriptionDebugString(&pjrtc.DeviceDescriptionDebugStringArgs{DeviceDescription: device}))
	require.NoError(t, api.DeviceDescriptionToString(&pjrtc.DeviceDescriptionToStringArgs{DeviceDescription: device}))
}

func TestExecutableFunctions(t *testing.T) {
	api := plugin.API
	var pins runtime.Pinner
	defer pins.Unpin()
	compile := pjrtc.CompileArgs{Topology: newTopology(t), Program: pjrtc.NewProgram(&pins, []byte(`
		func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
			%y = stablehlo.exponential %x : tensor<2x3xf32>
			return %y : tensor<2x3xf32>
		}`), "mlir")}
	compile.CompileOptions, compile.CompileOptionsSize = pjrtc.CString(&pins, "\x1a\x04\x20\x01\x28\x01") // one replica, one partition
	require.NoError(t, api.Compile(&compile))
	exe := compile.Executable
	defer func() { require.NoError(t, api.ExecutableDestroy(&pjrtc.ExecutableDestroyArgs{Executable: exe})) }()

	dims := pjrtc.ExecutableOutputDimensionsArgs{Executable: exe}
	require.NoError(t, api.ExecutableOutputDimensions(&dims))
	require.Equal(t, []int64{2, 3}, pjrtc.View(dims.Dims, *dims.DimSizes))
	types := pjrtc.ExecutableOutputElementTypesArgs{Executable: exe}
	require.NoError(t, api.ExecutableOutputElementTypes(&types))
	require.Equal(t, []pjrtc.BufferType{pjrtc.BufferTypeF32}, pjrtc.View(types.OutputTypes, types.NumOutputTypes))
	memory := pjrtc.ExecutableGetCompiledMemoryStatsArgs{Executable: exe}
	require.NoError(t, api.ExecutableGetCompiledMemoryStats(&memory))
	require.EqualValues(t, 24, memory.ArgumentSizeInBytes)
	serialized := pjrtc.ExecutableSerializeArgs{Executable: exe}
	require.NoError(t, api.ExecutableSerialize(&serialized))
	require.Positive(t, serialized.SerializedBytesSize)
	pjrtc.Release(serialized.SerializedExecutableDeleter, serialized.SerializedExecutable)

	accepted(t, api.ExecutableName(&pjrtc.ExecutableNameArgs{Executable: exe}))
	accepted(t, api.ExecutableNumReplicas(&pjrtc.ExecutableNumReplicasArgs{Executable: exe}))
	accepted(t, api.ExecutableNumPartitions(&pjrtc.ExecutableNumPartitionsArgs{Executable: exe}))
	accepted(t, api.ExecutableNumOutputs(&pjrtc.ExecutableNumOutputsArgs{Executable: exe}))
	accepted(t, api.ExecutableSizeOfGeneratedCodeInBytes(&pjrtc.ExecutableSizeOfGeneratedCodeInBytesArgs{Executable: exe}))
	accepted(t, api.ExecutableGetCostAnalysis(&pjrtc.ExecutableGetCostAnalysisArgs{Executable: exe}))
	accepted(t, api.ExecutableOutputMemoryKinds(&pjrtc.ExecutableOutputMemoryKindsArgs{Executable: exe}))
	accepted(t, api.ExecutableParameterMemoryKinds(&pjrtc.ExecutableParameterMemoryKindsArgs{Executable: exe}))
	accepted(t, api.ExecutableFingerprint(&pjrtc.ExecutableFingerprintArgs{Executable: exe}))
	accepted(t, api.ExecutableGetCompileOptions(&pjrtc.ExecutableGetCompileOptionsArgs{Executable: exe}))
	accepted(t, api.ExecutableOptimizedProgram(&pjrtc.ExecutableOptimizedProgramArgs{Executable: exe, Program: &pjrtc.Program{StructSize: pjrtc.SizeofProgram}}))
}

func TestEventsAndContexts(t *testing.T) {
	api := plugin.API
	var create pjrtc.EventCreateArgs
	require.NoError(t, api.EventCreate(&create))
	ready := pjrtc.EventIsReadyArgs{Event: create.Event}
	require.NoError(t, api.EventIsReady(&ready))
	require.False(t, ready.IsReady)
	message := []byte("on purpose")
	require.NoError(t, api.EventSet(&pjrtc.EventSetArgs{
		Event: create.Event, ErrorCode: pjrtc.ErrorCode(pjrtc.DataLoss), ErrorMessage: &message[0], ErrorMessageSize: len(message),
	}))
	require.ErrorIs(t, api.EventAwait(&pjrtc.EventAwaitArgs{Event: create.Event}), pjrtc.DataLoss)
	require.ErrorContains(t, api.EventError(&pjrtc.EventErrorArgs{Event: create.Event}), "on purpose")
	require.NoError(t, api.EventDestroy(&pjrtc.EventDestroyArgs{Event: create.Event}))

	var execution pjrtc.ExecuteContextCreateArgs
	require.NoError(t, api.ExecuteContextCreate(&execution))
	require.NoError(t, api.ExecuteContextDestroy(&pjrtc.ExecuteContextDestroyArgs{Context: execution.Context}))
}
