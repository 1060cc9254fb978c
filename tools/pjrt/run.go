package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/client"
)

type runFlags struct {
	programFlags
	inputs  []string
	output  string
	profile string
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run PROGRAM [-i FILE]... [-o DIR]",
		Short: "Run a program on arrays from .npy or safetensors files",
		Long: `Run a program, and print its results or write them whole.

PROGRAM is StableHLO text or bytecode, an HloModuleProto, or what pjrt compile wrote.
Each -i gives the next parameters: an .npy file one, and a safetensors file all its tensors in the
order of their names, or those listed as FILE:NAME,NAME.`,
		Example: `  pjrt run model.mlir -i x.npy -i y.npy -o out
  pjrt run step.mlir -i weights.safetensors -i batch.npy -o next.safetensors
  pjrt run model.mlir -i x.npy --mesh data=2,model=2 --in-sharding 0=data,_`,
		Args: oneProgram,
		RunE: func(cmd *cobra.Command, args []string) error {
			out, err := parseDestination(f.output)
			if err != nil {
				return err
			}
			var in inputs
			defer in.close()
			for _, flag := range f.inputs {
				if err := in.add(flag); err != nil {
					return err
				}
			}
			return f.withProgram(cmd, args[0], func(exe *client.Executable) error { return f.run(cmd, exe, &in, out) })
		},
	}
	f.add(cmd)
	cmd.Flags().StringArrayVarP(&f.inputs, "input", "i", nil, "an .npy or safetensors `FILE` with the next parameters (repeatable)")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write the results as 0.npy, 1.npy, ... in this `DIR`, or into one file if it ends in .npy or .safetensors")
	cmd.Flags().StringVar(&f.profile, "profile", "", "write a profile of the execution under this `DIR`, for XProf")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, exe *client.Executable, in *inputs, out destination) error {
	ctx := cmd.Context()
	args, err := arguments(ctx, exe, in)
	if err != nil {
		return err
	}
	if err := out.prepare(exe); err != nil {
		return err
	}
	var results []result
	err = profiled(exe.Client(), f.profile, cmd.ErrOrStderr(), func() (err error) {
		if results, err = call(ctx, exe, args); err != nil {
			return fmt.Errorf("running %s: %w", exe.Name(), err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return out.deliver(ctx, results, speaks(exe), cmd.OutOrStdout())
}
