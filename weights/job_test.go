package weights

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
)

// together calls f for both processes of a job at once.
func together(f func(process int)) {
	var group sync.WaitGroup
	group.Go(func() { f(0) })
	group.Go(func() { f(1) })
	group.Wait()
}

// bytesRead returns how much this process has read so far.
func bytesRead(t *testing.T) (n int) {
	t.Helper()
	_, err := fmt.Sscanf(contentOf(t, "/proc/self/io"), "rchar: %d", &n)
	require.NoError(t, err)
	return n
}

func TestAJobLoadsItsOwnTilesAndSavesThemTogether(t *testing.T) {
	const rows, columns = 1024, 4096
	path := savedRamp(t, openClient(t), rows, columns)
	server, err := etcdserver.Start(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Close()) })
	var clients [2]*client.Client
	together(func(i int) {
		job, err := cluster.Join(t.Context(), cluster.WithConfig(cluster.Config{ProcessIndex: i, ProcessCount: 2, Job: "weights", Endpoints: []string{server.Endpoint()}}))
		require.NoError(t, err)
		t.Cleanup(func() { _ = job.Close() })
		clients[i] = openClient(t, client.WithCluster(job), client.WithCPUDevices(2))
	})
	require.False(t, t.Failed())

	f := openFile(t, path)
	var arrays [2]map[string]*client.Array
	for i, c := range clients {
		arrays[i] = map[string]*client.Array{}
		for name, spec := range map[string]string{"rows": "process+local,_", "columns": "_,process"} {
			before := bytesRead(t)
			arrays[i][name], err = f.LoadSharded(t.Context(), c, split(t, c, "process=2,local=2", spec), "ramp")
			require.NoError(t, err)
			require.InEpsilon(t, rows*columns*4/2, bytesRead(t)-before, 0.1, "process %d, by %s", i, name)
		}
	}

	// Process 0 cannot write the first time, and must not leave process 1 behind.
	dir := filepath.Join(t.TempDir(), "later")
	path = filepath.Join(dir, "out.safetensors")
	together(func(i int) {
		if i == 0 {
			assert.ErrorIs(t, Save(t.Context(), path, arrays[0], nil), os.ErrNotExist)
			assert.NoError(t, os.Mkdir(dir, 0o700))
			assert.NoError(t, Save(t.Context(), path, arrays[0], nil))
		} else {
			assert.NoError(t, Contribute(t.Context(), arrays[1]))
			assert.NoError(t, Contribute(t.Context(), arrays[1]))
		}
	})
	buffers, err := openFile(t, path).LoadAll(t.Context(), clients[0].AddressableDevices()[0])
	require.NoError(t, err)
	require.Len(t, buffers, 2)
	for name, b := range buffers {
		got, err := client.ToSlice[int32](t.Context(), b)
		require.NoError(t, err)
		require.True(t, slices.Equal(ramp(rows*columns), got), name)
	}
}
