package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// deviceReport is what `pjrt devices --json` prints.
type deviceReport struct {
	Platform string           `json:"platform,omitempty"`
	Physical []physicalDevice `json:"physical"`
	Runtime  []listedDevice   `json:"runtime"`
	Logical  []listedDevice   `json:"logical"`
}

type physicalDevice struct {
	Plugin         string `json:"plugin"`
	Kind           string `json:"kind"`
	Address        string `json:"address"`
	RuntimeDevices int    `json:"runtime_devices"`
}

type listedDevice struct {
	ID          sharding.DeviceID `json:"id"`
	Kind        string            `json:"kind"`
	Process     int               `json:"process"`
	Addressable bool              `json:"addressable"`
	Virtual     bool              `json:"virtual,omitempty"`
	Attributes  map[string]any    `json:"attributes,omitempty"`
}

func newDevicesCommand() *cobra.Command {
	var f sharedFlags
	var asJSON, noLoad bool
	cmd := &cobra.Command{
		Use:   "devices",
		Short: "List the physical, runtime and logical devices",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			physical, err := plugins.PhysicalDevices()
			if err != nil {
				return err
			}
			report := deviceReport{Physical: []physicalDevice{}, Runtime: []listedDevice{}, Logical: []listedDevice{}}
			for _, d := range physical {
				report.Physical = append(report.Physical, physicalDevice(d))
			}
			if !noLoad {
				c, closeClient, err := f.open(cmd, nil, client.WithLogger(nil)) // SPMD mode's warning would only repeat the list
				if err != nil {
					return err
				}
				defer closeClient()
				report.Platform, report.Runtime, report.Logical = c.Platform(), listDevices(c.RuntimeDevices()), listDevices(c.LogicalDevices())
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), report)
			}
			return report.print(cmd.OutOrStdout())
		},
	}
	f.addPlugin(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&noLoad, "no-load", false, "list only the physical devices, which needs no plugin and works while another process holds them")
	return cmd
}

func listDevices(devices []*client.Device) []listedDevice {
	list := make([]listedDevice, len(devices))
	for i, d := range devices {
		list[i] = listedDevice{d.ID(), d.Kind(), d.ProcessIndex(), d.IsAddressable(), d.IsVirtual(), map[string]any{}}
		for _, attribute := range d.Attributes() {
			list[i].Attributes[attribute.Name] = attribute.Value()
		}
	}
	return list
}

func (r deviceReport) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Physical devices: %d\n", len(r.Physical))
	for _, d := range r.Physical {
		fmt.Fprintf(table, "  %s\t%s\truntime devices: %d\n", d.Address, d.Kind, d.RuntimeDevices)
	}
	if r.Platform == "" {
		return table.Flush()
	}
	fmt.Fprintf(table, "Runtime devices: %d, on platform %s\n", len(r.Runtime), r.Platform)
	for _, d := range r.Runtime {
		fmt.Fprintf(table, "  %d\t%s\tprocess %d", d.ID, d.Kind, d.Process)
		for _, name := range slices.Sorted(maps.Keys(d.Attributes)) {
			fmt.Fprintf(table, "\t%s=%v", name, d.Attributes[name])
		}
		fmt.Fprintln(table)
	}
	meaning := "one for each runtime device"
	if r.Logical[0].Virtual {
		meaning = "the virtual device of SPMD mode"
	}
	fmt.Fprintf(table, "Logical devices: %d, %s\n", len(r.Logical), meaning)
	return table.Flush()
}
