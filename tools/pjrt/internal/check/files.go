package check

import (
	"cmp"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/sharding"
	"github.com/pjrtgo/pjrtgo/weights"
)

func checkCache(s *session) error {
	exe, err := s.compile(productProgram)
	if err != nil {
		return err
	}
	if _, err := exe.Serialize(); err != nil {
		return err
	}
	// The cache tells of a hit only in its log.
	var log strings.Builder
	logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	if err := s.open(client.WithCacheDir(filepath.Join(s.dir, "cache")), client.WithLogger(logger)); err != nil {
		return err
	}
	for range 2 {
		if exe, err = s.compile(productProgram); err != nil {
			return err
		}
		if err := cmp.Or(runProduct(s, exe), exe.Close()); err != nil {
			return err
		}
	}
	if !strings.Contains(log.String(), "loaded from the compile cache") {
		return errors.New("the second compilation did not come from the cache\n" + log.String())
	}
	return nil
}

func checkWeights(s *session) error {
	mesh, err := line(s.devices...)
	if err != nil {
		return err
	}
	rows, errRows := sharding.New(mesh, sharding.Spec{{"x"}, nil})
	columns, errColumns := sharding.New(mesh, sharding.Spec{nil, {"x"}})
	if err := cmp.Or(errRows, errColumns); err != nil {
		return err
	}
	n := 2 * mesh.Size()
	want := numbers(n*n, 4)
	array, err := client.Distribute(s.client, rows, want, n, n)
	if err != nil {
		return err
	}
	path := filepath.Join(s.dir, "weights.safetensors")
	if err := weights.Save(s.ctx, path, map[string]*client.Array{"w": array}, nil); err != nil {
		return err
	}
	file, err := weights.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if array, err = file.LoadSharded(s.ctx, s.client, columns, "w"); err != nil {
		return err
	}
	got, err := client.Gather[float32](s.ctx, array)
	if err != nil {
		return err
	}
	return same("saved by rows and loaded by columns", got, want)
}
