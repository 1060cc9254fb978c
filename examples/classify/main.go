// Classify names the clothes in eight pictures, with a small network that
// export.py trained in JAX. On first use it installs the CPU plugin.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

var (
	//go:embed model.mlir
	model []byte // StableHLO, with the weights as constants

	//go:embed images.bin
	images []uint8 // 8 by 28 by 28 pixels, from Zalando Research's Fashion-MNIST

	names = []string{"T-shirt", "trousers", "pullover", "dress", "coat", "sandal", "shirt", "sneaker", "bag", "ankle boot"}
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	if err := install.Ensure(ctx, "", os.Stderr); err != nil {
		return err
	}
	c, err := client.Open(ctx)
	if err != nil {
		return err
	}
	defer c.Close() // closes its buffers and executables too

	exe, err := c.Compile(ctx, model)
	if err != nil {
		return err
	}
	x, err := client.FromSlice(c.AddressableDevices()[0], images, 8, 28, 28)
	if err != nil {
		return err
	}
	results, err := exe.Execute(ctx, x)
	if err != nil {
		return err
	}
	classes, err := client.ToSlice[int32](ctx, results[0])
	if err != nil {
		return err
	}
	confidences, err := client.ToSlice[float32](ctx, results[1])
	if err != nil {
		return err
	}
	for i, class := range classes {
		fmt.Fprintf(out, "picture %d: %s (%.0f%%)\n", i, names[class], 100*confidences[i])
	}
	return nil
}
