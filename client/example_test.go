package client_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const square = `
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %y = stablehlo.multiply %x, %x : tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}`

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func Example() {
	ctx := context.Background()
	c := must(client.Open(ctx, client.WithPlugin("cpu")))
	defer c.Close() // and with it, all that it made

	exe := must(c.Compile(ctx, []byte(square)))
	x := must(client.FromSlice(c.AddressableDevices()[0], []float32{1, 2, 3, 4}, 2, 2))
	outs := must(exe.Execute(ctx, x))
	fmt.Println(must(client.ToSlice[float32](ctx, outs[0])))
	// Output: [1 4 9 16]
}

func ExampleExecutable_ExecuteWith() {
	ctx := context.Background()
	c := must(client.Open(ctx, client.WithPlugin("cpu")))
	defer c.Close()

	exe := must(c.Compile(ctx, []byte(square), client.WithDonatable(0)))
	x := must(client.FromSlice(c.AddressableDevices()[0], []float32{1, 2, 3, 4}, 2, 2))
	for range 2 { // each step takes over the memory of the last
		x = must(exe.ExecuteWith(ctx, client.ExecuteOptions{Donate: []int{0}}, x))[0]
	}
	fmt.Println(must(client.ToSlice[float32](ctx, x)))
	// Output: [1 16 81 256]
}

func ExampleAlias() {
	ctx := context.Background()
	c := must(client.Open(ctx, client.WithPlugin("cpu")))
	defer c.Close()

	data := client.AlignedSlice[float32](4)
	copy(data, []float32{1, 2, 3, 4})
	x := must(client.Alias(c.AddressableDevices()[0], data, 2, 2))
	outs := must(must(c.Compile(ctx, []byte(square))).Execute(ctx, x))
	view := must(client.ViewOf[float32](ctx, outs[0]))
	defer view.Close()
	fmt.Println(must(view.At(3)))
	// Output: 16
}

func ExampleDistribute() {
	ctx := context.Background()
	c := must(client.Open(ctx, client.WithPlugin("cpu"), client.WithCPUDevices(8)))
	defer c.Close()

	mesh := must(sharding.NewMesh([]sharding.DeviceID{7, 4}, sharding.Axis{Name: "data", Size: 2}))
	rows := must(sharding.New(mesh, sharding.Spec{{"data"}, nil}))
	exe := must(c.Compile(ctx, []byte(square), client.WithInputShardings(rows)))
	x := must(client.Distribute(c, rows, []float32{1, 2, 3, 4}, 2, 2))
	y := must(exe.ExecuteArrays(ctx, x))[0]
	fmt.Println(y.Shards(), must(client.Gather[float32](ctx, y)))
	// Output: [f32[1,2] on device 7 f32[1,2] on device 4] [1 4 9 16]
}
