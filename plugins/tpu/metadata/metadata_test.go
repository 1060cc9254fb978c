package metadata

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/plugins/tpu"
)

// ask calls Slice against a local server. Every test goes through it, and it always
// names that server, so none can reach the real one.
func ask(ctx context.Context, t *testing.T, chips int, env map[string]string, handler http.HandlerFunc) (tpu.Slice, int32, error) {
	var requests atomic.Int32
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		assert.Equal(t, "Google", r.Header.Get("Metadata-Flavor"))
		assert.Equal(t, "/computeMetadata/v1/instance/attributes", path.Dir(r.URL.Path))
		handler(w, r)
	}))
	defer mock.Close()
	s, err := Slice(ctx, make([]tpu.Chip, chips), func(name string) string {
		if strings.HasPrefix(name, "GCE_METADATA_") {
			return mock.Listener.Addr().String()
		}
		return env[name]
	})
	return s, requests.Load(), err
}

func v4x16(w http.ResponseWriter, r *http.Request) {
	_, _ = io.WriteString(w, map[string]string{
		"tpu-env":                  "ACCELERATOR_TYPE: 'v4-16'\nCHIPS_PER_HOST_BOUNDS: '2,2,1'\nHOST_BOUNDS: '1,1,2'\nWORKER_ID: '1'\n",
		"worker-network-endpoints": "unknown:unknown:192.0.2.1,unknown:unknown:192.0.2.2",
	}[path.Base(r.URL.Path)])
}

func TestSlice(t *testing.T) {
	var seen atomic.Bool
	s, _, err := ask(t.Context(), t, 4, nil, func(w http.ResponseWriter, r *http.Request) {
		if !seen.Swap(true) {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		v4x16(w, r)
	})
	require.NoError(t, err)
	require.Equal(t, tpu.Slice{
		AcceleratorType: "v4-16", HostBounds: tpu.Bounds{1, 1, 2}, ChipBounds: tpu.Bounds{2, 2, 1},
		Hosts: []string{"192.0.2.1", "192.0.2.2"}, Worker: 1,
	}, s)
}

func TestNotAskedWithoutNeed(t *testing.T) {
	_, requests, err := ask(t.Context(), t, 0, nil, v4x16)
	require.ErrorContains(t, err, "no TPU chip")
	require.Zero(t, requests)
	for _, env := range []map[string]string{{"TPU_SKIP_MDS_QUERY": "1"}, {"TPU_WORKER_HOSTNAMES": "localhost"}} {
		_, requests, err = ask(t.Context(), t, 4, env, v4x16)
		require.NoError(t, err)
		require.Zero(t, requests)
	}
}

func TestServerFailures(t *testing.T) {
	for _, tt := range []struct {
		want     string
		requests int32
		handler  http.HandlerFunc
	}{
		{"404 Not Found", 1, http.NotFound},
		{"500 Internal", attempts, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) }},
		{"302 Found", 1, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "other", http.StatusFound) }},
		{"too large", 1, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, maxAttributeBytes+1)) }},
	} {
		_, requests, err := ask(t.Context(), t, 4, nil, tt.handler)
		require.ErrorContains(t, err, tt.want)
		require.ErrorContains(t, err, "TPU_SKIP_MDS_QUERY=1")
		require.Equal(t, tt.requests, requests)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, _, err := ask(ctx, t, 4, nil, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	require.ErrorIs(t, err, context.Canceled)
}
