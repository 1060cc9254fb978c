// Package cache keeps compiled programs in a folder that processes share.
//
// An entry is a file named by its key. It holds a format tag, a SHA-256 of the
// key and the payload, and the payload, so one that is cut short, damaged or
// renamed reads as missing.
package cache

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	tag = "pjrtgo cache 1\n"
	// abandonedAfter is the age at which a partial file's writer is taken for dead.
	abandonedAfter = time.Hour
)

// Nothing in the folder is removed unless it has one of these names.
var ownFile = regexp.MustCompile(`^[0-9a-f]{64}\.entry(\.\d+)?$`)

// Key identifies an entry.
type Key [sha256.Size]byte

// NewKey derives a key from everything that determines the payload.
func NewKey(parts ...[]byte) Key {
	h := sha256.New()
	for _, part := range parts {
		h.Write(binary.AppendUvarint(nil, uint64(len(part))))
		h.Write(part)
	}
	return Key(h.Sum(nil))
}

// Cache is safe for concurrent use by goroutines and processes.
type Cache struct {
	dir   string
	limit int64
}

// Open creates dir if need be. Entries are machine code, so they go in a folder
// inside it that belongs to this user and is closed to all others.
func Open(dir string, limit int64) (*Cache, error) {
	dir, err := filepath.Abs(filepath.Join(dir, fmt.Sprintf("pjrtgo-%d", os.Geteuid())))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	var info fs.FileInfo
	if err == nil {
		info, err = os.Lstat(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("the compile cache (PJRT_CACHE_DIR): %w", err)
	}
	if !info.IsDir() || !private(info) {
		return nil, fmt.Errorf("the compile cache %s holds machine code, but is not a folder private to this user; remove it, or choose another PJRT_CACHE_DIR", dir)
	}
	return &Cache{dir, limit}, nil
}

func private(info fs.FileInfo) bool {
	return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() && info.Mode().Perm()&0o077 == 0
}

func (c *Cache) path(key Key) string {
	return filepath.Join(c.dir, hex.EncodeToString(key[:])+".entry")
}

func header(key Key, payload []byte) []byte {
	sum := NewKey(key[:], payload)
	return append([]byte(tag), sum[:]...)
}

func decode(key Key, entry []byte) ([]byte, bool) {
	n := len(tag) + sha256.Size
	if len(entry) < n || !bytes.Equal(entry[:n], header(key, entry[n:])) {
		return nil, false
	}
	return entry[n:], true
}

// Get returns an entry's payload, if it is there and whole.
func (c *Cache) Get(key Key) ([]byte, bool) {
	file, err := os.Open(c.path(key))
	if err != nil {
		return nil, false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !private(info) || info.Size() > c.limit {
		return nil, false
	}
	entry := make([]byte, info.Size())
	if _, err := file.ReadAt(entry, 0); err != nil {
		return nil, false
	}
	_ = os.Chtimes(file.Name(), time.Time{}, time.Now()) // only for the order of eviction
	return decode(key, entry)
}

// Put stores an entry atomically, then evicts the least recently used ones. It
// does not sync: what a power cut tears fails its checksum.
func (c *Cache) Put(key Key, payload []byte) error {
	entry := append(header(key, payload), payload...)
	if int64(len(entry)) > c.limit {
		return fmt.Errorf("an entry of %d bytes exceeds the cache's limit of %d", len(entry), c.limit)
	}
	file, err := os.CreateTemp(c.dir, filepath.Base(c.path(key))+".")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(entry)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), c.path(key)); err != nil {
		return err
	}
	return c.evict()
}

func (c *Cache) evict() error {
	entries, err := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && ownFile.MatchString(info.Name()) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, f := range files {
		abandoned := filepath.Ext(f.Name()) != ".entry" && time.Since(f.ModTime()) > abandonedAfter
		if abandoned || total+f.Size() > c.limit {
			_ = os.Remove(filepath.Join(c.dir, f.Name())) // another process may have
		} else {
			total += f.Size()
		}
	}
	return err
}

var building sync.Map // from path to a channel that is closed on unlock

// Lock excludes this process's other goroutines from a key, so that the first
// compiles and the rest find its entry.
func (c *Cache) Lock(ctx context.Context, key Key) (unlock func(), err error) {
	path, mine := c.path(key), make(chan struct{})
	for {
		theirs, taken := building.LoadOrStore(path, mine)
		if !taken {
			return func() {
				building.Delete(path)
				close(mine)
			}, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
