package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/sharding"
)

const (
	benchMinBytes   = 16
	benchMaxBytes   = 64 << 20
	benchCPUDevices = 4 // in the whole job, unless CPU_NUM_DEVICES is set
)

func newBenchCommand() *cobra.Command {
	var f sharedFlags
	var asJSON bool
	var maxBytes int
	var budget time.Duration
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time all-reduce over all devices, alone or under pjrt launch",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if maxBytes < benchMinBytes || maxBytes > benchMaxBytes {
				return usageErrorf("--max-bytes %d: use %d to %d", maxBytes, benchMinBytes, benchMaxBytes)
			}
			if budget <= 0 {
				return usageErrorf("--time %s: use a positive duration", budget)
			}
			c, closeAll, err := f.open(cmd, &placement{axes: []sharding.Axis{{Name: "ranks", Size: benchCPUDevices}}})
			if err != nil {
				return err
			}
			defer closeAll()
			group, err := collectives.NewGroup(c.RuntimeDevices()...)
			if err != nil {
				return err
			}
			defer group.Close()
			report, err := (&bench{c, group, budget}).run(cmd.Context(), maxBytes)
			switch {
			case err != nil || c.ProcessIndex() != 0:
				return err
			case asJSON:
				return printJSON(cmd.OutOrStdout(), report)
			}
			return report.print(cmd.OutOrStdout())
		},
	}
	f.addPlugin(cmd)
	cmd.Flags().IntVar(&maxBytes, "max-bytes", benchMaxBytes, "the largest operand's size in `BYTES`; sizes start at 16 and grow fourfold")
	cmd.Flags().DurationVar(&budget, "time", 300*time.Millisecond, "roughly how long to spend on each figure")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// benchReport is what `pjrt bench` reports. A time is that of one step, in seconds.
type benchReport struct {
	Platform    string      `json:"platform"`
	Devices     int         `json:"devices"`
	Processes   int         `json:"processes"`
	AllReduce   []benchSize `json:"all_reduce"`
	NineTensors struct {
		OneLaunch    float64 `json:"one_launch_seconds"`
		NineLaunches float64 `json:"nine_launches_seconds"`
	} `json:"nine_tensors"`
}

type benchSize struct {
	Bytes   int     `json:"bytes"` // on each device
	OneCall float64 `json:"one_call_seconds"`
	PerRank float64 `json:"per_rank_seconds"`
}

func (r *benchReport) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "All-reduce of s32 on %s: %s, process count %d\n\n", r.Platform, plural(r.Devices, "device"), r.Processes)
	fmt.Fprintln(table, "bytes\tone call (µs)\tper rank (µs)\tratio\tper rank (MB/s)\t")
	for _, s := range r.AllReduce {
		fmt.Fprintf(table, "%d\t%.1f\t%.1f\t%.2f\t%.1f\t\n", s.Bytes, s.OneCall*1e6, s.PerRank*1e6, s.PerRank/s.OneCall, float64(s.Bytes)/s.PerRank/1e6)
	}
	nine := r.NineTensors
	fmt.Fprintf(table, "\nNine tensors: %.1f µs in one launch, %.1f µs in nine (%.1fx)\n", nine.OneLaunch*1e6, nine.NineLaunches*1e6, nine.NineLaunches/nine.OneLaunch)
	return table.Flush()
}
