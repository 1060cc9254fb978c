package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
)

func newInspectCommand() *cobra.Command {
	var f programFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "inspect PROGRAM",
		Short: "Compile a program, and show its signature, shardings, cost and memory",
		Args:  oneProgram,
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.withProgram(cmd, args[0], func(exe *client.Executable) error {
				if !speaks(exe) {
					return nil
				}
				report, err := inspect(exe)
				if err != nil {
					return err
				}
				if asJSON {
					return printJSON(cmd.OutOrStdout(), report)
				}
				return report.print(cmd.OutOrStdout())
			})
		},
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// inspection is what `pjrt inspect` reports.
type inspection struct {
	Name        string              `json:"name"`
	Platform    string              `json:"platform"`
	Fingerprint string              `json:"fingerprint"`
	Replicas    int                 `json:"replicas"`
	Partitions  int                 `json:"partitions"`
	Devices     []sharding.DeviceID `json:"devices"`
	Collectives bool                `json:"collectives"`
	Parameters  []inspectedValue    `json:"parameters"`
	Results     []inspectedValue    `json:"results"`
	// These are for one device, and nil where the plugin gives no figures.
	Cost       *inspectedCost   `json:"cost,omitempty"`
	Memory     *inspectedMemory `json:"memory,omitempty"`
	HostMemory *inspectedMemory `json:"host_memory,omitempty"`
}

type inspectedCost struct {
	Flops           float64 `json:"flops"`
	Transcendentals float64 `json:"transcendentals"`
	BytesAccessed   float64 `json:"bytes_accessed"`
}

// inspectedMemory is in bytes.
type inspectedMemory struct {
	Total       int64 `json:"total"`
	Arguments   int64 `json:"arguments"`
	Results     int64 `json:"results"`
	Aliased     int64 `json:"aliased"`
	Temporaries int64 `json:"temporaries"`
	Code        int64 `json:"code"`
}

type inspectedValue struct {
	DType      string `json:"dtype"`
	Shape      []int  `json:"shape"`
	ShardShape []int  `json:"shard_shape"`
	Sharding   string `json:"sharding"`
	Donatable  bool   `json:"donatable,omitempty"`

	value client.Value
}

func inspect(exe *client.Executable) (*inspection, error) {
	a := exe.Assignment()
	report := &inspection{
		Name: exe.Name(), Platform: exe.Client().Platform(), Fingerprint: exe.Fingerprint(),
		Replicas: a.Replicas(), Partitions: a.Partitions(), Devices: a.Devices(), Collectives: exe.HasCollectives(),
		Parameters: inspectValues(exe.Parameters()), Results: inspectValues(exe.Results()),
	}
	for _, i := range exe.Donatable() {
		report.Parameters[i].Donatable = true
	}
	if cost, err := exe.Cost(); err == nil {
		report.Cost = &inspectedCost{cost.Flops, cost.Transcendentals, cost.BytesAccessed}
	} else if !errors.Is(err, client.ErrUnsupported) {
		return nil, err
	}
	if stats, err := exe.MemoryStats(); err == nil {
		report.Memory = inspectMemory(stats.Device)
		if stats.Host != (client.MemoryUse{}) {
			report.HostMemory = inspectMemory(stats.Host)
		}
	} else if !errors.Is(err, client.ErrUnsupported) {
		return nil, err
	}
	return report, nil
}

func inspectMemory(u client.MemoryUse) *inspectedMemory {
	return &inspectedMemory{u.Total(), u.Arguments, u.Results, u.Aliased, u.Temporaries, u.Code}
}

func (m *inspectedMemory) print(w io.Writer, title string) {
	if m != nil {
		fmt.Fprintf(w, "%s: %d bytes (arguments %d, results %d, aliased %d, temporaries %d, code %d)\n",
			title, m.Total, m.Arguments, m.Results, m.Aliased, m.Temporaries, m.Code)
	}
}

func inspectValues(values []client.Value) []inspectedValue {
	inspected := make([]inspectedValue, len(values))
	for i, v := range values {
		inspected[i] = inspectedValue{
			DType: v.Shape.DType.String(), Shape: append([]int{}, v.Shape.Dims...), ShardShape: append([]int{}, v.ShardShape.Dims...),
			Sharding: v.Sharding.String(), value: v,
		}
	}
	return inspected
}

// drawing is a picture of tiles, with the values that are split so.
type drawing struct {
	picture string
	of      []string
}

func (r *inspection) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s on %s: %s of %s, on %s %v\n",
		r.Name, r.Platform, plural(r.Replicas, "replica"), plural(r.Partitions, "partition"), plural(len(r.Devices), "device"), r.Devices)
	var drawings []drawing
	for list, values := range [][]inspectedValue{r.Parameters, r.Results} {
		fmt.Fprintln(table)
		for i, v := range values {
			name := fmt.Sprintf("%s %d", []string{"parameter", "result"}[list], i)
			fmt.Fprintf(table, "%s\t%s", name, v.value.Shape)
			if r.Partitions > 1 {
				fmt.Fprintf(table, "\tshards %s\t%s", v.value.ShardShape, v.Sharding)
			}
			if v.Donatable {
				fmt.Fprint(table, "\tdonatable")
			}
			fmt.Fprintln(table)
			picture, err := v.value.Sharding.Picture(v.Shape)
			if err != nil || v.value.Sharding.Tiles() == nil {
				continue
			}
			at := slices.IndexFunc(drawings, func(d drawing) bool { return d.picture == picture })
			if at < 0 {
				at, drawings = len(drawings), append(drawings, drawing{picture: picture})
			}
			drawings[at].of = append(drawings[at].of, name)
		}
	}
	if r.Cost != nil || r.Memory != nil {
		fmt.Fprintln(table)
	}
	if c := r.Cost; c != nil {
		fmt.Fprintf(table, "Cost per device: %.0f flops, %.0f transcendentals, %.0f bytes accessed\n", c.Flops, c.Transcendentals, c.BytesAccessed)
	}
	r.Memory.print(table, "Memory per device")
	r.HostMemory.print(table, "Host memory per device")
	for _, d := range drawings {
		fmt.Fprintf(table, "\nTiles of %s:\n%s\n", strings.Join(d.of, ", "), strings.TrimRight(d.picture, "\n"))
	}
	return table.Flush()
}
