// Command printloop prints a value from inside a compiled loop, through a kernel
// written in Go. The loop is Newton's method for the square root of 2.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

// Without has_side_effect, the compiler drops a call whose results are not used.
const newton = `
func.func @main(%square: tensor<f64>) -> tensor<f64> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %x = %square) : tensor<i32>, tensor<f64>
  cond {
    %steps = stablehlo.constant dense<4> : tensor<i32>
    %go = stablehlo.compare LT, %i, %steps : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    stablehlo.custom_call @print(%x) {
      api_version = 4 : i32, has_side_effect = true, backend_config = {label = "estimate"}
    } : (tensor<f64>) -> ()
    %one = stablehlo.constant dense<1> : tensor<i32>
    %half = stablehlo.constant dense<0.5> : tensor<f64>
    %quotient = stablehlo.divide %square, %x : tensor<f64>
    %sum = stablehlo.add %x, %quotient : tensor<f64>
    %next = stablehlo.multiply %sum, %half : tensor<f64>
    %j = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %j, %next : tensor<i32>, tensor<f64>
  }
  return %r#1 : tensor<f64>
}`

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// printTo returns a kernel that prints its label and its argument.
func printTo(out io.Writer) client.KernelFunc {
	return func(call *client.KernelCall) error {
		label, err := client.KernelAttrString(call, "label")
		if err != nil {
			return err
		}
		arg, err := client.KernelArg[float64](call, 0)
		if err != nil {
			return err
		}
		value, err := arg.At(0)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(out, "%s %.9f\n", label, value)
		return err
	}
}

func run(ctx context.Context, out io.Writer) error {
	if err := install.Ensure(ctx, "cpu", os.Stderr); err != nil {
		return err
	}
	c, err := client.Open(ctx, client.WithPlugin("cpu"))
	if err != nil {
		return err
	}
	defer c.Close() // This also frees the executable and the buffers.

	kernel, err := c.RegisterKernel("print", printTo(out))
	if err != nil {
		return err
	}
	defer kernel.Close()

	exe, err := c.Compile(ctx, []byte(newton))
	if err != nil {
		return err
	}
	square, err := client.FromSlice(c.AddressableDevices()[0], []float64{2})
	if err != nil {
		return err
	}
	results, err := exe.Execute(ctx, square)
	if err != nil {
		return err
	}
	root, err := client.ToSlice[float64](ctx, results[0])
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "root %.9f\n", root[0])
	return err
}
