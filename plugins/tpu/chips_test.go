package tpu

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/plugins/internal/pci/pcitest"
)

func TestChips(t *testing.T) {
	for _, tt := range []struct {
		vm, generation        string
		id                    uint32
		chips, runtimeDevices int
	}{
		{"v2-8", "v2/v3", 0x0027, 4, 8},
		{"v3-8", "v2/v3", 0x0027, 4, 8},
		{"v4-8", "v4", 0x005e, 4, 4},
		{"v5p-8", "v5p", 0x0062, 4, 4},
		{"v5litepod-1", "v5e", 0x0063, 1, 1},
		{"v5litepod-8", "v5e", 0x0063, 8, 8},
		{"v6e-4", "v6e", 0x006f, 4, 4},
		{"v6e-8", "v6e", 0x006f, 8, 8},
		{"tpu7x-8", "7x", 0x0076, 4, 8},
	} {
		t.Run(tt.vm, func(t *testing.T) {
			chips, err := Chips(pcitest.TPUVM(tt.id, tt.chips))
			require.NoError(t, err)
			require.Len(t, chips, tt.chips)
			total := 0
			for _, chip := range chips {
				require.Equal(t, tt.generation, chip.Generation)
				total += chip.RuntimeDevices
			}
			require.Equal(t, tt.runtimeDevices, total)
		})
	}
}

func TestChipletsCountAsOneChip(t *testing.T) {
	root := pcitest.TPUVM(0x0076, 4)
	for i := range 4 {
		pcitest.Add(root, fmt.Sprintf("0000:01:%02x.1", i), googleVendor, 0x0076, 0xff0000)
	}
	chips, err := Chips(root)
	require.NoError(t, err)
	require.Len(t, chips, 4)
}

func TestNoChips(t *testing.T) {
	for name, root := range map[string]fstest.MapFS{"no sysfs": {}, "a plain cloud VM": pcitest.TPUVM(0, 0)} {
		chips, err := Chips(root)
		require.NoError(t, err, name)
		require.Empty(t, chips, name)
	}
}

func TestUnreadableSysfsIsAnError(t *testing.T) {
	root := pcitest.TPUVM(0x005e, 4)
	root["sys/bus/pci/devices/0000:01:02.0/device"].Data = []byte("chip\n")
	_, err := Chips(root)
	require.ErrorContains(t, err, "0000:01:02.0")
}
