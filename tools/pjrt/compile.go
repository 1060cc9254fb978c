package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/plugins/install"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func newCompileCommand() *cobra.Command {
	var f sharedFlags
	var topology, output string
	cmd := &cobra.Command{
		Use:   "compile PROGRAM --topology NAME_OR_FILE -o FILE",
		Short: "Compile a program ahead of time, without the devices",
		Long: `Compile a program for devices that need not be present. "pjrt run FILE" runs the result where they are.

The topology also chooses the plugin, unless --plugin does:

  v4:2x2x1          a TPU slice
  h100.txtpb        GPUs described by a GpuTargetConfigProto as text, as many as the program needs
  h100.txtpb:1x2x8  the same, as partitions by hosts by GPUs a host
  cpu, cpu:8        CPU devices with this machine's instruction set`,
		Args: oneProgram,
		RunE: func(cmd *cobra.Command, args []string) error {
			code, p, err := f.readProgram(args[0])
			if err != nil {
				return err
			}
			if p.program.Compiled {
				return fmt.Errorf("%s is compiled already; pjrt run takes it as it is", args[0])
			}
			if output == "" {
				return usageErrorf("-o is empty; name a file")
			}
			if isSameFile(args[0], output) {
				return usageErrorf("-o %s would overwrite the program", output)
			}
			t, err := parseTopology(topology, p)
			if err != nil {
				return err
			}
			if isSameFile(t.file, output) {
				return usageErrorf("-o %s would overwrite the topology", output)
			}
			if err := prepareFile(output); err != nil {
				return err
			}
			t.plugin = cmp.Or(f.plugin, t.plugin)
			if err := install.Ensure(cmd.Context(), t.plugin, cmd.ErrOrStderr()); err != nil {
				return err
			}
			serialized, err := t.compile(cmd.Context(), code, p)
			if err != nil {
				return fmt.Errorf("%s for %s: %w", args[0], topology, err)
			}
			return writeFile(output, serialized)
		},
	}
	f.addPlugin(cmd)
	f.addPlacement(cmd)
	cmd.Flags().StringVar(&topology, "topology", "", "the `NAME_OR_FILE` of the devices to compile for")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("topology"), cmd.MarkFlagRequired("output")))
	return cmd
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// topologyFlag is what --topology asks for.
type topologyFlag struct {
	plugin, name string
	file         string // that describes a GPU
	options      []pjrtc.NamedValue
	cpuDevices   int // if not 0, a client stands in, since not every CPU plugin has topologies
}

// maxTargetBytes bounds a GPU's description, which is about a kilobyte.
const maxTargetBytes = 1 << 20

var (
	cpuTopology = regexp.MustCompile(`^cpu(?::(\d+))?$`)
	tpuTopology = regexp.MustCompile(`^(v\d|tpu)\w*:\d+(x\d+)+`)
	gpuShape    = regexp.MustCompile(`^(.+):([1-9]\d*(?:x[1-9]\d*){2})$`)
)

func parseTopology(text string, p *placement) (*topologyFlag, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	if match := cpuTopology.FindStringSubmatch(lower); match != nil {
		n, err := strconv.Atoi(cmp.Or(match[1], strconv.Itoa(p.cpuDevices(1))))
		if err != nil || n < 1 || n > cpu.MaxDevices {
			return nil, usageErrorf("--topology %s: there can be 1 to %d CPU devices", text, cpu.MaxDevices)
		}
		return &topologyFlag{plugin: plugins.CPU, cpuDevices: n}, nil
	}
	if tpuTopology.MatchString(lower) {
		return &topologyFlag{plugin: plugins.TPU, name: lower}, nil
	}

	path, gpus := text, cuda.Topology{GPUs: p.count()}
	for _, id := range p.ids {
		gpus.GPUs = max(gpus.GPUs, int(id)+1)
	}
	if match := gpuShape.FindStringSubmatch(text); match != nil {
		path = match[1]
		if _, err := fmt.Sscanf(match[2], "%dx%dx%d", &gpus.Partitions, &gpus.Hosts, &gpus.GPUs); err != nil {
			return nil, usageErrorf("--topology %s: %w", text, err)
		}
	}
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) && !strings.ContainsAny(path, "./") {
		return &topologyFlag{name: text}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("--topology: %w", err)
	}
	defer file.Close()
	target, err := io.ReadAll(io.LimitReader(file, maxTargetBytes+1))
	if err != nil {
		return nil, fmt.Errorf("--topology: %w", err)
	}
	if len(target) > maxTargetBytes {
		return nil, fmt.Errorf("--topology: %s is over 1 MiB, so it is no description of a GPU", path)
	}
	gpus.Target = string(target)
	options, err := gpus.Values()
	if err != nil {
		return nil, fmt.Errorf("--topology %s: %w", text, err)
	}
	return &topologyFlag{plugin: plugins.CUDA, file: path, options: options}, nil
}

func (t *topologyFlag) compile(ctx context.Context, code []byte, p *placement) ([]byte, error) {
	if t.cpuDevices > 0 {
		c, err := client.Open(ctx, client.WithPlugin(t.plugin), client.WithCPUDevices(t.cpuDevices), client.WithSPMD(false))
		if err != nil {
			return nil, err
		}
		defer c.Close()
		return compileOn(ctx, c, code, p)
	}
	topology, err := client.OpenTopology(ctx, t.name, client.WithPlugin(t.plugin), client.WithPluginOptions(t.options...))
	if err != nil {
		if t.name != "" && !errors.Is(err, plugins.ErrNotInstalled) {
			err = fmt.Errorf("%w; a topology is a TPU slice such as v4:2x2x1, a file that describes a GPU, or cpu", err)
		}
		return nil, err
	}
	defer topology.Close()
	return compileOn(ctx, topology, code, p)
}

// compiler is a client or a topology, and P is what it makes of a program.
type compiler[P any] interface {
	RuntimeDevices() []*client.Device
	Mesh(...sharding.Axis) (*sharding.Mesh, error)
	Compile(context.Context, []byte, ...client.CompileOption) (P, error)
}

func compileOn[P interface{ Serialize() ([]byte, error) }](ctx context.Context, c compiler[P], code []byte, p *placement) ([]byte, error) {
	mesh, err := p.mesh(deviceIDs(c.RuntimeDevices()))
	if err != nil {
		return nil, err
	}
	options, err := p.options(mesh)
	if err != nil {
		return nil, err
	}
	compiled, err := c.Compile(ctx, code, options...)
	if err != nil {
		return nil, err
	}
	return compiled.Serialize()
}
