package client

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Profiler records what the plugin does, in all its clients in this process. It
// is safe for concurrent use, and may outlive the client that started it.
type Profiler struct {
	running atomic.Pointer[pjrtc.Profiler] // nil once stopped
	cleanup runtime.Cleanup
	started time.Time
	process int
}

// Profile is what a [Profiler] recorded.
type Profile struct {
	// XSpace is a serialized tensorflow.profiler.XSpace, as in an .xplane.pb file.
	XSpace       []byte
	Started      time.Time
	ProcessIndex int
}

// StartProfiler starts the plugin's profiler. Only one runs at a time. The error
// is [ErrUnsupported] if the plugin has no profiler extension.
func (c *Client) StartProfiler() (*Profiler, error) {
	if err := c.enter("start profiler"); err != nil {
		return nil, err
	}
	defer c.exit()
	raw, err := c.api.NewProfiler(profileOptions())
	if err != nil {
		return nil, err
	}
	if err := raw.Start(); err != nil {
		_ = raw.Destroy()
		return nil, err
	}
	p := &Profiler{started: time.Now(), process: c.processIndex}
	p.running.Store(raw)
	p.cleanup = runtime.AddCleanup(p, func(raw *pjrtc.Profiler) {
		_ = raw.Stop()
		_ = raw.Destroy()
	}, raw)
	return p, nil
}

// profileOptions returns a tensorflow.ProfileOptions that traces host and devices.
func profileOptions() (options []byte) {
	const hostTracerLevel, deviceTracerLevel, version, enableHLOProto = 2, 3, 5, 7
	for _, field := range []struct {
		number protowire.Number
		value  uint64
	}{{hostTracerLevel, 2}, {deviceTracerLevel, 1}, {version, 1}, {enableHLOProto, 1}} {
		options = protowire.AppendVarint(protowire.AppendTag(options, field.number, protowire.VarintType), field.value)
	}
	return options
}

// Stop ends the recording and returns it. It does not wait for work in flight, so
// await the results that should appear. A second Stop gives [ErrClosed].
func (p *Profiler) Stop() (*Profile, error) {
	const op = "stop profiler"
	if p == nil || p.started.IsZero() {
		return nil, nilError(op, "the profiler")
	}
	raw := p.running.Swap(nil)
	if raw == nil {
		return nil, closedError(op, "the profiler")
	}
	p.cleanup.Stop()
	var space []byte
	err := raw.Stop()
	if err == nil {
		space, err = raw.Collect()
	}
	if err := errors.Join(err, raw.Destroy()); err != nil {
		return nil, err
	}
	return &Profile{XSpace: trimPadding(space), Started: p.started, ProcessIndex: p.process}, nil
}

// trimPadding drops a zero byte after a message's last field. A plugin may count
// one into the size of its buffer, and parsers refuse it.
func trimPadding(message []byte) []byte {
	for rest := message; len(rest) > 0; {
		if len(rest) == 1 && rest[0] == 0 {
			return message[:len(message)-1]
		}
		_, _, n := protowire.ConsumeField(rest)
		if n < 0 {
			break
		}
		rest = rest[n:]
	}
	return message
}

// Save writes the profile where XProf looks for it, and returns the file's path:
// dir/plugins/profile/RUN/HOST_PROCESS.xplane.pb. RUN is the start time in UTC.
// The file appears whole or not at all.
func (p *Profile) Save(dir string) (string, error) {
	const op = "save profile"
	if p == nil {
		return "", nilError(op, "the profile")
	}
	host, err := os.Hostname()
	if err != nil {
		host = "localhost"
	}
	run := p.Started.UTC().Format("2006_01_02_15_04_05.000000")
	path := filepath.Join(dir, "plugins", "profile", run, fmt.Sprintf("%s_%d.xplane.pb", host, p.ProcessIndex))
	if err := p.write(path); err != nil {
		return "", wrap(pjrtc.FailedPrecondition, op, err)
	}
	return path, nil
}

func (p *Profile) write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	partial := path + ".partial"
	defer os.Remove(partial)
	if err := os.WriteFile(partial, p.XSpace, 0o666); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
