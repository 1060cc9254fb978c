package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func FuzzPlacementFlags(f *testing.F) {
	f.Add("7,5,6,4", "data=2,model=2", "0=data,_,_", "1=data+model", uint8(1))
	f.Add("", "x=8", "3=", " 0 = x", uint8(8))
	f.Add("0..3", "", "0=devices", "-1=x", uint8(4))
	f.Add("", "a=4294967296,b=4294967296", "99999999999=a", "", uint8(0))
	available := []sharding.DeviceID{0, 1, 2, 3, 4, 5, 6, 7}
	f.Fuzz(func(t *testing.T, devices, axes, first, second string, partitions uint8) {
		flags := sharedFlags{devices: devices, mesh: axes, inShardings: []string{first, second}}
		p, err := flags.placement(client.Description{Replicas: 1, Partitions: int(partitions) + 1})
		if err != nil {
			return
		}
		require.Positive(t, p.cpuDevices(2))
		if mesh, err := p.mesh(available); err == nil {
			require.Subset(t, available, mesh.Devices())
			require.Equal(t, p.count(), min(mesh.Size(), p.count()))
			_, _ = p.options(mesh)
		}
	})
}
