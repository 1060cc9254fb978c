// Command app squares three numbers with the program that its argument names.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/pjrtgo/pjrtgo/client"
)

func main() {
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string) error {
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	c, err := client.Open(ctx, client.WithPlugin("cpu"))
	if err != nil {
		return err
	}
	defer c.Close()
	exe, err := c.Compile(ctx, program)
	if err != nil {
		return err
	}
	x, err := client.FromSlice(exe.Devices()[0], []int32{11, 12, 13}, 3)
	if err != nil {
		return err
	}
	results, err := exe.Execute(ctx, x)
	if err != nil {
		return err
	}
	squares, err := client.ToSlice[int32](ctx, results[0])
	if err != nil {
		return err
	}
	fmt.Println(squares)
	return nil
}
