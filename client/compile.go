package client

import (
	"context"
	"runtime"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Compile compiles StableHLO text or bytecode, or a serialized HloModuleProto.
// If ctx ends first, the compiler runs on and its result is discarded.
func (c *Client) Compile(ctx context.Context, program []byte, options ...CompileOption) (*Executable, error) {
	if err := checkContext(ctx, opCompile); err != nil {
		return nil, err
	}
	if err := c.enter(opCompile); err != nil {
		return nil, err
	}
	defer c.exit()
	p, err := newPlan(c.site(), program, options)
	if err != nil {
		return nil, err
	}
	return c.build(ctx, opCompile, func() (*Executable, error) { return c.compileCached(ctx, p) })
}

func (c *Client) site() site {
	return site{client: c, runtime: c.runtime, addressable: c.addressable, shardy: c.target.hasShardy()}
}

// build makes an executable on a goroutine that the caller need not wait for.
func (c *Client) build(ctx context.Context, op string, create func() (*Executable, error)) (*Executable, error) {
	return detach(ctx, op, func() (*Executable, error) {
		if err := c.enter(op); err != nil {
			return nil, err
		}
		defer c.exit()
		return create()
	}, (*Executable).Close)
}

func (c *Client) compile(p *plan) (*Executable, error) {
	if _, _, err := c.participants(opCompile, &p.outline); err != nil {
		return nil, err
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	args := pjrtc.ClientCompileArgs{Client: c.handle, Program: pjrtc.NewProgram(&pins, p.prepared.Code, p.prepared.Format)}
	args.CompileOptions, args.CompileOptionsSize = pjrtc.CString(&pins, p.options)
	if err := c.api.ClientCompile(&args); err != nil {
		return nil, explain(p.source, opCompile, err)
	}
	return c.newExecutable(opCompile, args.Executable, p)
}

func (c *Client) load(payload []byte, p *plan) (*Executable, error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	args := pjrtc.ExecutableDeserializeAndLoadArgs{Client: c.handle}
	args.SerializedExecutable, args.SerializedExecutableSize = pjrtc.CString(&pins, payload)
	if err := c.api.ExecutableDeserializeAndLoad(&args); err != nil {
		return nil, err
	}
	return c.newExecutable(opLoad, args.LoadedExecutable, p)
}
