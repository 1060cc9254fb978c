package gomlx

import (
	"errors"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/profile"

	"github.com/pjrtgo/pjrtgo/client"
)

// GoMLX's profiler sees each run as one operation, since the compiler has fused
// those that GoMLX knows. For the same reason annotations are not kept.
var profiling = compute.ProfilingCapabilities{RuntimeToggle: true, OpTimers: true, Timeline: true}

var _ profile.BackendProfiler = (*backend)(nil)

func (*builder) PushAnnotation(any) error { return nil }
func (*builder) PopAnnotation() error     { return nil }
func (*builder) CurrentAnnotation() any   { return nil }

func (*backend) HasAnnotatedExecutables() (hasCompiled, hasAnnotations bool) { return false, false }

func (b *backend) AttachProfiler(session *profile.Session) error {
	if !b.session.CompareAndSwap(nil, session) {
		return errors.New("another profiler is running on this backend")
	}
	return nil
}

func (b *backend) DetachProfiler(session *profile.Session) error {
	b.session.CompareAndSwap(session, nil)
	return nil
}

// record launches a run. If a profiler wants the run, it times it from when its
// inputs are ready until its results are.
func (e *executable) record(c *compiled, a *arguments, devices int) ([][]*client.Buffer, error) {
	session := e.backend.session.Load()
	if !session.IsActive() {
		return c.launch(a, devices)
	}
	settle(a.held...)
	token, wanted := session.BeginExecution(e.name)
	start := session.NowNs()
	results, err := c.launch(a, devices)
	if wanted {
		var bytes int64
		for _, list := range results {
			settle(list...)
			for _, result := range list {
				bytes += int64(result.Shape().Bytes())
			}
		}
		took := session.NowNs() - start
		const executorTrack = 1
		session.RecordAdHocOp(profile.NodeMeta{ExecName: e.name}, took, took, bytes, start, executorTrack)
		session.EndExecution(token, took, 0)
	}
	return results, err
}
