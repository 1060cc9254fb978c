package main

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

//go:embed jax_peer.py
var jaxScript string

// envSocket tells a worker where to connect. In this program it also says to be one.
const envSocket = "BENCH_SOCKET"

// patience is how long a worker may take to connect, or to answer.
const patience = 5 * time.Minute

// request is a line of JSON to a worker. After one to prepare come the bytes of all arguments.
type request struct {
	Do       string    // prepare, run or release
	Workload *workload `json:",omitempty"`
	Dir      string    `json:",omitempty"`
	Steps    int       `json:",omitempty"`
	Keep     bool      `json:",omitempty"`
	Profile  string    `json:",omitempty"`
}

// reply is a worker's line of JSON. After one to a run with Keep come its shards of each result.
type reply struct {
	Process int
	Took    time.Duration
	Error   string
}

// remote is a contender in other processes, which time their own steps and are idle between requests.
type remote struct {
	links   []link
	stop    context.CancelFunc
	running sync.WaitGroup
	exits   []error
	broken  bool // its workers may be out of step
}

type link struct {
	net.Conn
	replies *bufio.Reader
}

// startRemote starts JAX, or a job of the binding, and waits for each process to connect.
func (b *bench) startRemote(name string, w workload) (*remote, error) {
	socket := filepath.Join(b.temp, "socket")
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket})
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	commands, err := b.workers(name, w)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(b.ctx)
	r := &remote{stop: stop, exits: make([]error, len(commands))}
	for i, args := range commands {
		process := b.command(ctx, args...)
		process.Env = append(process.Env, envSocket+"="+socket, fmt.Sprint("JAX_NUM_CPU_DEVICES=", w.Devices/w.processes()))
		r.running.Go(func() {
			r.exits[i] = runQuietly(process)
			_ = listener.Close() // or a process that died would be waited for
		})
	}
	err = listener.SetDeadline(time.Now().Add(patience))
	for err == nil && len(r.links) < w.processes() {
		var conn net.Conn
		if conn, err = listener.Accept(); err == nil {
			r.links = append(r.links, link{conn, bufio.NewReader(conn)})
		}
	}
	if err != nil {
		r.broken = true
		return nil, errors.Join(errors.New("a process did not connect"), r.Close())
	}
	return r, nil
}

// workers returns the command lines that start a remote contender.
func (b *bench) workers(name string, w workload) (commands [][]string, err error) {
	n := strconv.Itoa(w.processes())
	if name == nameBinding {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		launcher, err := b.tool(toolPJRT)
		return [][]string{{launcher, "launch", "-n", n, "--", self}}, err
	}
	coordinator := "none"
	if w.Processes > 0 {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer free.Close()
		coordinator = free.Addr().String()
	}
	for i := range w.processes() {
		commands = append(commands, []string{b.python, "-c", jaxScript, filepath.Join(b.home, "..", "models"), coordinator, n, strconv.Itoa(i)})
	}
	return commands, nil
}

// command returns a process that uses the run's plugin, shares a GPU, and goes through no proxy.
func (b *bench) command(ctx context.Context, args ...string) *exec.Cmd {
	process := exec.CommandContext(ctx, args[0], args[1:]...)
	process.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return strings.HasSuffix(strings.ToLower(name), "_proxy")
	})
	process.Env = append(process.Env, "PJRT_DEVICE="+b.plugin.Path, "JAX_PLATFORMS="+b.plugin.Name, "XLA_PYTHON_CLIENT_PREALLOCATE=false")
	process.Cancel, process.WaitDelay = func() error { return process.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	return process
}

// runQuietly shows the end of a process's output only if it fails.
func runQuietly(process *exec.Cmd) error {
	if output, err := process.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(process.Path), err, output[max(0, len(output)-2000):])
	}
	return nil
}

// Close ends the workers, which exit when their input ends.
func (r *remote) Close() error {
	for _, l := range r.links {
		_ = l.Close()
	}
	r.links = nil
	grace := patience
	if r.broken {
		grace = time.Second // for one that failed to say why
	}
	defer time.AfterFunc(grace, r.stop).Stop()
	r.running.Wait()
	r.stop()
	exits := r.exits
	r.exits = nil
	return errors.Join(exits...)
}

// ask sends a request to all workers, and returns the longest time that one took.
func (r *remote) ask(t *trial, q request) (took time.Duration, err error) {
	if r.broken {
		return 0, errors.New("its processes have failed")
	}
	took, refusal, err := r.exchange(t, q)
	if err != nil || refusal != nil && len(r.links) > 1 {
		r.broken = true
		err = errors.Join(err, r.Close())
	}
	return took, errors.Join(refusal, err)
}

func (r *remote) exchange(t *trial, q request) (took time.Duration, refusal, err error) {
	line, err := json.Marshal(q)
	if err != nil {
		return 0, nil, err
	}
	for _, l := range r.links {
		message := net.Buffers{append(line, '\n')}
		if q.Workload != nil {
			message = append(message, t.h.in)
		}
		if err = l.SetDeadline(time.Now().Add(patience)); err == nil {
			_, err = message.WriteTo(l.Conn)
		}
		if err != nil {
			return 0, nil, err
		}
	}
	for _, l := range r.links {
		var a reply
		if err := readLine(l.replies, &a); err != nil {
			return 0, nil, fmt.Errorf("no answer to %q: %w", q.Do, err)
		}
		if a.Error != "" {
			return 0, errors.New(a.Error), nil
		}
		took = max(took, a.Took)
		for i := 0; q.Keep && i < len(t.h.results); i++ {
			if _, err := io.ReadFull(l.replies, part(t.h.results[i], a.Process, len(r.links))); err != nil {
				return 0, nil, err
			}
		}
	}
	return took, nil, nil
}

func readLine[T request | reply](r *bufio.Reader, message *T) error {
	line, err := r.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(line, message)
}

func (r *remote) prepare(t *trial) error {
	if _, err := r.ask(t, request{Do: "prepare", Workload: &t.w, Dir: t.dir}); err != nil {
		return err
	}
	t.later(func() (err error) {
		if !r.broken {
			_, err = r.ask(t, request{Do: "release"})
		}
		return err
	})
	t.run = func(n int, keep bool) (time.Duration, error) {
		return r.ask(t, request{Do: "run", Steps: n, Keep: keep})
	}
	t.profiled = func(n int, path string) (time.Duration, error) {
		return r.ask(t, request{Do: "run", Steps: n, Profile: path})
	}
	return nil
}
