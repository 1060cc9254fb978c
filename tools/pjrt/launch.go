package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/plugins/tpu"
	"github.com/pjrtgo/pjrtgo/plugins/tpu/metadata"
	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/launch"
)

// launchFlags say which part of which job runs on this host.
type launchFlags struct {
	local, hosts, hostIndex int
	grace                   time.Duration
	config                  cluster.Config
}

func newLaunchCommand() *cobra.Command {
	var f launchFlags
	cmd := &cobra.Command{
		Use:   "launch -n N [flags] -- COMMAND [ARGUMENT...]",
		Short: "Start a job of several processes",
		Long: `Start N copies of a command as one job. Each gets PJRT_PROCESS_INDEX and
PJRT_PROCESS_COUNT, and its output appears behind its index. Signals are passed
on. When a process fails, the others are ended, and launch exits with its status.

On one host, launch runs an etcd that only you can reach. For several hosts, run
launch on each with the same --etcd, --job, --hosts and -n, and its own
--host-index. The password for --etcd-user is read from PJRT_ETCD_PASSWORD.
The CPU plugin's transport has no authentication: name an --interface on a
network that you trust.`,
		Example: `  pjrt launch -n 2 -- ./train
  pjrt launch -n 4 --hosts 2 --host-index 0 --interface eth0 --job run7 \
      --etcd https://etcd.example.com:2379 --etcd-cacert ca.pem -- ./train`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // what follows the command is the command's
	flags.IntVarP(&f.local, "processes", "n", 1, "processes to start on this host")
	flags.IntVar(&f.hosts, "hosts", 1, "hosts in the job; on a TPU slice, its hosts")
	flags.IntVar(&f.hostIndex, "host-index", 0, "this host's index, from 0; on a TPU slice, its worker id")
	flags.StringVar(&f.config.Job, "job", "", "the job's name in etcd, the same on every host")
	flags.StringVar(&f.config.Interface, "interface", "", "network interface that reaches the other hosts (default loopback)")
	flags.StringSliceVar(&f.config.Endpoints, "etcd", nil, "`URLS` of an existing etcd")
	flags.StringVar(&f.config.CACertFile, "etcd-cacert", "", "`FILE` with the authority that signed etcd's certificate")
	flags.StringVar(&f.config.CertFile, "etcd-cert", "", "`FILE` with a client certificate for etcd")
	flags.StringVar(&f.config.KeyFile, "etcd-key", "", "`FILE` with that certificate's key")
	flags.StringVar(&f.config.User, "etcd-user", "", "user to log in to etcd as")
	flags.DurationVar(&f.grace, "grace", 5*time.Second, "how long processes get to end before they are killed")
	cmd.MarkFlagsRequiredTogether("etcd-cert", "etcd-key")
	return cmd
}

func (f *launchFlags) run(cmd *cobra.Command, command []string) error {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	defer signal.Stop(signals)
	// A closed standard output must be an error, not our death before we have tidied up.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	defer signal.Stop(brokenPipes)

	if _, err := exec.LookPath(command[0]); err != nil {
		return &exitError{127, err}
	}
	slice, err := tpuSlice(cmd.Context(), os.DirFS("/"))
	if err != nil {
		return err
	}
	if slice != nil && !cmd.Flags().Changed("hosts") && len(slice.Hosts) > 1 {
		f.hosts, f.hostIndex = len(slice.Hosts), slice.Worker
	}
	if err := f.complete(); err != nil {
		return &exitError{exitUsage, err}
	}
	if len(f.config.Endpoints) == 0 && f.config.ProcessCount > 1 {
		server, err := etcdserver.Start(cmd.Context())
		if err != nil {
			return err
		}
		defer server.Close()
		f.config.Endpoints = []string{server.Endpoint()}
	}
	processes, err := f.processes(slice)
	if err != nil {
		return &exitError{exitUsage, err}
	}

	err = launch.Job{
		Command: command, Processes: processes, Signals: signals, Grace: f.grace,
		Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
	}.Run(cmd.Context())
	if failure, ok := errors.AsType[*launch.Failure](err); ok {
		return &exitError{failure.ExitCode(), failure}
	}
	return err
}

// complete checks the flags against each other, and fills in what follows from them.
func (f *launchFlags) complete() error {
	c := &f.config
	switch embedded := len(c.Endpoints) == 0; {
	case f.local < 1 || f.hosts < 1 || f.local > cluster.MaxProcesses/f.hosts:
		return errors.New("-n and --hosts must be at least 1, for a job of at most " + strconv.Itoa(cluster.MaxProcesses) + " processes")
	case f.hostIndex < 0 || f.hostIndex >= f.hosts:
		return errors.New("--host-index counts from 0, and must be less than --hosts")
	case f.hosts > 1 && (embedded || c.Job == "" || c.Interface == ""):
		return errors.New("a job on " + strconv.Itoa(f.hosts) + " hosts needs --etcd, --job and --interface")
	case embedded && c.CACertFile+c.CertFile+c.User != "":
		return errors.New("certificates and a user are for an existing etcd: name it with --etcd")
	}
	c.ProcessCount = f.local * f.hosts
	if c.Job == "" {
		c.Job = uuid.NewString()
	}
	if c.User != "" {
		c.Password = os.Getenv("PJRT_ETCD_PASSWORD")
	}
	return nil
}

// processes returns this host's processes. slice is nil unless they are to drive TPU chips.
func (f *launchFlags) processes(slice *tpu.Slice) ([]launch.Process, error) {
	if err := f.config.Check(); err != nil {
		return nil, err
	}
	processes := make([]launch.Process, f.local)
	for i := range processes {
		config := f.config
		config.ProcessIndex = f.hostIndex*f.local + i
		env := append(config.Environ(), "PJRT_LOCAL_PROCESS_INDEX="+strconv.Itoa(i), "PJRT_LOCAL_PROCESS_COUNT="+strconv.Itoa(f.local))
		if slice != nil {
			chips, err := slice.ProcessEnv(i, f.local)
			if err != nil {
				return nil, err
			}
			env = append(env, chips...)
		}
		processes[i] = launch.Process{Index: config.ProcessIndex, Env: env}
	}
	return processes, nil
}

// tpuSlice returns this host's slice, or nil if it has no chips or the job will use another plugin.
func tpuSlice(ctx context.Context, root fs.FS) (*tpu.Slice, error) {
	chips, err := tpu.Chips(root)
	if err != nil || len(chips) == 0 {
		return nil, err
	}
	if name, err := plugins.Choose(""); err != nil || name != "tpu" {
		return nil, err
	}
	slice, err := metadata.Slice(ctx, chips, os.Getenv)
	if err != nil {
		return nil, err
	}
	return &slice, nil
}
