package etcdserver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
)

func TestTheSocketIsPrivateAndNothingRemains(t *testing.T) {
	deep := filepath.Join(t.TempDir(), strings.Repeat("long, ", 20))
	require.NoError(t, os.Mkdir(deep, 0o700))
	t.Setenv("TMPDIR", deep)
	server, err := etcdserver.Start(t.Context())
	require.NoError(t, err)
	defer server.Close()

	socket, ok := strings.CutPrefix(server.Endpoint(), "unix://")
	require.True(t, ok)
	folder, err := os.Stat(filepath.Dir(socket))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), folder.Mode().Perm())
	info, err := os.Stat(socket)
	require.NoError(t, err)
	assert.Equal(t, os.ModeSocket, info.Mode().Type())

	require.NoError(t, server.Close())
	assert.NoDirExists(t, filepath.Dir(socket))
}

func BenchmarkStartAndClose(b *testing.B) {
	for b.Loop() {
		server, err := etcdserver.Start(b.Context())
		require.NoError(b, err)
		require.NoError(b, server.Close())
	}
}
