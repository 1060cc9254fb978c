// Package workshop is what the plugins' installers share: a lock across processes, a
// scratch folder, progress lines, and running other programs.
package workshop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Workshop is one installation in progress. Say and Run are safe for concurrent use.
type Workshop struct {
	Name     string    // the plugin's
	Dir      string    // the folder that the installation owns
	Progress io.Writer // may be nil

	mu sync.Mutex // guards Progress
}

// Say reports a step.
func (w *Workshop) Say(format string, args ...any) {
	if w.Progress == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	fmt.Fprintf(w.Progress, "%s plugin: %s\n", w.Name, fmt.Sprintf(format, args...))
}

// Scratch returns a path in the folder that lasts from Begin to its end.
func (w *Workshop) Scratch(elements ...string) string {
	return filepath.Join(w.Dir, "scratch", filepath.Join(elements...))
}

// Begin takes the folder's lock, which the system drops if its holder dies, and empties
// the scratch folder. end removes that folder and releases the lock.
func (w *Workshop) Begin(ctx context.Context) (end func(), err error) {
	if err := os.MkdirAll(w.Dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(w.Dir, "install.lock"))
	held, err := lock.TryLock()
	if err == nil && !held {
		w.Say("waiting for another process that is installing it")
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	end = func() {
		_ = os.RemoveAll(w.Scratch())
		_ = lock.Unlock()
	}
	if err := errors.Join(os.RemoveAll(w.Scratch()), os.Mkdir(w.Scratch(), 0o755)); err != nil {
		end()
		return nil, err
	}
	return end, nil
}

// Publish moves a finished file or folder to where later runs look for it. It
// is flushed first, so that a power cut cannot leave an empty one there.
func Publish(from, to string) error {
	err := filepath.WalkDir(from, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.Type() == os.ModeSymlink {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.Rename(from, to)
}
