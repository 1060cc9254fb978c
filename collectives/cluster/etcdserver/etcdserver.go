// Package etcdserver runs an etcd inside this process, for a job on one host.
// It is apart from package cluster so that a job's processes do not link it.
package etcdserver

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"go.etcd.io/etcd/server/v3/embed"
	"go.etcd.io/etcd/server/v3/storage/wal"
	"go.uber.org/zap"
)

// maxTempDir is the longest temporary folder that leaves room for a socket's path, which has 107 bytes at most.
const maxTempDir = 64

// By default etcd reserves 128 MB of disk for its log, and a job writes a few kilobytes.
var shrinkLog = sync.OnceFunc(func() { wal.SegmentSizeBytes = 1 << 20 })

// Server is an etcd of one member, whose data lasts no longer than it does.
type Server struct {
	dir  string
	etcd *embed.Etcd
	stop sync.Once
}

// Start runs an etcd on a Unix socket in a folder that only this user can enter.
// It listens on no network, unless a test's configure function says so.
func Start(ctx context.Context, configure ...func(*embed.Config)) (*Server, error) {
	shrinkLog()
	parent := os.TempDir()
	// An endpoint is a URL in a list, so the path must be plain.
	if len(parent) > maxTempDir || !filepath.IsAbs(parent) || strings.ContainsAny(parent, ",%?# ") {
		parent = "/tmp"
	}
	dir, err := os.MkdirTemp(parent, "pjrt-etcd-")
	if err != nil {
		return nil, fmt.Errorf("start etcd: %w", err)
	}
	s := &Server{dir: dir}

	config := embed.NewConfig()
	config.Dir = filepath.Join(dir, "data")
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())
	config.ListenClientUrls = []url.URL{{Scheme: "unix", Path: s.socket()}}
	config.ListenPeerUrls = nil // the advertised addresses only name the member
	config.EnableGRPCGateway = false
	config.UnsafeNoFsync = true
	config.TickMs, config.ElectionMs = 5, 25 // a lone member is ready after one election
	for _, change := range configure {
		change(config)
	}
	if s.etcd, err = embed.StartEtcd(config); err == nil {
		select {
		case <-s.etcd.Server.ReadyNotify():
			return s, nil
		case err = <-s.etcd.Err():
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	return nil, errors.Join(fmt.Errorf("start etcd: %w", err), s.Close())
}

func (s *Server) socket() string { return filepath.Join(s.dir, "socket") }

// Endpoint returns the URL of the first address that the server listens on.
func (s *Server) Endpoint() string {
	listen := s.etcd.Config().ListenClientUrls[0]
	if listen.Host == "" {
		return listen.Scheme + "://" + listen.Path
	}
	return listen.Scheme + "://" + s.etcd.Clients[0].Addr().String()
}

// Close stops the server and removes its folder. It may be repeated.
func (s *Server) Close() error {
	s.stop.Do(func() {
		if s.etcd != nil {
			s.etcd.Close()
		}
	})
	return os.RemoveAll(s.dir)
}
