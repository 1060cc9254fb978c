package tpu

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type vars map[string]string

func (v vars) get(name string) string { return v[name] }

func (v vars) metadata(attribute string) (string, error) {
	if value, ok := v[attribute]; ok {
		return value, nil
	}
	return "", errors.New("no attribute " + attribute)
}

func hostList(n int) string {
	hosts := make([]string, n)
	for i := range hosts {
		hosts[i] = fmt.Sprint("w", i)
	}
	return strings.Join(hosts, ",")
}

// The wanted values are those of configure_topology in PyTorch/XLA's torch_xla/_internal/tpu.py.
func TestOneProcessAChip(t *testing.T) {
	for _, tt := range []struct {
		accelerator, hostBounds, chipBounds string
		chips, hosts, worker                int
		processBounds                       string
	}{
		{"v2-8", "", "", 4, 1, 0, "2,2,1"},
		{"v2-32", "", "", 4, 4, 3, "4,4,1"},
		{"v3-8", "", "", 4, 1, 0, "2,2,1"},
		{"v3-64", "", "", 4, 8, 5, "4,8,1"},
		{"v4-8", "1,1,1", "2,2,1", 4, 1, 0, "2,2,1"},
		{"v4-32", "1,1,4", "2,2,1", 4, 4, 1, "2,2,4"},
		{"v5p-128", "2,2,4", "2,2,1", 4, 16, 15, "4,4,4"},
		{"v5litepod-8", "1,1,1", "2,4,1", 8, 1, 0, "2,4,1"},
		{"v5litepod-16", "2,2,1", "2,2,1", 4, 4, 2, "4,4,1"},
		{"v6e-4", "1,1,1", "2,2,1", 4, 1, 0, "2,2,1"},
		{"v6e-32", "2,4,1", "2,2,1", 4, 8, 7, "4,8,1"},
	} {
		t.Run(tt.accelerator, func(t *testing.T) {
			chips := make([]Chip, tt.chips)
			fromEnv, err := Describe(chips, vars{
				"TPU_ACCELERATOR_TYPE": tt.accelerator, "TPU_HOST_BOUNDS": tt.hostBounds, "TPU_CHIPS_PER_HOST_BOUNDS": tt.chipBounds,
				"TPU_WORKER_ID": fmt.Sprint(tt.worker), "TPU_WORKER_HOSTNAMES": hostList(tt.hosts),
			}.get, nil)
			require.NoError(t, err)
			fromMetadata, err := Describe(chips, vars{}.get, vars{
				"tpu-env": fmt.Sprintf("ACCELERATOR_TYPE: '%s'\nAGENT_IMAGE: 'agent:stable'\nCHIPS_PER_HOST_BOUNDS: '%s'\nHOST_BOUNDS: '%s'\nWORKER_ID: '%d'\n",
					tt.accelerator, tt.chipBounds, tt.hostBounds, tt.worker),
				"worker-network-endpoints": strings.ReplaceAll(hostList(tt.hosts), "w", "unknown:unknown:w"),
			}.metadata)
			require.NoError(t, err)
			require.Equal(t, fromEnv, fromMetadata)

			ownHost := fmt.Sprint("w", tt.worker)
			if tt.hosts == 1 {
				ownHost = "localhost"
			}
			for i := range tt.chips {
				env, err := fromEnv.ProcessEnv(i, tt.chips)
				require.NoError(t, err)
				task := tt.worker*tt.chips + i
				require.Subset(t, env, []string{
					"TPU_PROCESS_BOUNDS=" + tt.processBounds, "TPU_CHIPS_PER_PROCESS_BOUNDS=1,1,1",
					fmt.Sprint("TPU_VISIBLE_CHIPS=", i), fmt.Sprint("CLOUD_TPU_TASK_ID=", task), fmt.Sprint("TPU_PROCESS_PORT=", 8476+i),
				})
				addresses := strings.Split(strings.TrimPrefix(env[4], "TPU_PROCESS_ADDRESSES="), ",")
				require.Len(t, addresses, tt.hosts*tt.chips)
				require.Equal(t, fmt.Sprint(ownHost, ":", 8476+i), addresses[task])
			}
		})
	}
}

// The single hosts agree with JAX's jax/_src/test_multiprocess.py.
func TestOneProcessAHost(t *testing.T) {
	for _, tt := range []struct {
		chips int
		env   vars
		want  string
	}{
		{1, vars{"TPU_SKIP_MDS_QUERY": "1"}, "1,1,1 1,1,1 0 0 localhost:8476 8476"},
		{4, vars{"TPU_SKIP_MDS_QUERY": "true"}, "1,1,1 2,2,1 0,1,2,3 0 localhost:8476 8476"},
		{8, vars{"TPU_WORKER_HOSTNAMES": "localhost"}, "1,1,1 2,4,1 0,1,2,3,4,5,6,7 0 localhost:8476 8476"},
		{4, vars{"TPU_WORKER_HOSTNAMES": "a.job, b.job\r", "TPU_WORKER_ID": " 1", "TPU_HOST_BOUNDS": "1, 1, 2"}, "1,1,2 2,2,1 0,1,2,3 1 a.job:8476,b.job:8476 8476"},
	} {
		s, err := Describe(make([]Chip, tt.chips), tt.env.get, nil)
		require.NoError(t, err)
		env, err := s.ProcessEnv(0, 1)
		require.NoError(t, err)
		for i := range env {
			_, env[i], _ = strings.Cut(env[i], "=")
		}
		require.Equal(t, tt.want, strings.Join(env, " "))
	}
}

// PyTorch/XLA lists these shapes one by one.
func TestImpliedHostBounds(t *testing.T) {
	for accelerator, want := range map[string]string{
		"v2-8": "1,1,1", "v2-32": "2,2,1", "v2-128": "4,4,1", "v2-256": "4,8,1", "v2-512": "8,8,1",
		"v3-64": "2,4,1", "v3-1024": "8,16,1", "V3-2048": "16,16,1", "v4-32": "",
	} {
		require.Equal(t, want, impliedHostBounds(accelerator, 4), accelerator)
	}
}

func TestEnvironmentOutranksMetadata(t *testing.T) {
	s, err := Describe(make([]Chip, 4), vars{"TPU_HOST_BOUNDS": "2,1,1"}.get, vars{
		"tpu-env": "HOST_BOUNDS: '1,1,2'\r\n", "agent-worker-number": "1\n", "worker-network-endpoints": "a,b\n",
	}.metadata)
	require.NoError(t, err)
	require.Equal(t, Slice{HostBounds: Bounds{2, 1, 1}, ChipBounds: Bounds{2, 2, 1}, Hosts: []string{"a", "b"}, Worker: 1}, s)
}

func TestBadDescriptions(t *testing.T) {
	for want, env := range map[string]vars{
		`TPU_WORKER_ID is ""`:            {"TPU_WORKER_HOSTNAMES": "a,b", "TPU_HOST_BOUNDS": "1,1,2"},
		`TPU_WORKER_ID is "2"`:           {"TPU_WORKER_HOSTNAMES": "a,b", "TPU_HOST_BOUNDS": "1,1,2", "TPU_WORKER_ID": "2"},
		`TPU_HOST_BOUNDS is ""`:          {"TPU_WORKER_HOSTNAMES": "a,b", "TPU_WORKER_ID": "0"},
		`TPU_HOST_BOUNDS is "2x2"`:       {"TPU_WORKER_HOSTNAMES": "a", "TPU_HOST_BOUNDS": "2x2"},
		"TPU_WORKER_HOSTNAMES lists 1":   {"TPU_SKIP_MDS_QUERY": "1", "TPU_ACCELERATOR_TYPE": "v3-32"},
		`TPU_WORKER_HOSTNAMES holds "a:`: {"TPU_WORKER_HOSTNAMES": "a:8476"},
		"this host has 4":                {"TPU_SKIP_MDS_QUERY": "1", "TPU_CHIPS_PER_HOST_BOUNDS": "2,4,1"},
		"no attribute tpu-env; to do":    {},
	} {
		_, err := Describe(make([]Chip, 4), env.get, vars{}.metadata)
		require.ErrorContains(t, err, want)
	}
}

func TestProcessEnvRefuses(t *testing.T) {
	s, err := Describe(make([]Chip, 4), vars{"TPU_SKIP_MDS_QUERY": "1"}.get, nil)
	require.NoError(t, err)
	_, err = s.ProcessEnv(0, 3)
	require.ErrorContains(t, err, "3 processes over this host's 4 TPU chips")
	_, err = s.ProcessEnv(4, 4)
	require.ErrorContains(t, err, "process 4")
}

func TestUsersChoiceOfChipsIsKept(t *testing.T) {
	s, err := Describe(make([]Chip, 4), vars{"TPU_SKIP_MDS_QUERY": "1", "TPU_VISIBLE_CHIPS": "2"}.get, nil)
	require.NoError(t, err)
	env, err := s.ProcessEnv(0, 1)
	require.NoError(t, err)
	require.Empty(t, env)
	_, err = s.ProcessEnv(0, 4)
	require.ErrorContains(t, err, "TPU_VISIBLE_CHIPS=2")
}

func FuzzDescribe(f *testing.F) {
	f.Add("ACCELERATOR_TYPE: 'v4-16'\nHOST_BOUNDS: '1,1,2'\nWORKER_ID: '1'\n", "n:1:10.0.0.1,n:2:10.0.0.2")
	f.Add("TPU_ACCELERATOR_TYPE: v3-8", "host")
	f.Fuzz(func(t *testing.T, tpuEnv, endpoints string) {
		s, err := Describe(make([]Chip, 4), vars{}.get, vars{"tpu-env": tpuEnv, "worker-network-endpoints": endpoints, "agent-worker-number": "0"}.metadata)
		if err != nil {
			return
		}
		count := s.ChipBounds.Size()
		env, err := s.ProcessEnv(count-1, count)
		require.NoError(t, err)
		require.Equal(t, s.HostBounds.Size()*count, strings.Count(env[4], ":"))
	})
}
