package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestEvictsTheLeastRecentlyUsed(t *testing.T) {
	c, err := Open(t.TempDir(), 2500)
	require.NoError(t, err)
	old := time.Now().Add(-2 * time.Hour)
	foreign, abandoned := filepath.Join(c.dir, "notes.txt"), c.path(Key{9})+".123"
	for _, path := range []string{foreign, abandoned} {
		require.NoError(t, os.WriteFile(path, nil, 0o600))
		require.NoError(t, os.Chtimes(path, old, old))
	}
	for _, key := range []Key{{1}, {2}} {
		require.NoError(t, c.Put(key, make([]byte, 1000)))
		require.NoError(t, os.Chtimes(c.path(key), old, old))
	}
	_, found := c.Get(Key{1})
	require.True(t, found)
	require.NoError(t, c.Put(Key{3}, make([]byte, 1000)))
	require.FileExists(t, c.path(Key{1}))
	require.FileExists(t, c.path(Key{3}))
	require.NoFileExists(t, c.path(Key{2}))
	require.NoFileExists(t, abandoned)
	require.FileExists(t, foreign)
	require.ErrorContains(t, c.Put(Key{4}, make([]byte, 2500)), "limit")
}

func TestTrustsOnlyItsOwn(t *testing.T) {
	dir := t.TempDir()
	c, err := Open(dir, 1<<20)
	require.NoError(t, err)
	require.NoError(t, c.Put(Key{1}, []byte("code")))
	require.NoError(t, os.Link(c.path(Key{1}), c.path(Key{2})))
	_, found := c.Get(Key{2})
	require.False(t, found, "an entry under another key's name")

	require.NoError(t, os.Chmod(c.dir, 0o777))
	_, err = Open(dir, 1<<20)
	require.ErrorContains(t, err, "private")
}

func TestKeysSeparateTheirParts(t *testing.T) {
	require.NotEqual(t, NewKey([]byte("ab"), []byte("c")), NewKey([]byte("a"), []byte("bc")))
}

func FuzzDecode(f *testing.F) {
	whole := append(header(Key{1}, []byte("code")), "code"...)
	f.Add(whole)
	f.Add(whole[:20])
	f.Fuzz(func(t *testing.T, entry []byte) {
		_, ok := decode(Key{1}, entry)
		require.Equal(t, string(entry) == string(whole), ok)
	})
}
