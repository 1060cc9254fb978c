package cuda

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/internal/pci/pcitest"
)

func unset(string) (string, bool) { return "", false }

func TestGPUs(t *testing.T) {
	root := fstest.MapFS{}
	pcitest.AddGPUs(root, 2)
	gpus, err := GPUs(root)
	require.NoError(t, err)
	require.Equal(t, []string{"0000:03:00.0", "0000:03:01.0"}, gpus)
}

func TestUsable(t *testing.T) {
	root := fstest.MapFS{}
	pcitest.AddGPUs(root, 4)
	require.Equal(t, 4, Usable(root, unset))
	for list, want := range map[string]int{"": 0, "-1": 0, "2": 1, "0, 3": 2, "0,2,-1,1": 2, "GPU-8932f937,MIG-1": 2, "none": 0} {
		require.Equal(t, want, Usable(root, func(string) (string, bool) { return list, true }), "%q", list)
	}

	container := fstest.MapFS{}
	pcitest.Add(container, "0000:03:00.0", nvidiaVendor, 0x2330, 0x030200)
	require.Zero(t, Usable(container, unset), "the host's GPU, not passed in")

	wsl := fstest.MapFS{"dev/dxg": {}}
	require.Zero(t, Usable(wsl, unset), "another maker's GPU")
	wsl["usr/lib/wsl/lib/libcuda.so.1"] = &fstest.MapFile{}
	require.Equal(t, 1, Usable(wsl, unset))
}

func TestOptions(t *testing.T) {
	require.Empty(t, Options{}.Values())
	require.Equal(t, []pjrtc.NamedValue{
		pjrtc.String("allocator", "cuda_async"), pjrtc.Float("memory_fraction", 0.5),
		pjrtc.Bool("preallocate", false), pjrtc.Int64List("visible_devices", []int64{1, 3}),
	}, Options{AllocatorAsync, 0.5, true, []int{1, 3}}.Values())
}

func TestTopology(t *testing.T) {
	target := strings.Join(requiredFields, ": 8\n") + ":8"
	values, err := Topology{Target: target, Hosts: 2, GPUs: 8}.Values()
	require.NoError(t, err)
	require.Equal(t, []pjrtc.NamedValue{pjrtc.String("target_config", target), pjrtc.String("topology", "1x2x8")}, values)

	for _, tt := range []struct {
		want     string
		topology Topology
	}{
		{"gives no major", Topology{}},
		{"gives no threads_per_warp", Topology{Target: strings.Replace(target, "threads_per_warp", "# threads_per_warp", 1)}},
		{"gives no threads_per_warp", Topology{Target: strings.Replace(target, "threads_per_warp: 8", "threads_per_warp: 0", 1)}},
		{"cannot have 0x-1x0", Topology{Target: target, Hosts: -1}},
		{"cannot have 0x65536x8", Topology{Target: target, Hosts: 1 << 16, GPUs: 8}},
	} {
		_, err := tt.topology.Values()
		require.ErrorIs(t, err, pjrtc.InvalidArgument)
		require.ErrorContains(t, err, tt.want)
	}
}
