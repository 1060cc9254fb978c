// Package consumer_test uses pjrtgo from a Bazel module of its own.
package consumer_test

import (
	"os"
	"slices"
	"testing"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

const square = `
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %y = stablehlo.multiply %x, %x : tensor<3xf32>
  return %y : tensor<3xf32>
}`

func TestRunsAProgram(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	check(install.Ensure(ctx, "cpu", os.Stderr))
	c, err := client.Open(ctx, client.WithPlugin("cpu"))
	check(err)
	defer func() { check(c.Close()) }()

	exe, err := c.Compile(ctx, []byte(square))
	check(err)
	x, err := client.FromSlice(c.AddressableDevices()[0], []float32{2, -3, 0.5}, 3)
	check(err)
	results, err := exe.Execute(ctx, x)
	check(err)
	got, err := client.ToSlice[float32](ctx, results[0])
	check(err)
	if want := []float32{4, 9, 0.25}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}
