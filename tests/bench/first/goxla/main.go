// Command goxla is the least program that gets a result from go-xla.
package main

import (
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/go-xla/pjrt"

	"github.com/pjrtgo/pjrtgo/tests/bench/first/npy"
)

func main() {
	npy.Main(func(plugin string, program, data []byte, elements int) {
		c := npy.Must(npy.Must(pjrt.GetPlugin(plugin)).NewClient(pjrt.NamedValuesMap{"cpu_device_count": int64(1)}))
		exe := npy.Must(c.Compile().WithStableHLO(program).Done())
		x := npy.Must(c.BufferFromHost().FromRawData(data, dtypes.Float32, []int{elements}).Done())
		npy.Check(npy.Must(exe.Execute(x).Done())[0].ToHost(data))
	})
}
