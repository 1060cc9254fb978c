// Command binding is the least program that gets a result from this binding.
package main

import (
	"context"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/tests/bench/first/npy"
)

func main() {
	npy.Main(func(plugin string, program, data []byte, elements int) {
		ctx := context.Background()
		c := npy.Must(client.Open(ctx, client.WithPlugin(plugin), client.WithCacheDir("")))
		exe := npy.Must(c.Compile(ctx, program))
		x := npy.Must(client.FromBytes(c.AddressableDevices()[0], dtype.Shape{DType: dtype.F32, Dims: []int{elements}}, data))
		npy.Check(npy.Must(exe.Execute(ctx, x))[0].ReadInto(ctx, data))
	})
}
