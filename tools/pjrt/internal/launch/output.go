package launch

import (
	"bufio"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// maxLine is where a line is broken, so that a process cannot make the launcher hoard its output.
const maxLine = 64 << 10

// output copies one stream of a process, a whole line at a time, each behind a prefix.
type output struct {
	pipe   *os.File
	copied chan struct{}
}

// newOutput returns an output, and the end of its pipe that the process writes to.
func newOutput(to io.Writer, terminal *sync.Mutex, prefix string) (*output, *os.File, error) {
	read, write, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	o := &output{pipe: read, copied: make(chan struct{})}
	go func() {
		defer close(o.copied)
		defer read.Close()
		lines := bufio.NewReaderSize(io.MultiReader(untilDeadline{read}, &remainder{pipe: read}), maxLine)
		text := []byte(prefix)
		for {
			line, err := lines.ReadSlice('\n')
			if len(line) > 0 {
				if text = append(text[:len(prefix)], line...); line[len(line)-1] != '\n' {
					text = append(text, '\n')
				}
				terminal.Lock()
				_, failed := to.Write(text)
				terminal.Unlock()
				if failed != nil {
					return // closing the pipe tells the process, as it would have been told without us
				}
			}
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return
			}
		}
	}()
	return o, write, nil
}

// finish waits until all that the process wrote has been copied. A daemon that
// it left outside its process group may hold the pipe open, hence the deadline.
func (o *output) finish(deadline time.Time) {
	_ = o.pipe.SetReadDeadline(deadline)
	<-o.copied
}

// untilDeadline reads a pipe, and takes its deadline for the end.
type untilDeadline struct{ pipe *os.File }

func (u untilDeadline) Read(p []byte) (int, error) {
	n, err := u.pipe.Read(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = io.EOF
	}
	return n, err
}

// remainder reads what a pipe holds when first asked, so that a slow reader of our own output loses nothing to the deadline.
type remainder struct {
	pipe *os.File
	rest io.Reader
}

func (r *remainder) Read(p []byte) (int, error) {
	if r.rest == nil {
		_ = r.pipe.SetReadDeadline(time.Time{})
		held, err := unix.IoctlGetInt(int(r.pipe.Fd()), unix.TIOCINQ)
		if err != nil {
			return 0, err
		}
		r.rest = io.LimitReader(r.pipe, int64(held))
	}
	return r.rest.Read(p)
}
