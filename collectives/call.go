package collectives

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/collectives/internal/emit"
)

// request is what to launch: a ready-made operation, or the user's program.
type request struct {
	op        emit.Op
	isProgram bool
	exe       *client.Executable
	opts      client.ExecuteOptions
}

func (r *request) name() string {
	if r.isProgram {
		return "Execute"
	}
	return r.op.String()
}

// call is one rank's share of a step.
type call struct {
	request
	args      []*client.Buffer
	signature []byte // of op and the shapes of args
	step      *step
	results   []*client.Buffer
}

// agrees reports whether two ranks ask for the same launch. Each may have compiled the program for itself.
func (c *call) agrees(o *call) bool {
	if c.isProgram != o.isProgram || !slices.Equal(c.signature, o.signature) || !slices.Equal(c.opts.Donate, o.opts.Donate) {
		return false
	}
	if !slices.Equal(channels(c.opts.Send), channels(o.opts.Send)) || !slices.Equal(channels(c.opts.Recv), channels(o.opts.Recv)) {
		return false
	}
	return c.exe == o.exe || c.exe.Fingerprint() != "" && c.exe.Fingerprint() == o.exe.Fingerprint() && slices.Equal(c.exe.Devices(), o.exe.Devices())
}

func (c *call) describe() string {
	text := c.op.String()
	if c.isProgram {
		text = fmt.Sprintf("program %.12s on %v", c.exe.Fingerprint(), c.exe.Devices())
	}
	if text += fmt.Sprintf(" of %v", shapesOf(c.args)); len(c.opts.Donate) > 0 {
		text += fmt.Sprintf(", donating %v", c.opts.Donate)
	}
	if len(c.opts.Send)+len(c.opts.Recv) > 0 {
		text += fmt.Sprintf(", with Send on channels %v and Recv on %v", channels(c.opts.Send), channels(c.opts.Recv))
	}
	return text
}

// hostFunc is a callback for a transfer to or from the host.
type hostFunc interface {
	client.SendFunc | client.RecvFunc
}

func channels[F hostFunc](funcs map[int64]F) []int64 {
	if len(funcs) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(funcs))
}

// byRank returns callbacks that serve each rank's device with that rank's own. The calls agree on the channels.
func byRank[F hostFunc](ranks []*Rank, calls []*call, funcsOf func(*call) map[int64]F) map[int64]F {
	joined := maps.Clone(funcsOf(calls[0]))
	for channel := range joined {
		// A copy, since a rank may change its map once its call has returned.
		own := make(map[*client.Device]F, len(calls))
		joined[channel] = func(d *client.Device, data []byte) error { return own[d](d, data) }
		for i, c := range calls {
			f := funcsOf(c)[channel]
			if own[ranks[i].Device()] = f; f == nil {
				joined[channel] = nil // for the client to refuse
			}
		}
	}
	return joined
}
