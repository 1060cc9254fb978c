package main

import (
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
		Args:  cobra.ExactArgs(1),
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
	return report, nil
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
	for _, d := range drawings {
		fmt.Fprintf(table, "\nTiles of %s:\n%s\n", strings.Join(d.of, ", "), strings.TrimRight(d.picture, "\n"))
	}
	return table.Flush()
}
