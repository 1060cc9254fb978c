//go:build gpu

package gpu

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives"
	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/tests/hostref"
	"github.com/pjrtgo/pjrtgo/tests/models"
)

const workerVariable = "GPU_WORKER"

// runJob runs a worker in several processes that share the first GPU. NCCL allows
// that if it takes them for hosts of their own, which it then joins over loopback.
func runJob(t *testing.T, processes int, worker string) {
	server := must(etcdserver.Start(t.Context()))
	defer server.Close()
	var job errgroup.Group
	for i := range processes {
		config := cluster.Config{ProcessIndex: i, ProcessCount: processes, Job: "test", Endpoints: []string{server.Endpoint()}}
		cmd := exec.CommandContext(t.Context(), os.Args[0])
		cmd.Env = slices.Concat(os.Environ(), config.Environ(), []string{
			workerVariable + "=" + worker, fmt.Sprint("NCCL_HOSTID=host", i), "NCCL_SOCKET_IFNAME=lo", "NCCL_IB_DISABLE=1",
		})
		job.Go(func() error {
			output, err := cmd.CombinedOutput()
			assert.NoError(t, err, "process %d: %s", i, output)
			return err
		})
	}
	require.NoError(t, job.Wait())
}

func TestCollectivesMatchTheHost(t *testing.T) { runJob(t, 2, "collectives") }

func TestShardedModelsMatchJAX(t *testing.T) { runJob(t, 4, "models") }

func work(name string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 90*time.Second)
	defer cancel()
	job, err := cluster.Join(ctx)
	if err != nil {
		return err
	}
	defer job.Close()
	options := cuda.Options{OnDemand: true, VisibleDevices: []int{0}}
	c, err := client.Open(ctx, client.WithCluster(job), client.WithPluginOptions(options.Values()...))
	if err != nil {
		return err
	}
	defer c.Close()
	if err := map[string]func(context.Context, *client.Client) error{"collectives": checkCollectives, "models": checkModels}[name](ctx, c); err != nil {
		return err
	}
	return job.Barrier(ctx, "done")
}

func checkCollectives(ctx context.Context, c *client.Client) error {
	g := must(collectives.NewGroup(c.RuntimeDevices()...))
	defer g.Close()
	for _, operation := range hostref.Cases(g.Size()) {
		if err := operation.Check(ctx, g, hostref.Shapes(g.Size(), dtype.F32, dtype.S32)); err != nil {
			return fmt.Errorf("%s: %w", operation.Name, err)
		}
	}
	return nil
}

func checkModels(ctx context.Context, c *client.Client) error {
	for _, name := range []string{"shardmap", "shardmap_gspmd", "transformer_shardy4", "transformer_gspmd4"} {
		model := models.Get(name)
		exe := must(c.Compile(ctx, model.Program))
		var arguments []*client.Array
		for i, input := range model.Inputs() {
			p := exe.Parameters()[i]
			arguments = append(arguments, must(client.DistributeBytes(c, p.Sharding, p.Shape, input)))
		}
		var results [][]byte
		for _, a := range must(exe.ExecuteArrays(ctx, arguments...)) {
			results = append(results, must(a.Bytes(ctx)))
		}
		if err := model.Check(results); err != nil {
			return err
		}
	}
	return nil
}
