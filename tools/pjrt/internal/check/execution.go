package check

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pjrtgo/pjrtgo/client"
)

// productProgram gives a product and its transpose, which a compiler may lay out by columns.
const productProgram = `func.func @main(%a: tensor<3x4xf32>, %b: tensor<4x5xf32>) -> (tensor<3x5xf32>, tensor<5x3xf32>) {
	%p = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x5xf32>) -> tensor<3x5xf32>
	%t = stablehlo.transpose %p, dims = [1, 0] : (tensor<3x5xf32>) -> tensor<5x3xf32>
	return %p, %t : tensor<3x5xf32>, tensor<5x3xf32>
}`

// runProduct checks an executable of productProgram.
func runProduct(s *session, exe *client.Executable) error {
	device, a, b := exe.Devices()[0], numbers(12, 1), numbers(20, 2)
	x, errX := client.FromSlice(device, a, 3, 4)
	y, errY := client.FromSlice(device, b, 4, 5)
	if err := cmp.Or(errX, errY); err != nil {
		return err
	}
	results, err := exe.Execute(s.ctx, x, y)
	if err != nil {
		return err
	}
	product := matmul(a, b, 3, 4, 5)
	return cmp.Or(
		holds(s, fmt.Sprint("a product on ", device), results[0], product),
		holds(s, fmt.Sprint("its transpose on ", device), results[1], tabulate(15, func(i int) float32 { return product[i%3*5+i/3] })))
}

// incrementProgram's result can take its argument's place.
const incrementProgram = `func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
	%one = stablehlo.constant dense<1.0> : tensor<64xf32>
	%y = stablehlo.add %x, %one : tensor<64xf32>
	return %y : tensor<64xf32>
}`

const loopProgram = `func.func @main() -> tensor<i32> {
	%zero = stablehlo.constant dense<0> : tensor<i32>
	%r:2 = stablehlo.while(%i = %zero, %sum = %zero) : tensor<i32>, tensor<i32>
	cond {
		%limit = stablehlo.constant dense<100> : tensor<i32>
		%more = stablehlo.compare LT, %i, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
		stablehlo.return %more : tensor<i1>
	} do {
		%one = stablehlo.constant dense<1> : tensor<i32>
		%next = stablehlo.add %i, %one : tensor<i32>
		%total = stablehlo.add %sum, %next : tensor<i32>
		stablehlo.return %next, %total : tensor<i32>, tensor<i32>
	}
	return %r#1 : tensor<i32>
}`

func checkExecution(s *session) error {
	for _, device := range s.devices {
		exe, err := s.compile(productProgram, client.WithDevice(device))
		if err == nil {
			err = runProduct(s, exe)
		}
		if err != nil {
			return err
		}
	}
	results, err := s.call(loopProgram)
	if err != nil {
		return err
	}
	if err := holds(s, "a loop without arguments", results[0], []int32{5050}); err != nil {
		return err
	}
	exe, err := s.compile(incrementProgram)
	if err != nil {
		return err
	}
	_, err = increment(s, exe, client.ExecuteOptions{}, "100 queued launches")
	return err
}

// increment queues launches that each take the last one's result, checks the end, and returns the first argument.
func increment(s *session, exe *client.Executable, options client.ExecuteOptions, what string) (*client.Buffer, error) {
	const steps = 100
	start := numbers(64, 3)
	first, err := client.FromSlice(s.devices[0], start, len(start))
	buffers := []*client.Buffer{first}
	for step := 0; step < steps && err == nil; step++ {
		buffers, err = exe.ExecuteWith(s.ctx, options, buffers...)
	}
	if err != nil {
		return nil, err
	}
	return first, holds(s, what, buffers[0], tabulate(len(start), func(i int) float32 { return start[i] + steps }))
}

func checkDonation(s *session) error {
	exe, err := s.compile(incrementProgram, client.WithDonatable(0))
	if err != nil {
		return err
	}
	kept, err := increment(s, exe, client.ExecuteOptions{}, "steps that keep their argument")
	if err != nil {
		return err
	}
	if err := holds(s, "an argument that was kept", kept, numbers(64, 3)); err != nil {
		return err
	}
	donated, err := increment(s, exe, client.ExecuteOptions{Donate: []int{0}}, "steps that donate their argument")
	if err != nil {
		return err
	}
	if _, err := donated.Bytes(s.ctx); err == nil {
		return errors.New("a donated buffer can still be read")
	}
	return nil
}

func checkSerialization(s *session) error {
	exe, err := s.compile(productProgram)
	if err != nil {
		return err
	}
	serialized, err := exe.Serialize()
	if err != nil {
		return err
	}
	if err := exe.Close(); err != nil {
		return err
	}
	if exe, err = s.client.Load(s.ctx, serialized); err != nil {
		return err
	}
	return runProduct(s, exe)
}
