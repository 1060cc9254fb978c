package client

import (
	"sync"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// KernelFunc is a custom call written in Go. It is called from any thread, and
// from several at once. It must write every element of every result. Its error,
// or its panic, becomes the error of the execution, with the same text and code.
//
// It must not call [runtime.Goexit], as testing.T.FailNow does.
type KernelFunc func(call *KernelCall) error

// Kernel is a registered [KernelFunc].
type Kernel struct{ remove func() }

// RegisterKernel makes f the target of stablehlo.custom_call @name with
// api_version = 4. Register it before compiling or loading such a program.
//
// A name belongs to the plugin: every client of that plugin in this process sees
// it, until [Kernel.Close]. The error is [ErrUnsupported] unless the platform is
// "cpu" and the plugin has the FFI extension.
func (c *Client) RegisterKernel(name string, f KernelFunc) (*Kernel, error) {
	const op = "register kernel"
	if err := c.enter(op); err != nil {
		return nil, err
	}
	defer c.exit()
	switch {
	case name == "":
		return nil, invalid(op, "the name is empty")
	case f == nil:
		return nil, nilError(op, "the function")
	case c.target.platform != "cpu":
		return nil, pjrtc.Errorf(pjrtc.Unimplemented, op, "Go cannot reach the memory of %s devices", c.target.platform)
	}
	remove, err := c.api.RegisterHandler(name, func(frame pjrtc.CallFrame) error {
		call := &KernelCall{frame: frame, open: true, args: frame.NumArgs(), results: frame.NumResults()}
		defer call.end()
		return f(call)
	})
	if err != nil {
		return nil, err
	}
	return &Kernel{remove}, nil
}

// Close frees the name and the function. It does not wait for calls that have
// begun. Later ones fail, until the name is registered again.
func (k *Kernel) Close() error {
	if k != nil && k.remove != nil {
		k.remove()
	}
	return nil
}

// KernelCall is one call of a kernel on one device. It is safe for concurrent use.
// Once the kernel has returned, it and its views give [ErrClosed].
type KernelCall struct {
	// mu is held for reading during each access to XLA's memory, so that a
	// goroutine which outlives the kernel cannot be in the middle of one.
	mu            sync.RWMutex
	open          bool
	frame         pjrtc.CallFrame
	args, results int
}

func (k *KernelCall) enter(op string) error {
	if k == nil {
		return nilError(op, "the kernel's call")
	}
	k.mu.RLock()
	if !k.open {
		k.mu.RUnlock()
		return closedError(op, "the kernel's call")
	}
	return nil
}

func (k *KernelCall) exit() { k.mu.RUnlock() }

func (k *KernelCall) end() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.open, k.frame = false, pjrtc.CallFrame{}
}

// NumArgs returns the number of arguments, tokens included.
func (k *KernelCall) NumArgs() int { return orZero(k).args }

// NumResults returns the number of results, tokens included.
func (k *KernelCall) NumResults() int { return orZero(k).results }
