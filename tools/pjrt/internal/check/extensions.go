package check

import (
	"bytes"
	"errors"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
)

const kernelProgram = `func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
	%y = stablehlo.custom_call @reversed(%x) {api_version = 4 : i32, backend_config = {}} : (tensor<64xf32>) -> tensor<64xf32>
	return %y : tensor<64xf32>
}`

func reverseKernel(call *client.KernelCall) error {
	arg, err := client.KernelArg[float32](call, 0)
	if err != nil {
		return err
	}
	values, err := arg.ToSlice()
	if err != nil {
		return err
	}
	result, err := client.KernelResult[float32](call, 0)
	if err != nil {
		return err
	}
	slices.Reverse(values)
	return result.Write(values, 0)
}

func checkKernels(s *session) error {
	kernel, err := s.client.RegisterKernel("reversed", reverseKernel)
	if err != nil {
		return err
	}
	defer kernel.Close()
	values := numbers(64, 4)
	x, err := client.FromSlice(s.devices[0], values, len(values))
	if err != nil {
		return err
	}
	results, err := s.call(kernelProgram, x)
	if err != nil {
		return err
	}
	slices.Reverse(values)
	return holds(s, "a Go kernel's result", results[0], values)
}

func checkProfiler(s *session) error {
	const name = "profiled_product"
	exe, err := s.compile("module @" + name + " {" + productProgram + "}")
	if err != nil {
		return err
	}
	profiler, err := s.client.StartProfiler()
	if err != nil {
		return err
	}
	ranErr := runProduct(s, exe)
	profile, err := profiler.Stop()
	if err := errors.Join(ranErr, err); err != nil {
		return err
	}
	if !bytes.Contains(profile.XSpace, []byte(name)) {
		return errors.New("the profile does not name the program that ran")
	}
	return nil
}
