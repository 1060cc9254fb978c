package weights

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// replace gives path the content that write produces, or leaves it as it was.
// The content goes to a hidden draft beside it, which is synced and renamed.
func replace(path string, write func(io.Writer) error) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	dir := filepath.Dir(path)
	removeAbandonedDrafts(dir, filepath.Base(path))
	draft, err := renameio.NewPendingFile(path, renameio.WithTempDir(dir), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if cause, ok := errors.AsType[*fs.PathError](err); ok { // the draft's name would only puzzle
		return fmt.Errorf("cannot write in the folder %s: %w", dir, cause.Err)
	} else if err != nil {
		return err
	}
	// Where files cannot be locked, nobody removes drafts either.
	lock := flock.New(draft.Name())
	_, _ = lock.TryLock()
	defer lock.Close()

	if err = write(draft); err == nil {
		err = draft.CloseAtomicallyReplace()
	}
	if err != nil {
		return errors.Join(err, draft.Cleanup())
	}
	// The rename survives a power cut only once the folder is synced, which not every file system can do.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// checkReplaceable refuses what a rename would destroy: a device, a pipe, or a
// link to an open file, as /dev/stdout is.
func checkReplaceable(path string) error {
	target, _ := os.Readlink(path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() || strings.HasPrefix(target, "/proc/") {
		return errors.New("this is a folder, a device or a pipe; name a regular file")
	}
	return nil
}

// removeAbandonedDrafts removes what killed saves left, lest a job that is often
// preempted fill the disk. A live save locks its draft before the first byte.
func removeAbandonedDrafts(dir, base string) {
	isDraft, err := regexp.Compile(`^\.` + regexp.QuoteMeta(base) + `\d{12,19}$`)
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if !isDraft.MatchString(e.Name()) {
			continue
		}
		if info, err := e.Info(); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
			continue
		}
		lock := flock.New(filepath.Join(dir, e.Name()), flock.SetFlag(os.O_RDWR))
		if locked, _ := lock.TryLock(); locked {
			_ = os.Remove(lock.Path())
		}
		_ = lock.Close()
	}
}
