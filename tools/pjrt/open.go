package main

import (
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/plugins/install"
)

// open installs the CPU plugin if that is wanted and missing, joins the job if
// there is one, and opens a client. If p is not nil, a CPU client gets as many
// devices as it needs, unless CPU_NUM_DEVICES says otherwise.
func (f *sharedFlags) open(cmd *cobra.Command, p *placement, extra ...client.Option) (c *client.Client, closeAll func(), err error) {
	ctx := cmd.Context()
	if err := install.Ensure(ctx, f.plugin, cmd.ErrOrStderr()); err != nil {
		return nil, nil, err
	}
	logger := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	job, err := cluster.Join(ctx, cluster.WithLogger(logger))
	if err != nil {
		return nil, nil, err
	}
	options := []client.Option{client.WithPlugin(f.plugin), client.WithLogger(logger), client.WithCluster(job)}
	if p != nil && strings.TrimSpace(os.Getenv("CPU_NUM_DEVICES")) == "" {
		options = append(options, client.WithCPUDevices(p.cpuDevices(job.ProcessCount())))
	}
	if c, err = client.Open(ctx, append(options, extra...)...); err != nil {
		_ = job.Close()
		return nil, nil, err
	}
	return c, func() {
		_ = c.Close()
		_ = job.Close()
	}, nil
}
